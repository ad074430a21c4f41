"""Brings a bundle of an earlier format to today's, as plain data, before it is read."""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def _from_format_1(bundle: Fields) -> None:
    """Format 1 held neither the version of its features nor its priors. These are the ones that it was fitted with."""
    bundle["features"] = 1
    bundle["dialogue"]["keeps_values"] = bool(bundle["dialogue"]["forms"])  # It learned from states that did.
    bundle["hearing"]["priors"] = {
        "word": 0.9,
        "phrase": 0.95,
        "rare_phrase": 0.85,
        "like": 0.02,
        "asked": 30.0,
        "cued": 0.995,
        "bare_value": 30.0,
        "marked_value": 300.0,
        "typed_asked": 3.0,
        "typed_unasked": 0.01,
        "typed_like": 0.2,
        "typed_denied": 0.02,
        "typed_habits": {},
    }


def _from_format_2(bundle: Fields) -> None:
    """Format 3 added the stance `unasserted`, and six features of names, which an earlier model gives no weight."""
    if ceilings := bundle["hearing"].get("ceilings"):
        ceilings["unasserted"] = 0.1
    renamed = {"usual": "typical", "words": "heard"}
    for model in (each for own in bundle.get("spelling", {}).values() for each in own["values"].values()):
        for case, weights in model["choice"].items():
            *general, whole, capitals, heard, spread, known, usual, doubted, real, tiny, as_spelled = weights
            of_name = whole, 0, 0, capitals, heard, 0, spread, 0, 0, known, usual, doubted, 0, real, tiny
            model["choice"][case] = [*general, as_spelled, *of_name]
        for listed in model["listed"].values():
            listed["weights"] = {renamed.get(name, name): weight for name, weight in listed["weights"].items()}


_STEPS: dict[int, Callable[[Fields], None]] = {1: _from_format_1, 2: _from_format_2}
FORMAT = max(_STEPS) + 1


def migrate(bundle: Fields, version: int) -> Fields:
    """Take the fields of a bundle through each format after its own, in place."""
    for step in range(version, FORMAT):
        _STEPS[step](bundle)
    return bundle

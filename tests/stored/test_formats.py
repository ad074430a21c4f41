"""Each archive holds a bundle, a call's state and the decisions that followed, as one format version wrote them.

They are never made again: a change that stops one from opening needs a migration.
"""

import shutil
from pathlib import Path

import orjson
import pytest

import sayagain
from builders import found
from sayagain.bundle import FORMAT
from sayagain.calls import unpack_state
from sayagain.intake import make_turn
from sayagain.migrations import migrate
from sayagain.spelling.ranking import FEATURES


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_bundle_carries_on_a_stored_call(version, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"format-{version}.zip"), tmp_path)
    call = orjson.loads((tmp_path / "call.json").read_bytes())
    decider, calls = sayagain.load(tmp_path / "bundle"), {"c": unpack_state(call["state"])}
    for now, then in zip(decider.advance(list(map(make_turn, call["turns"])), calls), call["decisions"], strict=True):
        assert (now["model"], now["verdict"], set(now["state"])) == (then["model"], then["verdict"], set(then["state"]))
        assert found(now) == pytest.approx(found(then), abs=0.01)


def test_the_weights_of_names_keep_their_features_from_format_2():
    then = [
        "prior",
        "length",
        "said",
        "spelled",
        "latest",
        "whole",
        "capitals",
        "heard",
        "spread",
        "known",
        "usual",
        "doubted",
        "real",
        "tiny",
        "as_spelled",
    ]
    model = {"choice": {"said 0": then}, "listed": {"said 0": {"weights": {"usual": 1, "words": 2, "share": 3}}}}
    migrate({"hearing": {}, "spelling": {"": {"values": {"name": model}}}}, 2)
    assert model["choice"]["said 0"] == [name if name in then else 0 for name in FEATURES]
    assert model["listed"]["said 0"]["weights"] == {"typical": 1, "heard": 2, "share": 3}

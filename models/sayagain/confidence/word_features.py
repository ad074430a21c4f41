"""What speaks for and against each word of the best hypothesis."""

import math

import numpy as np

from sayagain.arrays import Floats, Ints, Records, Singles, empty_rows, kernel, record
from sayagain.calibration.logistic import logit
from sayagain.calibration.table import Table
from sayagain.confidence.columns import WORD_FEATURES
from sayagain.confidence.model import UnderstandingModel
from sayagain.confidence.observation import AROUND, ROUGH, SHORTEST, USUAL, Observation, if_known, tokens_around
from sayagain.recognition.acoustic import acoustic_measure

FIRST_PASS_INPUTS = ("prior.logit", "evidence.text", "evidence.ranked", "cue.word", "cue.known", "context.score")
TEMPLATES = [
    "word",
    "word left",
    "word right",
    "left word right",
    "word left left2",
    "word right right2",
    "left",
    "right",
    "word last_act",
    "word all_acts",
    "word length",
]
_PRIOR_FLOOR = 0.02  # Before any label, no word is surer than 49 to 1 either way.
_LONG_TURN = 6  # Words. Longer turns are all one category.

_CATEGORIES = record(ints=f"{AROUND} word last_act all_acts length")


def word_features(observation: Observation, understanding: UnderstandingModel, cued: Singles) -> tuple[Table, Records]:
    """The features that need no first pass, and the words' categories."""
    words, arcs, classifier = observation.words, observation.evidence.arcs, understanding.classifier
    categories, (table, rows) = empty_rows(len(words), _CATEGORIES), Table.zeros(len(words), WORD_FEATURES)
    heads = classifier.token_head, classifier.rates, cued
    _describe(words, arcs, observation.settings, *heads, observation.priors.word, categories, rows)
    if context := understanding.word_context:
        rows["context.score"], _ = context.look_up(categories, np.arange(len(words)))
    table.fill(observation.turn_features, words["turn"])
    return table, categories


@kernel
def _describe(
    words: Records,
    arcs: Records,
    settings: Records,
    token_head: Ints,
    rates: Floats,
    logits: Singles,
    prior: float,
    categories: Records,
    out: Records,
) -> None:
    """`rates` are the log-odds of the classifier's heads in training, and `logits` those for each turn."""
    for place in range(len(words)):
        word, own, row = words[place], categories[place], out[place]
        arc, setting = arcs[word.arc], settings[word.turn]
        own.left, own.left2, own.left3, own.right, own.right2, own.right3 = tokens_around(arcs, word.arc, word.arc)
        own.word, own.length = arc.first_token, min(setting.length, _LONG_TURN)
        own.last_act, own.all_acts = setting.last_act, setting.all_acts

        lattice = word.lattice if setting.has_lattice else word.listed
        mean, if_lattice = (word.listed + lattice) / 2, if_known(1.0, setting.has_lattice > 0)
        seconds, head = arc.end - arc.start, token_head[arc.first_token]
        acoustic = acoustic_measure(arc.gain, seconds)
        row["prior.logit"] = logit(prior * mean, _PRIOR_FLOOR)
        row["posterior.logit"] = logit(lattice, USUAL)
        row["posterior.list"] = logit(word.listed, USUAL)
        row["posterior.both"] = logit(mean, USUAL)
        row["posterior.mean"] = mean
        row["posterior.votes"] = word.votes
        row["posterior.left"] = word.left
        row["posterior.right"] = word.right
        row["rival.list"] = math.sqrt(word.dissent)
        row["rival.lattice"] = if_lattice * math.sqrt(word.rival)
        row["rival.gap"] = if_lattice * word.gap
        row["rival.crowd"] = if_lattice * math.log1p(word.crowd)
        row["acoustic.measure"] = acoustic
        row["acoustic.known"] = acoustic == acoustic
        row["acoustic.plain"] = acoustic_measure(arc.acoustic, seconds)
        row["acoustic.duration"] = math.log(seconds + SHORTEST)
        row["acoustic.timed"] = seconds == seconds
        row["own.word"] = if_known(logit(arc.confidence, ROUGH), arc.confidence > 0)
        row["own.has_word"] = arc.confidence > 0
        row["cue.word"] = logits[word.turn, head]
        row["cue.known"] = head >= 0
        row["cue.rate"] = rates[head]
        row["evidence.first"] = arc.before < 0
        row["evidence.last"] = arc.after < 0


def add_company(table: Table, observation: Observation, logits: Floats, confidences: Floats, support: Floats) -> None:
    """Fill in what the first pass found."""
    _accompany(observation.word_offsets, logits, confidences, support, table.rows(WORD_FEATURES))


@kernel
def _accompany(offsets: Ints, logits: Floats, confidences: Floats, support: Floats, out: Records) -> None:
    for turn in range(len(offsets) - 1):
        first, stop, total = offsets[turn], offsets[turn + 1], 0.0
        for word in range(first, stop):
            total += confidences[word]
        for word in range(first, stop):
            row = out[word]
            row["first.logit"] = logits[word]
            row["first.left"] = confidences[word - 1] if word > first else math.nan
            row["first.right"] = confidences[word + 1] if word + 1 < stop else math.nan
            row["first.turn"] = total / (stop - first)
            row["first.concept"] = support[word]

"""Turns and decisions for tests of monitoring."""

import gzip

import orjson

from sayagain.turn import Hypothesis, Turn

# The example's dev calls use sentence patterns that training lacks, so only these signals are sure to stay still.
RECOGNISER_SIGNALS = {"evidence", "hypotheses", "variety", "density", "score", "margin", "spread", "calibrated"}


def decision(call_id="c", turn=0, **fields):
    return {
        "call_id": call_id,
        "turn": turn,
        "model": "m",
        "calibrated": True,
        "text": "",
        "words": [],
        "concepts": [],
        "state": {},
        "verdict": "accept",
        "reasons": [],
    } | fields


def heard(random, *, margin=1.0, confidence=None, recogniser=None):
    """A turn with two hypotheses about `margin` apart, and its decision."""
    own = random.random() if confidence is None else confidence
    nbest = [Hypothesis("yes", -random.random(), own), Hypothesis("guess")]
    nbest[1].score = nbest[0].score - margin * random.lognormvariate(0, 1)
    words = [{"word": "yes", "confidence": random.random()}] * random.randint(1, 6)
    return Turn("c", 0, nbest=nbest, recogniser=recogniser), decision(words=words)


def logged(path):
    """The turns of a log, as plain data."""
    with gzip.open(path) as lines:
        return [orjson.loads(line) for line in lines]


def rescaled(turn, factor=30):
    """The turn as a recogniser with another score scale would give it."""
    return turn | {"nbest": [each | {"score": each.get("score", -1) * factor} for each in turn["nbest"]]}

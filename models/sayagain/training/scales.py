"""Fits what a recogniser's scores must be multiplied by to give posteriors."""

from collections.abc import Sequence

import numpy as np

from sayagain.calibration.logistic import Linear, logit
from sayagain.hearing.model import Knowledge
from sayagain.hearing.observation import Observer
from sayagain.hearing.passes import first_features
from sayagain.intake import truth_of
from sayagain.recognition.evidence import Scales, gather
from sayagain.training.corpus import concept_labels, word_labels
from sayagain.training.regression import fit_linear, log_loss
from sayagain.turn import Turn

_MOST_TURNS, _LEAST_TURNS = 600, 20
_STEPS = 2.0 ** np.arange(-2.5, 2.1, 0.5)
_USUAL_GAP = 1.5  # Nats between the two leading hypotheses, at the middle of the search.
_MISSED = 8.0  # The loss for a true concept that a scale leaves with no posterior at all.


def fit_scales(observer: Observer, knowledge: Knowledge, turns: Sequence[Turn]) -> Scales:
    """The scales whose posteriors, once calibrated, best tell right words from wrong (or concepts, failing that).

    The search is centred on the usual gap between the leading scores, so it finds the same posteriors whatever
    their unit. With too few labels, that centre is the answer.
    """
    gaps = [gap for turn in turns if (gap := _gap(turn))]
    middle = _USUAL_GAP / float(np.median(gaps)) if gaps else 1.0
    transcribed = [turn for turn in turns if truth_of(turn).text is not None]
    by_words = len(transcribed) >= _LEAST_TURNS
    labelled = transcribed if by_words else [turn for turn in turns if truth_of(turn).concepts]
    if len(labelled) < _LEAST_TURNS:
        return Scales(nbest=middle)
    labelled = labelled[:: -(-len(labelled) // _MOST_TURNS)]
    has_graphs = any(turn.graph for turn in labelled)
    if not gaps and not has_graphs:
        return Scales()

    def losses(scales: Scales) -> list[float]:
        observer.scales = {labelled[0].recogniser or "": scales}
        seen = observer.observe(labelled)
        if by_words:
            labels, posteriors, missed = word_labels(seen), (seen.words.listed, seen.words.lattice), 0.0
        else:
            proposal = first_features(observer, seen, knowledge).concepts
            labels = concept_labels(observer.catalogue, seen, proposal)
            posteriors, missed = (proposal.candidates.listed, proposal.candidates.lattice), -_MISSED * labels.sum()
        columns = [{"logit": logit(each)} for each in posteriors]
        fits = [fit_linear(each, ["logit"], labels, Linear({"logit": 1.0}), strength=1.0) for each in columns]
        return [missed + log_loss(fit.logits(each), labels).sum() for fit, each in zip(fits, columns, strict=True)]

    unit = _graph_unit(observer, labelled) if has_graphs else 1.0
    best = np.argmin([losses(Scales(middle * step, unit * step)) for step in _STEPS], axis=0)
    return Scales(
        float(middle * _STEPS[best[0]]) if gaps else 1.0, float(unit * _STEPS[best[1]]) if has_graphs else 1.0
    )


def _gap(turn: Turn) -> float:
    scores = sorted({each.score for each in turn.nbest or () if each.score is not None})
    return scores[-1] - scores[-2] if len(scores) > 1 else 0.0


def _graph_unit(observer: Observer, turns: Sequence[Turn]) -> float:
    """The scale that gives the two best word sequences of a graph the usual gap."""
    graphs = [Turn(turn.call_id, turn.turn, graph=turn.graph) for turn in turns if turn.graph][:100]
    scale = 1.0
    for _ in range(3):  # Gaps are cut off where a posterior underflows, so a huge unit takes a few rounds.
        lists = gather(graphs, observer.vocabulary, {"": Scales(graph=scale)}).lists
        gaps = [_gap(Turn("", 0, nbest=list(each))) or 700.0 for each in lists]
        if min(gaps) == 700.0 and scale < 1e-4:
            return 1.0
        scale *= _USUAL_GAP / float(np.median([gap for gap in gaps if gap < 700.0] or gaps))
    return scale

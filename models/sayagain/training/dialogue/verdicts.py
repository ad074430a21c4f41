"""Learning when a turn's whole meaning is right, and where to set the threshold on it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize
from scipy.special import expit

from sayagain.arrays import Bools, Floats
from sayagain.dialogue import Dialogue, DialogueModel
from sayagain.dialogue.bands import ACCEPT_FROM
from sayagain.dialogue.model import TurnConfidenceModel
from sayagain.dialogue.reply import Reply, ReplyReader
from sayagain.dialogue.state import Slot
from sayagain.dialogue.turn_confidence import prior_turn_confidence, turn_features
from sayagain.dialogue.verdicts import Finding, Judge
from sayagain.domain import Domain
from sayagain.evaluation.measures import CONFIDENCE
from sayagain.scored import ScoredTurn
from sayagain.training.constraints import fit_floor
from sayagain.training.dialogue.replay import HeldOut, calls_of, is_right
from sayagain.training.dialogue.threshold import NEVER, Acceptable, least_turns, lowest_safe_threshold

_LEAST_TURNS, _LEAST_MISTAKES = 25, 15  # With fewer, a fit mostly learns chance, and the plain rule does better.
_FOLDS = 5
_STRETCHES = 20  # Enough for a spread, and each still holds some mistakes.
_MOST_CAUTION = 0.7  # About twice the odds of a mistake.
_PULL = 3.0  # Towards the plain product of the confidences.


class JudgedTurn(NamedTuple):
    """A labelled turn, as the judge meets it."""

    call: int
    scored: ScoredTurn
    reply: Reply
    slots: dict[str, Slot]
    screened: Finding | None
    right: bool


def cases_of(domain: Domain, held_out: HeldOut, model: DialogueModel) -> list[JudgedTurn]:
    dialogue, cases = Dialogue(domain, model), []
    for number, call in enumerate(calls_of(held_out)):
        slots: dict[str, Slot] = {}
        for turn, scored in call:
            reply = dialogue.reply_reader.read_reply(scored)
            screened = dialogue.judge.screen(reply, scored, dialogue.judge.check_domain(reply, scored))
            slots, _ = dialogue.tracker.update(slots, reply)
            if (right := is_right(domain, turn, scored)) is not None:
                cases.append(JudgedTurn(number, scored, reply, slots, screened, right))
    return cases


def fit_turn_confidence(cases: Sequence[JudgedTurn]) -> TurnConfidenceModel | None:
    """The logistic model, or None where too few calibrated turns mean something, or too few of those are wrong."""
    cases = [case for case in cases if case.reply.meant and case.scored.calibrated and not case.screened]
    if len(cases) < _LEAST_TURNS or sum(not case.right for case in cases) < _LEAST_MISTAKES:
        return None
    counts = Counter(concept["name"] for case in cases for concept in case.reply.meant)
    columns = {name: column for column, (name, _) in enumerate(counts.most_common(200))}
    meant = np.zeros((len(cases), len(columns)))
    for row, case in zip(meant, cases, strict=True):
        for concept in case.reply.meant:
            if concept["name"] in columns:
                row[columns[concept["name"]]] += 1
    features = np.array([turn_features(case.reply, case.scored) for case in cases])
    x, right = np.hstack([features, meant]), np.array([case.right for case in cases])
    prior = np.eye(x.shape[1])[1]

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, away = x @ weights, weights - prior
        misfit = (np.logaddexp(0, log_odds) - right * log_odds).sum()
        return misfit + _PULL / 2 * away @ away, (expit(log_odds) - right) @ x + _PULL * away

    weights = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    caution, shown = _caution(expit(x @ weights), right)
    weights[0] -= caution
    fitted = weights.round(4).tolist()
    plain = np.array([prior_turn_confidence(case.reply, case.scored, ()) for case in cases])
    floor = fit_floor(expit(x @ weights), plain, right * 1.0, np.where(right, 1.0, np.exp(shown)))
    return TurnConfidenceModel(
        fitted[: features.shape[1]], dict(zip(columns, fitted[features.shape[1] :], strict=True)), floor
    )


def _caution(turn_confidence: Floats, right: Bools) -> tuple[float, float]:
    """The log odds to take off so that turn confidence holds for harder calls, and the part beyond chance.

    Callers and lines change over time, so new calls are seldom as like the training calls as held-out ones are. In each
    stretch, the mistakes among sure turns are set against those expected; this is the log ratio's mean plus two
    standard deviations. In a small log that spread is mostly chance, which must not lower the floor.
    """
    sure = np.flatnonzero(turn_confidence >= ACCEPT_FROM)
    stretches = np.array_split(sure, _STRETCHES)
    made, expected = np.array([((~right[each]).sum(), (1 - turn_confidence[each]).sum()) for each in stretches]).T
    ratios = np.log((made + 1) / (expected + 1))
    variances = np.maximum(ratios.var(ddof=1) - np.array([0.0, (1 / (expected + 1)).mean()]), 0.0)
    caution, shown = np.clip(ratios.mean() + 2 * np.sqrt(variances), 0, _MOST_CAUTION).tolist()
    return caution, shown


def fit_accept_threshold(
    domain: Domain, cases: Sequence[JudgedTurn], model: DialogueModel, max_wrong: float
) -> tuple[float, str]:
    """The threshold that keeps the promise, and a note on what it costs. Turn confidence is taken out of fold."""
    reply_reader = ReplyReader(domain)
    learned = [
        model.turn_confidence and fit_turn_confidence([case for case in cases if case.call % _FOLDS != fold])
        for fold in range(_FOLDS)
    ]

    def findings(accept_threshold: float | None) -> list[Finding]:
        judges = [
            Judge(domain, replace(model, turn_confidence=each, accept_threshold=accept_threshold), reply_reader)
            for each in learned
        ]
        return [
            case.screened or judges[case.call % _FOLDS].weigh(case.reply, case.slots, case.scored) for case in cases
        ]

    rows = [
        (
            NEVER if strict.verdict == "accept" else loose.turn_confidence,
            loose.turn_confidence,
            not case.right,
            case.call,
        )
        for case, loose, strict in zip(cases, findings(0.0), findings(NEVER), strict=True)
        if loose.verdict == "accept"
    ]
    bar, turn_confidence, wrong, call = np.array(rows, float).reshape(-1, 4).T
    threshold = lowest_safe_threshold(Acceptable(bar, turn_confidence, wrong > 0, call.astype(np.int64)), max_wrong)
    rate = f"{max_wrong * 100:g}%"
    if threshold == NEVER:
        return NEVER, (
            f"Under {rate} wrong cannot be promised with {CONFIDENCE:.0%} confidence from {len(cases):,} labelled "
            f"held-out turns (it takes {least_turns(max_wrong):,} accepted with none wrong), so this bundle accepts "
            "nothing but a clear yes or no. Label more turns, or raise --max-wrong."
        )

    before, after = ([each.verdict for each in findings(accept_threshold)] for accept_threshold in (None, threshold))
    mistakes = sum(not case.right for case, verdict in zip(cases, after, strict=True) if verdict == "accept")
    return threshold, (
        f"To stay under {rate} wrong with {CONFIDENCE:.0%} confidence, turns are accepted from {threshold:.3f}. "
        f"Of {len(cases):,} held-out turns, {after.count('accept') / len(cases):.1%} are then accepted, "
        f"{mistakes / after.count('accept'):.1%} of them wrongly, and {after.count('confirm') / len(cases):.1%} need a "
        f"confirmation, against {before.count('accept') / len(cases):.1%} accepted and "
        f"{before.count('confirm') / len(cases):.1%} confirmed at the default costs."
    )

"""The figures of an evaluation: how each is computed, named and read."""

from typing import Any, NamedTuple

from sayagain.arrays import Floats
from sayagain.decision import MEANT
from sayagain.evaluation import measures
from sayagain.evaluation.thresholds import settings
from sayagain.evaluation.trials import Judged


class Measure(NamedTuple):
    """A figure's place in the JSON and its name for people. `better` is 1 if more is better, and -1 if less is."""

    group: str
    key: str
    title: str
    meaning: str
    better: int
    is_share: bool = False

    def show(self, value: float | None, sign: str = "") -> str:
        return "n/a" if value is None else format(value, sign + (".1%" if self.is_share else ".3f"))

    def show_interval(self, interval: tuple[float, float] | None, sign: str = "") -> str:
        return "" if interval is None else " to ".join(self.show(end, sign) for end in interval)


WORD_NCE = Measure("words", "nce", "Word NCE", "How much the confidences tell: 0 is nothing, 1 is all", 1)
WORD_ECE = Measure("words", "ece", "Word ECE", "Mean gap between confidence and share right", -1)
WORD_AUROC = Measure("words", "auroc", "Word AUROC", "Chance that a right word outranks a wrong one", 1)
CONCEPT_F1 = Measure("concepts", "f1", "Concept F1", "Of the concepts at 0.5 or more", 1)
CONCEPT_ICE = Measure("concepts", "ice", "Concept ICE", "Log loss for each true concept; lower is better", -1)
CONCEPT_ECE = Measure("concepts", "ece", "Concept ECE", "The gap for concepts at 0.5 or more", -1)
TOPIC_ACCURACY = Measure("domain", "topic_accuracy", "Topic accuracy", "The likeliest topic is right", 1, is_share=True)
FALSE_REJECTION = Measure(
    "domain", "false_rejection", "False rejection", "In-domain turns taken to be outside", -1, is_share=True
)
OOD_RECALL = Measure("domain", "ood_recall", "Out-of-domain recall", "Out-of-domain turns caught", 1, is_share=True)
DOMAIN_AUROC = Measure("domain", "auroc", "Domain AUROC", "Chance that an in-domain turn outranks another", 1)
DOMAIN_EER = Measure("domain", "eer", "Domain EER", "The rate at which both errors are equal", -1, is_share=True)
DOMAIN_FPR95 = Measure(
    "domain", "fpr95", "Domain FPR95", "Outside turns let in when 95% of inside ones are", -1, is_share=True
)
JOINT_STATE = Measure("state", "joint_accuracy", "Joint state", "Every slot is right", 1, is_share=True)
ACCEPTED = Measure("verdicts", "accepted", "Turns accepted", "The verdict is accept", 1, is_share=True)
WRONG_AMONG_ACCEPTED = Measure(
    "verdicts", "wrong_among_accepted", "Wrong among accepted", "Accepted, but not wholly right", -1, is_share=True
)
RIGHT_RECORD = Measure("records", "right", "Right record", "The first record at the call's end", 1, is_share=True)
RECORD_ECE = Measure("records", "ece", "Record ECE", "The gap for the first record of each turn", -1)

WRONG_MEANS = {
    "concepts": "a concept is wrong or missed",
    "topic": "its topic is wrong, or it is outside the domain",
    "words": "any word is wrong or missed",
}

Figures = dict[Measure, float | None]


def figures(judged: Judged, draws: Floats | None = None) -> Figures:
    """Every figure that the labels allow, with call `i` counted `draws[i]` times (by default, once)."""
    found: Figures = {}
    if judged.words:
        words = judged.words.counted(draws)
        found |= {WORD_NCE: measures.nce(*words), WORD_ECE: measures.ece(*words), WORD_AUROC: measures.auroc(*words)}
    if judged.concepts.hits:
        confidence, right, counts = concepts = judged.concepts.counted(draws)
        found |= {CONCEPT_F1: measures.f1(*concepts), CONCEPT_ICE: measures.ice(*concepts)}
        found[CONCEPT_ECE] = measures.ece(confidence, right, counts * (confidence >= MEANT))
    if judged.topics:
        found[TOPIC_ACCURACY] = measures.share(*judged.topics.counted(draws)[1:])
        admitted, inside, counts = judged.admitted.counted(draws)
        found[FALSE_REJECTION] = measures.share(admitted == 0, counts * inside)
        found[OOD_RECALL] = measures.share(admitted == 0, counts * ~inside)
        if curve := measures.det(*judged.domain.counted(draws)):
            found |= {DOMAIN_AUROC: curve.auroc, DOMAIN_EER: curve.eer, DOMAIN_FPR95: curve.fpr95}
    if judged.state:
        found[JOINT_STATE] = measures.share(*judged.state.counted(draws)[1:])
    for slot, trials in judged.slots.items():
        for key, own in (("first", trials.first), ("last", trials.last)) if trials.first else ():
            title, meaning = f"{slot}, {key} attempt", "The state then has its right value"
            found[Measure("spelled", f"{slot}_{key}", title, meaning, 1, is_share=True)] = measures.share(
                *own.counted(draws)[1:]
            )
        if trials.every:
            measure = Measure("spelled", f"{slot}_ece", f"{slot} ECE", "The gap for its value in the state", -1)
            found[measure] = measures.ece(*trials.every.counted(draws))
    if judged.last_records:
        found[RIGHT_RECORD] = measures.share(*judged.last_records.counted(draws)[1:])
    if judged.records:
        found[RECORD_ECE] = measures.ece(*judged.records.counted(draws))
    if judged.accepted:
        accepted, right, counts = judged.accepted.counted(draws)
        found[ACCEPTED] = measures.share(accepted == 1, counts)
        found[WRONG_AMONG_ACCEPTED] = measures.share(~right, counts * accepted)
    return found


def summary(judged: Judged) -> dict[str, Any]:
    """The figures as plain data, by group and to four decimals. One that the labels leave undefined is None."""
    counts = {"words": len(judged.words), "concepts": judged.concepts.hits, "state": len(judged.state)}
    result: dict[str, Any] = {"turns": judged.turns, "undecided": judged.undecided}
    for measure, value in figures(judged).items():
        counted = {"n": counts[measure.group]} if measure.group in counts else {}
        result.setdefault(measure.group, counted)[measure.key] = _rounded(value)
    if judged.meaning:
        result["verdicts"] |= {
            "confirmed": _rounded(judged.confirmed / len(judged.meaning)),
            "n": len(judged.meaning),
            "judged_by": judged.basis,
        }
        result["thresholds"] = [
            {name: _rounded(value) for name, value in setting._asdict().items()} | {"command": setting.command}
            for setting in settings(judged)
        ]
    return result


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)

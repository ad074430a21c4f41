"""A decision: the verdict on a turn and its evidence, as plain data ready for JSON."""

from typing import Literal, NotRequired, TypedDict

Verdict = Literal["accept", "confirm", "reprompt", "out_of_domain", "no_input"]
Reason = Literal[
    "unsure_value",
    "unsure_concept",
    "unsure_topic",
    "unsure_text",
    "unsure_domain",
    "unsure_answer",
    "unsure_state",
    "negated",
    "taken_back",
    "only_asked",
    "unclear_meaning",
    "several_values",
    "unexplained_words",
    "incomplete_value",
    "caller_waits",
    "caller_unsure",
    "asked_to_repeat",
    "asked_for_person",
    "said_goodbye",
    "value_refused",
    "nothing_understood",
    "misheard",
    "out_of_domain",
    "no_speech",
    "redacted",
    "needs_spelling",
    "unsure_letter",
    "no_progress",
    "worth_the_risk",
]
# Why words that were heard may not be meant as they stand. A concept that is plainly meant has no stance.
Stance = Literal[
    "negated",  # "not Friday"
    "retracted",  # "Friday, no, Monday"
    "questioned",  # "what if I cancel"
    "withheld",  # It has no words of its own here, and those that suggest it are negated or supposed.
    "incidental",  # "I hope so", where Hope is a town
    "idiom",  # "no problem", which is no no
    "unheard",  # Only the prompt speaks for it.
    "unclear",  # A negation, question or condition may reach it.
    "limit",  # "before Friday"
    "choice",  # "Monday or Friday"
    "unexplained",  # "West Hollywood", where only Hollywood is listed
    "unasserted",  # "my neighbour swears by Fridays": no rule objects, but this is not how callers give a value.
]

LEAST_CONFIDENCE = 0.002  # Concepts below this are not listed.
MEANT = 0.5  # The caller's meaning is the concepts at or above this.
SUSPECT = 0.05  # From this chance of being a sensitive value, words are masked, and so are their other readings.


class ScoredWord(TypedDict):
    """A word of the best hypothesis. `acoustic` is Kobus's raw measure, in nats a frame."""

    word: str
    confidence: float
    start: NotRequired[float]
    end: NotRequired[float]
    acoustic: NotRequired[float]


class ScoredConcept(TypedDict):
    """A concept found in any hypothesis. `acoustic` and `relation` are Kobus's raw measures."""

    name: str
    value: NotRequired[str]
    confidence: float
    stance: NotRequired[Stance]
    negated: NotRequired[float]  # The probability that the caller ruled this value out.
    masked: NotRequired[bool]  # The value is a mask, so an equal one may stand for another secret.
    acoustic: NotRequired[float]
    relation: NotRequired[float]
    span: NotRequired[list[float]]


class ScoredTopic(TypedDict):
    """One of the likeliest topics."""

    name: str
    confidence: float


class DomainCheck(TypedDict):
    """`score` rises with the chance that the request is in the domain."""

    score: float
    inside: bool


class Belief(TypedDict):
    """The best value of a slot, given the whole call so far."""

    value: str
    confidence: float
    masked: NotRequired[bool]
    characters: NotRequired[list[float]]  # For a spelled value, the confidence in each of its letters and digits.


class ScoredRecord(TypedDict):
    """One of the records that are likeliest to be the caller's."""

    id: str
    confidence: float


class NextAct(TypedDict):
    """The system act that the policy advises. `names` and `values` list them all where the act has several."""

    act: str
    name: NotRequired[str]
    value: NotRequired[str]
    names: NotRequired[list[str]]
    values: NotRequired[list[str]]
    say: NotRequired[str]  # A sentence for the act, where the domain or its language has wording for it.
    position: NotRequired[int]  # For `spell`: ask for just this letter or digit, counted from 1.


class Decision(TypedDict):
    """What to do about a turn, and why. Every confidence is the probability of being right."""

    call_id: str
    turn: int
    model: str
    calibrated: bool
    uncalibrated: NotRequired[list[str]]  # Which of words, concepts and topics rest on priors.
    text: str
    words: list[ScoredWord]
    concepts: list[ScoredConcept]
    topics: NotRequired[list[ScoredTopic]]
    domain: NotRequired[DomainCheck]
    state: dict[str, Belief]
    verdict: Verdict
    confidence: float  # That the turn's whole meaning is right. The accept band applies to this.
    reasons: list[Reason]
    next: NotRequired[NextAct]
    records: NotRequired[list[ScoredRecord]]  # Best first, over all that the call has said.
    revealed: NotRequired[bool]  # It shows a secret, which only a reveal key allows.

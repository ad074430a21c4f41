"""Mentions that are only asked about, supposed or reported. A request put as a question still counts."""

from collections.abc import Container, Iterator, Sequence

from sayagain.languages.markers import kinds
from sayagain.meaning.units import JOINED, PAUSE, STOP, Unit, nearest, opens_clause, rest_of_clause

QUESTIONING = kinds.SUPPOSING | kinds.PAST_QUESTION | kinds.WH | kinds.AUXILIARY | kinds.IF | kinds.PAST
QUESTIONING |= kinds.PLEASANTRY
_COURTEOUS = kinds.FILLER | kinds.FUNCTION | kinds.SUBJECT | kinds.COPULA | kinds.POSSIBLE


def question(units: Sequence[Unit], slots: Container[str], asked: Container[str]) -> None:
    for at, unit in enumerate(units):
        if not unit.kinds & QUESTIONING:
            continue
        after_subject = at > 0 and unit.gap == JOINED and units[at - 1].kinds & kinds.SUBJECT
        if unit.kinds & kinds.PLEASANTRY:
            _pleasantry(units, at, asked)
        elif unit.kinds & kinds.RELATIVE and at and unit.gap == JOINED and _is_thing(units[at - 1]):
            continue
        elif unit.kinds & kinds.SUPPOSING and not after_subject:
            for place in _governed(units, at):
                units[place].take("questioned")
        elif unit.kinds & kinds.PAST_QUESTION and _is_inverted(units, at):
            for place in _governed(units, at):
                units[place].take("unclear" if _is_noun(units, place) else "questioned")
        elif unit.kinds & kinds.IF:
            _condition(units, at)
        elif unit.kinds & kinds.PAST:
            is_alone = at + 1 < len(units) and units[at + 1].gap != JOINED  # "Nearly, it's nine."
            for place in () if is_alone else _governed(units, at):
                units[place].take("unclear" if units[place].is_action else "incidental")
        elif unit.kinds & kinds.WH or (unit.kinds & kinds.AUXILIARY and _is_inverted(units, at, after=0)):
            _inquiry(units, at, slots, asked)


def _pleasantry(units: Sequence[Unit], at: int, asked: Container[str]) -> None:
    """Only small words may stand between it and the day: "all I need IS A TABLE today" asks for something."""
    day = nearest(units, at, 1, kinds.FILLER | kinds.PREPOSITION | kinds.SUBJECT | kinds.FUNCTION)
    if day and day.is_typed and day.name not in asked:
        day.take("incidental")


def _is_thing(unit: Unit) -> bool:
    return not unit.kinds & ~(kinds.KNOWN | kinds.EVERYDAY) and not unit.is_action


def _governed(units: Sequence[Unit], at: int) -> Iterator[int]:
    """The mentions from a marker to the end of its sentence, or to where the caller plainly starts afresh."""
    for place in range(at + 1, len(units)):
        unit = units[place]
        is_afresh = opens_clause(units, place) and (unit.gap == PAUSE or unit.kinds & kinds.BOUNDARY)
        if unit.gap == STOP or (is_afresh and place > at + 1):
            return
        if unit.name:
            yield place


def _is_inverted(units: Sequence[Unit], at: int, after: int = kinds.WH) -> bool:
    """Whether a verb opens its clause, as in a question."""
    before = nearest(units, at, -1, kinds.FILLER)
    return before is None or bool(
        before.kinds & (after | kinds.BOUNDARY | kinds.NO | kinds.REPAIR) and not before.kinds & kinds.SUBJECT
    )


def _is_noun(units: Sequence[Unit], place: int) -> bool:
    """Whether an action is named as a thing ("my balance") rather than as something to do ("to cancel")."""
    before = nearest(units, place, -1, kinds.FILLER)
    is_verb = before and before.kinds & (
        kinds.SUBJECT | kinds.TO | kinds.FUNCTION | kinds.PAST_QUESTION | kinds.AUXILIARY
    )
    return units[place].is_action and not (is_verb and before and not before.kinds & kinds.DETERMINER)


def _inquiry(units: Sequence[Unit], at: int, slots: Container[str], asked: Container[str]) -> None:
    """ "How do I cancel?" and "Is Friday dearer?" may or may not be requests. "Is Friday free?" is one."""
    is_open = bool(units[at].kinds & kinds.WH)
    if is_open and (at + 1 == len(units) or units[at + 1].kinds & kinds.SUBJECT):
        return  # "What I want is to cancel."
    if units[at].kinds & kinds.HOW and units[at + 1].value is not None:
        units[at + 1].take("questioned")
    words = units[at].kinds
    before = units[at]
    for unit in rest_of_clause(units, at):
        is_its_own = before.name and unit.kinds & kinds.FUNCTION  # "Does the cabin HAVE a window?"
        words, before = words | (unit.kinds & ~kinds.AVAILABLE if is_its_own else unit.kinds), unit
    if words & kinds.POSSIBLE and not is_open:
        return
    for place in _governed(units, at + (at + 1 < len(units) and bool(units[at + 1].kinds & kinds.BOUNDARY))):
        unit = units[place]
        if unit.is_action:
            is_theirs = any(each.kinds & kinds.DEFINITE for each in units[max(place - 3, at) : place])
            is_wanted = is_theirs or (words & kinds.AVAILABLE and not is_open) or place == at + 1
            if not (_is_noun(units, place) and is_wanted) or words & kinds.TERMS:
                unit.take("unclear")
        elif words & (kinds.AVAILABLE | kinds.TERMS) == kinds.AVAILABLE or unit.name not in slots:
            continue
        elif (
            not is_open or words & (kinds.ADDRESSEE | kinds.TERMS) or unit.name in asked
        ):  # "When do you shut on Friday?"
            unit.take("unclear")


def _condition(units: Sequence[Unit], at: int) -> None:
    """What an "if" holds is supposed, and the rest of its sentence is not yet to be acted on."""
    clause = list(rest_of_clause(units, at))
    if all(not unit.name and unit.kinds & _COURTEOUS for unit in clause) and clause:
        return  # "if that's not a problem"
    is_offer = any(unit.kinds & (kinds.AVAILABLE | kinds.POSSIBLE) for unit in clause)  # "if Friday is free"
    for unit in clause:
        if unit.name:
            unit.take("unexplained" if is_offer and not unit.is_action else "questioned")
    first = next((place for place in range(at, 0, -1) if units[place].gap == STOP), 0)
    for place in range(first, len(units)):
        if place > at and units[place].gap == STOP:
            break
        if units[place].name and (units[place].is_action or not is_offer):
            units[place].take("unclear" if units[place].is_action else "unexplained")

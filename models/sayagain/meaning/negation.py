"""The reach of negation: forward to the end of its clause, or else back to the value that it comments on."""

from collections.abc import Sequence
from itertools import pairwise

from sayagain.decision import Stance
from sayagain.languages.markers import kinds
from sayagain.meaning.units import JOINED, PAUSE, STOP, Unit, nearest, opens_clause, rest_of_clause

NEGATING = kinds.NEGATOR | kinds.EXCEPT | kinds.UNFIT
_BEFORE_ACTION = kinds.FUNCTION | kinds.FILLER | kinds.DETERMINER | kinds.PREPOSITION | kinds.OR | kinds.NEGATOR
_TRANSPARENT = kinds.HARMLESS | kinds.OPERATOR | kinds.KNOWN
_BEFORE_PREDICATE = kinds.SUBJECT | kinds.COPULA | kinds.FUNCTION | kinds.BOUNDARY | kinds.AND | kinds.OPERATOR
_ELLIPTIC = kinds.FUNCTION | kinds.FILLER | kinds.TO
_NEW_CLAUSE = kinds.BOUNDARY | kinds.AND | kinds.WH | kinds.IF
_LONGEST_COMMENT = 5  # Units between a value and a negator that comments on it.


def negate(units: Sequence[Unit]) -> None:
    negated_until = 0
    for at, unit in enumerate(units):
        if not unit.kinds & NEGATING:
            continue
        if unit.kinds & kinds.UNFIT:
            is_void = unit.cue or (at and units[at - 1].kinds & kinds.NEGATOR)
            is_limited = any(each.kinds & kinds.LIMIT for each in rest_of_clause(units, at))  # "busy UNTIL then"
            if not is_void and not _backward(units, at, is_sure=not is_limited):
                _forward(units, at, "negated" if _is_predicate(units, at) else "unclear", actions=False)
        elif unit.start < negated_until and unit.kinds & kinds.EXCEPT:
            for each in rest_of_clause(units, at):  # "I can't do any day but Friday."
                each.stance = "unclear" if each.stance == "negated" else each.stance
        elif unit.start >= negated_until:
            negated_until = _forward(units, at, "negated", actions=True)
            if not negated_until:
                rest = list(rest_of_clause(units, at))
                is_placed = _backward(units, at, is_sure=all(each.kinds & _TRANSPARENT for each in rest))
                if not is_placed and unit.kinds & kinds.REFUSAL and all(each.kinds & _ELLIPTIC for each in rest):
                    _doubt_latest(units[:at])  # "My wife wants to cancel, but I don't."


def _is_predicate(units: Sequence[Unit], at: int) -> bool:
    """As in "I'm BUSY on Friday", unlike "a BUSY place in Leeds" and "throw AWAY the sofa"."""
    before = nearest(units, at, -1, kinds.FILLER)
    return before is None or bool(before.kinds & _BEFORE_PREDICATE)


def _doubt_latest(units: Sequence[Unit]) -> None:
    if latest := next((unit for unit in reversed(units) if unit.name), None):
        latest.take("unclear")


def negate_by_no(units: Sequence[Unit], *, opening: Stance | None) -> None:
    """As in "no sugar". Before a number, "no" is a reply or a correction.

    `opening` is the stance of a value right after a first "no", which may be a reply too.
    """
    is_first = True
    for unit, following in pairwise(units):
        is_bare = following.name and following.gap == JOINED and not (following.is_typed or following.is_correction)
        if unit.kinds & kinds.NO and is_bare and (stance := opening if is_first else "negated"):
            following.take(stance)
        is_first &= bool(unit.kinds & (kinds.FILLER | kinds.NO))


def _forward(units: Sequence[Unit], at: int, stance: Stance, *, actions: bool) -> int:
    """Negate the mentions in the rest of the clause. Returns where the last of them ends, or 0 if there is none.

    Past a word that could be what is really negated, a mention is only unclear: "I can't FIND the Leeds train".
    """
    last: Unit | None = None
    for place in range(at + 1, len(units)):
        unit, before = units[place], units[place - 1]
        if unit.gap == STOP or opens_clause(units, place) or (last and unit.kinds & (kinds.NO | kinds.RETRACTION)):
            break
        if unit.kinds & kinds.RESTRICTING and not before.kinds & (kinds.NEGATOR | kinds.FUNCTION):
            break
        is_hesitation = not last and (before.kinds | unit.kinds) & kinds.FILLER  # "Not, um, Friday."
        is_break = unit.kinds & kinds.AND or (unit.gap == PAUSE and not is_hesitation)
        if is_break and not _goes_on(units, place, last):
            break
        if not unit.name:
            if not unit.kinds & _TRANSPARENT and not (last and before is last):
                stance = "unclear"
            continue
        if last and last.name == unit.name and not unit.is_action and not _is_listed(units, place):
            break  # "Not Thursday Friday."
        is_light = before.kinds & kinds.LIGHT
        if unit.is_action and not (
            actions and (unit.is_participle or (before.kinds & _BEFORE_ACTION and not is_light))
        ):
            if actions and is_light and units[at].kinds & kinds.REFUSAL:
                unit.take("unclear")  # "Don't go cancel it", or "I don't need it cancel it".
            elif actions and not before.name and not is_light:
                unit.take("unexplained")
            break  # "I can't come cancel it."
        unit.take("limit" if _follows_limit(units, place) else stance)
        last = unit
    return last.end if last else 0


def _goes_on(units: Sequence[Unit], place: int, last: Unit | None) -> bool:
    """Whether a comma or an "and" is part of a list: "not Monday, Tuesday or Friday"."""
    if last is None or units[place].kinds & kinds.OR:
        return last is not None
    following = units[place] if units[place].name else nearest(units, place, 1, kinds.PREPOSITION | kinds.DETERMINER)
    if following is None or following.family != last.family or following.is_action:
        return False
    return bool(units[place].kinds & kinds.AND) or _is_listed(units, place)


def _is_listed(units: Sequence[Unit], place: int) -> bool:
    """Whether a conjunction comes just before a mention, or after it and others of its kind."""
    joining = kinds.OR | kinds.AND
    before = nearest(units, place, -1, kinds.PREPOSITION | kinds.DETERMINER)
    after = next((each for each in units[place:] if each.family != units[place].family), None)
    return bool((before and before.kinds & joining) or (after and after.kinds & kinds.OR))


def _follows_limit(units: Sequence[Unit], place: int) -> bool:
    """ "Not before Friday" does not rule Friday out."""
    before = nearest(units, place, -1, kinds.DETERMINER)
    return bool(before and before.kinds & kinds.LIMIT)


def _backward(units: Sequence[Unit], at: int, *, is_sure: bool) -> bool:
    """As in "Thursday doesn't work" and "Friday, I can't". Returns whether there was a mention to comment on."""
    if is_sure and any(each.name and not each.is_action for each in rest_of_clause(units, at)):
        return False
    has_subject = is_apart = False
    for place in range(at - 1, max(at - 2 - _LONGEST_COMMENT, -1), -1):
        unit = units[place]
        is_apart |= units[place + 1].gap != JOINED
        if unit.name:
            if unit.is_action and (has_subject or is_apart):
                return False  # "Cancel it, I can't come."
            if is_sure or not (has_subject or is_apart):
                for each in _list_ending_at(units, place):
                    each.take("negated" if is_sure else "unexplained")
            return True
        if unit.kinds & _NEW_CLAUSE or not unit.kinds & (_TRANSPARENT | kinds.EVERYDAY):
            return False
        has_subject |= bool(unit.kinds & kinds.SUBJECT)
    return False


def _list_ending_at(units: Sequence[Unit], place: int) -> list[Unit]:
    """A mention, with those that make one subject with it: "Monday and Tuesday at three don't work"."""
    found = []
    for at in range(place, -1, -1):
        unit = units[at]
        if unit.name and (not unit.is_action or at == place):
            found.append(unit)
        elif not unit.kinds & (kinds.AND | kinds.OR | kinds.PREPOSITION | kinds.DETERMINER):
            break
        if unit.gap != JOINED:
            break
    return found


def withheld_words(tokens: Sequence[str], units: Sequence[Unit]) -> list[str]:
    """The verbs that a caller says not to do, or only supposes, whether or not any concept has them."""
    passed = kinds.FUNCTION | kinds.SUBJECT | kinds.TO | kinds.FILLER
    verbs = (
        next((each for each in units[at + 1 : at + 1 + _LONGEST_COMMENT] if not each.kinds & passed), None)
        for at, unit in enumerate(units)
        if unit.kinds & (kinds.REFUSAL | kinds.SUPPOSING)
    )
    return [tokens[verb.start] for verb in verbs if verb and verb.gap == JOINED and not verb.kinds & kinds.DETERMINER]

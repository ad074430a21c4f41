"""Values that are not one value: ranges, limits, choices and guesses."""

from collections.abc import Container, Sequence

from sayagain.languages.markers import kinds
from sayagain.meaning.units import JOINED, STOP, Unit, nearest, rest_of_clause

OPENING = kinds.OR | kinds.TO | kinds.BETWEEN | kinds.LIMIT | kinds.LIMIT_AFTER | kinds.HEDGE
_AROUND = kinds.DETERMINER | kinds.FILLER | kinds.FUNCTION


def open_values(units: Sequence[Unit], slots: Container[str], deadlines: Container[str]) -> None:
    """`deadlines` are the concepts with a cue such as "until". For them, a limit is the value."""
    is_change = False
    for at, unit in enumerate(units):
        is_change |= bool(unit.kinds & kinds.CHANGE)
        if not unit.kinds & OPENING:
            continue
        before = nearest(units, at, -1, kinds.FILLER | kinds.KNOWN * bool(unit.kinds & kinds.OR), gap=STOP)
        after = nearest(
            units, at, 1, _AROUND | kinds.PREPOSITION * (not unit.kinds & (kinds.TO | kinds.LIMIT)), gap=STOP
        )
        left = before if before and before.value is not None else None
        right = after if after and after.value is not None else None
        if unit.kinds & kinds.BETWEEN:
            _between(units, at)
        elif unit.kinds & kinds.TO and before and right and _are_ends(before, right):
            if is_change and left:
                left.take("retracted")
            elif right.is_typed:
                before.take("choice")
                right.take("choice")
        elif unit.kinds & kinds.LIMIT_AFTER and left and not (right and _may_lead(unit)):
            left.take("limit")
        elif (
            unit.kinds & kinds.LIMIT
            and right
            and right.name not in deadlines
            and (right.is_typed or not unit.kinds & kinds.PREPOSITION)
        ):
            right.take("unexplained" if unit.kinds & kinds.DEADLINE else "limit")
        elif unit.kinds & kinds.OR:
            for each in filter(None, (before, after if before else None)):
                if each.is_action or each.is_typed or each.name in slots:
                    each.take("choice" if before and after and before.name and after.name else "unclear")
        elif unit.kinds & kinds.HEDGE:
            for each in filter(None, (before, *rest_of_clause(units, at))):
                each.take("unclear" if each.is_action else "unexplained")


def _may_lead(marker: Unit) -> bool:
    """Whether a limit can be about the value after it instead: "at least two", "later today"."""
    return bool(marker.kinds & kinds.LIMIT) or marker.end - marker.start == 1


def _are_ends(first: Unit, last: Unit) -> bool:
    """Two values of one concept, or a lone number before a value whose unit it shares: "nine to eleven am"."""
    if first.name == last.name:
        return True
    if not last.is_typed or first.cue or last.cue:
        return False
    is_bare = first.end - first.start == 1 and any(each.name == last.name for each in first.readings)
    return is_bare or (not first.name and first.kinds == kinds.MODIFIER)


def _between(units: Sequence[Unit], at: int) -> None:
    ends = [unit for unit in units[at + 1 : at + 7] if unit.value is not None][:2]
    if len(ends) < 2 or ends[0].name == ends[1].name or ends[0].family != ends[1].family:
        for unit in ends:
            unit.take("choice")


def rival_values(units: Sequence[Unit], slots: Container[str]) -> None:
    """Different values for one slot that the caller lists: "Monday and Friday". Two that merely come together may be
    the recogniser's doing, so they keep their confidences, and the verdict alone minds them.
    """
    latest: dict[str, int] = {}
    for at, unit in enumerate(units):
        if unit.name in slots and unit.stance in (None, "unexplained", "choice") and not unit.is_learned:
            first, latest[unit.name] = latest.get(unit.name, at), at
            is_listed = any(each.gap != JOINED or each.kinds & kinds.AND for each in units[first + 1 : at + 1])
            if is_listed and units[first].value != unit.value:
                units[first].stance = unit.stance = "choice"

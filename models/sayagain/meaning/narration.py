"""Mentions in a clause that tells what happened or what someone else does, rather than what the caller wants."""

from collections.abc import Sequence

from sayagain.languages.markers import PARTICIPLES, PAST_ENDINGS, kinds
from sayagain.meaning.units import JOINED, Unit, opens_clause

_WANTING = kinds.FUNCTION | kinds.LIGHT | kinds.EVERYDAY | kinds.KNOWN
_TELLING = kinds.NARRATIVE | kinds.PAST_QUESTION
_UNLIKE_NOUN, _SKIPPED = ~kinds.EVERYDAY, kinds.FILLER | kinds.BOUNDARY | kinds.AND
_NO_VERB = kinds.OPERATOR | kinds.SUBJECT  # "She'd" ends like one.


def narrate(tokens: Sequence[str], units: Sequence[Unit], asked: Sequence[str], language: str) -> None:
    """What is told of the past is unclear, unless the caller tells it of themselves in answer to the question."""
    past, participles = PAST_ENDINGS.get(language, ()), PARTICIPLES.get(language, ())
    opening = 0
    for unit in units:  # Most turns have no word that could be such a verb or subject.
        own = unit.kinds
        if not unit.name and (
            own & _TELLING
            or (opening and not own & _UNLIKE_NOUN)
            or (not own & _WANTING and tokens[unit.end - 1].endswith(past))
        ):
            break
        opening = own & kinds.DETERMINER or (opening and own & _SKIPPED)
    else:
        return
    told: list[Unit] = []
    for clause in _clauses(units):
        mentions = [unit for unit in clause if unit.name and not unit.stance]
        if not mentions:
            continue
        words = 0
        for unit in clause:
            words |= unit.kinds
        is_past = any(_is_past(tokens, clause, at, past) for at in range(len(clause)))
        is_of_another = not words & kinds.SPEAKER and _has_unknown_subject(clause)
        for unit in mentions if is_past or is_of_another else ():
            if unit.is_action and (tokens[unit.end - 1].endswith(participles) or unit.is_learned):
                continue
            if is_past:
                unit.take("unexplained" if unit.name in asked and words & kinds.SPEAKER else "unclear")
                told.append(unit)
            elif unit.name not in asked and not unit.cue and not unit.is_action:
                unit.take("unexplained")
    plain = {unit.name for unit in units if unit.name and not unit.stance}
    for unit in told:
        if unit.name in plain:  # "It was Monday last time, so Friday."
            unit.stance = "incidental"


def _clauses(units: Sequence[Unit]) -> list[list[Unit]]:
    clauses: list[list[Unit]] = [[]]
    for at, unit in enumerate(units):
        if unit.gap != JOINED or unit.kinds & kinds.AND or opens_clause(units, at):
            clauses.append([])
        clauses[-1].append(unit)
    return clauses


def _is_past(tokens: Sequence[str], clause: Sequence[Unit], at: int, endings: tuple[str, ...]) -> bool:
    """A verb counts where it follows a subject and no present auxiliary: not in "I've got" or "a used car"."""
    unit = clause[at]
    if unit.name or at == 0:
        return False
    if unit.kinds & _TELLING and unit.end - unit.start > 1:  # "last year", "did the"
        return True
    is_verb = not unit.kinds & _WANTING and tokens[unit.end - 1].endswith(endings) and not unit.kinds & _NO_VERB
    if not (is_verb or unit.kinds & kinds.NARRATIVE):
        return False
    before = clause[at - 2 if at > 1 and clause[at - 1].kinds & kinds.RESTRICTING else at - 1]  # "I ONLY noticed"
    if before.kinds & (kinds.DETERMINER | kinds.COPULA | kinds.PREPOSITION) or before.name:
        return False
    is_present = tokens[before.end - 1].endswith(("ve", "s")) or (
        before.kinds & kinds.FUNCTION and not before.kinds & kinds.ADDRESSEE
    )
    return not is_present and not any(each.kinds & kinds.BOUNDARY and each.kinds & kinds.SPEAKER for each in clause)


def _has_unknown_subject(clause: Sequence[Unit]) -> bool:
    """As in "my nephew plays golf"."""
    words = [unit for unit in clause if not unit.kinds & _SKIPPED]
    is_noun = len(words) > 2 and not words[1].name and not words[1].kinds & _UNLIKE_NOUN
    return (
        is_noun and bool(words[0].kinds & kinds.DETERMINER) and not words[2].kinds & (kinds.COPULA | kinds.PREPOSITION)
    )

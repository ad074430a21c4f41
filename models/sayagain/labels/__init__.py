"""Labels as teams keep them: in the turns, in JSON Lines or in a spreadsheet."""

from collections.abc import Callable, Sequence

from sayagain.domain import Domain
from sayagain.errors import InputError
from sayagain.files import Reading, read_turns
from sayagain.intake import truth_of
from sayagain.labels.spelling import Speller
from sayagain.turn import Truth, Turn


def read_labelled(
    paths: Sequence[str],
    reading: Reading,
    label_files: Sequence[str],
    domain: Domain | None,
    refuse: Callable[[str, InputError], None],
) -> list[Turn]:
    """Every turn of the files in order, labelled or not, with its `truth` checked and spelled as in the domain."""
    if label_files:
        raise NotImplementedError("label files")
    speller = Speller(domain)
    turns = []
    for place, turn in read_turns(paths, reading):
        if isinstance(turn, InputError):
            refuse(place, turn)
            continue
        try:
            turn.truth, problems = speller.spell(truth_of(turn), turn)
        except InputError as error:
            turn.truth, problems = Truth(), [error.message]
        for problem in problems:
            refuse(place, InputError("bad_label", problem))
        turns.append(turn)
    return turns

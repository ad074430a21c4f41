"""The rules by which a prompt, a turn's words and the call's watch make a secret of a run of digits."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from sayagain.dialogue.recital import Alert, Watch
from sayagain.masking import cards
from sayagain.masking.claims import Claim
from sayagain.masking.cues import Cue, Kind
from sayagain.masking.long_numbers import is_grouped, is_telling_group
from sayagain.masking.runs import Run
from sayagain.masking.watching import after_number, after_secret, after_words
from sayagain.prompt import NO_QUESTION, Question
from sayagain.scored import Mention
from sayagain.values.digits import KEPT, LONG

TELLING = 3  # Digits. Fewer among other words are rarely part of a secret.
ADJACENT = 3  # Words from a secret's name to its digits, as in "PIN number is, um, 1234".
BARE = 6  # Other words in a turn that is little but a number: "and then the next bit is 0151".
_CHATTY = 16  # Other words in a turn that may still go on with a number.


class Speech(Struct, frozen=True, gc=False):
    """A hypothesis or a transcript, with what is known of it."""

    words: Sequence[str]
    question: Question = NO_QUESTION
    mentions: Sequence[Mention] = ()
    moment: datetime | None = None
    suspects: Collection[int] = ()  # The places that a model has tied to a sensitive concept.
    is_elsewhere: bool = False  # It holds a request or a listed value, so it is about more than digits.
    awaited: str | None = None  # The slot whose value an earlier turn began.
    overheard: bool = False  # Another hypothesis speaks of a secret.


class Scene(Struct, dict=True):
    """All that bears on whether a turn's runs are secret."""

    speech: Speech
    runs: list[Run]
    cues: list[Cue]
    claims: dict[int, Claim]
    asked: Kind | None  # The secret that the prompt asks for.
    alert: Alert | None
    watch: Watch | None

    @cached_property
    def other_words(self) -> int:
        return len(self.speech.words) - sum([run.stop - run.start for run in self.runs])

    @cached_property
    def short_digits(self) -> int:
        """How many digits the runs hold that are each too short to tell, and that nothing claims."""
        return sum(len(run.digits) for run in self.runs if len(run.digits) < TELLING and self.why(run) is None)

    @cached_property
    def telling_runs(self) -> int:
        return sum(len(run.digits) >= TELLING for run in self.runs)

    @cached_property
    def kinds(self) -> set[Kind]:
        return {cue.kind for cue in self.cues}

    def has(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def why(self, run: Run) -> str | None:
        """Why a run need be no secret, if it need not."""
        return "worded" if run.is_measure else claim.why if (claim := self.claims.get(run.start)) else None


def is_prompted(run: Run, scene: Scene) -> bool:
    """Every number in reply to a prompt for a secret, but for a whole code that the prompt asks for as well."""
    claim = scene.claims.get(run.start)
    is_other = claim and claim.why == "answer" and claim.name in scene.speech.question.slots and len(scene.runs) > 1
    return scene.asked is not None and not is_other


def named_runs(scene: Scene) -> list[Run]:
    """The runs that follow a secret's name so closely that no value of the domain can claim them."""
    found = []
    for cue in scene.cues:
        if cue.kind in ("card_number", "short_secret", "card"):
            run = next((run for run in scene.runs if run.start >= cue.stop), None)
            if run and run.start - cue.stop <= ADJACENT and _is_named(run, cue, scene):
                found.append(run)
    return found


def _is_named(run: Run, cue: Cue, scene: Scene) -> bool:
    why, count = scene.why(run), len(run.digits)
    if why == "worded":  # A recogniser may write a PIN as "$7391" or "7:39".
        is_lone = run.stop - run.start == 1 and run.stop == len(scene.speech.words) and count >= TELLING
        return cue.kind != "card" and is_lone and not scene.speech.words[run.start].isdecimal()
    if cue.kind == "card":
        return why in (None, "piece", "fit") and count >= cards.GROUP and not _is_ending(run, scene)
    least = TELLING - (cue.kind == "card_number")
    return (count >= least or run.stop == len(scene.speech.words)) and not _is_ending(run, scene)


def _is_ending(run: Run, scene: Scene) -> bool:
    """Whether a caller only says which card is meant: "the card ending in 0366"."""
    is_only = len(run.digits) == KEPT and scene.telling_runs == 1
    is_fresh = scene.alert == "expected" and not (scene.watch and scene.watch.alert == "wary")
    return is_only and is_fresh and any(cue.kind == "ending" and 0 <= run.start - cue.stop <= 1 for cue in scene.cues)


def is_watched(run: Run, scene: Scene) -> bool:
    """Whether the words of this turn or of earlier ones make a secret of a run that would otherwise show."""
    why, count, speech, watch = scene.why(run), len(run.digits), scene.speech, scene.watch
    if why == "worded":
        is_alone = len(speech.words) == 1 and count >= TELLING  # A recogniser may write a group as "$1283".
        return is_alone and scene.alert == "reading"
    if scene.alert == "reading":
        return True
    if why is not None:
        return _overrules(run, scene)
    if scene.alert is None:  # Half a card, or a first group that is all but alone.
        is_half = count == 2 * cards.GROUP and is_grouped(run) and run.telling > cards.GROUP
        is_start = count == cards.GROUP and scene.other_words <= 1 and is_telling_group(run)
        return (is_half or is_start) and cards.may_begin(run.digits)
    is_amount = len(run.numbers) == 1 and run.digits[0] != "0" and (count < cards.GROUP or run.telling <= 2)
    if scene.alert == "noted" and watch:
        is_short = count < TELLING and scene.other_words > ADJACENT
        is_group = count == cards.GROUP and watch.tally.count % cards.GROUP == 0
        is_round = len(run.numbers) == 1 and run.digits.endswith("00") and run.digits[0] != "0" and not is_group
        return (
            watch.tally.count >= TELLING
            and scene.other_words <= _CHATTY
            and not (is_short or is_round or (speech.is_elsewhere and is_amount))
        )
    if _is_ending(run, scene) or (speech.is_elsewhere and is_amount and not scene.has("short_secret")):
        return False
    if count >= TELLING or scene.other_words <= 1:
        return True
    if any(cue.start <= run.start < cue.stop for cue in scene.cues):  # "the sixteen digits"
        return False
    is_terse = scene.other_words <= BARE or scene.has("part")  # Not "how soon will I get a new one?"
    return scene.short_digits >= TELLING or (is_terse and run.stop == len(speech.words))


def _overrules(run: Run, scene: Scene) -> bool:
    """Whether a run is a secret although a value of the domain claims it."""
    claim, watch, count = scene.claims[run.start], scene.watch, len(run.digits)
    if scene.has("short_secret", "card_number") and claim.name not in scene.speech.question.slots:
        return claim.why == "piece" or len(scene.runs) == 1
    if scene.has("card") and claim.why == "fit" and any(scene.why(each) is None for each in scene.runs[:LONG]):
        return True  # With the digits beside it, it may be most of the card that was just named.
    if watch is None:
        return False
    is_read_back = scene.speech.question.yes_or_no is not None
    if watch.alert == "wary" and watch.idle <= 1 and scene.has("part") and not is_read_back:
        return True  # "Sorry, the second group is 0157", when the system has moved on.
    if claim.why == "fit":
        is_next = watch.alert != "noted" or watch.tally.count >= cards.GROUP
        return (
            is_next
            and watch.idle == 0
            and count <= 2 * cards.GROUP
            and scene.other_words <= ADJACENT
            and is_grouped(run)
        )
    if watch.alert == "expected" and watch.idle == 0 and claim.why == "piece" and is_grouped(run):
        return cards.may_begin(run.digits)
    if watch.slot != claim.name or not is_grouped(run):
        return False
    # One group after another, for a slot that is not read in groups, or past its end.
    is_third = watch.tally.count >= 2 * cards.GROUP and count == cards.GROUP and is_telling_group(run)
    return (is_third and claim.name != scene.speech.awaited) or (
        claim.why == "piece" and cards.completes(watch.tally, run.digits)
    )


def letters_of_codes(words: Sequence[str], runs: Sequence[Run]) -> set[int]:
    """The words of a passcode that are more than digits: "hunter2", and the letters of "X 7 K 9"."""
    found = {at for run in runs for at in run.places if any(map(str.isalpha, words[at]))}
    for run in runs:
        for places in range(run.start - 1, -1, -1), range(run.stop, len(words)):
            for at in places:
                if len(letter := words[at].strip(".,")) != 1 or letter in "aI" or at in found:
                    break
                found.add(at)
    return found


def next_watch(scene: Scene, digits: str, raised: Alert | None, *, is_long: bool) -> Watch | None:
    speech, watch = scene.speech, scene.watch
    if digits and scene.asked != "private":
        if scene.asked == "short_secret" or (raised == "wary" and not is_long):
            return Watch("wary")
        is_half = scene.alert is None and len(digits) >= 2 * cards.GROUP and any(map(is_grouped, scene.runs))
        # Once a card has been given, "the card's second group is" corrects it, and begins no other.
        is_new = raised == "expected" and not (watch and watch.alert == "wary" and scene.has("part"))
        is_card = is_long or is_half or is_new or scene.asked is not None
        return after_secret(watch, digits, is_card=is_card)
    loose = [run for run in scene.runs if scene.why(run) != "worded" and len(run.digits) > 1]
    is_bare = scene.other_words <= BARE or sum(map(is_telling_group, loose)) > 1
    if loose and is_bare and not (digits or raised or speech.is_elsewhere):
        claim = scene.claims.get(loose[0].start)
        if claim is None or claim.why != "answer" or len(loose[0].digits) == cards.GROUP:
            slot = claim.name if claim and claim.why != "fit" else None
            return after_number(watch, "".join(run.digits for run in loose), slot)
    is_settled = scene.asked and speech.question.yes_or_no == "confirm" and not (watch and watch.tally.count < LONG)
    if is_settled:
        return Watch("wary")
    answers = any(each.name in speech.question.slots and each.weight > 0.5 for each in speech.mentions)
    return after_words(watch, raised, moved_on=speech.is_elsewhere or answers)

"""Masking logged calls: the text that training learns from, and labels."""

from collections.abc import Sequence
from functools import cached_property
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from sayagain.decision import ScoredConcept
from sayagain.dialogue.recital import Watch
from sayagain.domain import Domain
from sayagain.intake import truth_of
from sayagain.masking.finding import SecretFinder
from sayagain.masking.hiding import ValueHider
from sayagain.masking.masks import Secrets, mask_text, masked_words, with_words
from sayagain.masking.rules import Speech
from sayagain.masking.runs import owned_tokens
from sayagain.prompt import read_prompt
from sayagain.scored import Mention
from sayagain.turn import Label, Truth, Turn
from sayagain.values import ValueReader
from sayagain.values.base import BLANK_MASK
from sayagain.values.numerals import digits_of

_SHORT = 2  # Digits, but for a round number's zeros. More may be a scrap of a secret.

CallWatches = dict[str, tuple[Watch | None, Watch | None]]  # By call: going by what was said, and by what was heard.


class LogMasker:
    """Masks turns that are not being decided. Each comes with the watch that `watches` finds for it."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._zone = ZoneInfo(domain.timezone)
        self._finder = SecretFinder(domain)
        self._hider = ValueHider(domain, self._finder)
        self._typed_secrets = [self._finder.types[name] for name in self._finder.secret_names & {*self._finder.types}]

    def watches(self, turns: Sequence[Turn]) -> list[Watch | None]:
        """What each turn's call was watching for when it came, by its transcripts or else by what was heard."""
        found: list[Watch | None] = [None] * len(turns)
        calls: CallWatches = {}
        for place in sorted(range(len(turns)), key=lambda place: turns[place].turn):
            found[place] = self.follow(turns[place], calls)
        return found

    def follow(self, turn: Turn, calls: CallWatches) -> Watch | None:
        """The same for the next turn of a stream. `calls` starts empty, and holds only the calls that are watched."""
        said, heard = calls.pop(turn.call_id, (None, None))
        best = turn.nbest[0].text if turn.nbest else turn.text
        transcript = truth_of(turn).text
        texts = transcript or best or _likeliest_words(turn), best or transcript or _likeliest_words(turn)
        by_said = self._find(turn, texts[0].split(), said)[1].watch
        is_same = texts[0] == texts[1] and said == heard
        by_heard = by_said if is_same else self._find(turn, texts[1].split(), heard)[1].watch
        if by_said or by_heard:
            calls[turn.call_id] = by_said, by_heard
        return heard if said is None or (heard and heard.alert == "reading") else said

    def scrub(self, text: str, turn: Turn, watch: Watch | None = None) -> str:
        """One of a turn's texts without its secrets, fit to enter a bundle's vocabulary.

        A bare number goes too, since it may begin a card, and so do any three digits where the domain has secret ones.
        """
        words = text.split()
        if self._spells_secret(turn):
            return ""
        if not self._typed_secrets and self._finder.are_plain(words):
            return text
        is_read = not all(kind.is_code for kind in self._typed_secrets)
        secrets = self._find(turn, words, watch, is_read=is_read)[1]
        places = secrets.places
        is_bare = secrets.watch is not None and secrets.watch.tally.count > 0 and secrets.watch.idle == 0
        for run in secrets.heard:
            if len(run.digits.rstrip("0")) > _SHORT and (self._typed_secrets or (is_bare and not run.is_measure)):
                places.update(run.places)
        return " ".join(word for at, word in enumerate(words) if at not in places) if places else text

    def mask_truth(self, turn: Turn, watch: Watch | None = None) -> Truth:
        """A turn's labels, masked as its decision would be. Raises `InputError` if they are not well formed."""
        truth = truth_of(turn)
        words = (truth.text or "").split()
        heard = words or (turn.nbest[0].text if turn.nbest else turn.text or "").split()
        speech, secrets = self._find(turn, heard, watch)
        if self._spells_secret(turn):
            secrets.words = set(range(len(heard)))
        pairs = [(label.name, label.value) for label in truth.concepts or () if label.value]
        labels: list[ScoredConcept] = [{"name": name, "value": value, "confidence": 1.0} for name, value in pairs]
        self._hider.add_rivals(secrets, speech, labels, [])
        hidden = dict(zip(pairs, self._hider.hidden(labels, speech, secrets), strict=True))

        def shown(name: str, value: str) -> str:
            is_hidden = hidden.get((name, value))
            if is_hidden or (is_hidden is None and self._hider.is_secret(name, value, is_claimed=True)):
                return self._hider.mask(name, value, secrets if (name, value) in hidden else Secrets())
            return self._unlisted(name, value, secrets)

        return replace(
            truth,
            text=truth.text and with_words(truth.text, masked_words(heard, secrets, self._finder.run_finder)),
            concepts=truth.concepts
            and [Label(mask_text(each.name), each.value and shown(each.name, each.value)) for each in truth.concepts],
            state=truth.state and {mask_text(slot): shown(slot, value) for slot, value in truth.state.items()},
            topic=truth.topic and mask_text(truth.topic),
        )

    def _spells_secret(self, turn: Turn) -> bool:
        """Whether a turn is asked for a secret that is spelled, or labelled with one. Any word may be a part of it."""
        if not (secrets := self._finder.spelled_secrets):
            return False
        labels = truth_of(turn).concepts or ()
        return not secrets.isdisjoint([*read_prompt(turn.prompt).slots, *(label.name for label in labels)])

    def _unlisted(self, name: str, value: str, secrets: Secrets) -> str:
        """A label's value as it may show, where the domain does not say what it is."""
        concept, finder = self._domain.concepts.get(name), self._finder
        if (concept and value in concept.values) or finder.are_plain(words := value.split()):
            return value
        if name in finder.types and value == finder.types[name].canonical(value):
            return value
        if (masked := mask_text(value, self._domain.language)) != value:
            return masked
        digits = "".join(run.digits for run in finder.run_finder.runs(words))
        known = "".join(run.digits for run in secrets.runs)
        is_named = finder.kind_of(name) is not None and len(digits) > _SHORT
        is_said = bool(digits and known) and (digits in known or known in digits)
        if is_named or is_said or finder.find(Speech(words)).runs:
            return "*" * len(value) if value == digits_of(value) else BLANK_MASK
        return value

    @cached_property
    def _reader(self) -> ValueReader:
        return ValueReader(self._domain)

    def _find(
        self, turn: Turn, words: list[str], watch: Watch | None, *, is_read: bool = True
    ) -> tuple[Speech, Secrets]:
        question, finder = read_prompt(turn.prompt), self._finder
        if not (watch or self._typed_secrets) and finder.are_plain(words) and finder.prompted(question) == (None, None):
            return Speech(words, question), Secrets()
        moment, mentions = turn.moment(self._zone), []
        if is_read and finder.types:
            tokens, owner = owned_tokens(words, range(len(words)))
            matches = self._reader.read(tokens, moment, question.slots)
            mentions = [Mention(m.name, m.value, owner[m.start], owner[m.end - 1] + 1, m.weight) for m in matches]
        labels = turn.truth.concepts if isinstance(turn.truth, Truth) else None
        is_elsewhere = finder.is_elsewhere(label.name for label in labels or ())
        speech = Speech(words, question, mentions, moment, is_elsewhere=is_elsewhere)
        return speech, finder.find(speech, watch)


def _likeliest_words(turn: Turn) -> str:
    """A turn that has only a graph may hold any of its words."""
    if turn.confusion:
        return " ".join(max(place.words, key=place.words.__getitem__, default="") for place in turn.confusion)
    return " ".join(arc[2] for arc in turn.graph.arcs) if turn.graph else ""

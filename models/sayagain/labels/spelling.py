"""Bringing labels to the domain's own spelling, and finding those that it does not know."""

from collections import defaultdict

from sayagain.domain import Concept, Domain
from sayagain.labels.names import Names
from sayagain.text import tokens
from sayagain.turn import Label, Truth, Turn


class Speller:
    """Spells labels as a domain does. With no domain nothing is unknown, and the first spelling met stands."""

    def __init__(self, domain: Domain | None) -> None:
        self._domain = domain
        self._topics = Names(domain.topics if domain else ())
        self._concepts = Names(domain.concepts if domain else ())
        self._slots = Names(domain.slots) if domain else self._concepts
        self._values: dict[str, Names] = defaultdict(Names)
        self._phrases: dict[str, dict[tuple[str, ...], str]] = {}

    def spell(self, truth: Truth, turn: Turn, *, keep_unknown: bool = False) -> tuple[Truth, list[str]]:
        """The labels respelled, and a message for each thing that the domain does not know.

        Concepts or a state with such a thing in them are left out whole, since the rest would claim that nothing
        else was said. `keep_unknown` keeps them, with that thing as it was typed.
        """
        spelled = Truth(text=truth.text, in_domain=truth.in_domain)
        if truth.topic is not None and truth.topic.strip():
            spelled.topic = self._topics.adopt(truth.topic)
        in_concepts: list[str] = []
        if truth.concepts is not None:
            labels = [self._label(label, turn, self._concepts, in_concepts) for label in truth.concepts]
            spelled.concepts = list(dict.fromkeys(labels)) if keep_unknown or not in_concepts else None
        in_state: list[str] = []
        if truth.state is not None:
            labels = [self._label(Label(*pair), turn, self._slots, in_state) for pair in truth.state.items()]
            if keep_unknown or not in_state:
                spelled.state = {label.name: label.value for label in labels if label.value is not None}
        return spelled, list(dict.fromkeys(in_concepts + in_state))

    def _label(self, label: Label, turn: Turn, names: Names, problems: list[str]) -> Label:
        typed = (label.value or "").strip() or None
        if self._domain is None:
            name = names.adopt(label.name)
            return Label(name, typed and self._values[name].adopt(typed))
        known = names.find(label.name)
        if known is None:
            kind = "concept" if names is self._concepts else "slot"
            problems.append(f"the domain has no {kind} {label.name!r}{names.hint(label.name)}")
            return label
        concept = self._domain.concepts[known]
        if concept.has_value != (typed is not None):
            problems.append(f"{known!r} {'needs a' if concept.has_value else 'takes no'} value")
        elif typed is not None:
            value = self._listed(known, concept, typed) or (typed if concept.type else None)
            if value is not None:
                return Label(known, value)
            problems.append(f"{known!r} has no value {typed!r}{self._values[known].hint(typed)}")
        return Label(known, typed)

    def _listed(self, name: str, concept: Concept, typed: str) -> str | None:
        """The listed value that was typed, by its own text or by one of its phrases."""
        if typed in concept.values:
            return typed
        if name not in self._phrases:
            self._values[name] = Names(concept.values)
            phrases = [(phrase, value) for value, others in concept.values.items() for phrase in others]
            phrases += [(value, value) for value in concept.values]
            self._phrases[name] = {tuple(tokens(phrase)): value for phrase, value in phrases}
        return self._values[name].find(typed) or self._phrases[name].get(tuple(tokens(typed)))

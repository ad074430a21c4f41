"""How a domain's callers say and write values."""

from functools import cached_property

from sayagain.domain import Domain
from sayagain.languages.grammars import ENGLISH, language_of
from sayagain.priors import PRIORS, Priors
from sayagain.text import tokens
from sayagain.values.numerals import numerals_of, unaccented

_CUSTOM = 0.95  # That a caller follows the custom of a known place.


class Locale:
    """A language's grammar and number words, with the customs of the place and those that labels have shown."""

    def __init__(self, domain: Domain, priors: Priors = PRIORS) -> None:
        self._domain = domain
        self.language = language_of(domain.language)
        self.numerals = numerals_of(self.language)
        self.habits = priors.typed_habits

    @cached_property
    def country(self) -> str | None:
        """Where callers are: the domain's region, or else that of its time zone, or else its language's likeliest."""
        from babel.core import get_global

        domain = self._domain
        likeliest = get_global("likely_subtags").get(domain.language, "").rpartition("_")[2]
        return domain.region or get_global("zone_territories").get(domain.timezone) or likeliest or None

    @cached_property
    def month_first(self) -> float:
        """The chance that 03/04 is in March. English with no region has only the time zone to go by."""
        domain = self._domain
        if domain.region or domain.language not in ("en", "fr"):
            from sayagain.languages.grammars.cldr import month_first  # Babel takes 50 ms to load.

            orders = month_first(domain.language, domain.region)
            if orders := orders or (month_first(domain.language, None) if domain.language != "en" else []):
                return sum(_CUSTOM if order else 1 - _CUSTOM for order in orders) / len(orders)
        if domain.language != "en":
            return 1 - _CUSTOM
        if domain.timezone == "UTC":
            return 0.55
        return 0.7 if domain.timezone.startswith(("America/", "US/")) else 0.3

    @cached_property
    def subjects(self) -> dict[str, str | None]:
        """What each typed concept is of, such as `people` or `phone`, by its name, or else its cues or description."""
        known: dict[str, str] = {}
        for language in ENGLISH, self.language:  # Concepts are often named in English.
            known |= language.terms.get("counted", {}) | language.subjects
        found = {}
        for name, concept in self._domain.concepts.items():
            if concept.type:
                said = tokens(" ".join([name, *concept.cues, concept.description or "", concept.like or ""]))
                found[name] = next(filter(None, map(known.get, map(unaccented, said))), None)
        return found

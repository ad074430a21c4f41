"""Terms and rules for any language, made from the Unicode CLDR's names and patterns, through Babel."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.dates import format_timedelta, get_relative_name, tokenize_pattern
from babel.numbers import get_currency_name, get_decimal_symbol, get_territory_currencies
from msgspec.structs import replace

from sayagain.languages.grammars.base import AM, PM, SIGNS, WRITTEN, Language, Terms
from sayagain.text import tokens

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_COUNTS = (1, 2, 5, 21)  # Between them they take each plural form.
_UNITS: dict[Any, tuple[timedelta, str, str]] = {  # Its length, the type that it shifts, and the slots that it fills.
    "minute": (timedelta(minutes=1), "time", "clock_unit=1"),
    "hour": (timedelta(hours=1), "time", "clock_unit=60"),
    "day": (timedelta(days=1), "date", "period=1d"),
    "week": (timedelta(weeks=1), "date", "period=7d"),
    "month": (timedelta(days=30), "date", "period=1m"),
}


def month_first(language: str, region: str | None) -> list[bool]:
    """Whether the month precedes the day, in each of a place's numeric forms. Empty if CLDR lacks the place."""
    if (locale := _locale(f"{language}_{region}" if region else language)) is None:
        return []
    patterns = locale.date_formats["short"].pattern, locale.datetime_skeletons["Md"].pattern
    return [re.search("[ML].*d", pattern) is not None for pattern in patterns]


def with_cldr(language: Language, not_before_days: str | None) -> Language:
    """The language with its names of months, days and currencies, and its ways to write dates and times."""
    if (locale := _locale(language.code)) is None:
        return language
    rules = {kind: dict(templates) for kind, templates in WRITTEN.items()}
    rules["amount"] |= {"{number} {unit} {cents}?": 1}
    rules["date"] |= dict(_dates(locale)) | {"{weekday}": 1, "{near_weekday}": 1}
    rules["date"][f"<!{not_before_days} {{days_away}}" if not_before_days else "{days_away}"] = 1
    rules["time"] |= dict.fromkeys(_times(locale), 1)
    for kind, template in _distances(locale):
        rules[kind][template] = 1
    mark = "," if get_decimal_symbol(locale) == "," else "."
    return replace(language, decimal_mark=mark, terms=SIGNS | _terms(locale), rules=rules)


def _locale(tag: str) -> Locale | None:
    try:
        return Locale(*tag.split("_"))
    except UnknownLocaleError:
        return None


def _terms(locale: Locale) -> Terms:
    contexts, widths = ("format", "stand-alone"), ("wide", "abbreviated")
    home = get_global("likely_subtags").get(locale.language, "").rpartition("_")[2]
    currencies = ["EUR", "USD", *get_territory_currencies(home)]
    named: dict[str, list[tuple[str | None, object]]] = {
        "month": [(name, n) for use in contexts for width in widths for n, name in locale.months[use][width].items()],
        "weekday": [(name, n) for use in contexts for n, name in locale.days[use]["wide"].items()],
        "days_away": [(get_relative_name("day", days, locale=locale), days) for days in range(-2, 3)],
        "near_weekday": [
            (get_relative_name(field, step, locale=locale), f"weekday={n} which={which}")
            for n, field in enumerate(_WEEKDAYS)
            for step, which in enumerate(("last", "this", "next"), -1)
        ],
        "hours": list(_day_periods(locale)),
        "unit": [(get_currency_name(code, count, locale), "") for code in currencies for count in _COUNTS],
        "counted": [
            (_said(locale, unit, count).replace(str(count), ""), "minutes" if unit == "minute" else "things")
            for unit in ("minute", "day", "week", "month")
            for count in _COUNTS
        ],
        "clock_unit": [
            (_said(locale, unit, count, add_direction=True).replace(str(count), ""), "")
            for unit in ("minute", "hour")
            for count in _COUNTS
        ],
    }
    return {
        slot: {said: str(meaning) for name, meaning in names if re.fullmatch(r"\D+", said := _wording(name or ""))}
        for slot, names in named.items()
    }


def _day_periods(locale: Locale) -> Iterator[tuple[str, str]]:
    spans = {"am": AM, "pm": PM}
    for period, (rule, *_) in locale.day_period_rules.get(None, {}).items():
        if "from" in rule:
            start, end = rule["from"] // 3600, rule["before"] // 3600
            spans[period] = f"{start}-{end if end > start else end + 24}"
    for width in "wide", "abbreviated":
        yield from ((name, spans[key]) for key, name in locale.day_periods["format"][width].items() if key in spans)


def _dates(locale: Locale) -> Iterator[tuple[str, float]]:
    """Such as "d 'de' MMMM" and "y年M月d日". Where the month has a name, the words between may go unsaid."""
    for pattern in locale.datetime_skeletons["MMMMd"].pattern, locale.date_formats["long"].pattern:
        is_named = "MMM" in pattern
        fields = {"d": "{day}", "y": "{year}", "M": "{month}" if is_named else "{month=month_number}"}
        elements = _elements(pattern, fields, "?" if is_named else "")
        if is_named or len(elements) > 3:
            yield " ".join(["{weekday}?", *elements]), 1
        if is_named and "{year}" in elements[1:]:  # Callers also shorten the year, or give it first.
            at = elements.index("{year}")
            yield " ".join([*elements[:at], "{year=two_digits}"]), 0.002
            yield " ".join([*elements[at:], *elements[:at]]), 0.3


def _times(locale: Locale) -> Iterator[str]:
    """Such as "HH 'Uhr'" and "H時"."""
    faces = ["{clock}"]
    hour = " ".join(_elements(locale.datetime_skeletons["H"].pattern, {"H": "{hour}"}))
    if hour != "{hour}":
        faces += [hour, f"{hour} {{minute=minutes}}"]
        faces += [hour.replace("{hour}", clock) for clock in ("{clock}", "{clock=dotted}")]
    yield from faces
    yield from (f"{face} {{hours}}" for face in [*faces, "{hour} {minute}?"])
    yield from (f"{{hours}} {face}" for face in faces)


def _distances(locale: Locale) -> Iterator[tuple[str, str]]:
    """Such as "in 2 Tagen" and "vor 5 Minuten"."""
    for unit, (_, kind, slots) in _UNITS.items():
        for count in (*_COUNTS, *(-count for count in _COUNTS)):
            before, number, after = _said(locale, unit, count, add_direction=True).partition(str(abs(count)))
            if number:
                slot = "{count}" if kind == "date" else "{lasting=count}"
                yield kind, " ".join([*tokens(before), slot, *tokens(after), slots, "sense=-" if count < 0 else ""])


def _said(locale: Locale, unit: Any, count: int, add_direction: bool = False) -> str:
    length = _UNITS[unit][0] * count
    return format_timedelta(length, unit, threshold=1000, add_direction=add_direction, locale=locale)


def _elements(pattern: str, fields: dict[str, str], mark: str = "") -> list[str]:
    elements = []
    for kind, value in tokenize_pattern(pattern):
        if kind == "field":
            elements += [fields[value[0]]] if value[0] in fields else []
        elif said := tokens(str(value)):
            elements.append("_".join(said) + mark)
    return elements


def _wording(text: str) -> str:
    return " ".join(tokens(text))

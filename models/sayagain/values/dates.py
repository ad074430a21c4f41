"""The type `date`."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from sayagain.values import days, numeric_dates
from sayagain.values.base import NONE, Rivals, Setting, ValueType
from sayagain.values.numerals import ORDINAL, NumberToken, digits_of
from sayagain.values.numeric_dates import Option
from sayagain.values.rules import Match, Parse

Slots = dict[str, str]
Days = list[tuple[date | None, float]]

_ISO = re.compile(r"([0-9]{4}|-)-([0-9]{2})-([0-9]{2})(?:[ T]00:00(?::00)?)?")
_NO_YEAR = 4  # A leap year that stands for none.
_AT_ODDS = 0.6  # For a date that is not on the weekday that was said with it, and for "the end of march".
_OTHER_SIDE = 0.05  # For a date over a year off, on the side of today that the concept does not prefer.
_NO_YEAR_SAID = 0.6
_CUT_SHORT = 0.12  # The odds that a year such as 1980 was "nineteen eighty ... four", or "nineteen eighteen".
_NEAR = ("weekday", "days_away", "weeks_away", "months_away", "period")
_BORN_NEAR = 0.01  # Nobody offers "Thursday" or "tomorrow" as a date of birth.
_BIRTH_YEAR = 100  # Two digits after a date are likely its year, if they are large or it is in the past.


class Date(ValueType):
    """A day in ISO 8601, or `--03-03` where neither the caller nor the turn's time gives its year."""

    example = "2027-03-03"
    keys = ("prefer",)
    anchors = ("weekday", "short_weekday", "days_away", "near_weekday", "period", "month_end", "holiday")
    unread = 0.01
    loose_answer = 30.0

    def find(self, match: Match, tokens: Sequence[NumberToken], setting: Setting) -> Rivals:
        try:
            found = self._days(match, setting.today)
        except (OverflowError, ValueError):  # Counted off the end of the calendar.
            return NONE
        if self.locale.subjects[self.name] == "birth":
            found = _as_birth(found, match.slots, setting.today)
        return [(_written(day) if day else None, fit) for day, fit in found]

    def prior(self, parse: Parse, is_asked: bool) -> float:
        is_birth = not is_asked and self.locale.subjects[self.name] == "birth"
        is_near = is_birth and "month" not in parse.slots and any(slot in parse.slots for slot in _NEAR)
        return _BORN_NEAR if is_near else super().prior(parse, is_asked)

    def most_fit(self, parse: Parse) -> float:
        slots = {slot for slot, _, _ in parse.numbers}
        return numeric_dates.MOST_FIT if "figures" in slots else _BIRTH_YEAR if "year" in slots else 1.0

    def canonical(self, text: str) -> str | None:
        if not (iso := _ISO.fullmatch(text)):
            return None
        found = _on_calendar(iso[1].strip("-"), int(iso[2]), int(iso[3]), None, True)
        return _written(found[0]) if found else None

    def amend(self, value: str, part: Match, setting: Setting) -> str | None:
        if not (iso := _ISO.fullmatch(value)) or not self.canonical(value):
            return None
        slots, today, future = part.slots, setting.today, self.concept.prefer == "future"
        year, month, day = iso[1].strip("-"), int(iso[2]), int(iso[3])
        if not slots.keys().isdisjoint(("weeks_away", "months_away", "years_away")) and not (today and year):
            return None
        if today and "weeks_away" in slots:
            weekday = date(int(year), month, day).weekday()
            return _written(today + timedelta(weekday - today.weekday() + 7 * int(slots["weeks_away"])))
        if today and "months_away" in slots:
            number, month = days.month_after(today, int(slots["months_away"]))
            year = str(number)
        elif "month" in slots:
            if today and [*map(_written, _on_calendar("", month, day, today, future))] == [value]:
                year = ""  # The caller need not have said it, so it follows the month.
            month = int(slots["month"])
        if len(said := _year(slots, today)) == 2 and int(said) <= 31:  # It could be a day.
            return None
        found = _on_calendar(said or year, month, int(digits_of(slots.get("day", str(day)))), today, future)
        return _written(found[0]) if found else None

    def examples(self, count: int, random: Random) -> list[str]:
        return [(date(2030, 1, 1) + timedelta(days)).isoformat() for days in random.sample(range(365), count)]

    def _days(self, match: Match, today: date | None) -> Days:
        slots = match.slots
        future = slots["which"] != "last" if slots.get("which", "this") != "this" else self.concept.prefer == "future"
        if match.inner:
            return [(_offset(day, slots), fit) for day, fit in self._days(match.inner[0], today)]
        if "month_end" in slots or ("nth" in slots and "sense" not in slots):
            return _in_month(slots, today, future)
        if (options := self._options(slots, today)) is not None:
            found = _dated(options, slots, today, future)
            return found or ([(None, 1)] if "month" in slots or "written" in slots else [])
        if today is None or "month" in slots:
            return [(None, 1)]
        return _day_of_month(slots, today, future) if "day" in slots else _relative(slots, today, future)

    def _options(self, slots: Slots, today: date | None) -> list[Option] | None:
        """What the slots say of a day, month and year, if they give a day and a month."""
        year = _year(slots, today)
        if "figures" in slots:
            return list(numeric_dates.run_together(slots["figures"], self.locale.month_first))
        if said := slots.get("day_and_year"):
            return [(said[-4:], int(slots["month"]), int(said[:-5]), 1)]
        if "written" in slots:
            return numeric_dates.written(slots["written"], year, self.locale.month_first)
        if "first" in slots:
            return numeric_dates.spoken(slots["first"], slots["second"], year, self.locale.month_first)
        if "month" in slots and "day" in slots:
            fit = _BIRTH_YEAR if len(year) == 2 and (self.concept.prefer == "past" or int(year) > 31) else 1
            return [(year, int(digits_of(slots["month"])), int(digits_of(slots["day"])), fit)]
        return None


def _written(day: date) -> str:
    return f"--{day.month:02}-{day.day:02}" if day.year == _NO_YEAR else day.isoformat()


def _as_birth(found: Days, slots: Slots, today: date | None) -> Days:
    """A date of birth that falls in the last year, with no year said, has likely lost it. A round year may have
    lost its last word.
    """
    if "year" in slots:
        is_round = slots["year"].endswith("0")
        return [*found, (None, _CUT_SHORT * sum(fit for _, fit in found))] if is_round and found else found
    if today is None:
        return found
    kept = _NO_YEAR_SAID if "month" in slots else _NO_YEAR_SAID / 2
    lost = sum(fit for day, fit in found if day and (today - day).days <= 366) * (1 - kept)
    doubted = [(day, fit * kept if day and (today - day).days <= 366 else fit) for day, fit in found]
    return [*doubted, (None, lost)] if lost else found


def _year(slots: Slots, today: date | None) -> str:
    if "years_away" in slots and today:
        return str(today.year + int(slots["years_away"]))
    year = digits_of(slots.get("year", ""))
    return str(int(year) + int(digits_of(slots["plus"]))) if "plus" in slots else year


def _on_calendar(year: str, month: int, day: int, today: date | None, future: bool) -> list[date]:
    """The date as a list of one, or of none if the calendar lacks it."""
    if len(year) == 2:
        return days.existing([(days.full_year(int(year), month, day, today, future), month)], day)
    if year or today is None:
        return days.existing([(int(year or _NO_YEAR), month)], day)
    years = range(-8, 9) if (month, day) == (2, 29) else range(-1, 2)
    return days.nearest(days.existing([(today.year + step, month) for step in years], day), today, future)


def _dated(options: list[Option], slots: Slots, today: date | None, future: bool) -> Days:
    """The options that the calendar has. A weekday or a "tomorrow" said with them picks one, or casts doubt on all."""
    found = []
    for year, month, day, fit in options:
        for each in _on_calendar(year, month, day, today, future):
            is_far = today and (today - each if future else each - today).days > 366
            found.append((each, fit * _OTHER_SIDE if is_far else fit))
    if agreeing := [(day, fit) for day, fit in found if _agrees(day, slots, today)]:
        return [*agreeing]
    total = sum(fit for _, fit in found)
    return [*((day, fit * _AT_ODDS) for day, fit in found), (None, total * (1 - _AT_ODDS))] if found else []


def _agrees(day: date, slots: Slots, today: date | None) -> bool:
    if today and "days_away" in slots and (day - today).days != int(slots["days_away"]):
        return False
    return "weekday" not in slots or day.year == _NO_YEAR or day.weekday() == int(slots["weekday"])


def _day_of_month(slots: Slots, today: date, future: bool) -> Days:
    day = int(digits_of(slots["day"]))
    steps = [int(slots["months_away"])] if "months_away" in slots else range(-2, 3)
    candidates = days.existing([days.month_after(today, step) for step in steps], day)
    likeliest = candidates if "months_away" in slots else days.nearest(candidates, today, future)
    if not likeliest or _agrees(likeliest[0], slots, today):
        return [(likeliest[0] if likeliest else None, 1)]
    if agreeing := days.nearest([each for each in candidates if _agrees(each, slots, today)], today, future):
        return [(agreeing[0], _AT_ODDS), (likeliest[0], 1 - _AT_ODDS)]
    return [(likeliest[0], _AT_ODDS), (None, 1 - _AT_ODDS)]


def _in_month(slots: Slots, today: date | None, future: bool) -> Days:
    """As in "the last friday of this month" and "the end of march"."""
    if year := _year(slots, today):
        months = [(int(year), int(slots["month"]))]
    elif today is None:
        return [(None, 1)]
    elif "month" in slots:
        months = [(today.year + step, int(slots["month"])) for step in range(-1, 2)]
    else:
        steps = [int(slots["months_away"])] if "months_away" in slots else range(-1, 2)
        months = [days.month_after(today, step) for step in steps]
    if "month_end" in slots:
        back = timedelta(int(digits_of(slots.get("count", "1"))) - 1)  # "the second to last day"
        found = [days.last_day(*month) - back for month in months]
    else:
        nth = int(slots["nth"].rstrip(ORDINAL)) * (-1 if "from_end" in slots else 1)
        found = [day for month in months for day in days.weekday_in(*month, int(slots["weekday"]), nth)]
    if today and len(months) > 1:
        found = days.nearest(found, today, future)
    if found and slots.get("month_end") == "about" and "month" in slots:
        return [(found[0], _AT_ODDS), (None, 1 - _AT_ODDS)]
    return [(found[0] if found else None, 1)]


def _relative(slots: Slots, today: date, future: bool) -> Days:
    """As in "tomorrow", "in two weeks", "next friday" and "a week on friday"."""
    if "nth" in slots:  # "two fridays from now"
        return [(_offset(today, slots), 1)]
    if "days_away" in slots or "weekday" not in slots:
        start = today + timedelta(int(slots.get("days_away", 0)))
        if not _agrees(start, slots, today):
            return [(start, _AT_ODDS), (None, 1 - _AT_ODDS)]
        return [(_shifted(start, slots), 1)]
    away = _days_to_weekday(slots, today, future)
    return [(_shifted(today + timedelta(count), slots), fit) for count, fit in away.items()]


def _days_to_weekday(slots: Slots, today: date, future: bool) -> dict[int, float]:
    in_this_week = int(slots["weekday"]) - today.weekday()
    if "weeks_away" in slots or "that_week" in slots:
        return {in_this_week + 7 * int(slots.get("weeks_away", 0)): 1}
    ahead, behind = in_this_week % 7 or 7, -(-in_this_week % 7 or 7)
    match slots.get("which"):
        case "next":  # Said on a Monday, "next Friday" is this week's to some and next week's to others.
            return {ahead: 0.75, ahead + 7: 0.25} if in_this_week > 0 else {ahead: 1}
        case "last":
            return {behind: 0.75, behind - 7: 0.25} if in_this_week < 0 else {behind: 1}
        case "coming":
            return {ahead: 1}
        case "this" if in_this_week == 0:
            return {0: 1}
    nearest = ahead if future else behind
    return {nearest: 1} if in_this_week else {nearest: 0.6, 0: 0.4}


def _offset(start: date | None, slots: Slots) -> date | None:
    """A length of time, or some weekday, after or before a date."""
    if start is None or start.year == _NO_YEAR:
        return None
    if "weekday" in slots and "period" not in slots:
        return days.weekday_from(start, int(slots["weekday"]), int(slots["sense"] + digits_of(slots.get("nth", "1"))))
    return _shifted(start, slots)


def _shifted(start: date, slots: Slots) -> date:
    if "period" not in slots:
        return start
    sign = -1 if slots.get("sense") == "-" else 1
    moved = days.shifted(start, sign * int(slots.get("count", 1)), slots["period"])
    return days.shifted(moved, sign * int(slots.get("extra", 1)), slots.get("extra_period", "0d"))

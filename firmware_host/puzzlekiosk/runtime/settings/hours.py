"""Opening hours: by weekday, with exceptions for a date or a run of dates, once or every year."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import BeforeValidator

from puzzlekiosk.runtime.settings.values import Section, spelling

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_MINUTES = 24 * 60

# Each span is (opens, closes) in minutes after the day's midnight. An evening may close on the next day.
Spans = tuple[tuple[int, int], ...]
ALL_DAY: Spans = ((0, DAY_MINUTES),)
# The first and last day, both "2027-12-24" or, for every year, both "12-24".
Dates = tuple[str, str]

_TO = r"\s*(?:[-~]|to|\.\.)\s*"
_TIME = r"([01]?[0-9]|2[0-3]|24(?=[:.]00))[:.]([0-5][0-9])"
_DATE = r"(?:[0-9]{4}-)?[0-9]{2}-[0-9]{2}"
_LEAP_YEAR = 2000
_ONE_PM_MINUTES = 13 * 60
_SPANS_ALLOWED = '"open", "closed", or times on the 24-hour clock such as "09:30-12:00, 13:00-17:00"'
_DATES_ALLOWED = 'a date such as "2027-12-24", "12-24" (month-day) for every year, or "12-24 to 01-02"'


def _read_spans(value: object) -> Spans:
    text = spelling(", ".join(map(str, value)) if isinstance(value, list) else value)
    if text in ("open", "closed"):
        return ALL_DAY if text == "open" else ()
    return tuple(_read_span(part.strip()) for part in re.split("[,;]", text))


def _read_span(text: str) -> tuple[int, int]:
    times = re.fullmatch(_TIME + _TO + _TIME, text)
    if not times:
        raise ValueError(_SPANS_ALLOWED)
    opens, closes = (int(times[hour]) * 60 + int(times[hour + 1]) for hour in (1, 3))
    if closes > opens:
        return opens, closes
    # "10:00-04:00" means four in the afternoon far more often than it means eighteen hours.
    if closes == opens or opens == DAY_MINUTES or (closes > 0 and opens < _ONE_PM_MINUTES):
        raise ValueError(f"{_SPANS_ALLOWED}; only a span that opens from 13:00 on may close after midnight")
    return opens, closes + DAY_MINUTES


def _read_dates(value: object) -> Dates:
    days = re.fullmatch(f"({_DATE})(?:{_TO}({_DATE}))?", spelling(value))
    if not days:
        raise ValueError(_DATES_ALLOWED)
    first, last = days[1], days[2] or days[1]
    try:
        for day in (first, last):
            date.fromisoformat(f"{_LEAP_YEAR}-{day}" if _is_yearly(day) else day)
    except ValueError:
        raise ValueError(_DATES_ALLOWED) from None
    if len(first) != len(last) or (not _is_yearly(first) and first > last):
        raise ValueError("two dates of the same form, the earlier one first")
    return first, last


def _is_yearly(day: str) -> bool:
    return len(day) == len("12-24")


def _includes(dates: Dates, day: date) -> bool:
    first, last = dates
    today = day.isoformat()[-len(first) :]
    return first <= today <= last if first <= last else today >= first or today <= last


Day = Annotated[Spans, BeforeValidator(_read_spans)]


class Hours(Section):
    daily: Day = ALL_DAY
    monday: Day | None = None
    tuesday: Day | None = None
    wednesday: Day | None = None
    thursday: Day | None = None
    friday: Day | None = None
    saturday: Day | None = None
    sunday: Day | None = None
    exceptions: dict[Annotated[Dates, BeforeValidator(_read_dates)], Day] = {}  # noqa: RUF012 pydantic copies it

    @property
    def always_open(self) -> bool:
        return self == Hours()

    def is_open(self, local_time: datetime) -> bool:
        today, minute = local_time.date(), local_time.hour * 60 + local_time.minute
        return any(
            opens <= minute + days_ago * DAY_MINUTES < closes
            for days_ago in (0, 1)
            for opens, closes in self._spans_on(today - timedelta(days=days_ago))
        )

    def _spans_on(self, day: date) -> Spans:
        """Of the exceptions that include the day, the one written last holds."""
        for dates, spans in reversed(self.exceptions.items()):
            if _includes(dates, day):
                return spans
        weekday: Spans | None = getattr(self, WEEKDAYS[day.weekday()])
        return self.daily if weekday is None else weekday

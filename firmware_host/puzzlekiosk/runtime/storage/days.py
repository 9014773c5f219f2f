"""The days under which counts and faults are filed. Sorted as text, they are in the order of time.

A day is a date. With no clock to trust, it is "DATE undated NUMBER WORD": the last known date, the count of
days of use since then, and the clock's `day_of_use`, by which a restarted kiosk finds the same day again.
"""

from puzzlekiosk.runtime.clock import Clock

EARLIER = "0000-00-00"
_UNDATED = " undated "


def today(clock: Clock, latest: str) -> str:
    """`latest` is the last day that has counts."""
    if clock.wall_is_trusted():
        return clock.wall_time().date().isoformat()
    day_of_use = clock.day_of_use()
    date, _, rest = latest.partition(_UNDATED)
    number, _, word = rest.partition(" ")
    if word == day_of_use:
        return latest
    return f"{date}{_UNDATED}{int(number) + 1 if number.isdecimal() else 1:06} {day_of_use}"


def now(clock: Clock, latest: str) -> str:
    """The date and time, or only the undated day if the clock cannot be trusted."""
    return clock.wall_time().isoformat(" ", "seconds") if clock.wall_is_trusted() else today(clock, latest)


def is_undated(day: str) -> bool:
    return _UNDATED in day


def day_of(moment: str) -> str:
    """Takes the time of day off what `now` gave."""
    return moment if is_undated(moment) else moment.partition(" ")[0]


def day_name(day: str) -> str:
    """As users see it. A date, with or without a time, is its own name."""
    date, _, rest = day.partition(_UNDATED)
    if not rest:
        return "earlier" if day == EARLIER else day
    return f"undated {rest.partition(' ')[0].lstrip('0')}" + ("" if date == EARLIER else f" after {date}")

"""The days under which counts are filed. As text they sort in the order in which they came.

A day is a date. With no clock to trust, it is "DATE undated NUMBER WORD": the last known date, the count of
days of use since then, and the clock's word for this one, by which a restarted kiosk finds it again.
"""

EARLIER = "0000-00-00"
_UNDATED = " undated "


def undated_day(latest: str, day_of_use: str) -> str:
    """`latest` is the last day that has counts."""
    date, _, rest = latest.partition(_UNDATED)
    number, _, word = rest.partition(" ")
    if word == day_of_use:
        return latest
    return f"{date}{_UNDATED}{int(number) + 1 if number.isdecimal() else 1:06} {day_of_use}"


def day_name(day: str) -> str:
    date, _, rest = day.partition(_UNDATED)
    if not rest:
        return "earlier" if day == EARLIER else day
    return f"undated {rest.partition(' ')[0].lstrip('0')}" + ("" if date == EARLIER else f" after {date}")

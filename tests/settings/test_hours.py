from datetime import datetime

import pytest

from puzzlekiosk import InputError
from puzzlekiosk.runtime.settings import Settings, read_settings

HOURS = read_settings(
    """
    [hours]
    daily = "9:30-17:00"
    monday = "Closed"
    friday = "10.00 – 12.00, 18:00-01:00"
    sunday = ["00:00-02:00", "22:00-24:00"]

    [hours.exceptions]
    "12-24 to 01-02" = "closed"
    2027-12-27 = "open"
    02-29 = "closed"
    """,
    "",
).hours


@pytest.mark.parametrize(
    ("time", "is_open"),
    [
        ("2027-03-02 09:29", False),  # a Tuesday
        ("2027-03-02 09:30", True),
        ("2027-03-02 16:59", True),
        ("2027-03-02 17:00", False),
        ("2027-03-01 12:00", False),
        ("2027-03-05 13:00", False),  # a Friday, whose evening runs on into Saturday
        ("2027-03-06 00:59", True),
        ("2027-03-06 01:00", False),
        ("2027-03-07 23:59", True),
        ("2027-03-08 00:00", False),
        ("2027-12-23 12:00", True),
        ("2027-12-28 12:00", False),
        ("2030-01-02 12:00", False),
        ("2030-01-03 12:00", True),
        ("2027-12-27 03:00", True),  # the later exception holds
        ("2028-12-27 12:00", False),
        ("2028-02-29 12:00", False),
    ],
)
def test_weekdays_and_exceptions(time, is_open):
    assert HOURS.is_open(datetime.fromisoformat(time)) == is_open


def test_with_no_hours_it_is_always_open():
    assert all(Settings().hours.is_open(datetime(2027, 3, 1, hour, 59)) for hour in range(24))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('monday = "10:00-4:00"', "24-hour clock"),
        ('monday = "09:00-05:00"', "24-hour clock"),
        ('monday = "10am-4pm"', "24-hour clock"),
        ('monday = "10:00-24:30"', "24-hour clock"),
        ('mon = "closed"', "the nearest is hours.monday"),
        ('exceptions."25/12" = "closed"', "month-day"),
        ('exceptions.25-12 = "closed"', "month-day"),
        ('exceptions."2027-05-02 to 2027-05-01" = "closed"', "the earlier one first"),
    ],
)
def test_hours_that_could_be_misread_are_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        read_settings(f"[hours]\n{line}", "")

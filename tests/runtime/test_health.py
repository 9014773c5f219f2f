from datetime import datetime
from unittest.mock import Mock

import pytest

from puzzlekiosk import __version__
from puzzlekiosk.runtime import health
from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.runtime.storage import database, failures
from puzzlekiosk_hw.pure.protocols import ButtonChanged
from puzzlekiosk_sim.clock import VirtualClock
from support.commands import invoke
from support.exhibits import Rig


def test_the_report_has_todays_counts_saved_or_not_the_latest_fault_and_suspect_buttons(home):
    before = Rig(home)
    for day in (6, 7):
        before.clock.set_wall_time(datetime(2030, 1, day, 9))
        before.win()
        before.type(*["press left", "press right", "press home"] * 40)
    before.saver.close()
    rig = Rig(home)
    rig.win()
    rig.exhibit.step([ButtonChanged("gpio", "home", True, at_power_up=True)])
    report = health.report("Gallery 2", {"left", "right", "home", "up"}, rig.exhibit, rig.saver, rig.clock)
    today, fault = report.pop("today"), report.pop("latest_fault")
    assert report == {
        "name": "Gallery 2",
        "version": __version__,
        "uptime_s": 2,
        "mode": "won",
        "suspect_buttons": ["up", "home"],
    }
    assert (today["day"], today["wins"], today["presses"], today["faults"]) == ("2030-01-07", 2, 120, 1)
    assert (fault["at"], "held at power-up" in fault["message"]) == ("2030-01-07 09:00:02", True)


def test_with_no_clock_counts_are_kept_by_day_of_use_and_marked_as_undated(home):
    def switched_on(boot, trusted=False, day=7):
        rig = Rig(home)
        rig.clock.set_wall_time(datetime(2030, 1, day, 9), trusted)
        rig.clock.day_of_use = lambda: boot
        rig.win()
        return rig

    # The second is a restart of the kiosk alone. The clock of the fourth is set before anything is saved.
    for boot in ("z", "z", "a"):
        switched_on(boot).saver.close()
    rig = switched_on("b")
    rig.clock.set_wall_time(datetime(2030, 1, 20, 9))
    rig.saver.close()
    rig = switched_on("c", day=3)
    today = health.report(None, set(), rig.exhibit, rig.saver, rig.clock)["today"]
    assert (today["day"], today["wins"]) == ("undated 1 after 2030-01-20", 1)
    rig.saver.close()
    switched_on("d", trusted=True, day=25).saver.close()
    rows = [line.split(",") for line in invoke("stats", "--csv", "-").stdout.splitlines()]
    assert [(day, amount) for day, kind, *_, amount in rows if kind == "wins"] == [
        ("undated 1", "2"),
        ("undated 2", "1"),
        ("2030-01-20", "1"),
        ("undated 1 after 2030-01-20", "1"),
        ("2030-01-25", "1"),
    ]


def latest_fault(rig):
    return health.report(None, set(), rig.exhibit, rig.saver, rig.clock)["latest_fault"]


def faults_in_stats():
    return [
        line.strip() for line in invoke("stats").stdout.partition("Latest faults")[2].strip().splitlines()
    ]


def test_with_no_clock_a_fault_has_the_undated_day_and_no_time(home):
    rig = Rig(home)
    rig.saver.fault("first")
    rig.saver.close()
    rig = Rig(home)
    rig.clock.set_wall_time(datetime(2029, 5, 5, 5), trusted=False)
    rig.saver.fault("second")
    rig.saver.close()
    undated = {"at": "undated 1 after 2030-01-07", "message": "second"}
    assert latest_fault(rig) == latest_fault(Rig(home)) == undated
    assert faults_in_stats() == ["2030-01-07 09:00:00  first", "undated 1 after 2030-01-07  second"]


def test_a_fault_from_before_the_network_set_the_clock_gets_that_date(home):
    rig = Rig(home)
    rig.clock.set_wall_time(datetime(2029, 5, 5, 5), trusted=False)
    rig.saver.fault("early")
    rig.clock.set_wall_time(datetime(2030, 1, 20, 9))
    rig.saver.close()
    assert latest_fault(rig)["at"] == "2030-01-20"
    assert faults_in_stats() == ["2030-01-20  early"]


def test_a_failed_start_is_recorded_once_on_each_day_dated_or_not(home, monkeypatch):
    clock = VirtualClock()
    monkeypatch.setattr(failures, "SystemClock", lambda: clock)
    monkeypatch.setattr(failures, "faulthandler", Mock())
    starts = [("a", False), ("a", False), ("b", False), ("b", True), ("c", True), ("d", False)]
    for hour, (boot, trusted) in enumerate(starts):
        clock.set_wall_time(datetime(2030, 1, 7, hour), trusted)
        clock.day_of_use = boot.__str__
        with pytest.raises(OSError, match="no LEDs"), failures.recording_failures(home):
            raise OSError("no LEDs")
    moments = ["undated 1", "undated 2", "2030-01-07 03:00:00", "undated 1 after 2030-01-07"]
    assert faults_in_stats() == [f"{moment}  the service failed: no LEDs" for moment in moments]


def test_stats_shows_the_faults_of_a_service_that_never_counted_anything(home):
    database.add(home / database.FILE_NAME, {}, [database.LoggedFault("2026-01-01 09:00:00", "no LEDs")])
    assert faults_in_stats() == ["2026-01-01 09:00:00  no LEDs"]


def test_a_day_of_use_ends_at_a_boot_or_after_24_hours(tmp_path, monkeypatch):
    (boot_id := tmp_path / "proc/sys/kernel/random/boot_id").parent.mkdir(parents=True)
    days = []
    for boot, hours in (("1111", 0), ("1111", 23), ("1111", 24), ("2222", 0)):
        boot_id.write_text(f"{boot}{boot}-0000\n")
        monkeypatch.setattr("time.monotonic", lambda hours=hours: 3600.0 * hours)
        days.append(SystemClock(tmp_path).day_of_use())
    assert [days.index(day) for day in days] == [0, 0, 2, 3]

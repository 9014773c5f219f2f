"""Counts and preferences: seldom written, bounded, and safe from whatever is wrong with the disk."""

import errno
import json
import os
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest

from puzzlekiosk.kiosk.effects import Count
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.runtime.storage import database, saver, store
from puzzlekiosk.runtime.storage.batch import MAX_FAULTS, Batch, CountKey, LoggedFault
from puzzlekiosk.runtime.storage.saver import SAVE_AFTER_MS, Saver
from puzzlekiosk.runtime.storage.store import Store
from puzzlekiosk_sim.clock import VirtualClock
from support.exhibits import Rig

STATISTICS = database.FILE_NAME


def totals(folder):
    return database.read_totals(folder / STATISTICS)[0]


def play_and_save(folder):
    rig = Rig(folder)
    rig.win()
    rig.saver.prefer(Preferences(volume_percent=10))
    rig.wait(SAVE_AFTER_MS)
    return rig


def test_counts_and_preferences_survive_a_restart(home):
    play_and_save(home)
    rig = play_and_save(home)
    assert rig.saver.report().counts == {"games": 2, "wins": 2, "hints": 0}
    assert rig.exhibit.kiosk.preferences == Preferences(volume_percent=10)


def test_attract_counts_nothing_and_writes_nothing(home):
    rig = Rig(home)
    rig.wait(2 * SAVE_AFTER_MS)
    rig.saver.close()
    assert not home.exists()


@pytest.fixture
def saves(monkeypatch):
    saves, real_add = [], database.add
    monkeypatch.setattr(database, "add", lambda *arguments: saves.append(real_add(*arguments)))
    return saves


def test_a_visit_is_on_the_card_as_soon_as_it_has_ended(home, saves):
    rig = Rig(home)
    for visit in (1, 2):
        rig.type("play hanoi 3", "move A C")
        while rig.status["mode"] != "attract":
            rig.wait(1000)
        assert (totals(home)["games"], totals(home)["gave_up"], len(saves)) == (visit, visit, visit)


def test_an_hour_of_play_with_no_break_makes_a_save_every_two_minutes(home, saves):
    rig = Rig(home)
    for _ in range(366):
        rig.win()
        rig.wait(8000)
    assert len(saves) in (28, 29, 30)


def test_however_short_the_visits_an_hour_has_at_most_120_saves(home, saves):
    keeper = Saver(clock := VirtualClock(), Store(home, Options()))
    for second in range(3601):
        clock.advance_to(1000 * second)
        if second < 3590:
            keeper.count(Count("games", "hanoi"))
        keeper.end_visit()
        keeper.poll()
    assert (len(saves), totals(home)) == (1 + 120, {"games": 3590})


def test_a_fault_that_goes_on_all_night_is_saved_every_ten_minutes(home, saves):
    rig = Rig(home)
    for _ in range(62):
        rig.saver.fault("a loose cable")
        rig.wait(60_000)
    assert len(saves) == 6


@pytest.mark.parametrize("name", [STATISTICS, "preferences.json"])
@pytest.mark.parametrize("while_running", [False, True])
@pytest.mark.parametrize(
    "junk", [b"\xff\x00junk" * 200, b"[1]", b'{"version": 1, "delay_ms": -5}', b"", b"S"], ids=len
)
def test_a_damaged_file_is_set_aside_and_reported(home, name, junk, while_running):
    home.mkdir()
    (home / f"{name}.damaged-1").write_bytes(b"older")
    rig = Rig(home) if while_running else None
    (home / name).write_bytes(junk)
    rig = rig or Rig(home)
    rig.win()
    rig.saver.prefer(Preferences(volume_percent=10))
    rig.saver.close()
    assert f"set aside as {name}.damaged-2" in rig.saver.report().last_fault
    assert [(home / f"{name}.damaged-{number}").read_bytes() for number in (1, 2)] == [b"older", junk]
    assert totals(home)["wins"] == 1


def test_no_damage_to_the_database_stops_it(tmp_path):
    play_and_save(tmp_path)
    sound, random = (tmp_path / STATISTICS).read_bytes(), Random(1)
    used = [index for index, byte in enumerate(sound) if byte]
    for number in range(80):
        data = bytearray(sound)
        for index in random.sample(used, random.choice((1, 5))):
            data[index] = random.randrange(256)
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / STATISTICS).write_bytes(data if number % 10 else data[: random.randrange(len(data))])
        kept = Saver(VirtualClock(), Store(folder, Options()))
        kept.count(Count("hints", "8"))
        kept.close()
        assert kept.report().last_fault or totals(folder)["hints"] >= 1


def test_a_newer_versions_files_are_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / STATISTICS)) as newer:
        newer.execute("PRAGMA user_version = 2")
    (home / "preferences.json").write_text('{"version": 3}')
    before = {path: path.read_bytes() for path in home.iterdir()}
    assert "newer" in play_and_save(home).saver.report().last_fault
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def fill_the_disk(patch, folder):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def connect(*arguments, **options):
        connection = real_connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
        return connection

    real_connect = sqlite3.connect
    patch.setattr(sqlite3, "connect", connect)
    patch.setattr(os, "fsync", refuse)


def make_read_only(patch, folder):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    real_connect = sqlite3.connect  # Permissions would not stop root.
    database._empty()  # It is made in memory.
    patch.setattr(sqlite3, "connect", lambda path, **_: real_connect(f"{path.as_uri()}?mode=ro", uri=True))
    patch.setattr(os, "open", refuse)


@pytest.mark.parametrize("fault", [fill_the_disk, make_read_only])
def test_it_plays_on_with_a_bad_disk_and_saves_once_that_is_mended(home, fault, caplog):
    with pytest.MonkeyPatch.context() as patch:
        fault(patch, home)
        rig = play_and_save(home)
        rig.win()
    assert f"cannot write {home / STATISTICS}" in caplog.text
    assert "cannot write" in rig.saver.report().last_fault
    rig.wait(SAVE_AFTER_MS)
    assert totals(home)["wins"] == 2
    assert Rig(home).exhibit.kiosk.preferences.volume_percent == 10
    assert not list(home.glob("*damaged*"))


def test_a_slow_disk_does_not_hold_up_the_frames(home, monkeypatch):
    disk_ready, real_add = threading.Event(), database.add
    monkeypatch.setattr(database, "add", lambda *arguments: disk_ready.wait(60) and real_add(*arguments))
    clock = VirtualClock()
    with ThreadPoolExecutor(1) as writer:
        kept = Saver(clock, Store(home, Options()), writer)
        for number in range(1, 4):
            kept.count(Count("wins", "8"))
            clock.advance_to(number * SAVE_AFTER_MS)
            kept.poll()
        assert not home.exists()
        disk_ready.set()
        kept.close()
    assert totals(home) == {"wins": 3}


def test_the_settings_rule_what_staff_have_not_changed_and_cap_the_brightness(home):
    Store(home, Options()).save(Batch(preferences=Preferences(brightness_percent=20)))
    changed = Options(preferences=Preferences(10, delay_ms=500), max_brightness_percent=10)
    assert Store(home, changed).load_preferences() == Preferences(10, delay_ms=500)


@pytest.mark.parametrize(
    ("key", "chosen", "edited"),
    [
        ("brightness_percent", 10, 20),
        ("volume_percent", 10, 90),
        ("delay_ms", 500, 3000),
        ("games", ("hanoi",), ("8", "2x3")),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_a_staff_choice_holds_until_its_setting_is_edited(key, chosen, edited, version, home):
    other = {"volume_percent": 5} if key == "delay_ms" else {"delay_ms": 5}
    choices = {key: chosen, **other}
    Store(home, Options()).save(Batch(preferences=Preferences(**choices)))
    if version == 1:
        (home / "preferences.json").write_text(json.dumps({"version": 1, **choices}))

    def start(**settings):
        return Store(home, Options(preferences=Preferences(**settings))).load_preferences()

    assert start() == start() == Preferences(**choices)
    assert start(**{key: edited}) == Preferences(**{key: edited}, **other)
    assert start() == Preferences(**other)


def test_old_days_are_summed_so_that_the_database_is_bounded(home):
    days = [str(date(2030, 1, 1) + timedelta(number)) for number in range(database.MAX_DAYS + 50)]
    faults = [LoggedFault("then", str(number)) for number in range(MAX_FAULTS + 50)]
    database.add(home / STATISTICS, {CountKey(day, "wins", "8", 1): 2 for day in days}, faults)
    counts, kept_faults = database.read(home / STATISTICS)
    assert [key.day for key in counts] == [database.EARLIER, *days[50:]]
    assert sum(counts.values()) == 2 * len(days)
    assert kept_faults == faults[50:]


def test_the_log_is_bounded_but_every_fault_is_counted(home, caplog):
    rig = Rig(home)
    for hour in (1, 2):
        for number in range(1000):
            rig.saver.fault(f"fault {number // 2} " + "x" * 10_000)
        assert len(caplog.records) == hour * saver.MAX_LOGGED_AN_HOUR
        rig.clock.advance_to(hour * saver.HOUR_MS)
    rig.saver.close()
    assert len(caplog.text) < 30_000
    assert totals(home) == {"faults": 2000}


def test_only_the_latest_recordings_are_kept(home):
    for number in range(1, 26):
        Store(home, Options()).save(Batch(recording=f"# {number}"))
    kept = {path.read_text() for path in (home / "recordings").iterdir()}
    assert kept == {f"# {number}" for number in range(26 - store.MAX_RECORDINGS, 26)}


def test_the_saver_needs_nothing_that_a_browser_lacks():
    block = "import sys; sys.modules.update(sqlite3=None, subprocess=None, ctypes=None)"
    subprocess.run([sys.executable, "-c", f"{block}; import puzzlekiosk.runtime.storage.saver"], check=True)

"""A soak passes, repeats itself, and fails for each fault that is planted here."""

import shlex
import sys
from dataclasses import replace

import numpy as np
import pytest

from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.protocol import Exchange
from puzzlekiosk.kiosk.screens.closed import Closed
from puzzlekiosk.runtime import solver_process
from puzzlekiosk.runtime.hours import OpeningHours
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.settings.hours import Hours
from puzzlekiosk.runtime.storage import database, saver, store
from puzzlekiosk.runtime.storage.batch import Batch
from puzzlekiosk.tools.soak import schedule, visitors
from puzzlekiosk.tools.soak.museum import Museum
from puzzlekiosk_hw.pure.current import CurrentLimiter
from puzzlekiosk_hw.pure.flash import FlashGuard
from puzzlekiosk_hw.pure.lamps import LampLimiter
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_hw.pure.protocols import LAMPS, LineReceived
from puzzlekiosk_sim.clock import VirtualClock
from support.commands import invoke


def test_every_promise_holds_ten_years_on_and_nothing_is_stored(home):
    result = invoke("soak", "--days", 0.06, "--seed", 1, "--years-on", 10)
    assert result.exit_code == 0, result.stdout
    heading, day, _ = result.stdout.splitlines()
    tally = dict(zip(heading.split(), map(int, day.split()), strict=False))
    assert tally["faults"] >= 9
    assert min(tally["visitors"], tally["wins"], tally["frames"]) > 5
    assert {path.name for path in home.glob("*")} <= {"tables"}


def test_the_heat_test_may_stay_on_for_its_ten_minutes(home, monkeypatch):
    lit_ms = []

    def heat(museum, random):
        museum.type_line("press staff")
        while not museum.status["staff"].startswith("panel: white"):
            museum.type_line("press up" if museum.status["staff"].startswith("panel") else "press right")
        began_ms = museum.clock.now_ms()
        yield from visitors._await_attract(museum)
        lit_ms.append(museum.clock.now_ms() - began_ms)
        yield schedule.DAY_MS

    monkeypatch.setattr(schedule, "crowd", heat)
    monkeypatch.setattr(schedule, "mishaps", lambda *_: iter([schedule.DAY_MS]))
    result = invoke("soak", "--days", 0.01, "--seed", 1)
    assert (result.exit_code, lit_ms) == (0, [600_000]), result.stdout


def test_a_frame_in_the_moment_of_a_restart_at_night_is_no_fault(tmp_path):
    settings = Settings(hours=Hours.model_validate({"daily": "closed"}))
    museum = Museum(settings, settings.hours.is_open, clock := VirtualClock(0), tmp_path, seed=1)
    for now_ms in (0, 10_000):
        clock.advance_to(now_ms)
        museum.step()
    assert museum.status["mode"] == "closed"
    museum.switch_on()
    museum.draw()
    assert museum.tally["frames"] == 1


def wrap(patch, owner, name, change):
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments: change(real(*arguments), *arguments))


def paint(patch, value_at):
    wrap(
        patch,
        Kiosk,
        "draw",
        lambda picture, _, now_ms: picture._replace(frame=np.full_like(picture.frame, value_at(now_ms))),
    )


def swapped_tiles(patch):
    def swap(status, _):
        if status["puzzle"] != "slide" or not status["position"]:
            return status
        return status | {"position": [{1: 2, 2: 1}.get(tile, tile) for tile in status["position"]]}

    wrap(patch, Kiosk, "status", swap)


def no_current_limit(patch):
    patch.setattr(CurrentLimiter, "limit", lambda _, light, floor: light)
    paint(patch, lambda _: 255)


def no_flash_limit(patch):
    patch.setattr(FlashGuard, "admit", lambda *_: True)
    paint(patch, lambda now_ms: 255 * (now_ms // 120 % 2))


def no_lamp_limit(patch):
    patch.setattr(LampLimiter, "limit", lambda _, lit, now_ms: frozenset(LAMPS[: now_ms // 120 % 2]))


def never_idle(patch):
    wrap(patch, Settings, "kiosk_options", lambda options, *_: replace(options, idle_ms=10**9))


def an_error_in_a_game(patch):
    wrap(patch, Kiosk, "step", lambda effects, kiosk, *_: 1 / 0 if kiosk.mode == "play" else effects)


def no_new_solver(patch):
    patch.setattr(solver_process, "SHORTEST_PAUSE_MS", 10**9)


def lost_counts(patch):
    patch.setattr(database, "add", lambda *_: None)


def deleted_files(patch):
    patch.setattr(store, "set_aside", lambda path: path.unlink() or path)


def no_periodic_save(patch):
    patch.setattr(saver, "SAVE_AFTER_MS", 10**12)


def no_save_after_a_visit(patch):
    patch.setattr(saver.Saver, "end_visit", lambda _: None)


def counts_dropped_when_the_disk_fails(patch):
    wrap(patch, store.Store, "save", lambda *_: Batch())


def counts_saved_twice(patch):
    real = database.add
    patch.setattr(database, "add", lambda path, counts, faults: real(path, counts + counts, faults))


def stuck_solver_unnoticed(patch):
    patch.setattr(solver_process, "SILENCE_LIMIT_MS", 10**12)


def never_closes(patch):
    patch.setattr(Hours, "is_open", lambda *_: True)


def trusts_any_clock(patch):
    patch.setattr(OpeningHours, "_should_open", lambda hours: hours._is_open(hours._clock.wall_time()))


def lit_when_closed(patch):
    patch.setattr(Closed, "draw", lambda _, frame, now_ms: frame.fill(30))


def games_on_the_wall_clock(patch):
    def poll(hours, _):
        jumped = abs((hours._clock.wall_time() - seen[-1]).days) > 2 if seen else False
        seen.append(hours._clock.wall_time())
        return [LineReceived("serial", "delay 7")] * jumped + real(hours, _)

    real, seen = OpeningHours.poll, []
    patch.setattr(OpeningHours, "poll", poll)


def unanswered_lines(patch):
    patch.setattr(Exchange, "answer", lambda _: None)


def too_bright(patch):
    wrap(patch, Pipeline, "render", lambda rgb, *_: b"\xff" + rgb[1:])


def starts_in_the_menu(patch):
    wrap(patch, Kiosk, "__init__", lambda _, kiosk, *__: kiosk.go("menu"))


def a_crash(patch):
    patch.setattr(saver.Saver, "poll", lambda _: [][0])


def a_leak(patch):
    leaked = []
    patch.setattr(schedule, "DAY_MS", 10_000)
    patch.setattr(
        schedule.gc, "collect", lambda: leaked.extend(map(str, range(sys.getallocatedblocks() // 3)))
    )


@pytest.mark.parametrize(
    ("plant", "promise"),
    [
        (swapped_tiles, "positions stay legal"),
        (no_current_limit, "the current limit holds"),
        (no_flash_limit, "the flash rule holds"),
        (no_lamp_limit, "no lamp blinks"),
        (never_idle, "attract returns"),
        (an_error_in_a_game, "ZeroDivisionError"),
        (no_new_solver, "a dead solver is replaced"),
        (lost_counts, "saved counts survive"),
        (deleted_files, "a damaged file is set aside"),
        (no_periodic_save, "saved counts survive"),
        (no_save_after_a_visit, "a switch-off after a visit"),
        (counts_dropped_when_the_disk_fails, "saved counts survive a broken disk"),
        (counts_saved_twice, "nothing is counted twice"),
        (stuck_solver_unnoticed, "a stuck solver is noticed"),
        (never_closes, "it closes at closing time"),
        (trusts_any_clock, "when the clock cannot be trusted"),
        (lit_when_closed, "it is dark when closed"),
        (games_on_the_wall_clock, "no game notices"),
        (unanswered_lines, "a line gets one reply"),
        (too_bright, "no channel passes the brightness"),
        (starts_in_the_menu, "it starts to the attract loop"),
        (a_crash, "it never crashes"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, plant, promise):
    plant(monkeypatch)
    result = invoke("soak", "--days", 0.2, "--seed", 30)  # This seed meets each fault early.
    assert (result.exit_code, promise in result.stdout) == (1, True), result.stdout


def test_a_leak_is_found(monkeypatch):
    a_leak(monkeypatch)
    assert "memory is flat" in invoke("soak", "--days", 4, "--seed", 29).stdout


def test_a_failure_prints_the_command_that_repeats_it(monkeypatch):
    an_error_in_a_game(monkeypatch)
    monkeypatch.setattr("secrets.randbits", lambda _: 4321)
    first = invoke("soak").stdout
    assert "--seed 4321" in first
    assert invoke(*shlex.split(first.partition("Repeat it with: puzzlekiosk")[2])).stdout == first

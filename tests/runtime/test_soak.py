"""A soak passes, repeats itself, and fails for each fault that is planted here."""

import shlex
from dataclasses import replace

import numpy as np
import pytest

from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.runtime import database, solver_process, store
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.current import CurrentLimiter
from puzzlekiosk_hw.pure.flash import FlashGuard
from puzzlekiosk_hw.pure.lamps import LampLimiter
from puzzlekiosk_hw.pure.protocols import LAMPS
from support.commands import invoke


def test_every_promise_holds_ten_years_on_and_nothing_is_stored(home):
    result = invoke("soak", "--days", 0.06, "--seed", 1, "--years-on", 10)
    assert result.exit_code == 0, result.stdout
    heading, day, _ = result.stdout.splitlines()
    tally = dict(zip(heading.split(), map(int, day.split()), strict=False))
    assert tally["faults"] >= 7
    assert min(tally["visitors"], tally["wins"], tally["frames"]) > 5
    assert {path.name for path in home.glob("*")} <= {"tables"}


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
    ],
)
def test_a_planted_fault_is_found(monkeypatch, plant, promise):
    plant(monkeypatch)
    result = invoke("soak", "--days", 0.2, "--seed", 29)  # This seed meets each fault early.
    assert (result.exit_code, promise in result.stdout) == (1, True), result.stdout


def test_a_failure_prints_the_command_that_repeats_it(monkeypatch):
    an_error_in_a_game(monkeypatch)
    monkeypatch.setattr("secrets.randbits", lambda _: 4321)
    first = invoke("soak").stdout
    assert "--seed 4321" in first
    assert invoke(*shlex.split(first.partition("Repeat it with: puzzlekiosk")[2])).stdout == first

"""The real `run` is killed one file operation later each time, and started again on what is left."""

import contextlib
import itertools
import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlekiosk.runtime.storage.fallback import FILE_NAME
from puzzlekiosk_hw.pure.protocols import BUTTONS
from support.exhibits import Rig
from support.live import Service, needs_linux

HERE = Path(__file__).parent
NO_PINS = "[buttons]\n" + "\n".join(f'{button} = "none"' for button in BUTTONS)

pytestmark = [needs_linux, pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")]


def saved(home, copy):
    """From a copy, so that the next start has the cut's leavings to deal with."""
    rig = Rig(shutil.copytree(home, copy, ignore=shutil.ignore_patterns("tables")))
    report = rig.saver.report()
    assert report.last_fault is None
    assert report.counts["games"] == report.counts["wins"]
    return report.counts["wins"], rig.exhibit.kiosk.preferences.volume_percent, (copy / FILE_NAME).read_text()


def visit(service, forker, volume):
    """Wins a game and changes the volume, unless the power is cut first."""
    pid = int(forker.stdout.readline())
    if forker.stdout in select.select([service.systemd, forker.stdout], [], [], 60)[0]:
        return
    service.await_ready()
    assert service.terminal.status()["mode"] == "attract"
    for line in ("play hanoi 1", "move A C"):
        assert service.terminal.ask(line).startswith("ok")
    service.terminal.write(f"press staff\rpress right\rpress {'down' if volume > 40 else 'up'}")
    for _ in range(3):
        while not service.terminal.reply(0.01):
            if select.select([forker.stdout], [], [], 0)[0]:
                return
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGTERM)


def test_after_a_cut_at_any_point_it_starts_to_attract_with_all_that_was_saved(tmp_path):
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", tmp_path / "cut.so", HERE / "cut_power.c", "-ldl"], check=True
    )
    with Service(tmp_path) as service:
        rig = Rig(service.home)
        rig.win()
        rig.saver.close()
        shutil.copy(service.config, service.home / FILE_NAME)
        forker = service.enter_context(
            subprocess.Popen(
                [sys.executable, HERE / "forking_kiosk.py", "run", "--config", service.config],
                env=service.environment | {"LD_PRELOAD": str(tmp_path / "cut.so")},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        )
        service.callback(os.killpg, forker.pid, signal.SIGKILL)
        wins, volume, settings = saved(service.home, tmp_path / "copy")
        for cut_at in itertools.count(1):
            service.configure(f"max_milliamps = {5000 - cut_at}", NO_PINS)
            service.forget_the_past()
            forker.stdin.write(b"%d\n" % cut_at)
            visit(service, forker, volume)
            status = int(forker.stdout.readline())
            before = wins, volume, settings
            after = wins + 1, 40 if volume > 40 else 60, service.config.read_text()
            wins, volume, settings = now = saved(service.home, tmp_path / f"copy-{cut_at}")
            if status == 0:
                break
            assert status == -signal.SIGKILL
            assert all(
                value in pair for value, pair in zip(now, zip(before, after, strict=True), strict=True)
            )
    assert now == after
    assert cut_at > 20
    assert not list(service.home.glob("*damaged*"))

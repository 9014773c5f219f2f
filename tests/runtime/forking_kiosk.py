"""For each number on standard input, forks `puzzlekiosk ARGUMENTS` with it as CUT_AT."""

import os
import sys

import puzzlekiosk_hw.devices.serial  # noqa: F401
from puzzlekiosk.cli.main import main
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.catalog import PUZZLES

del os.environ["LD_PRELOAD"]  # The solver process is spared.
Kiosk(Options(), PUZZLES)  # fills the caches
while cut_at := sys.stdin.readline().strip():
    if (pid := os.fork()) == 0:
        os.environ["CUT_AT"] = cut_at
        main()
    print(pid, flush=True)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)

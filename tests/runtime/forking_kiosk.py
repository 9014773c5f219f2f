"""For each number on standard input, forks `puzzlekiosk ARGUMENTS` with it as CUT_AT."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace

from puzzlekiosk.cli.main import main
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.runtime import solver_process
from puzzlekiosk_hw.devices import ports

# Each start is made cheap: no imports, no solver process (which writes only its tables), a quick stop.
solver_process.Child = lambda _: SimpleNamespace(alive=True, send=id, received=list, kill=list)
ports.POLL_SECONDS = 0.01
for module in ("serial", "adalight", "ddp", "led_process"):
    import_module(f"puzzlekiosk_hw.devices.{module}")
for module in ("cli.run", "runtime.cabinet", "runtime.storage.fallback", "runtime.lock"):
    import_module(f"puzzlekiosk.{module}")
import_module("chardet").detect(b"warm")
Kiosk(Options(), PUZZLES)  # fills the caches
while cut_at := sys.stdin.readline().strip():
    if (pid := os.fork()) == 0:
        os.environ["CUT_AT"] = cut_at
        main()
    print(pid, flush=True)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)

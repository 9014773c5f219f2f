"""Tries the puzzlekiosk that this Python has installed: it solves a board and serves every file of its page.

With --no-core the C core must be absent, and the user told so.
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "sim/puzzlekiosk_sim/page"
PINNED = ROOT / "firmware_host/puzzlekiosk/runtime/browser_runtime/pinned"
COMMAND = [sys.executable, "-m", "puzzlekiosk"]
BOARD, SHORTEST = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", 15

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    options = {"cwd": folder, "env": os.environ | {"PUZZLEKIOSK_HOME": folder}, "encoding": "utf-8"}
    solved = subprocess.run([*COMMAND, "solve", "slide", BOARD, "--json"], capture_output=True, **options)
    answer = json.loads(solved.stdout)
    assert (answer["length"], answer["optimal"]) == (SHORTEST, True), solved
    assert ("the C core is missing" in solved.stderr) == ("--no-core" in sys.argv), solved
    for arguments in (
        ["init", "kiosk.toml", "--supply-amps", "10"],
        ["print", "label"],
    ):  # they use templates
        subprocess.run([*COMMAND, *arguments], check=True, capture_output=True, **options)

    listing = "from puzzlekiosk.runtime.browser_runtime import RECIPE; print(*(each.name for each in RECIPE))"
    installed = subprocess.check_output([sys.executable, "-c", listing], **options).split()
    assert {file.name for file in PINNED.iterdir()} <= set(installed), installed

    with subprocess.Popen([*COMMAND, "sim", "--no-browser"], stdout=subprocess.PIPE, **options) as simulator:
        try:
            address = simulator.stdout.readline().strip()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for file in filter(Path.is_file, PAGE.rglob("*")):
                with direct.open(f"{address}/{file.relative_to(PAGE).as_posix()}", timeout=30) as reply:
                    assert reply.read() == file.read_bytes(), file
        finally:
            simulator.terminate()
print("It solves a board and serves its page.")

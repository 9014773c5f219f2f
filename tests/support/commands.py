"""Two ways to run a command: in this process, which is quick, or as a process of its own."""

import subprocess
import sys

from click.testing import CliRunner

from puzzlekiosk.cli.main import puzzlekiosk

PUZZLEKIOSK = [sys.executable, "-m", "puzzlekiosk"]


def invoke(*arguments, stdin=None):
    """The result has exit_code, stdout and stderr. A traceback fails the test."""
    return CliRunner().invoke(puzzlekiosk, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_process(*arguments, **options):
    command = [*PUZZLEKIOSK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, **options)

"""The `puzzlekiosk` command: finds the subcommand, and turns errors into messages and exit statuses."""

import importlib
import sys
from typing import Any, NoReturn

import click

from puzzlekiosk import __version__
from puzzlekiosk.cli import streams
from puzzlekiosk.errors import NoSolutionError, PuzzleKioskError
from puzzlekiosk_hw.pure.errors import DeviceError, LayoutError

# Each is a module of this package with a click command called `command`. It imports what it needs
# only when it runs, so that `--help` and `solve` do not pay for the kiosk's libraries.
COMMANDS_BY_USER = {
    "For everyone": ("sim", "solve"),
    "For teachers": ("site", "check", "study", "print"),
    "For pupils and programmers": ("show", "replay", "tables", "bench"),
    "For technicians": ("init", "install", "setup", "doctor", "run", "stats", "soak"),
}
COMMANDS = tuple(name for names in COMMANDS_BY_USER.values() for name in names)

ANSWER_IS_NO, BAD_INPUT, NO_DEVICE, INTERRUPTED = 1, 2, 3, 130


def _load(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"puzzlekiosk.cli.{name}").command
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for user, names in COMMANDS_BY_USER.items():
            with formatter.section(user):
                formatter.write_dl(
                    [(name.ljust(width), _load(name).get_short_help_str(200)) for name in names]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own_options = ("--help", "-h", "--version")
        if not args or (args[0].startswith("-") and args[0] not in own_options):
            args = ["sim", *args]
        return super().parse_args(ctx, args)

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        try:
            return super().make_context(*arguments, **options)
        except KeyboardInterrupt:  # `--help` loads every command
            _fail("stopped", INTERRUPTED)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        # Only `solve` has no verdict to wait for, and may have no end of output.
        ctx.with_resource(streams.outlasting_the_reader(stop=args[0] == "solve"))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except (streams.ReaderLeftError, BrokenPipeError):
            sys.exit(0)
        except MemoryError:
            _fail("error: this computer has too little free memory for that", BAD_INPUT)
        except KeyboardInterrupt:
            _fail("stopped", INTERRUPTED)
        except NoSolutionError as error:
            _fail(str(error), ANSWER_IS_NO)
        except (PuzzleKioskError, LayoutError) as error:
            _fail(f"error: {error}", BAD_INPUT)
        except DeviceError as error:
            _fail(f"error: {error}", NO_DEVICE)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            _fail(f"error: {where}{error.strerror or error}", BAD_INPUT)


def _fail(message: str, status: int) -> NoReturn:
    with streams.outlasting_the_reader(stop=False):
        click.echo(message, err=True)
    sys.exit(status)


FOR_SCRIPTS = f"""\
\b
Exit status:
  0    It is done.
  {ANSWER_IS_NO}    The answer is no: the puzzle is impossible, a limit was reached, or a check failed.
  {BAD_INPUT}    The input or the settings are wrong, or no verdict can be given.
  {NO_DEVICE}    A device could not be started.
  {INTERRUPTED}  Ctrl-C stopped it.

Results go to standard output, and errors and progress to standard error. If a pipe's reader stops early, a
command still finishes and gives its status. Only solve stops there, since its output may have no end.

A file is replaced only once the new one is whole, and keeps its mode and links. A command may write over
its own earlier output, but never over its input, the kiosk's files or any other file that is not empty.

Counts, tables and what site fetches are kept in your system's usual folders for data and caches. To keep
them in one folder of your choice, set the environment variable PUZZLEKIOSK_HOME.
"""


@click.group(
    cls=Commands,
    epilog=FOR_SCRIPTS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="puzzlekiosk", message="%(prog)s %(version)s")
def puzzlekiosk() -> None:
    """The Tower of Hanoi and the sliding puzzle on an LED matrix.

    With no command, it starts the simulator. Each command has its own --help.

    \b
    Examples:
      puzzlekiosk
      puzzlekiosk solve slide "8 3 1/4 0 2/5 6 7"
    """


def main() -> None:
    streams.prepare()
    puzzlekiosk(prog_name="puzzlekiosk", windows_expand_args=False)

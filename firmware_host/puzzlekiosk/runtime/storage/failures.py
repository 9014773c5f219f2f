"""Why the service failed to start, or hung. Raspberry Pi OS forgets its journal when the power is cut.

The cause becomes a fault in the statistics, which are bounded, and which `stats` and `doctor` show.
"""

import faulthandler
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from puzzlekiosk.disk import is_special, set_aside, write_atomically
from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.runtime.storage import database, days
from puzzlekiosk.runtime.storage.batch import MAX_FAULT_CHARACTERS, CountKey, LoggedFault

DRAFT, LAST_CRASH = ".crash", "last-crash.txt"
MAX_CRASH_BYTES = 65_536
_PLACE = re.compile(r'File "(?:.*[/\\])?(.*)", line (\d+) in (.*)')
_PLACES_NAMED = 4
# A fault that 0.2.0 or earlier stored may quote the page's token, and every user may read the statistics.
_QUOTES_TOKEN = re.compile(r"""(cannot read ['"]|: found [\[{]).*token|token: found ["0-9]""", re.IGNORECASE)


@contextmanager
def recording_failures(folder: Path) -> Iterator[None]:
    _hide_quoted_token(folder)
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _collect_crash(folder)
            draft = stack.enter_context((folder / DRAFT).open("ab"))
        except OSError:
            draft = None
        # The watchdog ends a hung kiosk with SIGABRT, and this writes where each thread was.
        faulthandler.enable(draft or sys.stderr)
        stack.callback(faulthandler.disable)
        try:
            yield
        except Exception as error:
            _record(folder, f"the service failed: {str(error) or type(error).__name__}")
            raise


def _hide_quoted_token(folder: Path) -> None:
    """Recordings are closed to other users too, since one may quote the fault that the staff menu showed."""
    with suppress(OSError, database.DamagedFileError):
        database.forget_faults(folder / database.FILE_NAME, _QUOTES_TOKEN)
    with suppress(OSError):
        for recording in filter(Path.is_file, folder.glob("recordings/error-*.txt")):
            if _QUOTES_TOKEN.search(recording.read_text("utf-8", "replace")):
                recording.chmod(0o600)


def _collect_crash(folder: Path) -> None:
    draft = folder / DRAFT
    if is_special(draft):
        set_aside(draft)
    if not (draft.exists() and draft.stat().st_size):
        return
    with draft.open("rb") as file:
        data = file.read(MAX_CRASH_BYTES)
    text = data.decode(errors="replace")
    print(f"The last run ended like this:\n{text}", file=sys.stderr, flush=True)
    places = _PLACE.findall(text.partition("Current thread")[2] or text)[:_PLACES_NAMED]
    where = ", from ".join(f"{name} ({module} line {line})" for module, line, name in places)
    if _record(folder, f"the service hung or crashed in {where or 'native code'}; see {LAST_CRASH}"):
        write_atomically(folder / LAST_CRASH, data)
    draft.unlink()


def _record(folder: Path, message: str) -> bool:
    """Returns False if the same cause is recorded for today: a failed start is retried every few seconds."""
    path, clock = folder / database.FILE_NAME, SystemClock()
    message = " ".join(message.split())[:MAX_FAULT_CHARACTERS].encode(errors="replace").decode()
    with suppress(OSError, database.DamagedFileError):
        latest = max((key.day for key in database.read_latest(path, 1)), default=days.EARLIER)
        today = days.today(clock, latest)
        if any((days.day_of(at), said) == (today, message) for at, said in database.read_totals(path)[1]):
            return False
        # The count also puts an undated day into the file, so that the next boot gets the next number.
        database.add(
            path, {CountKey(today, "faults", "", 0): 1}, [LoggedFault(days.now(clock, latest), message)]
        )
    return True

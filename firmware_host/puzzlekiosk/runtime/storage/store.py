"""Reads and writes the state folder. A failure never raises, but is kept for `take_problems`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from puzzlekiosk.disk import set_aside, write_atomically
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.runtime.storage import database, preferences
from puzzlekiosk.runtime.storage.batch import Batch, CountKey, LoggedFault
from puzzlekiosk.runtime.storage.database import DamagedFileError

MAX_RECORDINGS = 10

T = TypeVar("T")


class Store:
    def __init__(self, folder: Path, options: Options, after_saving: Callable[[], object] = tuple) -> None:
        self._options, self._after_saving = options, after_saving
        self._statistics = folder / database.FILE_NAME
        self._preferences = folder / preferences.FILE_NAME
        self._recordings = folder / "recordings"
        self._problems: list[str] = []

    def take_problems(self) -> list[str]:
        problems, self._problems = self._problems, []
        return problems

    def load_preferences(self) -> Preferences:
        chosen = self._try("read", self._preferences, self._read_preferences)
        if chosen:
            self._write(self._preferences, self._renew_preferences, chosen)
        return chosen or self._options.preferences

    def load_totals(self) -> tuple[dict[str, int], list[LoggedFault]]:
        return self._try("read", self._statistics, database.read_totals) or ({}, [])

    def load_latest(self, days: int) -> dict[CountKey, int]:
        """A problem with the file has been reported by `load_totals`."""
        with suppress(OSError, DamagedFileError):
            return database.read_latest(self._statistics, days)
        return {}

    def save(self, batch: Batch) -> Batch:
        """Returns the part that could not be written."""
        left = Batch()
        if (batch.counts or batch.faults) and not self._write(self._statistics, self._write_counts, batch):
            left.counts, left.faults = batch.counts, batch.faults
        if batch.preferences and not self._write(
            self._preferences, self._write_preferences, batch.preferences
        ):
            left.preferences = batch.preferences
        if batch.recording and not self._write(self._recordings, self._write_recording, batch.recording):
            left.recording = batch.recording
        self._after_saving()
        return left

    def _write(self, path: Path, write: Callable[[T], None], content: T) -> bool:
        def attempt(_: Path) -> bool:
            write(content)
            return True

        return bool(self._try("write", path, attempt))

    def _try(self, verb: str, path: Path, action: Callable[[Path], T]) -> T | None:
        try:
            try:
                return action(path)
            except DamagedFileError as damage:
                self._problems.append(f"{path} is damaged: {damage}")
                aside = set_aside(path)
                self._problems[-1] += f"; it is set aside as {aside.name}"
                # Left in place, the journal of a damaged database would be rolled back into the new one.
                if (journal := path.with_name(f"{path.name}-journal")).exists():
                    set_aside(journal)
                return action(path)
        except (OSError, DamagedFileError) as error:
            self._problems.append(f"cannot {verb} {path}: {getattr(error, 'strerror', None) or error}")
            return None

    def _read_preferences(self, path: Path) -> Preferences | None:
        return preferences.read(path, self._options)

    def _write_counts(self, batch: Batch) -> None:
        database.add(self._statistics, batch.counts, batch.faults)

    def _write_preferences(self, chosen: Preferences) -> None:
        self._read_preferences(self._preferences)  # A damaged or newer file must not be written over.
        write_atomically(self._preferences, preferences.encode(chosen, self._options))

    def _renew_preferences(self, chosen: Preferences) -> None:
        """A dropped choice must leave the file, or it would come back if the settings were changed back."""
        if (data := preferences.encode(chosen, self._options)) != self._preferences.read_bytes():
            write_atomically(self._preferences, data)

    def _write_recording(self, script: str) -> None:
        # Numbered and not dated, since the date may be wrong.
        endings = (path.stem.removeprefix("error-") for path in self._recordings.glob("error-*.txt"))
        numbers = sorted(int(ending) for ending in endings if ending.isdecimal())
        write_atomically(self._recordings / f"error-{max(numbers, default=0) + 1}.txt", script.encode())
        for number in numbers[: 1 - MAX_RECORDINGS]:
            (self._recordings / f"error-{number}.txt").unlink(missing_ok=True)

"""The statistics file: daily counts and the latest faults, in SQLite.

Each save is one transaction with a rollback journal, so a power cut loses that save and nothing else.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from puzzlekiosk.disk import is_special, write_atomically
from puzzlekiosk.runtime.storage.batch import MAX_FAULTS, CountKey, LoggedFault
from puzzlekiosk.runtime.storage.days import EARLIER

FILE_NAME = "statistics.sqlite"
VERSION = 1
MAX_DAYS = 1100  # Older days are summed under EARLIER, so the totals stay right.

SCHEMA = (
    "CREATE TABLE counts (day TEXT, kind TEXT, subject TEXT, level INTEGER, amount INTEGER NOT NULL,"
    " PRIMARY KEY (day, kind, subject, level)) WITHOUT ROWID",
    "CREATE TABLE faults (at TEXT NOT NULL, message TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)
ADD_UP = "ON CONFLICT DO UPDATE SET amount = amount + excluded.amount"
# Errors that the disk or another process causes. Any other error means that the file is damaged.
NOT_DAMAGE = ("FULL", "READONLY", "CANTOPEN", "IOERR", "BUSY", "LOCKED", "PERM", "NOMEM")


class DamagedFileError(Exception):
    """A stored file holds something that cannot be read."""


class NewerFileError(OSError):
    def __init__(self) -> None:
        super().__init__("it is from a newer puzzlekiosk, and is left as it is")


def add(path: Path, counts: Mapping[CountKey, int], faults: Iterable[LoggedFault]) -> None:
    if not path.exists():
        write_atomically(path, _empty())
    with _opened(path) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        _check_version(database)
        rows = [(*key, amount) for key, amount in counts.items()]
        database.executemany(f"INSERT INTO counts VALUES (?, ?, ?, ?, ?) {ADD_UP}", rows)
        database.executemany("INSERT INTO faults VALUES (?, ?)", faults)
        _prune(database)
        database.execute("COMMIT")


def forget_faults(path: Path, pattern: re.Pattern[str]) -> None:
    """Deletes the faults that match, and leaves no trace in the file. If none match, nothing is written."""
    if unwanted := [(message,) for _, message in read_totals(path)[1] if pattern.search(message)]:
        with _opened(path) as database:
            database.executemany("DELETE FROM faults WHERE message = ?", unwanted)
            database.execute("PRAGMA temp_store = MEMORY")
            database.execute("VACUUM")


def read(path: Path) -> tuple[dict[CountKey, int], list[LoggedFault]]:
    """Everything, oldest first."""
    rows, faults = _query(path, "SELECT * FROM counts ORDER BY 1, 2, 3, 4", (str, str, str, int, int))
    return {CountKey(*row[:4]): row[4] for row in rows}, faults


def read_totals(path: Path) -> tuple[dict[str, int], list[LoggedFault]]:
    rows, faults = _query(path, "SELECT kind, sum(amount) FROM counts GROUP BY kind", (str, int))
    return dict(rows), faults


def read_latest(path: Path, days: int) -> dict[CountKey, int]:
    latest = f"SELECT DISTINCT day FROM counts ORDER BY day DESC LIMIT {days:d}"
    rows, _ = _query(
        path, f"SELECT * FROM counts WHERE day IN ({latest}) ORDER BY 1", (str, str, str, int, int)
    )
    return {CountKey(*row[:4]): row[4] for row in rows}


def _query(path: Path, query: str, types: tuple[type, ...]) -> tuple[list[Any], list[LoggedFault]]:
    if not path.exists():
        return [], []
    with _opened(path) as database:
        _check_version(database)
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise DamagedFileError("it fails SQLite's own check")
        rows = database.execute(query).fetchall()
        if any(tuple(map(type, row)) != types for row in rows):
            raise DamagedFileError("it holds something that is no count")
        faults = database.execute("SELECT at, message FROM faults ORDER BY rowid")
        return rows, [LoggedFault(str(at), str(message)) for at, message in faults]


@cache
def _empty() -> bytes:
    """The bytes of a new file. They are written at once, so a file with no tables must be damaged."""
    with _opened(":memory:") as database:
        for statement in SCHEMA:
            database.execute(statement)
        return database.serialize()


def _check_version(database: sqlite3.Connection) -> None:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerFileError
    if version < 1:
        raise DamagedFileError("it has been emptied")


def _prune(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM faults WHERE rowid <= (SELECT max(rowid) FROM faults) - ?", (MAX_FAULTS,))
    # Days are kept by their number and not their age, or one wrong date would sweep every real day away.
    too_old = "SELECT DISTINCT day FROM counts WHERE day > ? ORDER BY day DESC LIMIT -1 OFFSET ?"
    for (day,) in database.execute(too_old, (EARLIER, MAX_DAYS)).fetchall():
        database.execute(
            f"INSERT INTO counts SELECT ?, kind, subject, level, amount FROM counts WHERE day = ? {ADD_UP}",
            (EARLIER, day),
        )
        database.execute("DELETE FROM counts WHERE day = ?", (day,))


@contextmanager
def _opened(path: Path | str) -> Iterator[sqlite3.Connection]:
    """SQLite's errors leave as OSError or DamagedFileError."""
    if is_special(Path(path)) or is_special(Path(f"{path}-journal")):
        raise DamagedFileError("it or its journal is a pipe or a device, not a file")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:
        name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        raise (OSError if name.startswith(NOT_DAMAGE) else DamagedFileError)(str(error)) from error

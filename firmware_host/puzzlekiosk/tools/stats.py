"""The statistics as tables, and as CSV."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from puzzlekiosk.errors import InputError
from puzzlekiosk.outputs import beginning_with, csv_text
from puzzlekiosk.runtime.health import silent_buttons
from puzzlekiosk.runtime.storage import database
from puzzlekiosk.runtime.storage.batch import CountKey, LoggedFault
from puzzlekiosk.runtime.storage.database import DamagedFileError
from puzzlekiosk.runtime.storage.days import day_name
from puzzlekiosk_hw.pure.protocols import LAMPS

FAULTS_SHOWN = 5
PLAY_COLUMNS = {
    "games": "Games",
    "wins": "Wins",
    "gave_up": "Gave up",
    "hints": "Hints",
    "played_ms": "Played",
}
VISIT_COLUMNS = {"visits": "Visits", "visit_ms": "In all", "mean_visit_ms": "Each"}
EXPLAINED_COLUMNS = {"explained": "Begun", "explained_by_hand": "Finished by hand"}
CSV_COLUMNS = (*CountKey._fields, "amount")

Counts = Mapping[CountKey, int]

is_csv_of_counts = beginning_with(",".join(CSV_COLUMNS) + r"\r?\n")


def read_statistics(folder: Path) -> tuple[Counts, list[LoggedFault]]:
    path = folder / database.FILE_NAME
    try:
        return database.read(path)
    except DamagedFileError as error:
        raise InputError(f"{path} is damaged: {error}. The kiosk sets it aside when it starts") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def latest_days(counts: Counts, days: int) -> Counts:
    chosen = set(sorted({key.day for key in counts})[-days:])
    return {key: amount for key, amount in counts.items() if key.day in chosen}


def report(counts: Counts, faults: list[LoggedFault], days: int) -> Iterator[RenderableType]:
    shown = latest_days(counts, days)
    by_day = _sums(shown, lambda key: day_name(key.day))
    by_day["Total"] = sum(by_day.values(), Counter())
    yield _table("By day", "Day", by_day, PLAY_COLUMNS | {"presses": "Presses", "faults": "Faults"})

    for sums in by_day.values():
        sums["mean_visit_ms"] = sums["visit_ms"] // max(sums["visits"], 1)
    yield _table("Visits", "Day", by_day, VISIT_COLUMNS)
    explained = {key: amount for key, amount in shown.items() if key.kind in EXPLAINED_COLUMNS}
    yield _table("Explanations", "Puzzle", _sums(explained, lambda key: key.subject), EXPLAINED_COLUMNS)

    play = {key: amount for key, amount in shown.items() if key.kind in PLAY_COLUMNS}
    by_level = sorted(_sums(play, lambda key: (key.subject, key.level)).items())
    by_name = {
        f"{game}, level {level}" if level else f"{game}, by command": sums for (game, level), sums in by_level
    }
    yield _table("By game", "Game", by_name, PLAY_COLUMNS)

    by_subject = _sums(shown, lambda key: key.subject)
    yield _table(
        "By button", "Button", {button: by_subject[button] for button in LAMPS}, {"presses": "Presses"}
    )
    for button in silent_buttons(counts):
        yield Text(f"Check the {button} button: it is never pressed, while the others are.", "bold")

    if faults:
        yield Text("Latest faults", "italic")
        for fault in faults[-FAULTS_SHOWN:]:
            yield Text(printable(f"{day_name(fault.at)}  {fault.message}"))


def as_csv(counts: Counts) -> str:
    rows = ([day_name(key.day), *key[1:], amount] for key, amount in counts.items())
    return csv_text([CSV_COLUMNS, *rows])


def _sums(counts: Counts, group_of: Callable[[CountKey], Hashable]) -> dict[Any, Counter[str]]:
    sums: dict[Any, Counter[str]] = defaultdict(Counter)
    for key, amount in counts.items():
        sums[group_of(key)][key.kind] += amount
    return sums


def _table(title: str, heading: str, rows: Mapping[str, Counter[str]], columns: Mapping[str, str]) -> Table:
    table = Table(heading, title=title, title_justify="left")
    for name in columns.values():
        table.add_column(name, justify="right")
    for name, sums in rows.items():
        cells = (_duration(sums[kind]) if kind.endswith("_ms") else str(sums[kind]) for kind in columns)
        table.add_row(Text(name), *cells)
    return table


def _duration(duration_ms: int) -> str:
    minutes, seconds = divmod(duration_ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"

"""Marks a class: a verdict for each file in a folder, as a table and as CSV."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from pathlib import Path

import click

from puzzlekiosk.checking import Checker
from puzzlekiosk.disk import is_special
from puzzlekiosk.errors import InputError
from puzzlekiosk.files import read_text
from puzzlekiosk.judging.verdict import Verdict, as_dict, grade
from puzzlekiosk.outputs import csv_text, head_of

MAX_FILES = 10_000
# What systems, editors and archivers leave among the pupils' files.
_LITTER = re.compile(r"\..*|~\$.*|__macosx|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
# Text that a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TEXT = re.compile(r"\s*[-=+@＝＋－＠].*|[\t\r].*|[\d\s.,:/%eE+-]+", re.DOTALL)


def is_csv_of_marks(path: Path) -> bool:
    """False once a teacher has added a column, since replacing the file would lose their work."""
    columns = re.split("[\r\n]", head_of(path).decode("utf-8-sig", "replace"))[0].split(",")
    own = {each.name for each in fields(Verdict)}
    return columns[0] == "file" and columns[-2:] == ["mark", "verdict"] and own.issuperset(columns[1:-2])


def files_in(folder: Path, marks: Path | None) -> list[Path]:
    """Includes subfolders, where a school's platform puts each pupil's work. `pupil2` sorts before `pupil10`.

    The file `marks` is left out if it holds the marks of an earlier run.
    """
    spared = marks and marks.is_file() and is_csv_of_marks(marks) and marks
    work = (path for path in _walk(folder) if not (spared and _is_same(path, spared)))
    files = list(islice(work, MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{folder} has too many files; the limit is {MAX_FILES:,}")
    if not files:
        raise InputError(f"{folder} has no files")
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path).casefold()))


def _walk(folder: Path) -> Iterator[Path]:
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        links = [name for name in folders if _is_link(Path(parent, name))]
        folders[:] = [name for name in folders if not (name in links or _LITTER.fullmatch(name))]
        yield from (Path(parent, name) for name in names + links if not _LITTER.fullmatch(name))
    yield from (Path(error.filename) for error in closed)  # An unreadable folder gets a row too.


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _is_link(path: Path) -> bool:
    """Unlike `is_symlink`, it knows Windows' junctions too."""
    return Path(os.path.realpath(path)) != Path(os.path.realpath(path.parent), path.name)


def name_in(folder: Path, path: Path) -> str:
    return click.format_filename(path.relative_to(folder).as_posix())


def mark(folder: Path, path: Path, checker: Checker) -> Verdict:
    try:
        if why := _why_not_read(folder, path):
            return checker.unreadable(why)
        text = read_text(path.absolute())
    except OSError as error:
        return checker.unreadable(error.strerror or str(error))
    except InputError as error:
        return checker.unreadable(str(error).removeprefix(f"{path.absolute()}: "))
    return checker.check(text)


def _why_not_read(folder: Path, path: Path) -> str | None:
    """A link may lead to the teacher's own files, whose words a verdict would quote."""
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        return "it is a link that leads out of the folder, so it was not followed"
    if path.is_dir() and _is_link(path):
        return "it is a link to a folder, so it was not followed"
    if is_special(path):
        return f"it is {'a pipe' if path.is_fifo() else 'a device or a socket'}, not a file"
    return None


def as_csv(marks: Iterable[tuple[str, Verdict]]) -> str:
    rows = [
        {"file": name, **as_dict(each), "mark": grade(each), "verdict": str(each)} for name, each in marks
    ]
    return csv_text([rows[0], *(map(_cell, row.values()) for row in rows)], line_end="\r\n")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value) else value

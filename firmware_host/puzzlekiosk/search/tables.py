"""The tables in a folder: building a size, and loading the largest that is whole and sound."""

import logging
import os
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from puzzlekiosk.errors import PuzzleKioskError
from puzzlekiosk.folders import service_tables_folder, tables_folder
from puzzlekiosk.search import table_file
from puzzlekiosk.search.native import HAS_CORE, NO_CORE, core
from puzzlekiosk.search.sizes import REFLECTED_GAP, SIZES, Part, Progress, largest_affordable
from puzzlekiosk.search.table_file import Table

__all__ = ["Report", "Tables", "build", "largest_affordable", "load", "report", "usual_folder"]

WALLED_PATH_BITS = 15  # A pruning table this small is made in a millisecond or two, and is not stored.

log = logging.getLogger(__name__)


class Tables:
    """One size, ready for searching."""

    def __init__(self, size: str, parts: dict[Part, Table]) -> None:
        self.size, self._parts = size, parts
        # The pruning table holds indices, so the core needs a copy that cannot change once it is checked.
        pruning = bytes(parts[SIZES[size].pruning])
        self.guides = {gap: self._guide(gap, pruning) for gap in REFLECTED_GAP}

    def guide_within(self, gap: int, walls: int) -> "core.Guide":
        """A guide that keeps the gap out of the cells in `walls`. The estimates are still never too high."""
        return self._guide(gap, _walled_pruning(walls)) if walls else self.guides[gap]

    def _guide(self, gap: int, pruning: bytes) -> "core.Guide":
        patterns = (SIZES[self.size].patterns(each) for each in (gap, REFLECTED_GAP[gap]))
        plain, reflected = ({pattern.mask: self._parts[pattern] for pattern in view} for view in patterns)
        return core.guide(gap, pruning, plain, reflected)


@cache
def _walled_pruning(walls: int) -> bytes:
    return core.pruning_table(WALLED_PATH_BITS, walls)


@dataclass(frozen=True)
class Report:
    core: bool
    size: str | None  # the largest that is whole and sound
    best_size: str  # the largest that the memory allows
    problems: tuple[str, ...]


def _unwatched(fraction: float) -> None:
    pass


def usual_folder() -> Path:
    """The user's own folder, or the service's if that holds a larger size of tables."""

    def largest(folder: Path) -> int:
        return max((rank for rank, size in enumerate(SIZES) if _is_there(size, folder)), default=-1)

    return max(filter(None, (tables_folder(), service_tables_folder())), key=largest)


def report(folder: Path | None = None) -> Report:
    """Says which tables are there, without building or mending any."""
    size, _, problems = _find(folder or usual_folder())
    return Report(HAS_CORE, size, largest_affordable(), tuple(problems.values()))


def load(folder: Path) -> Tables:
    """The largest size present. If there is none, builds the small one and tries to store it."""
    found, parts, problems = _find(folder)
    small = _paths("small", folder)
    for path, problem in problems.items():
        if path not in small.values():
            log.warning("%s", problem)
    if found:
        return Tables(found, parts)
    parts = {part: part.make(_unwatched) for part in small}
    try:
        for part, path in small.items():
            table_file.write(path, partial(parts.__getitem__, part))
    except OSError as error:
        log.warning("%s; the small ones will be built anew at each start", _cannot_store(folder, error))
    return Tables("small", parts)


def build(size: str, folder: Path, progress: Progress = _unwatched) -> int:
    """Makes those of a size's tables that are missing or damaged, and returns how many they were."""
    if not HAS_CORE:
        raise PuzzleKioskError(f"tables are of no use, because {NO_CORE}")
    paths = _paths(size, folder)
    wanted = [part for part, path in paths.items() if table_file.read(path) is None]
    total, done = sum(part.effort for part in wanted), 0

    def tell_overall(before: int, effort: int, fraction: float) -> None:
        progress((before + fraction * effort) / total)

    try:
        for part in wanted:
            table_file.write(paths[part], partial(part.make, partial(tell_overall, done, part.effort)))
            done += part.effort
            progress(done / total)
    except OSError as error:
        raise PuzzleKioskError(_cannot_store(folder, error)) from error
    except MemoryError:
        raise PuzzleKioskError(f"there is too little memory to build the {size} tables") from None
    return len(wanted)


def _find(folder: Path) -> tuple[str | None, dict[Part, Table], dict[Path, str]]:
    """The largest size that is whole and sound, its tables, and what is wrong with the larger ones."""
    problems: dict[Path, str] = {}
    for size in reversed(SIZES):
        if not _is_there(size, folder):
            continue
        paths, parts = _paths(size, folder), {}
        for part, path in paths.items():
            if (table := table_file.read(path)) is not None:
                parts[part] = table
            else:
                cure = f"puzzlekiosk tables build --size {size}"
                problems.setdefault(path, f"{path} is damaged or unreadable; `{cure}` mends it")
        if len(parts) == len(paths):
            return size, parts, problems
    return None, {}, problems


def _is_there(size: str, folder: Path) -> bool:
    # Unlike Path.exists, this does not raise for a folder that we may not enter.
    return all(map(os.path.exists, _paths(size, folder).values()))


def _paths(size: str, folder: Path) -> dict[Part, Path]:
    return {part: table_file.path_of(folder, part.name) for part in SIZES[size].parts()}


def _cannot_store(folder: Path, error: OSError) -> str:
    return f"cannot store tables in {folder}: {error.strerror or error}"

"""The three sizes of tables: what each consists of, and which this machine can afford."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import perm
from pathlib import Path

from puzzlekiosk.puzzles.slide.rules import Shape, neighbours
from puzzlekiosk.search.native import core

MIB = 2**20
# Turned or mirrored, any goal has its gap in cell 0, 1 or 5. Each maps to the gap of the reflected goal.
REFLECTED_GAP = {0: 0, 1: 4, 5: 5}

Progress = Callable[[float], object]  # is told the fraction done


@dataclass(frozen=True)
class Pattern:
    """The table for the tiles that belong in some cells."""

    cells: tuple[int, ...]
    # The first cell that the goal's gap can reach without moving these tiles.
    # Goals for which that is the same cell share the table.
    gap: int

    @property
    def mask(self) -> int:
        return sum(1 << cell for cell in self.cells)

    @property
    def name(self) -> str:
        return f"pattern-{self.mask:04x}-{self.gap}"

    @property
    def effort(self) -> int:
        return perm(16, len(self.cells))

    def make(self, progress: Progress) -> bytes:
        return core.pattern_table(self.mask, self.gap, progress)


@dataclass(frozen=True)
class Pruning:
    """The automaton that forbids needless moves."""

    path_bits: int

    @property
    def name(self) -> str:
        return f"pruning-{self.path_bits}"

    @property
    def effort(self) -> int:
        return 8 << self.path_bits

    def make(self, progress: Progress) -> bytes:
        return core.pruning_table(self.path_bits)


Part = Pattern | Pruning


@dataclass(frozen=True)
class TableSize:
    partition: str  # a letter for each cell of the goal, row by row; the gap's cell is in no pattern
    pruning: Pruning
    machine_bytes: int  # the least memory that leaves room for the system and the kiosk during the build

    def patterns(self, gap: int) -> list[Pattern]:
        letters = self.partition.replace("/", "")
        groups = (
            tuple(cell for cell in range(16) if letters[cell] == letter and cell != gap)
            for letter in sorted(set(letters))
        )
        return [Pattern(cells, _first_reachable(gap, cells)) for cells in groups]

    def parts(self) -> list[Part]:
        gaps = sorted({*REFLECTED_GAP, *REFLECTED_GAP.values()})
        return [self.pruning, *dict.fromkeys(pattern for gap in gaps for pattern in self.patterns(gap))]


SIZES = {
    "small": TableSize("aabb/aabb/ccbb/cccc", Pruning(18), 0),
    "medium": TableSize("aaaa/aaaa/cbbb/bbbb", Pruning(20), 300 * MIB),
    "large": TableSize("aaaa/aaaa/bbbb/bbbb", Pruning(20), 800 * MIB),
}


def largest_affordable() -> str:
    memory = _memory_bytes()
    return [name for name, size in SIZES.items() if size.machine_bytes <= memory][-1]


def _first_reachable(gap: int, blocked: tuple[int, ...]) -> int:
    region = [gap]
    for cell in region:
        region += [
            near for near in neighbours(Shape(4, 4))[cell] if near not in region and near not in blocked
        ]
    return min(region)


def _memory_bytes() -> int:
    if sys.platform == "win32":
        import ctypes

        kibibytes = ctypes.c_uint64()
        known = ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kibibytes))
        return kibibytes.value * 1024 if known else sys.maxsize  # unknown in some virtual machines
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):  # a container may have less
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_bytes()))
    return memory

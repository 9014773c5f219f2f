"""Where the pegs and discs go on a panel, what else it has room for, and how many discs it can show."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from puzzlekiosk.art.paint import Box
from puzzlekiosk.art.palette import DISCS
from puzzlekiosk.puzzles.scene import Size

NARROW_PITCH = 5  # pegs this close have no pixel to spare between the widest discs
TINY_PITCH = 3  # pegs this close leave only colour to tell the discs apart
MOST_BY_COLOUR = 5
TALL = 24  # From this height discs are thick enough for widths one pixel apart to be told apart.
LARGE = 48


@dataclass(frozen=True)
class Layout:
    """Each peg has a slot of the panel's width. Offsets are from the slot's left edge."""

    slots: tuple[int, ...]
    base_width: int
    peg_offset: int
    peg_width: int
    disc_widths: tuple[int, ...]  # from the smallest disc up
    centred: bool
    thickness: int
    scale: int
    floor_y: int
    peg_top_y: int
    carry_y: int  # the top of a disc that is being carried


class Rooms(NamedTuple):
    towers: Box
    meter: Box | None = None
    map: Box | None = None
    goal: Box | None = None
    counter: Box | None = None


def most_discs(panel: Size, pegs: int = 3) -> int:
    by_height = panel.height // 3 if panel.height >= TALL else panel.height - 3
    return min(_most_by_width(panel.width, pegs, panel.height >= TALL), by_height, len(DISCS))


def _most_by_width(width: int, pegs: int, finely: bool) -> int:
    pitch = (width + 1) // pegs
    if pitch <= TINY_PITCH:
        return MOST_BY_COLOUR if pitch == TINY_PITCH else 0
    if pitch <= NARROW_PITCH:
        return pitch - 1
    return pitch - 2 if finely else pitch // 2


@lru_cache(maxsize=64)
def rooms(panel: Size, discs: int, has_map: bool) -> Rooms:
    """The towers stay at the bottom, over their buttons."""
    width, height = panel
    if height < TALL:
        fits = discs + 5 <= height
        return Rooms(Box(0, 2, width, height - 2), Box(0, 0, width, 1)) if fits else Rooms(Box(0, 0, *panel))
    bar = max(min(panel) // 21, 2)
    meter, top = Box(1, 1, width - 2, bar), bar + 2
    if has_map and min(panel) >= LARGE:
        side = min(width // 2, height * 3 // 8 + 7)
        half = (side - 1) // 2
        goal, counter = (Box(side + 2, y, width - side - 3, half) for y in (top, top + side - half))
        if discs * 2 + 4 <= height - top - side:
            return Rooms(
                Box(0, top + side, width, height - top - side), meter, Box(0, top, side, side), goal, counter
            )
    if has_map and width >= 2 * height and discs <= _most_by_width(width - height, 3, finely=False):
        left = width - height
        return Rooms(
            Box(0, top, left, height - top),
            meter._replace(width=left - 2),
            Box(left + 1, 0, height - 1, height),
        )
    return Rooms(Box(0, top, width, height - top), meter)


def _widths(pitch: int, discs: int) -> tuple[int, int, list[int], bool]:
    """The widths of the slot, the peg and the discs, and whether the discs are centred on the peg."""
    if pitch <= TINY_PITCH:
        return 2, 1, [2] * discs, False
    if pitch == NARROW_PITCH and discs <= 3:
        return pitch, 1, [1, 3, 5][-discs:], True
    if pitch <= NARROW_PITCH:
        return pitch - 1, 1, list(range(pitch - discs, pitch)), False
    slot = pitch - 1
    peg = 2 - slot % 2 + 2 * (slot // 30)
    for smallest in (peg + 2 * max(slot // 10, 1), peg + 2, peg):
        step = min((slot - smallest) // max(discs - 1, 1), max(slot * 2 // 5, 2)) // 2 * 2
        if step > 0:
            return slot, peg, [smallest + step * index for index in range(discs)], True
    # Only the largest discs have to be one pixel apart.
    return slot, peg, [min(peg + 2 * index, slot - discs + 1 + index) for index in range(discs)], True


@lru_cache(maxsize=64)
def layout(room: Size, discs: int, pegs: int = 3, carried: int = 1) -> Layout:
    """With `carried` at 0, no room is kept for a disc in the air."""
    pitch = (room.width + 1) // pegs
    slot, peg, widths, centred = _widths(pitch, discs)
    left = (room.width - (pegs - 1) * pitch - slot) // 2
    scale = max(min(room.width, 2 * room.height + 8) // 32, 1)
    floor_y = room.height - scale
    thickness = max(min((slot + 1) * 2 // 5, slot // 4 + 2, (floor_y - 1) // (discs + carried)), 1)
    peg_height = max(
        min(max((discs + 1) * thickness, floor_y * 3 // 4), floor_y - carried * thickness - 1), discs
    )
    return Layout(
        slots=tuple(left + peg * pitch for peg in range(pegs)),
        base_width=slot,
        peg_offset=(slot - peg) // 2 if centred else 0,
        peg_width=peg,
        disc_widths=tuple(widths),
        centred=centred,
        thickness=thickness,
        scale=scale,
        floor_y=floor_y,
        peg_top_y=floor_y - peg_height,
        carry_y=max(floor_y - peg_height - 1 - thickness, 0),
    )

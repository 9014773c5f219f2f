"""Where the pegs and discs go on a panel, and how many discs it can show."""

from dataclasses import dataclass
from functools import lru_cache

from puzzlekiosk.art.palette import DISCS
from puzzlekiosk.puzzles.puzzle import Size

NARROW_PITCH = 5  # pegs this close have no pixel to spare between the widest discs
TINY_PITCH = 3  # and these leave only colour to tell the discs apart
MOST_BY_COLOUR = 5
LOPSIDED_HEIGHT = 24  # widths one pixel apart are legible only on thick discs


@dataclass(frozen=True)
class Layout:
    """Each peg has a slot of the panel's width. Offsets are from the slot's left edge."""

    slots: tuple[int, ...]
    base_width: int
    peg_offset: int
    peg_width: int
    disc_offsets: tuple[int, ...]  # from the smallest disc up
    disc_widths: tuple[int, ...]
    thickness: int
    scale: int
    floor_y: int
    peg_top_y: int
    carry_y: int


def most_discs(panel: Size, pegs: int = 3) -> int:
    pitch = (panel.width + 1) // pegs
    if pitch <= TINY_PITCH:
        by_width = MOST_BY_COLOUR
    elif pitch <= NARROW_PITCH:
        by_width = pitch - 1
    else:
        by_width = pitch - 2 if panel.height >= LOPSIDED_HEIGHT else pitch // 2
    by_height = panel.height // 3 if panel.height >= LOPSIDED_HEIGHT else panel.height - 3
    return min(by_width, by_height, len(DISCS))


def _widths(pitch: int, discs: int) -> tuple[int, int, list[int], bool]:
    """The slot's width, the peg's, the discs', and whether they are centred."""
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
    return slot, peg, list(range(slot - discs + 1, slot + 1)), True


@lru_cache(maxsize=64)
def layout(panel: Size, discs: int, pegs: int = 3) -> Layout:
    pitch = (panel.width + 1) // pegs
    slot, peg, widths, centred = _widths(pitch, discs)
    left = (panel.width - (pegs - 1) * pitch - slot) // 2
    scale = max(min(panel) // 32, 1)
    floor_y = panel.height - scale - (panel.height >= 24)
    bare_peg = panel.height // 8  # above a full stack, for the flag
    thickness = max(min(panel.height // 8, (floor_y - bare_peg - 1) // (discs + 1)), 1)
    peg_height = min(max(discs * thickness + bare_peg, floor_y * 5 // 8), floor_y - thickness - 1)
    return Layout(
        slots=tuple(left + peg * pitch for peg in range(pegs)),
        base_width=slot,
        peg_offset=(slot - peg) // 2 if centred else 0,
        peg_width=peg,
        disc_offsets=tuple((slot - width) // 2 if centred else 0 for width in widths),
        disc_widths=tuple(widths),
        thickness=thickness,
        scale=scale,
        floor_y=floor_y,
        peg_top_y=floor_y - peg_height,
        carry_y=floor_y - peg_height - 1 - thickness,
    )

"""Pegs, discs and their ghosts as pixels. Whatever moves goes up, across and down."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import area, fill, stamp
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.shapes import FLAG, SMALL_FLAG, arrow, cross, enlarged
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.hanoi.layout import layout
from puzzlekiosk.puzzles.hanoi.rules import Position
from puzzlekiosk.puzzles.scene import Pose, Size
from puzzlekiosk_hw.pure.frame import Frame

HALF_LIT = 0.55
RESTING = 0.36  # the light of a disc that has no part in what is being shown
SPARK_PIXELS = 8


class DiscSpot(NamedTuple):
    x: int  # of the slot
    y: int


class Towers:
    def __init__(self, frame: Frame, theme: Theme, discs: int, pegs: int = 3, carried: int = 1) -> None:
        self._frame, self._theme = frame, theme
        self.plan = layout(Size(frame.shape[1], frame.shape[0]), discs, pegs, carried)

    def spot(self, peg: int, discs_below: int) -> DiscSpot:
        return DiscSpot(self.plan.slots[peg], self.plan.floor_y - (discs_below + 1) * self.plan.thickness)

    def spots(self, pose: Pose[Position]) -> dict[int, DiscSpot]:
        spots = {}
        for peg, stack in enumerate(pose.position):
            for index, disc in enumerate(disc for disc in stack if disc <= len(self.plan.disc_widths)):
                lifted = peg == pose.held and disc == stack[-1]
                spots[disc] = self.hand(pose) if lifted else self.spot(peg, index)
        return spots

    def hand(self, pose: Pose[Position]) -> DiscSpot:
        """Where a lifted disc is: over its own peg, or with four pegs at the pointer."""
        peg = pose.pointer if len(pose.position) > 3 else pose.held
        return DiscSpot(self.plan.slots[peg or 0], self.plan.carry_y)

    def way_length(self, start: DiscSpot, end: DiscSpot) -> int:
        return start.y + abs(end.x - start.x) + end.y - 2 * self.plan.carry_y

    def on_the_way(self, start: DiscSpot, end: DiscSpot, progress: float) -> DiscSpot:
        if start.x == end.x:
            return DiscSpot(end.x, round(start.y + (end.y - start.y) * progress))
        carry_y, gone = self.plan.carry_y, round(self.way_length(start, end) * progress)
        up, across = start.y - carry_y, abs(end.x - start.x)
        if gone <= up:
            return DiscSpot(start.x, start.y - gone)
        if gone <= up + across:
            return DiscSpot(start.x + (gone - up) * (1 if end.x > start.x else -1), carry_y)
        return DiscSpot(end.x, carry_y + gone - up - across)

    def draw_pegs(self, target: int | None, refused: int | None = None) -> None:
        plan, frame = self.plan, self._frame
        height = plan.floor_y - plan.peg_top_y
        for x in plan.slots:
            fill(frame, x + plan.peg_offset, plan.peg_top_y, plan.peg_width, height, palette.DARK_GREY)
        self.draw_floor(target, refused)
        if target is not None and min(frame.shape[:2]) >= 10:  # A smaller frame has only the green base.
            flag = enlarged(FLAG if plan.base_width >= 8 and height >= 10 else SMALL_FLAG, plan.scale)
            flag_x = plan.slots[target] + plan.peg_offset + plan.peg_width
            stamp(frame, flag, flag_x, plan.peg_top_y, palette.GREEN)

    def draw_floor(self, target: int | None, refused: int | None = None) -> None:
        for peg, x in enumerate(self.plan.slots):
            base = palette.RED if peg == refused else palette.GREEN if peg == target else palette.GREY
            fill(self._frame, x, self.plan.floor_y, self.plan.base_width, self.plan.scale, base)

    def draw_disc(self, disc: int, spot: DiscSpot, colour: Colour | None = None) -> None:
        """A disc that cannot be centred on whole pixels gets two half-lit edges."""
        colour, (x, width, has_edges) = colour or self._theme.disc(disc), self._span(disc, spot)
        if has_edges:
            fill(self._frame, x, spot.y, width + 1, self.plan.thickness, palette.dimmed(colour, HALF_LIT))
        fill(self._frame, x + has_edges, spot.y, width - has_edges, self.plan.thickness, colour)

    def draw_halo(self, disc: int, spot: DiscSpot, colour: Colour) -> None:
        """A patch of colour to go behind the disc, and a little wider and higher than the disc."""
        (x, width, has_edges), reach = self._span(disc, spot), self.plan.scale
        halo_width, halo_height = width + has_edges + 2 * reach, self.plan.thickness + reach
        fill(self._frame, x - reach, spot.y - reach, halo_width, halo_height, colour)

    def draw_discs(self, spots: dict[int, DiscSpot], in_play: Sequence[int] | None = None) -> None:
        for disc, spot in spots.items():
            resting = in_play is not None and disc not in in_play
            self.draw_disc(disc, spot, palette.dimmed(self._theme.disc(disc), RESTING) if resting else None)

    def draw_ghost(self, discs: Sequence[int], lowest: DiscSpot, light: float) -> None:
        """Lights every other pixel of the discs, where they are to go. `discs` has the smallest first."""
        for index, disc in enumerate(reversed(discs)):
            y = lowest.y - index * self.plan.thickness
            x, width, has_edges = self._span(disc, lowest)
            pixels = area(self._frame, x, y, width + has_edges, self.plan.thickness)
            for row in (0, 1):
                pixels[row::2, (x + y + row) % 2 :: 2] = palette.dimmed(self._theme.disc(disc), light)

    def draw_pointer(self, slot_x: int, colour: Colour) -> None:
        plan = self.plan
        pointer = arrow("down", max(min(plan.thickness, plan.base_width // 3), 1), tip=plan.peg_width)
        stamp(self._frame, pointer, slot_x + plan.peg_offset - len(pointer) + 1, plan.carry_y, colour)

    def draw_cross(self, peg: int) -> None:
        plan = self.plan
        side = max(min(plan.base_width, plan.floor_y), 3)
        x = plan.slots[peg] + (plan.base_width - side) // 2
        stamp(self._frame, cross(side), max(x, 0), plan.floor_y - side - 1, palette.RED)

    def draw_bar(self, peg: int) -> None:
        """A lid on a peg that the rule closes to the disc in hand."""
        plan = self.plan
        fill(self._frame, plan.slots[peg], plan.peg_top_y, plan.base_width, plan.scale, palette.RED)

    def draw_spark(self, start: DiscSpot, end: DiscSpot, progress: float, colour: Colour) -> None:
        """A thin streak that flies along a disc's path."""
        plan, length = self.plan, self.way_length(start, end)
        for behind in range(SPARK_PIXELS * plan.scale):
            x, y = self.on_the_way(start, end, max(progress - behind / length, 0))
            fill(self._frame, x + plan.peg_offset, y + plan.thickness // 2, 1, 1, colour)

    def _span(self, disc: int, spot: DiscSpot) -> tuple[int, int, bool]:
        width = self.plan.disc_widths[disc - 1]
        offset, has_edges = divmod(self.plan.base_width - width, 2) if self.plan.centred else (0, 0)
        return spot.x + offset, width, bool(has_edges)

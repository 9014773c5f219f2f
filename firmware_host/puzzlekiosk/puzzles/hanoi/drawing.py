"""Pegs and discs as pixels. A disc goes up, across and down."""

from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import blend, fill, stamp
from puzzlekiosk.art.shapes import FLAG, SMALL_FLAG, arrow, enlarged
from puzzlekiosk.puzzles.hanoi.layout import Layout, layout, most_discs
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, disc_count
from puzzlekiosk.puzzles.puzzle import Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

PEG_OF_BUTTON: dict[Button | None, int] = {"left": 0, "down": 1, "up": 1, "right": 2}


class Spot(NamedTuple):
    x: int  # of the slot
    y: int


def draw(frame: Frame, scene: Scene[Position, Move]) -> None:
    panel = Size(frame.shape[1], frame.shape[0])
    # A lesson may bring more discs than fit. The smallest are the ones that move.
    discs = min(disc_count(scene.goal), most_discs(panel, len(scene.goal)))
    plan = layout(panel, discs, len(scene.goal))
    _draw_pegs(frame, plan, scene)
    before, after = _spots(plan, scene.before), _spots(plan, scene.after)
    if sum(before[disc] != spot for disc, spot in after.items()) > 1:
        arrived = frame.copy()
        _draw_discs(frame, plan, before)
        _draw_discs(arrived, plan, after)
        blend(frame, arrived, scene.progress)
        return
    spots = {disc: _on_the_way(plan, before[disc], spot, scene.progress) for disc, spot in after.items()}
    if scene.hint is not None and scene.progress == 1:
        _draw_hint(frame, plan, scene, scene.hint)
    if scene.refused and scene.after.held is not None and scene.progress == 1:
        disc = scene.after.position[scene.after.held][-1]
        toward = 1 if PEG_OF_BUTTON[scene.refused] > scene.after.held else -1
        spots[disc] = Spot(spots[disc].x + 2 * toward * plan.scale, spots[disc].y)
    _draw_discs(frame, plan, spots)


def _resting_y(plan: Layout, discs_below: int) -> int:
    return plan.floor_y - (discs_below + 1) * plan.thickness


def _spots(plan: Layout, pose: Pose[Position]) -> dict[int, Spot]:
    spots = {}
    for peg, stack in enumerate(pose.position):
        shown = [disc for disc in stack if disc <= len(plan.disc_widths)]
        for index, disc in enumerate(shown):
            lifted = peg == pose.held and disc == stack[-1]
            spots[disc] = Spot(plan.slots[peg], plan.carry_y if lifted else _resting_y(plan, index))
    return spots


def _on_the_way(plan: Layout, start: Spot, end: Spot, progress: float) -> Spot:
    if start.x == end.x:
        return Spot(end.x, round(start.y + (end.y - start.y) * progress))
    up, across, down = start.y - plan.carry_y, abs(end.x - start.x), end.y - plan.carry_y
    gone = round((up + across + down) * progress)
    if gone <= up:
        return Spot(start.x, start.y - gone)
    if gone <= up + across:
        return Spot(start.x + (gone - up) * (1 if end.x > start.x else -1), plan.carry_y)
    return Spot(end.x, plan.carry_y + gone - up - across)


def _draw_pegs(frame: Frame, plan: Layout, scene: Scene[Position, Move]) -> None:
    target = max(range(len(scene.goal)), key=lambda peg: scene.goal[peg][:1])
    for peg, x in enumerate(plan.slots):
        height = plan.floor_y - plan.peg_top_y
        fill(frame, x + plan.peg_offset, plan.peg_top_y, plan.peg_width, height, palette.DARK_GREY)
        base = palette.GREEN if peg == target else palette.GREY
        if peg == PEG_OF_BUTTON.get(scene.refused):
            base = palette.RED
        fill(frame, x, plan.floor_y, plan.base_width, plan.scale, base)
    if (room := min(frame.shape[:2])) >= 12:  # on less, the green base must do
        x = plan.slots[target] + plan.peg_offset + plan.peg_width
        stamp(
            frame, enlarged(FLAG if room >= 24 else SMALL_FLAG, plan.scale), x, plan.peg_top_y, palette.GREEN
        )


def _draw_disc(frame: Frame, plan: Layout, disc: int, spot: Spot, colour: palette.Colour) -> None:
    x = spot.x + plan.disc_offsets[disc - 1]
    fill(frame, x, spot.y, plan.disc_widths[disc - 1], plan.thickness, colour)


def _draw_discs(frame: Frame, plan: Layout, spots: dict[int, Spot]) -> None:
    for disc, spot in spots.items():
        _draw_disc(frame, plan, disc, spot, palette.DISCS[disc - 1])


def _draw_hint(frame: Frame, plan: Layout, scene: Scene[Position, Move], move: Move) -> None:
    """A ghost of the disc where it should land, and an arrow over the peg to press next."""
    position = scene.after.position
    disc = position[move.source][-1]
    ghost = palette.mix(palette.BLACK, palette.DISCS[disc - 1], 0.3 + 0.35 * scene.pulse)
    landing = Spot(plan.slots[move.target], _resting_y(plan, len(position[move.target])))
    _draw_disc(frame, plan, disc, landing, ghost)
    peg = PEG_OF_BUTTON[scene.hint_button]
    if peg != scene.after.held:
        pointer = arrow("down", min(plan.thickness, plan.base_width // 2), tip=plan.peg_width)
        x = plan.slots[peg] + plan.peg_offset - len(pointer) + 1
        stamp(frame, pointer, x, plan.peg_top_y - 1 - len(pointer), palette.WHITE)


def draw_icon(frame: Frame) -> None:
    height, width = frame.shape[:2]
    discs = min(width // 2, 4)
    thickness = max(min(height // discs, width // 3), 1)
    step = max(round(width / 9), 1)
    top = (height - discs * thickness) // 2
    for index in range(discs):
        inset = (discs - 1 - index) * step
        fill(frame, inset, top + index * thickness, width - 2 * inset, thickness, palette.DISCS[index])

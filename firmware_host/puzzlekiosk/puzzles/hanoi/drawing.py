"""A game of Hanoi as pixels: the towers, a hint, a refusal, and what else the panel has room for."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import draw_number
from puzzlekiosk.art.meter import draw_meter
from puzzlekiosk.art.paint import area, blend, dim, ease_out, fill, framed, stamp, stamp_centred
from puzzlekiosk.art.shapes import cross
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.hanoi.layout import most_discs, rooms
from puzzlekiosk.puzzles.hanoi.map import draw_map
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, disc_count
from puzzlekiosk.puzzles.hanoi.shortest import subtask
from puzzlekiosk.puzzles.hanoi.towers import Spot, Towers
from puzzlekiosk.puzzles.scene import Mistake, Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

PEG_OF_BUTTON: dict[Button | None, int] = {"left": 0, "down": 1, "up": 1, "right": 2}
# Of a refusal's time: when the disc meets the smaller one, and when it has bounced up again.
TOUCH, BOUNCED = 0.42, 0.68
LIFTED = 0.25  # of a mistake's time


def draw(frame: Frame, scene: Scene[Position, Move], is_classic: bool = True) -> None:
    panel, pegs = Size(frame.shape[1], frame.shape[0]), len(scene.goal)
    # A lesson may bring more discs than fit. The smallest are the ones that move.
    discs = min(disc_count(scene.goal), most_discs(panel, pegs))
    room = rooms(panel, discs, has_map=is_classic)
    _draw_towers(area(frame, *room.towers), scene, discs, is_classic)
    if room.meter and scene.meter:
        draw_meter(area(frame, *room.meter), scene.meter)
    if room.map:
        draw_map(
            area(frame, *room.map),
            (*scene.trail, (scene.after if scene.progress else scene.before).position),
            scene.goal,
        )
    if room.goal and discs <= most_discs(Size(room.goal.width - 4, room.goal.height)):
        small = Towers(framed(area(frame, *room.goal), palette.GREEN), scene.theme, discs, pegs, carried=0)
        small.draw_pegs(None)
        small.draw_discs(small.spots(Pose(scene.goal)))
    if room.counter and scene.moves is not None:
        draw_number(area(frame, *room.counter), scene.moves, palette.GREY)


def _draw_towers(frame: Frame, scene: Scene[Position, Move], discs: int, is_classic: bool) -> None:
    towers = Towers(frame, scene.theme, discs, len(scene.goal))
    goal_peg = max(range(len(scene.goal)), key=lambda peg: scene.goal[peg][:1])
    if scene.mistake:
        _draw_mistake(frame, towers, scene.after.position, goal_peg, scene.mistake)
        return
    towers.draw_pegs(goal_peg, PEG_OF_BUTTON.get(scene.refused))
    before, after = towers.spots(scene.before), towers.spots(scene.after)
    if sum(before[disc] != spot for disc, spot in after.items()) > 1:
        arrived = frame.copy()
        towers.draw_discs(before)
        Towers(arrived, scene.theme, discs, len(scene.goal)).draw_discs(after)
        blend(frame, arrived, scene.progress)
        return
    spots = {disc: towers.on_the_way(before[disc], spot, scene.progress) for disc, spot in after.items()}
    position = (scene.after if scene.progress == 1 else scene.before).position
    task = subtask(position, scene.goal) if scene.guided and is_classic else None
    if task:
        below = sum(disc > task.discs[-1] for disc in position[task.peg])
        towers.draw_ghost(task.discs, towers.spot(task.peg, below), 0.55 + 0.12 * scene.pulse)
    if scene.refused and scene.after.held is not None:
        spots |= _bouncing(
            frame, towers, position, Move(scene.after.held, PEG_OF_BUTTON[scene.refused]), scene.refusal
        )
    elif scene.hint is not None and scene.progress == 1:
        _draw_hint(towers, scene, scene.hint)
    towers.draw_discs(spots, task.discs if task else None)


def _draw_mistake(
    frame: Frame, towers: Towers, position: Position, goal_peg: int, mistake: Mistake[Move]
) -> None:
    """The disc is left in the air over the peg that refused it. An empty peg is crossed out."""
    plan, spots, move = towers.plan, towers.spots(Pose(position)), mistake.move
    if move is None or not position[move.source]:
        towers.draw_pegs(goal_peg, move.source if move else None)
        towers.draw_discs(spots)
        if move is None:
            dim(frame, 1 - 0.6 * mistake.progress)
            stamp_centred(frame, cross(min(frame.shape[:2]) * 2 // 3), palette.RED)
        elif mistake.progress < LIFTED:
            towers.draw_pointer(plan.slots[move.source], palette.WHITE)
        else:
            side = max(min(plan.base_width, plan.floor_y), 3)
            x = plan.slots[move.source] + (plan.base_width - side) // 2
            stamp(frame, cross(side), max(x, 0), plan.floor_y - side - 1, palette.RED)
        return
    disc, tried = position[move.source][-1], (mistake.progress - LIFTED) / (1 - LIFTED) * BOUNCED
    towers.draw_pegs(goal_peg, move.target if tried > TOUCH * 0.8 else None)
    if tried < 0 or move.source == move.target:
        hand = Spot(plan.slots[move.source], plan.carry_y)
        spots[disc] = towers.on_the_way(spots[disc], hand, min(mistake.progress / LIFTED, 1))
    else:
        spots |= _bouncing(frame, towers, position, move, tried)
    towers.draw_discs(spots)


def _bouncing(frame: Frame, towers: Towers, position: Position, move: Move, share: float) -> dict[int, Spot]:
    """The disc in hand tries the smaller one, bounces off it and comes back."""
    plan, (held, peg) = towers.plan, move
    hand, over = Spot(plan.slots[held], plan.carry_y), Spot(plan.slots[peg], plan.carry_y)
    landing = towers.spot(peg, len(position[peg]))
    touch = Spot(landing.x, max(landing.y - plan.scale, plan.carry_y))
    if share < TOUCH:
        spot = towers.on_the_way(hand, touch, share / TOUCH)
    elif share < BOUNCED:
        spot = towers.on_the_way(touch, over, ease_out((share - TOUCH) / (BOUNCED - TOUCH)))
    else:
        spot = towers.on_the_way(over, hand, (share - BOUNCED) / (1 - BOUNCED))
    if TOUCH * 0.8 < share < BOUNCED:
        fill(
            frame,
            landing.x,
            landing.y + plan.thickness - plan.scale,
            plan.base_width,
            plan.scale,
            palette.WHITE,
        )
    return {position[held][-1]: spot}


def _draw_hint(towers: Towers, scene: Scene[Position, Move], move: Move) -> None:
    """The one move to make now: the disc, dim, where it should land, and an arrow over the peg to press."""
    plan, position = towers.plan, scene.after.position
    disc = position[move.source][-1]
    colour = palette.dimmed(scene.theme.disc(disc), 0.3 + 0.35 * scene.pulse)
    towers.draw_disc(disc, towers.spot(move.target, len(position[move.target])), colour)
    peg = PEG_OF_BUTTON.get(scene.hint_button)
    if peg is not None and peg != scene.after.held:
        towers.draw_pointer(plan.slots[peg], palette.WHITE)


def draw_icon(frame: Frame, theme: Theme) -> None:
    height, width = frame.shape[:2]
    discs = min(width // 2, 4)
    thickness = max(min(height // discs, width // 3), 1)
    step = max(round(width / 9), 1)
    top = (height - discs * thickness) // 2
    for index in range(discs):
        inset = (discs - 1 - index) * step
        fill(frame, inset, top + index * thickness, width - 2 * inset, thickness, theme.disc(index + 1))

"""A game of Hanoi as pixels: the towers, a hint, a refusal, and what else the panel has room for."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import draw_number
from puzzlekiosk.art.meter import draw_meter
from puzzlekiosk.art.paint import area, blend, dim, ease_out, fill, framed, stamp_centred
from puzzlekiosk.art.shapes import cross, enlarged
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.hanoi.layout import layout, most_discs, rooms
from puzzlekiosk.puzzles.hanoi.map import draw_map
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule, disc_count, ways
from puzzlekiosk.puzzles.hanoi.shortest import subtask
from puzzlekiosk.puzzles.hanoi.signs import ICON_SIGNS, SIGN_COLOUR, draw_sign, sign_height
from puzzlekiosk.puzzles.hanoi.towers import DiscSpot, Towers
from puzzlekiosk.puzzles.scene import Mistake, Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

PEG_OF_BUTTON: dict[Button | None, int] = {"left": 0, "down": 1, "up": 1, "right": 2}
# With four pegs. Up and down then lift and drop.
POINTER_STEPS: dict[Button | None, int] = {"left": -1, "right": 1}
# As shares of a refusal's time: when the disc meets the smaller one, and when it has bounced up again.
TOUCH, BOUNCED = 0.42, 0.68
LIFTED = 0.25  # the share of a mistake's time that lifting the disc takes


def draw(frame: Frame, scene: Scene[Position, Move], rule: Rule) -> None:
    panel, pegs = Size(frame.shape[1], frame.shape[0]), len(scene.goal)
    # A lesson may bring more discs than fit. The smallest are the ones that move.
    discs = min(disc_count(scene.goal), most_discs(panel, pegs))
    room = rooms(panel, discs, has_map=(pegs, rule) == (3, "classic"))
    x, y, width, height = room.towers
    sign = sign_height(rule, Size(width, height), discs)
    _draw_towers(area(frame, x, y, width, height - sign), scene, discs, rule)
    if sign:
        plan = layout(Size(width, height - sign), discs)
        pegs_x = [slot + plan.peg_offset for slot in plan.slots]
        draw_sign(area(frame, x, y + height - sign, width, sign), rule, pegs_x)
    if room.meter and scene.meter:
        draw_meter(area(frame, *room.meter), scene.meter)
    if room.map:
        position = (scene.after if scene.progress else scene.before).position
        draw_map(area(frame, *room.map), (*scene.trail, position), scene.goal)
    if room.goal and discs <= most_discs(Size(room.goal.width - 4, room.goal.height)):
        small = Towers(framed(area(frame, *room.goal), palette.GREEN), scene.theme, discs, pegs, carried=0)
        small.draw_pegs(None)
        small.draw_discs(small.spots(Pose(scene.goal)))
    if room.counter and scene.moves is not None:
        draw_number(area(frame, *room.counter), scene.moves, palette.GREY)


def _draw_towers(frame: Frame, scene: Scene[Position, Move], discs: int, rule: Rule) -> None:
    towers = Towers(frame, scene.theme, discs, len(scene.goal))
    goal_peg = max(range(len(scene.goal)), key=lambda peg: scene.goal[peg][:1])
    if scene.mistake:
        _draw_mistake(frame, towers, scene.after.position, goal_peg, scene.mistake, rule)
        return
    pose, has_pointer = scene.after, len(scene.goal) > 3
    refused = PEG_OF_BUTTON.get(scene.refused)
    if has_pointer and refused is not None:
        refused = None if scene.refused in POINTER_STEPS else pose.pointer
    towers.draw_pegs(goal_peg, refused)
    barred = _barred(pose.position, pose.held, rule)
    for peg in barred:
        towers.draw_bar(peg)
    if has_pointer and scene.is_visitors and pose.held is None and scene.before.held is None:
        pointer = towers.on_the_way(towers.hand(scene.before), towers.hand(pose), scene.progress)
        towers.draw_pointer(pointer.x, palette.WHITE)
    before, after = towers.spots(scene.before), towers.spots(scene.after)
    if sum(before[disc] != spot for disc, spot in after.items()) > 1:
        arrived = frame.copy()
        towers.draw_discs(before)
        Towers(arrived, scene.theme, discs, len(scene.goal)).draw_discs(after)
        blend(frame, arrived, scene.progress)
        return
    spots = {disc: towers.on_the_way(before[disc], spot, scene.progress) for disc, spot in after.items()}
    position = (scene.after if scene.progress == 1 else scene.before).position
    task = subtask(position, scene.goal) if scene.guided and rule == "classic" and not has_pointer else None
    if task:
        below = sum(disc > task.discs[-1] for disc in position[task.peg])
        towers.draw_ghost(task.discs, towers.spot(task.peg, below), 0.55 + 0.12 * scene.pulse)
    if refused is not None and pose.held is not None:
        tried = bouncing(frame, towers, pose, refused, scene.refusal, refused in barred)
        spots[pose.position[pose.held][-1]] = tried
    elif scene.hint is not None and scene.progress == 1:
        _draw_hint(towers, scene, scene.hint)
    towers.draw_discs(spots, task.discs if task else None)


def _draw_mistake(
    frame: Frame, towers: Towers, position: Position, goal_peg: int, mistake: Mistake[Move], rule: Rule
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
            towers.draw_cross(move.source)
        return
    disc, tried = position[move.source][-1], (mistake.progress - LIFTED) / (1 - LIFTED) * BOUNCED
    towers.draw_pegs(goal_peg, move.target if tried > TOUCH * 0.8 else None)
    if is_barred := move.target in _barred(position, move.source, rule):
        towers.draw_bar(move.target)
    if tried < 0 or move.source == move.target:
        hand = DiscSpot(plan.slots[move.source], plan.carry_y)
        spots[disc] = towers.on_the_way(spots[disc], hand, min(mistake.progress / LIFTED, 1))
    else:
        lifted = Pose(position, move.source, move.source)
        spots[disc] = bouncing(frame, towers, lifted, move.target, tried, is_barred)
    towers.draw_discs(spots)


def _barred(position: Position, held: int | None, rule: Rule) -> list[int]:
    """The pegs to which the rule lets no disc go from the `held` peg."""
    pegs = len(position)
    if held is None:
        return []
    return [peg for peg in range(pegs) if peg != held and (held, peg) not in ways(pegs, rule)]


def bouncing(
    frame: Frame, towers: Towers, pose: Pose[Position], peg: int, share: float, is_barred: bool
) -> DiscSpot:
    """Where the held disc is as it bounces off a smaller disc or a bar, and back. Draws the impact."""
    plan = towers.plan
    hand, over = towers.hand(pose), DiscSpot(plan.slots[peg], plan.carry_y)
    on_bar = DiscSpot(over.x, plan.peg_top_y - plan.thickness)
    landing = on_bar if is_barred else towers.spot(peg, len(pose.position[peg]))
    touch = DiscSpot(landing.x, max(landing.y - plan.scale, plan.carry_y))
    if share < TOUCH:
        spot = towers.on_the_way(hand, touch, share / TOUCH)
    elif share < BOUNCED:
        spot = towers.on_the_way(touch, over, ease_out((share - TOUCH) / (BOUNCED - TOUCH)))
    else:
        spot = towers.on_the_way(over, hand, (share - BOUNCED) / (1 - BOUNCED))
    if TOUCH * 0.8 < share < BOUNCED:
        contact_y = landing.y + plan.thickness - plan.scale
        fill(frame, landing.x, contact_y, plan.base_width, plan.scale, palette.WHITE)
    return spot


def _draw_hint(towers: Towers, scene: Scene[Position, Move], move: Move) -> None:
    """The one move to make now: the disc, dim, where it should land, and an arrow over the peg to press."""
    plan, position = towers.plan, scene.after.position
    disc = position[move.source][-1]
    colour = palette.dimmed(scene.theme.disc(disc), 0.3 + 0.35 * scene.pulse)
    towers.draw_disc(disc, towers.spot(move.target, len(position[move.target])), colour)
    peg = PEG_OF_BUTTON.get(scene.hint_button)
    if len(position) > 3:  # The visitor's pointer is white, so the hint's has the disc's colour.
        wanted = move.source if scene.after.held is None else move.target
        if wanted != scene.after.pointer:
            towers.draw_pointer(plan.slots[wanted], colour)
    elif peg is not None and peg != scene.after.held:
        towers.draw_pointer(plan.slots[peg], palette.WHITE)


def draw_icon(frame: Frame, theme: Theme, pegs: int, rule: Rule) -> None:
    """A tower. A variant has a sign under it, which shows four pegs or the way that discs may go."""
    if pegs > 3 or rule != "classic":
        sign = ICON_SIGNS["four" if pegs > 3 else rule]
        sign = enlarged(sign, max(frame.shape[1] // sign.shape[1], 1))
        stamp_centred(frame[-len(sign) :], sign, SIGN_COLOUR)
        frame = frame[: -len(sign) - 1]
    height, width = frame.shape[:2]
    discs = min(width // 2, 4)
    thickness = max(min(height // discs, width // 3), 1)
    step = max(round(width / 9), 1)
    top = (height - discs * thickness) // 2
    for index in range(discs):
        inset = (discs - 1 - index) * step
        fill(frame, inset, top + index * thickness, width - 2 * inset, thickness, theme.disc(index + 1))

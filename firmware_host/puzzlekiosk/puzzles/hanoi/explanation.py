"""Recursion with no words. The same tower is moved again and again, and each time one more call is opened.

First all but the largest disc are one block: block, disc, block. Then the block's own move turns out to be a
smaller block, a disc and that block again, and so on until only single discs move.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from puzzlekiosk.art import palette
from puzzlekiosk.art.fireworks import draw_fireworks
from puzzlekiosk.art.paint import blend, ease_in_out, fill
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import GOAL_KEPT_MS, Film, Moment, Shot
from puzzlekiosk.puzzles.hanoi.recursive import Call
from puzzlekiosk.puzzles.hanoi.ruler import Ruler, in_block
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Position, tower
from puzzlekiosk.puzzles.hanoi.shortest import position_after
from puzzlekiosk.puzzles.hanoi.tones import disc_note, peg_note
from puzzlekiosk.puzzles.hanoi.towers import Spot, Towers
from puzzlekiosk.puzzles.scene import Pose, Size
from puzzlekiosk_hw.pure.frame import Frame

# For the first time through, the second, and the rest: a move, and the look at a call that is opened.
PACES_MS = ((3200, 1800), (1900, 1300), (1000, 800))
AIM = 0.35  # of a move's time, in which only its ghost shows
CHANGE_MS = 1300
ARRIVED_MS = 700
MOST_BLOCKS = 3  # sizes of block; after those come single discs
MARCH_MS_A_PIXEL = 60


@dataclass(frozen=True)
class View:
    """All that there is to see between two moves."""

    discs: int
    theme: Theme
    block: int  # a tower of so many discs moves as one
    made: int = 0  # moves of single discs that have been made, or passed over within blocks
    calls: tuple[tuple[Call, int], ...] = ()  # those that are open, each with the moves before it

    @property
    def position(self) -> Position:
        return position_after(tower(self.discs, 0), tower(self.discs, 2), self.made)

    def shot(self, duration_ms: int, draw: partial[None]) -> Shot:
        calls = [(call.discs, PEG_NAMES[call.source], PEG_NAMES[call.target]) for call, _ in self.calls]
        return Shot(duration_ms, self.position, draw, self.made, calls)


def usual_discs(panel: Size) -> int:
    return 4 if min(panel) >= 24 else 3


def explain(discs: int, theme: Theme) -> Film:
    return Film(tower(discs, 0), tower(discs, 2), _shots(discs, theme))


def _shots(discs: int, theme: Theme) -> Iterator[Shot]:
    whole = Call(discs)
    view = View(discs, theme, block=0, calls=((whole, 0),))
    yield view.shot(PACES_MS[0][1], partial(_draw_call, view))
    for number, block in enumerate([*range(discs - 1, 1, -1)[:MOST_BLOCKS], 1]):
        last, view = view, replace(view, block=block, made=0)
        yield view.shot(CHANGE_MS, partial(_draw_change, last, view))
        yield from _run(view, *PACES_MS[min(number, len(PACES_MS) - 1)])
        view = replace(view, made=whole.move_count)
        if block > 1:
            yield view.shot(ARRIVED_MS, partial(_draw_call, view))
    view = replace(view, calls=())
    yield view.shot(GOAL_KEPT_MS, partial(_draw_end, view))


def _run(view: View, move_ms: int, look_ms: int) -> Iterator[Shot]:
    """What `move_tower` does in the innermost open call."""
    call, before = view.calls[-1]
    middle = before + call.move_count // 2
    for inner, made in ((call.aside, before), (None, middle), (call.on_top, middle + 1)):
        now = replace(view, made=made, calls=(*view.calls, (inner, made)) if inner else view.calls)
        if inner is None:
            yield _move(now, range(call.discs, call.discs + 1), call, move_ms)
        elif inner.discs > view.block:
            yield now.shot(look_ms, partial(_draw_call, now))
            yield from _run(now, move_ms, look_ms)
        elif inner.discs:
            yield _move(now, range(1, inner.discs + 1), inner, move_ms)


def _move(view: View, discs: range, call: Call, duration_ms: int) -> Shot:
    shot = view.shot(duration_ms, partial(_draw_move, view, discs, call))
    return replace(shot, notes=(*map(disc_note, discs), peg_note(call.target)))


def _draw_call(view: View, frame: Frame, moment: Moment) -> None:
    """The tower of the call that is open, and its ghost where it must go."""
    call, _ = view.calls[-1]
    towers = _draw_stage(view, frame, call.target)
    spots = towers.spots(Pose(view.position))
    if call.discs not in view.position[call.target]:
        _draw_aim(view, towers, spots, range(1, call.discs + 1), call, moment)
    _draw_discs(view, towers, spots, call.discs)


def _draw_move(view: View, discs: range, call: Call, frame: Frame, moment: Moment) -> None:
    is_block = discs[0] == 1 and len(view.calls) > 1
    around, _ = view.calls[-2 if is_block else -1]
    flown = ease_in_out(min(max((moment.share - AIM) / (0.95 - AIM), 0), 1))
    moves = 2 ** len(discs) - 1
    towers = _draw_stage(
        view, frame, around.target, (moves, 0.5 + 0.5 * max(moment.pulse * (1 - flown), flown))
    )
    spots = towers.spots(Pose(view.position))
    start, end = spots[discs[-1]], _draw_aim(view, towers, spots, discs, call, moment)
    x, y = towers.on_the_way(start, end, flown)
    spots |= {disc: Spot(x, y + spots[disc].y - start.y) for disc in discs}
    _draw_discs(view, towers, spots, around.discs)


def _draw_change(last: View, view: View, frame: Frame, moment: Moment) -> None:
    after = frame.copy()
    _draw_call(last, frame, moment)
    _draw_call(view, after, moment)
    blend(frame, after, ease_in_out(min(moment.share * 1.5, 1)))


def _draw_end(view: View, frame: Frame, moment: Moment) -> None:
    towers = _draw_stage(view, frame, target=2)
    towers.draw_discs(towers.spots(Pose(view.position)))
    draw_fireworks(frame, round(moment.share * GOAL_KEPT_MS), GOAL_KEPT_MS)


def _draw_stage(view: View, frame: Frame, target: int, under_way: tuple[int, float] | None = None) -> Towers:
    """The ruler, a line under each open call, and the pegs. `under_way` is so many moves, and their light."""
    height, width = frame.shape[:2]
    bars, ruler = max(height * 3 // 16, 1), Ruler(view.discs, width)
    lines = min(max(height // 16, height >= 12), view.discs) if height >= 48 else int(height >= 12)
    pitch = 2 if height >= 24 else 1
    ruler.draw(frame[:bars], view.theme, view.made, view.block)
    if under_way:
        lit = frame[:bars] * 0
        ruler.draw(lit, view.theme, view.made + under_way[0], view.block)
        blend(frame[:bars], lit, under_way[1])
    open_calls = [
        (call, before) for call, before in view.calls if call.discs > view.block or len(view.calls) == 1
    ]
    for row, (call, before) in enumerate(open_calls[-lines:] if lines else ()):
        x, span = ruler.columns(before + 1, before + call.move_count)
        colour = palette.WHITE if (call, before) == open_calls[-1] else palette.DARK_GREY
        fill(frame, x, bars + pitch * (row + 1) - 1, span, 1, colour)
    towers = Towers(frame[bars + pitch * lines :], view.theme, view.discs, carried=max(view.discs - 1, 1))
    towers.draw_pegs(target)
    return towers


def _draw_aim(
    view: View, towers: Towers, spots: dict[int, Spot], discs: range, call: Call, moment: Moment
) -> Spot:
    """The ghost, and the way to it. Returns where the lowest disc will land."""
    end = towers.spot(call.target, len(view.position[call.target]))
    towers.draw_way(spots[discs[-1]], end, moment.since_ms // MARCH_MS_A_PIXEL, (165, 165, 165))
    for disc in discs:
        spot = Spot(end.x, end.y - (discs[-1] - disc) * towers.plan.thickness)
        towers.draw_ghost([disc], spot, 0.5 + 0.25 * moment.pulse, _colour(view, disc))
    return end


def _draw_discs(view: View, towers: Towers, spots: dict[int, Spot], largest_in_play: int) -> None:
    towers.draw_discs({disc: spot for disc, spot in spots.items() if disc > largest_in_play}, in_play=())
    for disc in range(largest_in_play, 0, -1):
        towers.draw_disc(disc, spots[disc], _colour(view, disc))


def _colour(view: View, disc: int) -> palette.Colour:
    return in_block(view.theme, disc) if disc <= view.block > 1 else view.theme.disc(disc)

"""What is seen from across a room: a tall rainbow tower at speed, and the map being drawn."""

from functools import partial
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.art import palette
from puzzlekiosk.art.fireworks import draw_fireworks
from puzzlekiosk.art.paint import ease_in_out, fill, pixels_between
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import GOAL_KEPT_MS, Film, Moment, Shot, Shots
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.map import discs_mapped, draw_marker, point_of
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.rules import Position, apply_move, disc_count, tower
from puzzlekiosk.puzzles.hanoi.towers import Towers
from puzzlekiosk.puzzles.hanoi.variants import move_by_rule
from puzzlekiosk.puzzles.scene import Pose, Size
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

TALLEST = 6
GLIDES_MS = (700, 600, 520)  # The first moves, and those of the large discs, are slow enough to follow.
# Whole discs cannot glide faster within the flash rule, so they jump, and a spark shows their path.
JUMP_MS = 180
MAP_DRAWN_MS, MAP_CROSSED_MS = 7000, 2500
TO_COME = 0.4  # the light of a move that has not been made


def rainbow_tower(panel: Size) -> Film:
    discs = min(most_discs(panel), TALLEST)
    theme = Theme([palette.rainbow(index / max(discs - 1, 1)) for index in range(discs)])
    start, goal = tower(discs, 0), tower(discs, 2)

    def shots() -> Shots:
        before = start
        for made, move in enumerate(move_tower(discs, 0, 2, 1), 1):
            after, disc = apply_move(before, move), before[move.source][-1]
            glide_ms = GLIDES_MS[made - 1] if made <= len(GLIDES_MS) else GLIDES_MS[0] * (disc >= discs - 1)
            draw = partial(_draw_rainbow, theme, before, after, disc, made, bool(glide_ms))
            yield Shot(glide_ms or JUMP_MS, after, draw, made)
            before = after
        yield Shot(GOAL_KEPT_MS, goal, partial(_draw_rainbow_end, theme, goal), 2**discs - 1)

    return Film(start, goal, shots())


def _stage(frame: Frame, theme: Theme, discs: int, made: int) -> Towers:
    bars = len(frame) // 7 if len(frame) >= discs + 7 else 0
    _draw_ruler(frame[:bars], theme, discs, made)
    towers = Towers(frame[bars:], theme, discs)
    towers.draw_pegs(target=2)
    return towers


def _draw_ruler(frame: Frame, theme: Theme, discs: int, made: int) -> None:
    """The call tree: a bar for each move, as tall as its disc and in its colour."""
    height, width = frame.shape[:2]
    shown = min((width + 1).bit_length() - 1, discs)  # the largest discs, whose moves there are columns for
    hidden, bars = discs - shown, 2**shown - 1
    pitch = (width + 1) // bars if width + 1 >= 2 * bars else 1
    gap = min(pitch - 1, max(pitch // 4, 1))
    left = (width - bars * pitch + gap) // 2
    for bar in range(1, bars + 1):
        rank = (bar & -bar).bit_length()  # Each disc moves half as often as the next smaller one.
        tall = -(-rank * height // shown)
        colour = palette.dimmed(theme.disc(hidden + rank), 1.0 if bar << hidden <= made else TO_COME)
        fill(frame, left + (bar - 1) * pitch, height - tall, pitch - gap, tall, colour)


def _draw_rainbow(
    theme: Theme,
    before: Position,
    after: Position,
    disc: int,
    made: int,
    glides: bool,
    frame: Frame,
    moment: Moment,
) -> None:
    towers = _stage(frame, theme, disc_count(after), made)
    start, spots = towers.spots(Pose(before))[disc], towers.spots(Pose(after))
    end = spots[disc]
    if glides:
        spots[disc] = towers.on_the_way(start, end, ease_in_out(moment.share))
    else:
        spots[disc] = start
        towers.draw_spark(start, end, moment.share, palette.dimmed(theme.disc(disc), 0.75))
    towers.draw_discs(spots)


def _draw_rainbow_end(theme: Theme, goal: Position, frame: Frame, moment: Moment) -> None:
    towers = _stage(frame, theme, disc_count(goal), 2 ** disc_count(goal))
    towers.draw_discs(towers.spots(Pose(goal)))
    draw_fireworks(frame, round(moment.share * GOAL_KEPT_MS), GOAL_KEPT_MS)


def drawn_map(panel: Size) -> Film:
    """A pen takes the longest way, through every position. Then the shortest goes straight along the side."""
    discs = discs_mapped(panel)
    start, goal = tower(discs, 0), tower(discs, 2)

    def shots() -> Shots:
        ground = blank_frame(*panel)
        for moves, duration_ms in (
            (move_by_rule(discs, 0, 2, "adjacent"), MAP_DRAWN_MS),
            (move_tower(discs, 0, 2, 1), MAP_CROSSED_MS),
        ):
            points = [point_of(position, panel) for position in accumulate(moves, apply_move, initial=start)]
            lines = [np.array(pixels_between(*ends))[:, 1:] for ends in pairwise([points[0], *points])]
            way = np.hstack(lines)
            colours = np.array([*map(palette.rainbow, np.linspace(1, 0, way.shape[1]))], np.uint8)
            if ground.any():
                colours[:] = palette.WHITE
            yield Shot(duration_ms, start, partial(_draw_pen, ground.copy(), way, colours))
            ground[way[0], way[1]] = colours
        draw = partial(_draw_finished_map, ground, point_of(goal, panel))
        yield Shot(GOAL_KEPT_MS // 2, goal, draw, 2**discs - 1)

    return Film(start, goal, shots())


def _draw_pen(ground: Frame, way: NDArray[np.intp], colours: Frame, frame: Frame, moment: Moment) -> None:
    whole, part = divmod(moment.share * (way.shape[1] - 1), 1)
    drawn = int(whole) + 1
    frame[:] = ground
    frame[way[0, :drawn], way[1, :drawn]] = colours[:drawn]
    for index, light in ((drawn - 1, 1 - part), (min(drawn, way.shape[1] - 1), part)):
        under = frame[way[0, index], way[1, index]]
        under[:] = under + (255 - under) * light


def _draw_finished_map(ground: Frame, goal: tuple[int, int], frame: Frame, moment: Moment) -> None:
    frame[:] = ground
    draw_marker(frame, goal, palette.dimmed(palette.GREEN, 0.5 + 0.5 * moment.pulse))

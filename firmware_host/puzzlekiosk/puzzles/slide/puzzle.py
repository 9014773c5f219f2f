"""The sliding puzzle as the engine sees it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Pose, Problem, Size
from puzzlekiosk.puzzles.slide import drawing, judge, moves, notation, rules
from puzzlekiosk.puzzles.slide.levels import scramble
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import GAP, Board, gap_last, side_of
from puzzlekiosk.puzzles.text import plain
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

GAME_OF_SIDE = {3: "8", 4: "15"}
# Moves from the goal at each level. A random board comes after these.
DISTANCES = {3: (2, 4, 8, 14, 18), 4: (2, 4, 8, 14, 22, 30)}
USUAL_SIDE = 3
SIZE = re.compile(r"([0-9]{1,3}) ?[x×*] ?([0-9]{1,3})")
TICK = Note(2000, 15)


def _deal_at_random(goal: Board, random: Random) -> Problem[Board, int]:
    return Problem(GAME_OF_SIDE[side_of(goal)], rules.random_board(goal, random), goal)


def _deal_at_distance(goal: Board, distance: int, random: Random) -> Problem[Board, int]:
    found = scramble(goal, goal, distance, random)
    assert found, "every distance in DISTANCES can be scrambled"
    start, tiles = found
    return Problem(GAME_OF_SIDE[side_of(goal)], start, goal, Plan(tiles, distance, optimal=True))


def _levels(side: int) -> list[Level[Board, int]]:
    goal = gap_last(side)
    exact = [partial(_deal_at_distance, goal, distance) for distance in DISTANCES[side]]
    return [*exact, partial(_deal_at_random, goal)]


class Slide:
    name = "slide"
    games: Mapping[str, Sequence[Level[Board, int]]] = {
        game: _levels(side) for side, game in GAME_OF_SIDE.items()
    }
    buttons: tuple[Button, ...] = ("up", "down", "left", "right")
    directional = True
    searched = True
    press_ms = 150
    shown_move_ms = 300

    legal_moves = staticmethod(rules.legal_moves)
    write_position = staticmethod(notation.write_board)
    judge = staticmethod(judge.judge)
    draw = staticmethod(drawing.draw)

    def apply_move(self, position: Board, move: int) -> Board:
        return rules.apply_move(position, move)

    def plan(self, start: Board, goal: Board) -> Plan[int]:
        tiles = quick_solution(start, goal)
        return Plan(tiles, len(tiles), optimal=False)

    def press(self, pose: Pose[Board], button: Button) -> Action[int] | None:
        board = pose.position
        behind = rules.cell_toward(side_of(board), board.index(GAP), rules.OPPOSITE[button[0].upper()])
        return None if behind is None else Action(board[behind])

    def read_problem(self, start: str | None, goal: str | None, random: Random) -> Problem[Board, int]:
        if start is None:
            given = goal is not None and re.search("[0-9]", plain(goal))
            side = side_of(notation.read_board(goal)) if goal and given else USUAL_SIDE
            return _deal_at_random(notation.read_goal(goal, side), random)
        if size := SIZE.fullmatch(plain(start).strip()):
            if size[1] != size[2] or int(size[1]) not in GAME_OF_SIDE:
                raise InputError(f"{size[1]}x{size[2]} is not a supported size; the sizes are 3x3 and 4x4")
            return _deal_at_random(notation.read_goal(goal, int(size[1])), random)
        first = notation.read_board(start)
        last = notation.read_goal(goal, side_of(first))
        if reason := notation.why_impossible(first, last):
            raise InputError(reason)
        return Problem(GAME_OF_SIDE[side_of(first)], first, last)

    def read_move(self, text: str, position: Board) -> int:
        return moves.read_move(text, position)

    def write_move(self, move: int) -> str:
        return str(move)

    def sizes(self, panel: Size) -> Sequence[int]:
        return tuple(GAME_OF_SIDE)

    def why_not_shown(self, position: Board, panel: Size) -> str | None:
        return None  # the smallest panel, 8x8, has room for sixteen blocks

    def draw_icon(self, frame: Frame, game: str) -> None:
        drawing.draw_icon(frame, next(side for side, name in GAME_OF_SIDE.items() if name == game))

    def sound(self, position: Board, move: int) -> Note:
        return TICK

"""The Tower of Hanoi as the engine sees it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from puzzlekiosk.puzzles.hanoi import drawing, judge, moves, notation, rules, shortest
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, disc_count, tower
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Pose, Problem, Size
from puzzlekiosk.puzzles.text import plain
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

USUAL_DISCS = 3
SEVERAL_PEGS = re.compile(
    r"[/|;,:\t\n[(]|[0-9]\s+[0-9]|[abc]\W*[0-9]"
)  # a position, then, and not a number of discs
# A pentatonic scale, so that any order of moves sounds well. The smallest disc is the highest.
DISC_HERTZ = (1760, 1568, 1319, 1175, 1047, 880, 784, 659, 587, 523, 440, 392)


def _deal(discs: int, random: Random) -> Problem[Position, Move]:
    return Problem("hanoi", tower(discs, 0), tower(discs, 2))


class Hanoi:
    name = "hanoi"
    games: Mapping[str, Sequence[Level[Position, Move]]] = {
        "hanoi": [partial(_deal, discs) for discs in (2, 3, 4, 5)]
    }
    buttons: tuple[Button, ...] = ("left", "down", "right")
    directional = False
    searched = False
    press_ms = 200
    shown_move_ms = 900

    legal_moves = staticmethod(rules.legal_moves)
    apply_move = staticmethod(rules.apply_move)
    write_position = staticmethod(notation.write_position)
    judge = staticmethod(judge.judge)
    draw = staticmethod(drawing.draw)

    def plan(self, start: Position, goal: Position) -> Plan[Move]:
        discs = disc_count(start)
        classic = (start, goal) == (tower(discs, 0), tower(discs, 2))
        stream = move_tower(discs, 0, 2, 1) if classic else shortest.shortest_moves(start, goal)
        return Plan(stream, shortest.distance(start, goal), optimal=True)

    def press(self, pose: Pose[Position], button: Button) -> Action[Move] | None:
        peg = drawing.PEG_OF_BUTTON[button]
        if pose.held is None:
            return Action(held=peg) if pose.position[peg] else None
        if pose.held == peg:
            return Action()
        move = Move(pose.held, peg)
        return None if rules.why_illegal(pose.position, move) else Action(move)

    def read_problem(self, start: str | None, goal: str | None, random: Random) -> Problem[Position, Move]:
        if start is not None and not SEVERAL_PEGS.search(plain(start).strip()):
            return Problem("hanoi", *notation.read_ends(notation.read_discs(start), None, goal))
        told = any(text and SEVERAL_PEGS.search(plain(text).strip()) for text in (start, goal))
        return Problem("hanoi", *notation.read_ends(None if told else USUAL_DISCS, start, goal))

    def read_move(self, text: str, position: Position) -> Move:
        return moves.read_move(text)

    def write_move(self, move: Move) -> str:
        return " ".join(str(move))

    def sizes(self, panel: Size) -> Sequence[int]:
        return range(1, most_discs(panel) + 1)

    def why_not_shown(self, position: Position, panel: Size) -> str | None:
        if disc_count(position) <= most_discs(panel):
            return None
        return f"a {panel} panel has room for {most_discs(panel)} discs, not {disc_count(position)}"

    def draw_icon(self, frame: Frame, game: str) -> None:
        drawing.draw_icon(frame)

    def sound(self, position: Position, move: Move) -> Note:
        return Note(DISC_HERTZ[position[move.source][-1] - 1], 110)

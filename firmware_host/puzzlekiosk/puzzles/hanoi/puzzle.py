"""The Tower of Hanoi as the engine sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.breadth_first import shortest_way
from puzzlekiosk.puzzles.hanoi import drawing, notation, rules, shortest
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule, disc_count, tower
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Pose, Problem, Puzzle, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

MOST_POSITIONS_SEARCHED = 256  # within a frame, for the variants that have no formula here
# A pentatonic scale, so that any order of moves sounds well. The smallest disc is the highest.
DISC_HERTZ = (1760, 1568, 1319, 1175, 1047, 880, 784, 659, 587, 523, 440, 392)


@dataclass(frozen=True)
class Hanoi(Puzzle[Position, Move]):
    pegs: int = 3
    rule: Rule = "classic"

    name = "hanoi"
    buttons = ("left", "down", "right")
    shown_move_ms = 900

    @property
    def is_classic(self) -> bool:
        return (self.pegs, self.rule) == (3, "classic")

    @property
    def game(self) -> str:
        return self.name if self.is_classic else f"{self.name}-{self.pegs}-{self.rule}"

    @property
    def levels(self) -> Sequence[Level]:
        return [Level(discs) for discs in (2, 3, 4, 5)]

    def deal(self, level: Level, random: Random) -> Problem[Position, Move]:
        return Problem(self, tower(level.size, 0, self.pegs), tower(level.size, self.pegs - 1, self.pegs))

    def legal_moves(self, position: Position) -> Sequence[Move]:
        return rules.legal_moves(position, self.rule)

    def apply_move(self, position: Position, move: Move) -> Position:
        return rules.apply_move(position, move, self.rule)

    def plan(self, start: Position, goal: Position) -> Plan[Move]:
        if not self.is_classic:
            return shortest_way(self, start, goal)
        discs = disc_count(start)
        whole = (start, goal) == (tower(discs, 0), tower(discs, 2))
        stream = move_tower(discs, 0, 2, 1) if whole else shortest.shortest_moves(start, goal)
        return Plan(stream, shortest.distance(start, goal), optimal=True)

    def press(self, pose: Pose[Position], button: Button) -> Action[Move] | None:
        return self.press_peg(pose, drawing.PEG_OF_BUTTON[button])

    def press_peg(self, pose: Pose[Position], peg: int) -> Action[Move] | None:
        if pose.held is None:
            return Action(held=peg) if pose.position[peg] else None
        if pose.held == peg:
            return Action()
        move = Move(pose.held, peg)
        return Action(move) if move in self.legal_moves(pose.position) else None

    def read_position(self, text: str) -> Position:
        pegs = zip(range(self.pegs), text.split("/"), strict=True)
        return notation.checked_position([list(map(int, discs.split())) for _, discs in pegs])

    def write_position(self, position: Position) -> str:
        return notation.write_position(position)

    def write_move(self, move: Move) -> str:
        return " ".join(str(move))

    def sizes(self, panel: Size) -> Sequence[int]:
        sizes = range(1, most_discs(panel, self.pegs) + 1)
        return [discs for discs in sizes if self.is_classic or self.pegs**discs <= MOST_POSITIONS_SEARCHED]

    def why_not_shown(self, position: Position, panel: Size) -> str | None:
        discs, most = disc_count(position), len(self.sizes(panel))
        return None if discs <= most else Message("rule.room", panel=str(panel), most=most, discs=discs)

    def draw(self, frame: Frame, scene: Scene[Position, Move]) -> None:
        drawing.draw(frame, scene)

    def draw_icon(self, frame: Frame) -> None:
        drawing.draw_icon(frame)

    def sound(self, position: Position, move: Move) -> Note:
        return Note(DISC_HERTZ[position[move.source][-1] - 1], 110)

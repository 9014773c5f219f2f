"""The Tower of Hanoi as the engine sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from random import Random

from puzzlekiosk.art.palette import DISCS
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.breadth_first import shortest_way
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.hanoi import attractions, drawing, explanation, notation, rules, shortest
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.recursive import move_tower
from puzzlekiosk.puzzles.hanoi.ruler import draw_doubling
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule, disc_count, tower
from puzzlekiosk.puzzles.hanoi.tones import disc_note, peg_note
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Problem, Puzzle
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

MOST_POSITIONS_SEARCHED = 256  # within a frame, for the variants that have no formula here
FIRST_TOWERS = (2, 3, 4, 5)
MOST_SCATTERED = 6


@dataclass(frozen=True)
class Hanoi(Puzzle[Position, Move]):
    pegs: int = 3
    rule: Rule = "classic"

    name = "hanoi"
    buttons = ("left", "down", "right")
    refusal_ms = 1200
    shown_move_ms = 900

    @property
    def is_classic(self) -> bool:
        return (self.pegs, self.rule) == (3, "classic")

    @property
    def game(self) -> str:
        return self.name if self.is_classic else f"{self.name}-{self.pegs}-{self.rule}"

    @property
    def levels(self) -> Sequence[Level]:
        """After the first towers, each taller one is followed by a lower one that is scattered."""
        taller = range(FIRST_TOWERS[-1] + 1, len(DISCS) + 1)
        pairs = ((Level(discs), Level(min(discs - 2, MOST_SCATTERED), scattered=True)) for discs in taller)
        return [*map(Level, FIRST_TOWERS), *chain.from_iterable(pairs)]

    def levels_on(self, panel: Size, wanted: Sequence[Level] = ()) -> list[Level]:
        """The usual ones end on a scattered start, which is new each time that it comes again."""
        if wanted:
            return super().levels_on(panel, wanted)
        most = len(self.sizes(panel))
        shown = list(takewhile(lambda level: level.size <= most, self.levels))
        return shown if shown[-1].scattered else [*shown, Level(most, scattered=True)]

    def check_level(self, level: Level) -> None:
        if not 1 + level.scattered <= level.size <= len(DISCS):
            raise ValueError(f'numbers of discs up to {len(DISCS)}, each alone or as in "4 scattered"')

    def deal(self, level: Level, random: Random) -> Problem[Position, Move]:
        start, goal = tower(level.size, 0, self.pegs), tower(level.size, self.pegs - 1, self.pegs)
        # The largest disc is not home yet, and the discs are on more than one peg.
        while level.scattered and (sum(map(bool, start)) < 2 or level.size in start[-1]):
            pegs = {disc: int(random.random() * self.pegs) for disc in goal[-1]}
            start = tuple(tuple(disc for disc in pegs if pegs[disc] == peg) for peg in range(self.pegs))
        return Problem(self, start, goal)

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
        drawing.draw(frame, scene, self.is_classic)

    def draw_icon(self, frame: Frame, theme: Theme) -> None:
        drawing.draw_icon(frame, theme)

    def draw_growth(self, frame: Frame, theme: Theme, since_ms: int) -> bool:
        return self.is_classic and draw_doubling(frame, theme, since_ms)

    def sound(self, position: Position, action: Action[Move]) -> Sequence[Note]:
        if action.move:
            return disc_note(position[action.move.source][-1]), peg_note(action.move.target)
        return () if action.held is None else (peg_note(action.held),)

    def explain(self, problem: Problem[Position, Move] | None, panel: Size, theme: Theme) -> Film | None:
        if not self.is_classic:
            return None
        discs = disc_count(problem.start) if problem else explanation.usual_discs(panel)
        if problem and (problem.start, problem.goal) != (tower(discs, 0), tower(discs, 2)):
            raise InputError(Message("explain.tower"))
        return explanation.explain(discs, theme)

    def attractions(self, panel: Size, theme: Theme, random: Random) -> Iterator[Film]:
        if self.is_classic:
            yield from (attractions.rainbow_tower(panel), attractions.drawn_map(panel))
        yield from super().attractions(panel, theme, random)

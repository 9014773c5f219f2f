"""The Tower of Hanoi as the engine sees it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from random import Random

from puzzlekiosk.art.paint import Point
from puzzlekiosk.art.palette import DISCS
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.hanoi import attractions, drawing, explanation, notation, rules, shortest
from puzzlekiosk.puzzles.hanoi.layout import most_discs, rooms
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule, disc_count, tower
from puzzlekiosk.puzzles.hanoi.tones import disc_note, peg_note
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Problem, Puzzle
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

# On four pegs: how many discs can be searched within a frame, and how many while a visitor waits at a Pi.
MOST_SEARCHED_AT_ONCE, MOST_SHOWN_ON_FOUR = 4, 10
FIRST_TOWERS = (2, 3, 4, 5)
RULED_TOWERS = (1, 2, 3, 4)  # a rule makes each disc nearly triple the moves
MOST_SCATTERED = 6


@dataclass(frozen=True)
class Hanoi(Puzzle[Position, Move]):
    pegs: int = 3
    rule: Rule = "classic"

    name = "hanoi"
    buttons = ("left", "down", "right")
    offers_explanation = True
    refusal_ms = 1200
    shown_move_ms = 900

    @property
    def is_classic(self) -> bool:
        return (self.pegs, self.rule) == (3, "classic")

    @property
    def game(self) -> str:
        return "-".join((self.name, *self.words.split()[1:]))

    @property
    def words(self) -> str:
        if self.is_classic:
            return ""
        return f"pegs {self.pegs}" if self.rule == "classic" else f"rule {self.rule}"

    @property
    def searched(self) -> bool:
        return self.pegs > 3

    @property
    def has_pointer(self) -> bool:
        return self.pegs > len(self.buttons)

    @property
    def levels(self) -> Sequence[Level]:
        """After the first towers, each taller tower is followed by a scattered start with fewer discs."""
        if self.rule != "classic":
            return [*map(Level, RULED_TOWERS), Level(RULED_TOWERS[-1], scattered=True)]
        taller = range(FIRST_TOWERS[-1] + 1, len(DISCS) + 1)
        pairs = ((Level(discs), Level(min(discs - 2, MOST_SCATTERED), scattered=True)) for discs in taller)
        return [*map(Level, FIRST_TOWERS), *chain.from_iterable(pairs)]

    def levels_on(self, panel: Size, wanted: Sequence[Level] = ()) -> list[Level]:
        """The usual levels end on a scattered start, so the last level differs each time it is played."""
        if wanted or not self.sizes(panel):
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
        return self._way(start, goal, MOST_SEARCHED_AT_ONCE)

    def search(self, start: Position, goal: Position, keep_going: Callable[[int], bool]) -> Plan[Move]:
        return self._way(start, goal, shortest.MOST_DISCS_SEARCHED)

    def _way(self, start: Position, goal: Position, most_searched: int) -> Plan[Move]:
        if self.searched and shortest.discs_to_search(start, goal) > most_searched:
            return Plan(*shortest.quick_moves(start, goal), optimal=False)
        moves = shortest.shortest_moves(start, goal, rule=self.rule)
        return Plan(moves, shortest.distance(start, goal, self.rule), optimal=True)

    def press(self, pose: Pose[Position], button: Button) -> Action[Move] | None:
        if not self.has_pointer:
            return self.press_peg(pose, drawing.PEG_OF_BUTTON[button])
        if step := drawing.POINTER_STEPS.get(button):
            peg = pose.pointer + step
            return Action(None, pose.held, peg) if 0 <= peg < self.pegs else None
        return self.press_peg(pose, pose.pointer)

    def presses_at(
        self, pose: Pose[Position], panel: Size, point: Point, pictured: bool
    ) -> tuple[Button, ...]:
        discs = min(disc_count(pose.position), most_discs(panel, self.pegs))
        room = rooms(panel, discs, has_map=self.is_classic).towers
        peg = (point[0] - room.x) * self.pegs // room.width
        if peg >= self.pegs:
            return ()
        if not self.has_pointer:
            return (self.buttons[peg],)
        way: Button = "right" if peg > pose.pointer else "left"
        return (*(way,) * abs(peg - pose.pointer), "down")

    def pointer_after(self, move: Move) -> int:
        return move.target if self.has_pointer else 0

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
        most = most_discs(panel, self.pegs)
        return range(1, (min(most, MOST_SHOWN_ON_FOUR) if self.searched else most) + 1)

    def why_not_shown(self, position: Position, panel: Size) -> str | None:
        discs, most = disc_count(position), len(self.sizes(panel))
        return None if discs <= most else Message("rule.room", panel=str(panel), most=most, discs=discs)

    def draw(self, frame: Frame, scene: Scene[Position, Move]) -> None:
        drawing.draw(frame, scene, self.rule)

    def draw_icon(self, frame: Frame, theme: Theme) -> None:
        drawing.draw_icon(frame, theme, self.pegs, self.rule)

    def sound(self, position: Position, action: Action[Move]) -> Sequence[Note]:
        if action.move:
            return disc_note(position[action.move.source][-1]), peg_note(action.move.target)
        peg = action.held if action.pointer is None else action.pointer
        return () if peg is None else (peg_note(peg),)

    def explain(self, problem: Problem[Position, Move] | None, panel: Size, theme: Theme) -> Film | None:
        if not self.is_classic:
            return None
        discs = disc_count(problem.start) if problem else explanation.usual_discs(panel)
        if problem and (problem.start, problem.goal) != (tower(discs, 0), tower(discs, 2)):
            raise InputError(Message("explain.tower"))
        return explanation.explain(discs, panel, theme)

    def attractions(self, panel: Size, theme: Theme, random: Random) -> Iterator[Film]:
        if self.is_classic:
            yield attractions.rainbow_tower(panel)
            yield explanation.glimpse(panel, theme)
            yield attractions.drawn_map(panel)
        yield from super().attractions(panel, theme, random)

"""The file that a pupil hands in: for each task its code, and the moves of its last run.

All but the moves is in comments. Version 1 holds one task, and version 2 any number.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.reading.problems import hanoi_variant, read_problem

VERSION = 2
CODE = "#| "

_HEADING = re.compile(r"\s*# puzzlekiosk hand-in ([0-9]{1,9})")
_FACT = re.compile(r"# (name|task|puzzle|rule|start|goal|passed):(.*)")


@dataclass
class Part:
    task: str = ""
    puzzle: str = ""
    rule: str = "classic"
    start: str = ""
    goal: str = ""
    passed: str = ""  # "yes" restores the pupil's tick when the file is opened. It affects no mark.
    code: list[str] = field(default_factory=list)
    moves: dict[int, str] = field(default_factory=dict)  # by the index of their line

    def problem(self) -> AnyProblem | None:
        with suppress(InputError):
            puzzle = hanoi_variant(3, self.rule) if self.puzzle == "hanoi" else Slide(3, 3)
            return read_problem(puzzle, self.start, self.goal or None, Random(0)) if self.start else None
        return None

    def text_of_moves(self) -> str:
        """The moves, each on the line that it has in the file, so that errors name the right line."""
        return "\n".join(self.moves.get(at, "") for at in range(max(self.moves, default=0) + 1))


@dataclass
class HandIn:
    name: str = ""
    parts: list[Part] = field(default_factory=list)

    def part_for(self, problem: AnyProblem) -> Part:
        """The last part that is for this problem. Raises InputError if there is none, or it has no moves."""
        owns = [(part, part.problem()) for part in self.parts]
        wanted = problem.puzzle, problem.start, problem.goal
        fitting = [part for part, own in owns if not own or (own.puzzle, own.start, own.goal) == wanted]
        if fitting and not fitting[-1].moves:
            raise InputError(Message("moves.notRun", text=quoted(fitting[-1].task)))
        if fitting:
            return fitting[-1]
        if not (others := [(part, own) for part, own in owns if own]):
            raise InputError(Message("moves.empty"))
        part, own = others[-1]
        raise InputError(Message("moves.otherTask", text=quoted(part.task), typed=own.line()))


def read_hand_in(text: str) -> HandIn | None:
    """None if the text is no hand-in. An editor may have trimmed the ends of its lines."""
    if not (heading := _HEADING.match(text := text.removeprefix("\ufeff"))):
        return None
    if int(heading[1]) > VERSION:
        raise InputError(Message("moves.newer"))
    found = HandIn()
    for at, line in enumerate(re.split(r"\r\n?|\n", text)):
        fact, is_code = _FACT.match(line), line.startswith(CODE.strip())
        if fact and fact[1] == "name":
            found.name = fact[2].strip()
        elif fact or is_code or not (line.isspace() or line.lstrip()[:1] in ("", "#")):
            if not found.parts or (fact and fact[1] == "task"):
                found.parts.append(Part())
            if fact:
                setattr(found.parts[-1], fact[1], fact[2].strip())
            elif is_code:
                found.parts[-1].code.append(line[len(CODE) :])
            else:
                found.parts[-1].moves[at] = line
    return found

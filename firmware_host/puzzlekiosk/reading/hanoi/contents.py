"""The pegs' contents, which many programs print beside their moves or in place of them."""

import re
from collections.abc import Iterator, Sequence

from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Position
from puzzlekiosk.reading.hanoi.templates import WrittenMove
from puzzlekiosk.reading.text import on_line
from puzzlekiosk.reading.transcript import ProseError

Stack = tuple[int, ...]

_LIST = re.compile(r"\[[0-9, ]*\]")
_NAMED = re.compile(
    rf"\b(?!move|step)\w{{1,20}}['\"]? ?[:=] ?{_LIST.pattern}|\b[a-d] ?[:=][0-9, -]*(?![a-z>])"
)
_ONE_NAMED = re.compile(rf"\W{{0,9}}(?:[a-z]{{3,20}} )?(?:{_NAMED.pattern})\W{{0,9}}")


def without_contents(line: str, pegs: int) -> tuple[str, list[Stack]]:
    """Contents are a list for each peg, with no disc twice; or one peg, by name, on a line of its own."""
    if _ONE_NAMED.fullmatch(line):
        return "", list(map(_discs, _NAMED.findall(line)))
    for pattern in (_NAMED, _LIST):
        stacks = list(map(_discs, found)) if len(found := pattern.findall(line)) == pegs else []
        if stacks and len(set().union(*stacks)) == sum(map(len, stacks)):
            return pattern.sub(" ", line), stacks
    return line, []


def _discs(stack: str) -> Stack:
    return tuple(map(int, re.findall("[0-9]{1,3}", re.split("[:=]", stack)[-1])))


def moves_between(start: Position, stacks: Sequence[tuple[int, Stack]]) -> Iterator[WrittenMove]:
    """`stacks` has each peg's discs in turn, with its line. They may be listed from either end."""
    before = {disc: peg for peg, stack in enumerate(start) for disc in stack}
    for at in range(0, len(stacks), len(start)):
        shown = stacks[at : at + len(start)]
        after = {disc: peg for peg, (_, stack) in enumerate(shown) for disc in stack}
        moved = [disc for disc in before if after.get(disc) != before[disc]]
        if len(shown) < len(start) or after.keys() != before.keys() or len(moved) > 1:
            raise ProseError(on_line(shown[0][0], Message("pegs.noStep")))
        yield from (WrittenMove(PEG_NAMES[before[disc]], PEG_NAMES[after[disc]], disc) for disc in moved)
        before = after

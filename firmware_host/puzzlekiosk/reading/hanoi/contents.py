"""The pegs' contents, which many programs print beside their moves or in place of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import Move, Position
from puzzlekiosk.reading.hanoi.names import known_orders
from puzzlekiosk.reading.printout import Printout
from puzzlekiosk.reading.text import on_line


class Stack(NamedTuple):
    name: str  # empty if it has none
    discs: tuple[int, ...]


_LIST = re.compile(r"\[[0-9, ]*\]")
_NAMED = re.compile(
    rf"\b(?!move|step)\w{{1,20}}['\"]? ?[:=] ?{_LIST.pattern}"
    r"|\b[a-d] ?[:=](?! ?[a-d]\b(?! ?[:=]))[0-9, -]*(?![a-z>])"
)
_ONE_NAMED = re.compile(rf"\W{{0,9}}(?:[a-z]{{3,20}} )?(?:{_NAMED.pattern})\W{{0,9}}")


def split_contents(printout: Printout, pegs: int) -> dict[str, tuple[str, list[Stack]]]:
    """For each line that lists pegs' discs: the rest of that line, and the pegs that it lists."""
    lines = dict.fromkeys(printout.lines)
    # `[1, 3]` may be a move. But a move is never `[]`, so in a text with an empty list, every list is a peg.
    has_empty = any("[]" in line for line in lines)
    return {line: split for line in lines if (split := _split(line, pegs, has_empty))[1]}


def _split(line: str, pegs: int, has_empty: bool) -> tuple[str, list[Stack]]:
    if _ONE_NAMED.fullmatch(line):
        return "", list(map(_stack, _NAMED.findall(line)))
    for pattern in (_NAMED, _LIST):
        found = pattern.findall(line)
        stacks = list(map(_stack, found)) if len(found) == pegs or (has_empty and pattern is _LIST) else []
        discs = [disc for stack in stacks for disc in stack.discs]
        if stacks and len(set(discs)) == len(discs):
            rest = pattern.sub(" ", line).strip()
            return rest if re.search(r"\w", rest) else "", stacks
    return line, []


def _stack(stack: str) -> Stack:
    name, _, discs = stack.replace("=", ":").rpartition(":")
    return Stack(name.strip("'\" "), tuple(map(int, re.findall("[0-9]{1,3}", discs))))


def moves_between(start: Position, stacks: list[tuple[int, Stack]]) -> Iterator[Move]:
    """The moves between printed positions. `stacks` has each printed peg in turn, with its line number."""
    before = {disc: peg for peg, stack in enumerate(start) for disc in stack}
    for at in range(0, len(stacks), len(start)):
        shown = stacks[at : at + len(start)]
        names = [stack.name for _, stack in shown]
        orders = known_orders(names, len(start)) if all(names) and len({*names}) == len(start) else [()]
        if not orders:
            raise InputError(on_line(shown[0][0], Message("pegs.noOrder")))
        places = list(map(orders[0].index, names)) if orders[0] else range(len(shown))
        after = {disc: peg for peg, (_, stack) in zip(places, shown, strict=True) for disc in stack.discs}
        moved = [disc for disc in before if after.get(disc) != before[disc]]
        if (
            len(shown) < len(start)
            or after.keys() != before.keys()
            or len(moved) > 1
            or any(before[disc] == before[above] for disc in moved for above in range(1, disc))
        ):
            raise InputError(on_line(shown[0][0], Message("pegs.noStep")))
        yield from (Move(before[disc], after[disc]) for disc in moved)
        if any(after[disc] == after[under] for disc in moved for under in range(1, disc)):
            return  # The move was illegal, so the positions after it need not make sense.
        before = after

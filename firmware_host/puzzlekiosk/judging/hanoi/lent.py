"""The `move` that a program may call without defining it. The tracer writes its calls down."""

import reprlib
from collections.abc import Callable

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message


def lent_move(pegs: str = "") -> Callable[..., None]:
    """Makes the function. If `pegs` is empty, the program may use any names for the pegs."""

    def move(*given: object, **named: object) -> None:
        values = [*given, *named.values()]
        if not 1 < len(values) < 4:
            raise InputError(Message("program.twoPegs", count=len(values)))
        for peg in values if pegs else ():
            if peg not in tuple(pegs) and not (len(values) == 3 and isinstance(peg, int)):
                raise InputError(Message("program.peg", peg=reprlib.repr(peg)))

    return move

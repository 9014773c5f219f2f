"""Pieces of sentences, for what is said in English only: to technicians, and on the command line."""

from collections.abc import Sequence

QUOTED_CHARACTERS = 40


def quoted(text: str) -> str:
    """Someone's text for a message: short, on one line, and with no control characters."""
    text = text.strip()
    return repr(text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(things: Sequence[object]) -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last

"""Snapshots of a program's values. A snapshot holds nothing that can run, and does not change later."""

import inspect
import reprlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from numbers import Integral
from types import ModuleType
from typing import Any, NamedTuple

MAX_NUMBERS = 100
MAX_ITEMS = 20_000  # of a copy
MAX_PARTS = 12  # items of one value that are searched for lists


@dataclass(frozen=True)
class Thing:
    """A list or other object, known only by its identity."""

    identity: int


Key = str | int | Thing


class Value(NamedTuple):
    text: str
    key: Key | None  # None for a value that can be neither a peg nor a count
    # The cells, if the value is a list or rows of integers and so may be a board.
    numbers: tuple[int, ...] = ()


def value_of(value: object) -> Value:
    if type(value) is int and abs(value) < 1000:
        return Value(str(value), value)
    return Value(text_of(value), key_of(value), _numbers(value))


def key_of(value: object) -> Key | None:
    if isinstance(value, str):
        return str.__str__(value) if value.strip() else None
    if isinstance(value, bool | float | None):
        return None
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Integral):
        return int(value)
    name = None if type(value) in (list, tuple, dict) else inspect.getattr_static(value, "name", None)
    return key_of(name) if isinstance(name, str | int) else Thing(id(value))


def text_of(value: object) -> str:
    if type(value).__repr__ is object.__repr__:
        return f"<{type(value).__name__}>"
    try:
        return reprlib.repr(value)
    except ValueError:  # a number with too many digits
        return "..."


def copy_of(value: object, depth: int = 3) -> Any:
    """A copy made of keys, tuples and dicts. An object with no name becomes the dict of its attributes."""
    if not isinstance(key := key_of(value), Thing) or not depth:
        return key
    if isinstance(value, list | tuple | deque):
        return tuple(copy_of(each, depth - 1) for each in islice(value, MAX_ITEMS))
    return {str(label): copy_of(each, depth - 1) for label, each in parts_of(value)}


def parts_of(value: object) -> Iterator[tuple[object, object]]:
    """The first items or attributes, each with its index, key or name."""
    if isinstance(value, list | tuple | deque):
        return islice(enumerate(value), MAX_PARTS)
    if not isinstance(value, dict):
        is_plain = not (callable(value) or isinstance(value, ModuleType | Enum))
        value = getattr(value, "__dict__", {}) if is_plain and type(value).__dictoffset__ else {}
    return islice(value.items(), MAX_PARTS)


def _numbers(value: object) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or len(value) > MAX_NUMBERS:
        return ()
    if all(isinstance(row, list | tuple) and len(row) <= MAX_PARTS for row in value):
        value = [cell for row in value for cell in row]
    return tuple(value) if set(map(type, value)) == {int} else ()

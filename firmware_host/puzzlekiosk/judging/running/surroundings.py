"""What a program finds around it while it runs. All of it is put back afterwards."""

import builtins
import io
import logging
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from types import ModuleType
from typing import Any, Self

from puzzlekiosk.judging.running.halting import Names
from puzzlekiosk.judging.running.values import parts_of

MAX_INPUTS = 1000
MAX_KEPT_ITEMS = 10_000  # of one list or dict
# These would wait, clear the screen, open a page, or test the wrong module.
_SKIPPED = {
    "time": ["sleep"],
    "os": ["system"],
    "doctest": ["testmod"],
    "unittest": ["main"],
    "puzzlekiosk.hanoi": ["show", "trace"],
    "puzzlekiosk.slide": ["show", "race"],
}
_WINDOWS = ("turtle", "tkinter", "pygame")


class Surroundings(ExitStack):
    def __init__(self, names: Names, typed: str | None, write: Callable[[str], None]) -> None:
        """`typed` is both the input and the command's argument. Later inputs get an empty line."""
        super().__init__()
        self._names, self._typed, self._write = names, typed, write
        self._keyboard, self._asked = _Keyboard((typed or "").encode()), 0
        self._modules: set[str] = set()

    @property
    def inputs(self) -> int:
        return self._asked or int(self._keyboard.tell() > 0)

    def __enter__(self) -> Self:
        self.callback(random.setstate, random.getstate())
        self.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        random.seed(0)
        self._keep(sys)
        self._keep(builtins)
        sys.argv = ["program.py", *(self._typed or "").split()[:1]]
        sys.stdin = io.TextIOWrapper(self._keyboard, "utf-8")
        sys.stdout, sys.stderr = _Screen(self._write), _Screen(self._write)
        vars(builtins)["input"] = self._input
        self.keep([logging.root], 2)
        logging.root.handlers.clear()  # or the program's own `basicConfig` would do nothing
        self._skip_waits()
        self.callback(self._flush)
        return super().__enter__()

    def builtins(self) -> Names:
        return {**vars(builtins), "__import__": self._import}

    def keep(self, values: Iterable[object], depth: int = 4) -> None:
        """Arranges to restore the contents of these lists, dicts and objects, `depth` levels deep."""
        for value in values if depth else ():
            held: Any = vars(value) if hasattr(value, "__dict__") and any(parts_of(value)) else value
            if isinstance(held, list | dict | set | deque) and len(held) <= MAX_KEPT_ITEMS:
                self.callback(_refill, held, held.copy())
            self.keep((part for _, part in parts_of(value)), depth - 1)

    def _import(self, name: str, *others: Any, **named: Any) -> ModuleType:
        if name.partition(".")[0] in _WINDOWS:
            raise ModuleNotFoundError(f"{name} needs a window")
        module = __import__(name, *others, **named)
        self._keep(module)
        self._skip_waits()
        return module

    def _keep(self, module: ModuleType) -> None:
        # Anything may be imported, such as a browser's `js`, which has no names to put back.
        if hasattr(module, "__dict__") and module.__name__ not in self._modules:
            self._modules.add(module.__name__)
            self.callback(put_back, vars(module), dict(vars(module)))

    def _skip_waits(self) -> None:
        for module_name in _SKIPPED.keys() & sys.modules.keys():
            self._keep(module := sys.modules[module_name])
            for name in _SKIPPED[module_name]:
                if (skipped := getattr(module, name, _nothing)) is not _nothing:
                    held = {key: value for key, value in self._names.items() if value is skipped}
                    self.callback(self._names.update, held)
                    self._names.update(dict.fromkeys(held, _nothing))
                    setattr(module, name, _nothing)

    def _input(self, prompt: object = "") -> str:
        self._asked += 1
        if self._typed is None or self._asked > MAX_INPUTS:
            raise EOFError("EOF when reading a line")
        return str(sys.stdin.readline()).rstrip("\n")

    def _flush(self) -> None:
        with suppress(Exception):  # The program may have closed or replaced it.
            sys.stdout.flush()


def put_back(names: Names, before: Names) -> None:
    """Restores the names. A module imported meanwhile stays, since Python would not bind it again."""
    for name in names.keys() - before.keys():
        if not isinstance(names[name], ModuleType):
            del names[name]
    names.update(before)


def _refill(held: Any, before: Any) -> None:
    held.clear()
    (held.update if isinstance(held, dict | set) else held.extend)(before)


def _nothing(*given: object, **named: object) -> None:
    pass


class _Keyboard(io.BytesIO):
    def close(self) -> None:
        """Stays open, since `exit` closes standard input and `inputs` still needs its position."""


class _Screen(io.TextIOWrapper):
    """A real text file, since programs ask for its `buffer` or `reconfigure` it."""

    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__(_Bytes(write), "utf-8")
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)


class _Bytes(io.BytesIO):
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def write(self, data: Any) -> int:
        self._write(bytes(data).decode("utf-8", "replace"))
        return len(data)

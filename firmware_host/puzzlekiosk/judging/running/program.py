"""Someone's program, as a text or as a function. The caller must sandbox a stranger's program."""

import ast
import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.running.halting import Halt, InTime, Names, StepCounter
from puzzlekiosk.judging.running.source import THEN, Source
from puzzlekiosk.judging.running.surroundings import Surroundings, put_back
from puzzlekiosk.judging.running.tracer import Run, Tracer
from puzzlekiosk.judging.running.values import text_of

Listen = Callable[[Names], StepCounter]  # makes the tracer for a run with these global names


class Script(NamedTuple):
    """What one run is to do."""

    code: CodeType | None = None  # a version of the program's text; None runs it unchanged
    # Called after the code, with the program's global names.
    then: Callable[[Names], object] = lambda names: None
    typed: str | None = ""  # With None, `input` fails.


class Entry(NamedTuple):
    """A function that can be called from outside. A method's parameters begin with those of its class."""

    name: str
    parameters: tuple[str, ...]  # only those with no default
    find: Callable[[Names], Callable[..., Any]]
    uses: frozenset[str] = frozenset()  # the names that it uses, directly or through other functions
    is_method: bool = False

    @property
    def is_recursive(self) -> bool:
        """Whether it uses its own name. A method `pop` that calls a list's `pop` does not count."""
        return self.name in self.uses and (len(self.parameters) > 1 or not self.is_method)


class Program(ABC):
    source: Source | None = None
    entries: list[Entry]
    errors: Any = BaseException  # the exceptions that count as the program's own failure

    def __init__(self, lent: Mapping[str, object], in_time: InTime) -> None:
        """`lent` has the functions that the program may call without defining them."""
        self.lent, self.in_time = lent, in_time

    @abstractmethod
    def source_of(self, code: CodeType) -> tuple[Sequence[str], int] | None:
        """A function's lines and the number of the first."""

    def calling(self, entry: Entry, *avoided: str) -> Script:
        """A script that makes the entry ready, but calls neither it nor the `avoided` functions."""
        return Script()

    def trace(self, script: Script, room: int = 1) -> Run:
        with self._begun(script, lambda names: Tracer(names, self.in_time, room)) as (tracer, start, around):
            tracer.run(start, self.errors)
        run: Run = tracer.finish()
        run.halt, run.inputs = self._placed(run.halt), around.inputs
        return run

    def count(self, script: Script, most: int, write: Callable[[str], None] | None = None) -> StepCounter:
        """Runs the script for at most `most` steps, without recording it."""
        listen = partial(StepCounter, in_time=self.in_time, most=most)
        with self._begun(script, listen, write) as (counter, start, _):
            counter.run(start, self.errors)
        counter.halt = self._placed(counter.halt)
        return counter  # type: ignore[no-any-return]

    def within(self, entry: Entry, work: Callable[[Names], Any], most: int) -> tuple[Any, Halt | None]:
        """Makes the entry ready within `most` steps, and then calls `work` with no tracer, at full speed."""
        answers = [None]

        def then(names: Names) -> None:
            sys.settrace(None)
            answers.append(work(names))

        halt = self.count(self.calling(entry)._replace(then=then), most).halt
        return answers[-1], halt

    def lacks(self, halt: Halt) -> bool:
        """Whether the halt came of a missing module or file, or of a statement that we left out."""
        was_left_out = self.source is not None and halt.unknown in self.source.bound
        return halt.is_a(ImportError, OSError) or (was_left_out and not halt.is_a(UnboundLocalError))

    def _placed(self, halt: Halt | None) -> Halt | None:
        """Drops the line number of a halt on the last line, which we added to the program."""
        is_past_the_end = halt and self.source and (halt.line or 0) > len(self.source.lines)
        return halt._replace(line=None) if halt and is_past_the_end else halt

    @abstractmethod
    def _begun(self, script: Script, listen: Listen, write: Any = None) -> Any:
        """A context that gives the listener, the function that starts the run, and its surroundings."""


class Text(Program):
    source: Source

    def __init__(self, text: str, lent: Mapping[str, object], in_time: InTime) -> None:
        super().__init__(lent, in_time)
        self.source = Source(text)
        self._definitions = cache(self.source.definitions)
        self.entries = [self._entry(*each) for each in self.source.functions if each[1].name[:2] != "__"]

    def source_of(self, code: CodeType) -> tuple[Sequence[str], int] | None:
        return (self.source.lines, 1) if code.co_name == self.source.whole.co_name else None

    def calling(self, entry: Entry, *avoided: str) -> Script:
        return Script(self._definitions((entry.name, *avoided, *self.lent.keys() & {"move"})))

    @contextmanager
    def _begun(self, script: Script, listen: Listen, write: Any = None) -> Iterator[Any]:
        names: Names = {"__name__": "__main__", "__doc__": None, "__file__": "program.py", **self.lent}
        names[THEN] = partial(script.then, names)
        listener = listen(names)
        try:
            with Surroundings(names, script.typed, write or listener.write) as around:
                names["__builtins__"] = around.builtins()
                yield listener, FunctionType(script.code or self.source.whole, names), around
        finally:
            names.clear()  # The program's variables may have filled the memory.

    def _entry(self, owner: ast.ClassDef | None, function: ast.FunctionDef) -> Entry:
        name, uses = function.name, frozenset(self.source.reached_from(function))
        if not owner:
            return Entry(name, _needed(function), lambda names: names[name], uses)
        makers = [each for other, each in self.source.functions if other is owner and each.name == "__init__"]
        fields = [each for each in owner.body if isinstance(each, ast.AnnAssign) and not each.value]
        first = _needed(makers[0]) if makers else tuple(ast.unparse(each.target) for each in fields)

        def find(names: Names) -> Callable[..., Any]:
            make, cut = names[owner.name], len(first)
            if isinstance(getattr(make, name), property):
                return lambda *given: getattr(make(*given), name)
            return lambda *given: getattr(make(*given[:cut]), name)(*given[cut:])

        return Entry(name, first + _needed(function), find, uses, is_method=True)


class Function(Program):
    """A function, run among its own global names. If `is_undone`, those are restored after each run."""

    errors = (Exception, SystemExit)

    def __init__(
        self, function: Any, lent: Mapping[str, object], in_time: InTime, is_undone: bool = True
    ) -> None:
        super().__init__(lent, in_time)
        self._function, self._is_undone = function, is_undone
        # `func` is the function inside a `partial`.
        self._plain: Any = _unwrapped(getattr(function, "func", function))
        if not hasattr(self._plain, "__globals__"):
            raise InputError(
                f"give your function itself, with no brackets after its name, not {text_of(function)}"
            )
        self._own = _functions_from(self._plain)
        uses = frozenset(name for each in self._own for name in _names_in(each.__code__))
        self.entries = [Entry(self._plain.__name__, parameters_of(function), lambda names: function, uses)]

    def source_of(self, code: CodeType) -> tuple[Sequence[str], int] | None:
        with suppress(OSError):  # A function that was typed at a prompt has no source.
            return (
                inspect.getsourcelines(code) if code.co_filename == self._plain.__code__.co_filename else None
            )
        return None

    @contextmanager
    def _begun(self, script: Script, listen: Listen, write: Any = None) -> Iterator[Any]:
        names = self._plain.__globals__
        listener, before = listen(names), dict(names)
        used = [names[name] for name in self.entries[0].uses & names.keys()]
        for each in (self._function, *used):
            getattr(each, "cache_clear", bool)()  # A cached function would not run again.
        names.update({name: lent for name, lent in self.lent.items() if name not in names})
        try:
            with Surroundings(names, script.typed, write or listener.write) as around:
                cells = [cell for each in self._own for cell in each.__closure__ or ()]
                with suppress(ValueError):  # an empty cell
                    used += [cell.cell_contents for cell in cells]
                used += [*(each.__defaults__ for each in self._own), getattr(self._plain, "__self__", None)]
                around.keep(used if self._is_undone else ())
                yield listener, partial(script.then, names), around
        finally:
            for name in self.lent.keys() - before.keys():
                names.pop(name, None)
            if self._is_undone:
                put_back(names, before)


def parameters_of(function: Callable[..., object]) -> tuple[str, ...]:
    """The names of the positional parameters that have no default."""
    found = inspect.signature(_unwrapped(function)).parameters.values()
    placed = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return tuple(each.name for each in found if each.kind in placed and each.default is each.empty)


def _unwrapped(function: Any) -> Any:
    """The function under its decorators, even those that do not use `functools.wraps`."""
    if inspect.ismethod(function):
        return function
    function = inspect.unwrap(function)
    if inspect.isfunction(function) and not function.__code__.co_argcount:
        inner = filter(inspect.isfunction, inspect.getclosurevars(function).nonlocals.values())
        return next((_unwrapped(each) for each in inner if each is not function), function)
    return function


def _needed(function: ast.FunctionDef) -> tuple[str, ...]:
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    return tuple(
        name for name in names[: len(names) - len(function.args.defaults)] if name not in ("self", "cls")
    )


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*inner)


def _functions_from(first: Any) -> list[Any]:
    """The function, and the functions of its module that it uses, directly or not."""
    found = [first]
    for function in found:
        for name in _names_in(function.__code__):
            other = first.__globals__.get(name)
            other = inspect.unwrap(other) if callable(other) else None
            if getattr(other, "__globals__", None) is first.__globals__ and other not in found:
                found.append(other)
    return found

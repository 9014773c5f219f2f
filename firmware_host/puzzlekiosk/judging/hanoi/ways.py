"""The ways to give a program another number of discs, the likeliest first."""

import ast
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from types import GeneratorType
from typing import Literal, NamedTuple

from puzzlekiosk.judging.hanoi.words import ends_among, is_count
from puzzlekiosk.judging.running.program import Entry, Program, Script
from puzzlekiosk.judging.running.source import Place, Source, names_in, place_of

MAX_REPLACINGS = 16
MAX_ENTRIES = 4

PegMaker = Callable[[int], Sequence[object]]  # the source, the spare and the target, for so many discs

LETTERS: PegMaker = lambda discs: "ABC"  # noqa: E731
PEG_KINDS: tuple[PegMaker, ...] = (
    LETTERS,
    lambda discs: (1, 2, 3),
    lambda discs: (0, 1, 2),
    lambda discs: (list(range(discs, 0, -1)), [], []),
)
_EXTRAS: dict[str, Callable[[], object]] = {
    **dict.fromkeys(
        ("moves", "result", "results", "res", "steps", "out", "output", "ans", "path", "log"), list
    ),
    **dict.fromkeys(("depth", "level", "indent", "count", "counter", "step"), int),
}


class Way(NamedTuple):
    kind: Literal["typed", "replaced", "called", "set"]
    script: Callable[[int], Script]
    is_sure: bool  # The number surely reaches the program as its discs, even if no recursion shows that.
    entry: Entry | None = None
    pegs: PegMaker = LETTERS


def typed() -> Iterator[Way]:
    yield Way("typed", lambda discs: Script(typed=f"{discs}\n"), is_sure=True)
    # The number may be asked for after a name.
    yield Way("typed", lambda discs: Script(typed=f"{discs}\n" * 3), is_sure=False)


def replaced(source: Source, own_discs: int | None) -> Iterator[Way]:
    """Ways that edit the program: they replace its number of discs, and any list that holds its tower."""
    numbers = {place: is_sure for place, value, is_sure in _numbers(source) if own_discs in (None, value)}
    towers = {place_of(node): node for node in ast.walk(source.tree) if isinstance(node, ast.List)}
    steps = {place: step for place, node in towers.items() if (step := _step_of(node, own_discs))}
    falling = {place: step for place, step in steps.items() if step < 0}
    ordered = sorted(numbers, key=lambda place: not numbers[place])
    chosen = [*combinations(ordered, 1), (), *combinations(ordered, 2), tuple(ordered)]
    changes = {(places, tuple(lists.items())): None for places in chosen for lists in ({}, falling, steps)}

    def script(places: Sequence[Place], lists: Sequence[tuple[Place, int]], discs: int) -> Script:
        values: dict[Place, object] = {place: list(range(1, discs + 1))[::step] for place, step in lists}
        return Script(source.with_values(values | dict.fromkeys(places, discs)))

    for places, lists in islice((each for each in changes if any(each)), MAX_REPLACINGS):
        yield Way("replaced", partial(script, places, lists), len(places) == 1 and numbers[places[0]])


def called(program: Program) -> Iterator[Way]:
    """Ways that call a function. The outermost come first, since they may be wrong where others are right."""
    is_recursive = {entry.name for entry in program.entries if entry.is_recursive}
    entries = [
        each for each in program.entries if each.uses & is_recursive or any(map(is_count, each.parameters))
    ]
    entries = sorted(
        entries or program.entries, key=lambda entry: sum(entry.name in each.uses for each in program.entries)
    )
    for entry in islice((each for each in entries if _arguments(each, LETTERS, 1)), MAX_ENTRIES):
        has_pegs = "A" in _arguments(entry, LETTERS, 1)
        has_count = any(map(is_count, entry.parameters))
        for pegs in PEG_KINDS if has_pegs else PEG_KINDS[:1]:
            is_sure = pegs is LETTERS or pegs is PEG_KINDS[-1] or has_count
            yield Way("called", partial(call_of, ready(program, entry), entry, pegs), is_sure, entry, pegs)
        if len(entry.parameters) == 4 and not has_count:  # The count may come last.
            last = entry._replace(parameters=(*entry.parameters[:3], "n"))
            yield Way("called", partial(call_of, ready(program, entry), last, LETTERS), False, entry)


def ready(program: Program, entry: Entry) -> Script:
    """The file's calls of other solvers are left out too, or their moves would be taken for the entry's."""
    solvers = (each.name for each in program.entries if each.is_recursive and len(each.parameters) > 2)
    return program.calling(entry, *solvers)


def call_of(script: Script, entry: Entry, pegs: PegMaker, discs: int) -> Script:
    return script._replace(then=lambda names: run_out(entry.find(names)(*_arguments(entry, pegs, discs))))


def run_out(answer: object) -> None:
    """A generator does nothing until it is asked for its items. The tracer stops one that is endless."""
    if isinstance(answer, GeneratorType):
        deque(answer, maxlen=0)


def _arguments(entry: Entry, pegs: PegMaker, discs: int) -> list[object]:
    """Arguments for the function. Empty unless its parameters are a count, pegs and a few usual extras."""
    names = entry.parameters
    counts = [name for name in names if is_count(name)]
    others = [name for name in names if name not in counts]
    if counts or len(others) > 4:
        others = [name for name in others if name not in _EXTRAS]
    if not counts and len(others) in (1, 4):
        counts = [next(name for name in others if name not in ends_among(others))]
        others.remove(counts[0])
    if len(others) not in (0, 2, 3) or not (counts or others):
        return []
    source, spare, target = pegs(discs)
    ends = ends_among(others) or [*others[:1], *others[-1:]]
    values = dict.fromkeys(others, spare) | dict(zip(ends, (source, target), strict=False))
    values |= dict.fromkeys(counts, discs)
    return [values[name] if name in values else _EXTRAS[name]() for name in names]


def _numbers(source: Source) -> Iterator[tuple[Place, int, bool]]:
    """Each number passed, assigned or a default outside recursion, and whether its name says discs."""
    own = {function.name: function for _, function in source.functions}
    own |= {
        owner.name: function for owner, function in source.functions if owner and function.name == "__init__"
    }
    waiting: list[ast.AST] = [source.tree]
    for node in waiting:
        given: list[tuple[str, ast.expr | None]] = []
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            names = [each.arg for each in own[name].args.args if each.arg != "self"] if name in own else []
            names = ["n"] if len(names) == 1 else names
            given = [
                *zip([*names, *[""] * 9], node.args, strict=False),
                *((each.arg or "", each.value) for each in node.keywords),
            ]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            given = [(ast.unparse(target).removeprefix("self."), node.value)]
            given += [("", each) for each in getattr(node.value, "elts", ()) if isinstance(target, ast.Tuple)]
        elif isinstance(node, ast.FunctionDef):
            given = list(
                zip([each.arg for each in node.args.args][::-1], node.args.defaults[::-1], strict=False)
            )
        if not (isinstance(node, ast.FunctionDef) and node.name in names_in(node)):
            waiting += ast.iter_child_nodes(node)
        for name, value in given:
            if isinstance(value, ast.Constant) and type(value.value) is int and value.value > 0:
                yield place_of(value), value.value, is_count(name)


def _step_of(node: ast.List, discs: int | None) -> int:
    """-1 for a tower such as [3, 2, 1], 1 for [1, 2, 3], and otherwise 0."""
    values = [getattr(each, "value", None) for each in node.elts]
    rising = list(range(1, (discs or max(len(values), 2)) + 1))
    return -1 if values == rising[::-1] else int(values == rising)

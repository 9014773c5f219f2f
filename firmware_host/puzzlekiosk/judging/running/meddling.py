"""Finds where a program reaches into Python's own workings.

A program runs in the same Python as its judge, so through those it could give itself a pass. Where a mark
goes to a teacher, such a program is not run. The rule is strict, since all that it costs is a "?".
"""

import ast
import re
from collections.abc import Iterator

from puzzlekiosk.judging.running.source import Source
from puzzlekiosk.messages import Message

_ALL = re.compile(r"[A-Za-z]\w*|\*")
# What a program may take from each module. Most hold other modules too, or can look a name up for it.
ALLOWED = {
    **dict.fromkeys(("bisect", "heapq", "itertools", "math", "random", "time"), _ALL),
    "__future__": re.compile("annotations"),
    "collections": re.compile("Counter|OrderedDict|defaultdict|deque|namedtuple"),
    "copy": re.compile("copy|deepcopy"),
    "functools": re.compile("cache|lru_cache|partial|reduce|total_ordering"),
    "numpy": re.compile("abs|all|any|argwhere|array|array_equal|copy|count_nonzero|reshape|sum|where|zeros"),
    "queue": re.compile(r"\w*Queue|Empty"),
    "sys": re.compile("argv|exit|[gs]etrecursionlimit|maxsize|stdin|stdout|stderr"),
    "typing": re.compile("Any|Callable|Dict|Generator|Iterable|Iterator|List|Optional|Sequence|Set|Tuple"),
}
_BUILT_IN = re.compile(r"breakpoint|compile|eval|exec|[gs]etattr|delattr|globals|help|locals|vars|__\w+__")
_INNER = re.compile(r"__\w+__|(?:gi|cr|ag|tb)_(?:frame|code)|ctypes")
_USUAL = {"__name__", "__init__"}


def why_not_run(source: Source) -> str | None:
    line, name = min(_reached(source.tree), default=(0, ""))
    return Message("program.meddles", line=line, name=name) if name else None


def _reached(tree: ast.Module) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(tree))
    imports = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    modules = {alias.asname or alias.name: alias.name for alias in imports}
    dotted = {node.value: node for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from ((node.lineno, each.name) for each in names if each.name not in ALLOWED)
            case ast.ImportFrom(module, names):
                refused = (each.name for each in names if not _allows(module, each.name))
                yield from ((node.lineno, f"{module}.{name}") for name in refused)
            # A module may only be read from, by name. Under another name it could be changed unseen.
            case ast.Name(name) if name in modules:
                use = dotted.get(node)
                if not (use and isinstance(use.ctx, ast.Load) and _allows(modules[name], use.attr)):
                    yield node.lineno, ast.unparse(use or node)
            case ast.Name(name, ast.Load()) if _BUILT_IN.fullmatch(name) and name not in _USUAL:
                yield node.lineno, name
            case ast.Call(ast.Name("open")):  # only a call, since a search often names its list `open`
                yield node.lineno, "open"
            case ast.Attribute(_, name) if _INNER.fullmatch(name) and name not in _USUAL:
                yield node.lineno, name
            case ast.MatchClass(kwd_attrs=names):
                yield from ((node.lineno, name) for name in names if _INNER.fullmatch(name))


def _allows(module: str | None, name: str) -> bool:
    return module in ALLOWED and bool(ALLOWED[module].fullmatch(name))

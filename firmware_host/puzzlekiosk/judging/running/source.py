"""What can be told from a program's text, and the versions of it that are run."""

import ast
import warnings
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from types import CodeType

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.running.tracer import PROGRAM
from puzzlekiosk.messages import Message, numeral

FILE = "<yours>"
THEN = "__then__"
MAX_LINES, MAX_CHARACTERS = 1000, 50_000

Place = tuple[int, int]  # the line and the column where an expression begins

INPUT_NAMES = {"input", "stdin", "argv", "parse_args"}
_OUTSIDE = INPUT_NAMES | {"exit", "quit"}


class LineError(InputError):
    def __init__(self, what: str, line: int | None) -> None:
        super().__init__(Message("trace.onLine", line=line, what=what) if line else what)
        self.line = line


class TooLongError(InputError):
    def __init__(self) -> None:
        super().__init__(
            Message("program.tooLong", lines=numeral(MAX_LINES), characters=numeral(MAX_CHARACTERS))
        )


class Source:
    def __init__(self, text: str) -> None:
        self._text = text.removeprefix("\ufeff")
        self.lines = self._text.split("\n")
        if len(text) > MAX_CHARACTERS or len(self.lines) > MAX_LINES:
            raise TooLongError
        try:
            self.tree = self._parsed()
            self.whole = self._compiled(self.tree.body)
        except SyntaxError as error:
            what = Message("program.syntax", error=f"{type(error).__name__}: {error.msg}")
            raise LineError(what, error.lineno) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise LineError(Message("program.syntax", error=type(error).__name__), None) from None

    @cached_property
    def functions(self) -> list[tuple[ast.ClassDef | None, ast.FunctionDef]]:
        """The functions and methods that can be called from outside. The last of each name counts."""
        found: dict[object, tuple[ast.ClassDef | None, ast.FunctionDef]] = {}
        for each in _statements(self.tree.body):
            owner = each if isinstance(each, ast.ClassDef) else None
            for function in owner.body if owner else [_as_function(each)]:
                if isinstance(function, ast.FunctionDef):
                    found[owner and owner.name, function.name] = owner, function
        return list(found.values())

    @cached_property
    def bound(self) -> set[str]:
        """The global names that the program assigns or imports."""
        outside = (each for each in self.tree.body if not isinstance(each, ast.FunctionDef | ast.ClassDef))
        nodes = [node for each in outside for node in ast.walk(each)]
        stored = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        imported = {(each.asname or each.name).split(".")[0] for each in nodes if isinstance(each, ast.alias)}
        declared = (each.names for each in ast.walk(self.tree) if isinstance(each, ast.Global))
        return stored.union(imported, *declared)

    def reached_from(self, node: ast.AST) -> set[str]:
        """The names that the node uses, directly or through the program's functions."""
        found, more = set[str](), names_in(node)
        while more:
            found |= more
            more = {name for each in more for name in self._uses.get(each, ())} - found
        return found

    def with_values(self, values: Mapping[Place, object]) -> CodeType:
        """The whole program, with the number or list at each place replaced by its value."""
        _Replacer(values).visit(tree := self._parsed())
        return self._compiled(tree.body)

    def definitions(self, avoided: Collection[str]) -> CodeType:
        """The program without statements that print, wait for input, or lead to an `avoided` function."""
        kept, is_whole = list[ast.stmt](), True
        for each in _statements(self.tree.body):
            if isinstance(_as_function(each), ast.FunctionDef | ast.ClassDef):
                kept.append(each)
            elif "print" in names_in(each) or self.reached_from(each) & {*avoided, *_OUTSIDE}:
                is_whole = False
            elif isinstance(each, ast.ImportFrom) and each.module == "__future__":
                kept.append(each)
            elif isinstance(each, ast.Import | ast.ImportFrom) or not is_whole:
                # This may fail for want of what was left out, and may not be needed.
                kept.append(_forgiven(each))
            else:
                kept.append(each)
        return self._compiled(kept)

    @cached_property
    def _uses(self) -> dict[str, set[str]]:
        uses: dict[str, set[str]] = {}
        for owner, function in self.functions:
            name = owner.name if owner and function.name == "__init__" else function.name
            uses.setdefault(name, set()).update(names_in(function))
        return uses

    def _parsed(self) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(self._text, FILE)

    def _compiled(self, body: list[ast.stmt]) -> CodeType:
        # An added last line calls `Script.then`, so that its calls and the program's have one root.
        then = ast.increment_lineno(ast.parse(f"{THEN}()"), len(self.lines)).body
        with warnings.catch_warnings(action="ignore"):
            code = compile(ast.Module([*body, *then], []), FILE, "exec", dont_inherit=True)
        return code.replace(co_name=PROGRAM)


def names_in(node: ast.AST) -> set[str]:
    nodes = (each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Load))
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in nodes}


def place_of(node: ast.expr) -> Place:
    return node.lineno, node.col_offset


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for each in body:
        is_main = isinstance(each, ast.If) and "__name__" in names_in(each.test)
        yield from each.body if isinstance(each, ast.If) and is_main else [each]


def _as_function(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Lambda(parameters, value)):
            return ast.FunctionDef(name, parameters, [ast.Return(value)], [])
    return statement


def _forgiven(statement: ast.stmt) -> ast.stmt:
    handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
    return ast.fix_missing_locations(ast.copy_location(ast.Try([statement], [handler], [], []), statement))


class _Replacer(ast.NodeTransformer):
    def __init__(self, values: Mapping[Place, object]) -> None:
        self._values = values

    def visit(self, node: ast.AST) -> ast.AST:
        if not (isinstance(node, ast.Constant | ast.List) and place_of(node) in self._values):
            return self.generic_visit(node)
        new = ast.parse(repr(self._values[place_of(node)]), mode="eval").body
        for each in ast.walk(new):
            ast.copy_location(each, node)
        return new

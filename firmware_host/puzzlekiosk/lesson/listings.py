"""The two algorithms as a class reads them. A line has the same number in every notation."""

from typing import Literal, TypedDict

from puzzlekiosk.messages import Message

Notation = Literal["python", "pseudocode", "java", "c"]
Algorithm = Literal["tower", "search"]

# The lines of "tower" on which things happen.
ENTRY, ONLY_MOVE, ASIDE, MIDDLE_MOVE, ON_TOP = 2, 3, 5, 6, 7
# The line of "search" for each kind of step.
SEARCH_LINES = {"start": 1, "bound": 3, "exhausted": 4, "edge": 6, "repeat": 7, "solution": 8, "advance": 9}

_PYTHON_TOWER = """\
def move_tower(n, source, target, spare):
    if n == 1:
        move(source, target)
    else:
        move_tower(n - 1, source, spare, target)
        move(source, target)
        move_tower(n - 1, spare, target, source)"""

_C_TOWER = """\
void move_tower(int n, char source, char target, char spare) {
    if (n == 1) {
        move(source, target);
    } else {
        move_tower(n - 1, source, spare, target);
        move(source, target);
        move_tower(n - 1, spare, target, source);
    }
}"""

_PYTHON_SEARCH = """\
def search(path):
    ways = list(order)
    while moves(path) < bound:
        if not ways: return
        board = move_gap(path, ways.pop(0))
        if board is None: continue
        if board in path: continue
        if board == goal: lower_bound(path)
        else: search(path + [board])"""

_JAVA_SEARCH = """\
void search(Path path) {
    int tried = 0;
    while (path.moves < bound) {
        if (tried == 4) return;
        Board board = moveGap(path, order[tried++]);
        if (board == null) continue;
        if (path.has(board)) continue;
        if (board.equals(goal)) lowerBound(path);
        else search(path.plus(board));
    }
}"""

_C_SEARCH = """\
void search(Path path) {
    int tried = 0;
    while (path.moves < bound) {
        if (tried == 4) return;
        Board board = move_gap(path, order[tried++]);
        if (board == NONE) continue;
        if (has(path, board)) continue;
        if (board == goal) lower_bound(path);
        else search(plus(path, board));
    }
}"""

_SOURCES = {
    "tower": {"python": _PYTHON_TOWER, "java": _C_TOWER.replace("move_tower", "moveTower"), "c": _C_TOWER},
    "search": {"python": _PYTHON_SEARCH, "java": _JAVA_SEARCH, "c": _C_SEARCH},
}


class CodeLine(TypedDict):
    number: int
    text: str


def listing(algorithm: Algorithm, notation: Notation) -> list[CodeLine]:
    """Pseudocode is in the catalogues, so that it is in the class's own language."""
    lines = enumerate(_SOURCES[algorithm].get(notation, _SOURCES[algorithm]["python"]).splitlines(), 1)
    is_words = notation == "pseudocode"
    return [
        {"number": number, "text": Message(f"pseudocode.{algorithm}.{number}") if is_words else text}
        for number, text in lines
    ]


def tower_name(notation: Notation) -> str:
    return "moveTower" if notation == "java" else "move_tower"

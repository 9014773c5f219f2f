"""The code that a class is shown is run in each language, and does what the solvers do, line for line."""

import shutil
import subprocess
import sys

import pytest

from puzzlekiosk import hanoi
from puzzlekiosk.lesson.listings import SEARCH_LINES, listing
from puzzlekiosk.messages import languages
from puzzlekiosk.puzzles.slide import backtrack

START, GOAL, BOUND, ORDER = (4, 1, 3, 7, 2, 6, 0, 5, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0), 10, "DRLU"

# Each supplies what the listings call, and prints every move and every direction tried. A board is 9 digits.
PYTHON = """
goal, bound, order = "123456780", 10, "DRLU"
def move(source, target): print(source + target)
def moves(path): return len(path) - 1
def lower_bound(path):
    global bound
    bound = moves(path) - 1
def move_gap(path, way):
    board, gap = path[-1], path[-1].index("0")
    print(int(board), way)
    row, column = gap // 3 + (way == "D") - (way == "U"), gap % 3 + (way == "R") - (way == "L")
    if row in range(3) and column in range(3):
        return board.translate(str.maketrans("0" + board[3 * row + column], board[3 * row + column] + "0"))
LISTINGS
move_tower(4, "A", "C", "B")
search(["413726058"])
"""
JAVA = """
public class Main {
  record Board(String cells) {}
  record Path(Path before, Board last, int moves) {
    boolean has(Board board) { return last.equals(board) || before != null && before.has(board); }
    Path plus(Board board) { return new Path(this, board, moves + 1); }
  }
  Board goal = new Board("123456780"); int bound = 10; char[] order = "DRLU".toCharArray();
  void move(char source, char target) { System.out.println("" + source + target); }
  void lowerBound(Path path) { bound = path.moves - 1; }
  Board moveGap(Path path, char way) {
    String cells = path.last.cells; int gap = cells.indexOf('0');
    System.out.println(Integer.parseInt(cells) + " " + way);
    int row = gap / 3 + (way == 'D' ? 1 : way == 'U' ? -1 : 0);
    int column = gap % 3 + (way == 'R' ? 1 : way == 'L' ? -1 : 0);
    if (row < 0 || row > 2 || column < 0 || column > 2) return null;
    char tile = cells.charAt(3 * row + column);
    return new Board(cells.replace(tile, 'x').replace('0', tile).replace('x', '0'));
  }
  LISTINGS
  public static void main(String[] words) {
    new Main().moveTower(4, 'A', 'C', 'B');
    new Main().search(new Path(null, new Board("413726058"), 0));
  }
}
"""
C = r"""
#include <stdio.h>
typedef long Board; typedef struct { Board boards[20]; int moves; } Path;
const Board NONE = -1, goal = 123456780; int bound = 10; const char *order = "DRLU";
void move(char source, char target) { printf("%c%c\n", source, target); }
void lower_bound(Path path) { bound = path.moves - 1; }
int has(Path path, Board board) {
  for (int at = 0; at <= path.moves; at++) if (path.boards[at] == board) return 1;
  return 0;
}
Path plus(Path path, Board board) { path.boards[++path.moves] = board; return path; }
long worth(int cell) { return cell == 8 ? 1 : 10 * worth(cell + 1); }
Board move_gap(Path path, char way) {
  Board board = path.boards[path.moves]; int gap = 0;
  printf("%ld %c\n", board, way);
  while (board / worth(gap) % 10) gap++;
  int row = gap / 3 + (way == 'D') - (way == 'U'), column = gap % 3 + (way == 'R') - (way == 'L');
  if (row < 0 || row > 2 || column < 0 || column > 2) return NONE;
  return board + board / worth(3 * row + column) % 10 * (worth(gap) - worth(3 * row + column));
}
LISTINGS
int main(void) { move_tower(4, 'A', 'C', 'B'); search((Path){{413726058}, 0}); }
"""
PROGRAMS = {
    "python": ("main.py", PYTHON, [[sys.executable, "main.py"]]),
    "java": ("Main.java", JAVA, [["javac", "Main.java"], ["java", "Main"]]),
    "c": ("main.c", C, [["gcc", "-Wall", "-Werror", "main.c", "-o", "main"], ["./main"]]),
}


def source(notation):
    return "\n".join(line["text"] for name in ("search", "tower") for line in listing(name, notation))


def steps():
    return list(backtrack.search((backtrack.Entry(START),), GOAL, BOUND, ORDER))


@pytest.mark.parametrize("notation", PROGRAMS)
def test_it_makes_the_solvers_moves_and_tries_the_same_ways(notation, tmp_path):
    name, around, commands = PROGRAMS[notation]
    if not shutil.which(commands[0][0]):
        pytest.skip(f"{commands[0][0]} is not on the PATH")
    (tmp_path / name).write_text(around.replace("LISTINGS", source(notation)))
    for command in commands:
        done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
    tried = [
        (step.stack[-1 - (step.kind == "advance")].board, step.direction)
        for step in steps()
        if step.direction
    ]
    expected = [
        *map(str, hanoi.solve(4)),
        *(f"{int(''.join(map(str, board)))} {way}" for board, way in tried),
    ]
    assert done.stdout.splitlines() == expected


def test_the_line_of_each_step_of_the_search_is_the_one_where_python_leaves_that_turn():
    lines, last = [], {}

    def trace(frame, event, _):
        if frame.f_code.co_name != "search":
            return None
        before = last.get(frame)
        if event == "return" or (frame.f_lineno == 3 and before in (6, 7, 8)):
            lines.append(before)
        elif event == "line" and frame.f_lineno == 9:
            lines.append(9)
        last[frame] = frame.f_lineno
        return trace

    names = {"print": lambda *_: None}
    exec(source("python") + PYTHON.partition("LISTINGS")[0], names)
    other_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        names["search"](["413726058"])
    finally:
        sys.settrace(other_trace)
    assert lines == [SEARCH_LINES[step.kind] for step in steps()]


@pytest.mark.parametrize("algorithm", ["tower", "search"])
def test_every_notation_has_the_same_lines_at_the_same_depth(algorithm):
    def indents(texts):
        return [len(text) - len(text.lstrip()) for text in texts if text.strip() != "}"]

    python, java, c, words = (
        [line["text"] for line in listing(algorithm, notation)] for notation in (*PROGRAMS, "pseudocode")
    )
    others = [java, c, *([line.in_language(language) for line in words] for language in languages())]
    assert [indents(other) for other in others] == [indents(python)] * len(others)

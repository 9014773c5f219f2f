"""What the maker asks a release. Left out are sizes and words that a later release may learn to read."""

import shlex

BOARD = "1 2 3/4 0 5/7 8 6"
NEAR_15 = "1 2 3 4/5 0 6 8/9 10 7 11/13 14 15 12"
BOARDS = """\
1 2 3 4 0 5 7 8 6
1;2;3;4;0;5;7;8;6
1-2-3-4-0-5-7-8-6
123405786
123/4x5/786
123 405 786
[[1,2,3],[4,None,5],[7,8,6]]
int b[9] = {1,2,3,4,0,5,7,8,6};
[1 2 3; 4 0 5; 7 8 6]
01 02 03 04 00 05 07 08 06
[1. 2. 3. 4. nan 5. 7. 8. 6.]
3x3:1,2,3,4,0,5,7,8,6
easy: 123405786
１，２，３／４，空，５／７，８，６
【1、2、3、4、0、5、7、8、6】
1 2 3/4 _ 5/7 8 6
1 2 3/4 -1 5/7 8 6
1 2 3/4 9 5/7 8 6
1 2 3/4 # 5/7 8 6
123456789ABCDE0F
1 2 3 4 4 6 7 8 0
1 2 3/4 0 0/7 8 6
1 2 3/4 0 5/7 8 12
2 1 3/4 5 6/7 8 0
1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0""".splitlines()
BOARD_FILES = [
    "3\n1 2 3\n4 0 5\n7 8 6\n",
    "1,2,3\r\n4,,5\r\n7,8,6\r\n",
    'id,board\n1,"1,2,3,4,0,5,7,8,6"\n2,"4,1,3,7,2,6,0,5,8"\n',
    "1 2 3\n4   5\n7 8 6\n",
    "│1│2│3│\n│4│ │5│\n│7│8│6│\n",
    "# homework\nEasy:\n1 2 3\n4 0 5\n7 8 6\n\nBoard 2\n4 1 3\n7 2 6\n0 5 8\n",
    "123405786 // near\n213456780\n",
    "123405786\n123446780\n413726058\n",
]
POSITIONS = [
    *("3/2 1/", "3/21/", "3;2,1;", "３／２、１／空", "[[3], [2, 1], []]", "{'A': [3], 'B': [2, 1]}"),
    *("A: 3  B: 2 1", "3\n2 1\n-", "3/1 2/", "3/3 1/", "4/2 1/"),
]
SLIDE_MOVES = [
    *(
        "5 6",
        "RD",
        "LU",
        "right, down",
        "→↓",
        "右下",
        "5 left, 6 up",
        "move the blank right, move the blank down",
    ),
    *("[5, 6]", "1. 5\n2. 6", "5 5 5 6", "RR", "5 6 6", "123450786\n123456780"),
]
HANOI_MOVES = [
    *(
        "AB AC BC",
        "A->B, A->C, B->C",
        "1 2\n1 3\n2 3",
        "(0, 1), (0, 2), (1, 2)",
        "XY XZ YZ",
        "甲乙 甲丙 乙丙",
    ),
    "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
    "把1号盘从A移到B\n把2号盘从A移到C\n把1号盘从B移到C",
    "left to middle\nleft to right\nmiddle to right",
    "from,to\nA,B\nA,C\nB,C",
    '["AB", "AC", "BC"]',
    *("AC CB AC BC", "AB", "AB AB", "BC", "(0, 1), (0, 1)", "Move disk 2 from A to B"),
]
COMMAND_LINES = f"""\
solve slide 413726058
solve slide 413726058 --json
solve slide 413726058 --directions tile
solve slide 413726058 --directions gap --json
solve slide 283164705 --goal spiral
solve slide 125340678 --goal gap-first --json
solve slide 123456780
solve slide 213456780 --json
solve slide 123456780 --goal 123405786
solve slide "{NEAR_15}" --threads 1 --time-limit 60 --json
solve slide 413726058 --method bfs
solve slide 413726058 --method backtrack --depth 12 --order ULDR --json
solve slide 413726058 --method backtrack --depth 3
solve slide 413726058 --method backtrack --depth 201
solve slide 413726058 --method backtrack --order UU
solve slide 413726058 --depth 3
solve slide 413726058 --time-limit -1
solve slide 413726058 --file -
solve hanoi 3
solve hanoi 2 --json
solve hanoi 3 --from B --to A
solve hanoi --from "3/2 1/" --to "2 1/3/" --json
solve hanoi 64 --skip 1000000000000 --take 3
solve hanoi 64 --take 2 --json
solve hanoi 2 --skip 9
solve hanoi 2 --to A
solve hanoi 65
solve hanoi 2 --from "3/2 1/"
check slide 123405786 --moves RD --directions tile
check slide 123405786 --moves RD --directions gap
check slide 123456780 --goal 123405786 --moves "6 5"
check slide "{NEAR_15}" --moves "6 7 11 12"
check hanoi --from "3/2 1/" --to B --moves "BA BC AC AB CA CB AB"
check hanoi 2 --to B --moves "AC AB CB"
""".splitlines()

# The arguments, and standard input.
CALLS = [
    *((shlex.split(line), None) for line in COMMAND_LINES),
    *((["solve", "slide", board], None) for board in BOARDS),
    *((["solve", "slide", "--file", "-", "--json"], text) for text in BOARD_FILES),
    (["solve", "slide"], BOARD_FILES[-2]),
    *((["solve", "hanoi", "--from", position], None) for position in POSITIONS),
    *((["check", "slide", BOARD], moves) for moves in SLIDE_MOVES),
    *((["check", "hanoi", "2", "--moves", moves], None) for moves in HANOI_MOVES),
]

# Scripts, with `;` between their lines. Each runs in a kiosk of its own.
SCRIPTS = {
    "refusals with no game": "dance; stauts; status now; press; press sideways; hold x; release x; play; "
    "play chess; move A C; hint; undo; redo; back; step; pause; resume; delay; delay -1; delay 60001; "
    "wait soon; check hanoi 2; check hanoi moves AB; play hanoi 2 moves AB; play hanoi 65; "
    "play hanoi 3/1 2/; play hanoi 3/3 1/; play hanoi 4/2 1/; play hanoi 3/2 1/ goal 2 1//; play hanoi 40; "
    "play slide 213456780; play slide 123446780; play slide 1 2 3/4 0 0/7 8 6; help me; help; "
    f"{'x' * 4097}; home; status; quit; status",
    "refusals in hanoi": "play hanoi 2; undo; redo; pause; move; move A A; move B C; move 1 2; move A B A C; "
    "move A B; move A B; move a->c; move 2 3; hint; wait 2000; status; move A B; undo",
    "refusals in slide": f"play slide {BOARD}; move; move 1; move 0; move 12; move up; move 5 6; "
    "move tile left; move gap right; move tile left; move gap down; wait 2000; status",
    "refusals in a show": "show hanoi 1; wait 2000; hint; step; resume; pause; move C A; redo; status",
    "the staff menu": "press staff; status; play hanoi; move A C; press down; status; press right; press up; "
    "status; press right; press up; status; home; status",
    "starts": "play hanoi; PLAY Hanoi ４; play hanoi 2 goal B; show hanoi 2 goal A; play slide 123456780; "
    "play slide 283164705 goal spiral; status; check hanoi 2 moves AB AB; wait 3000; status; "
    f"check hanoi 40 moves AB; check slide {BOARD} moves 5 5 5 6; wait 5000; status; "
    f"check slide {NEAR_15} moves 6 7 11 12; delay 250 ms; wait 2000; status",
    "dealt boards": "play slide; play slide 3x3; play slide 3x3 goal gap-first; play slide 4x4",
    **{
        f"the first level under {button}": f"press home; press {button}; wait 3000; status; press help; "
        "press help; wait 4000; status"
        for button in ("left", "down", "right")
    },
    "two stars": "play hanoi 2; move A C; move C B; move A C; move B C; wait 2000; status",
    "a long way round": f"play hanoi 2; {'move A B; move B C; move C A; ' * 4}move A B; move A C; move B C; "
    "wait 2000; status",
    "left alone": "play hanoi 3; hold left; wait 11000; status; release left; wait 43000; status; "
    "wait 2000; status",
}
# Shows each of the [kiosk] keys of settings.toml at work.
SETTINGS_SCRIPT = (
    "status; press home; press right; status; "
    f"play slide {BOARD}; press up; status; press left; "
    "hold right; wait 3900; status; wait 200; status; release right; "
    "hold down; wait 1; release down; wait 50; hold down; status; release down; "
    "press help; wait 1600; press help; status; wait 1400; press help; status; "
    "play hanoi 3; wait 24900; status; wait 200; status; "
    "press staff; status; press right; status; wait 6900; status; wait 200; status"
)

# For games of random lines.
STARTS = [
    "hanoi 3",
    "hanoi 4/3 1/2 goal B",
    "slide 413726058",
    "slide 283164705 goal spiral",
    f"slide {NEAR_15}",
]
VERBS = [
    *(
        "hint",
        "undo",
        "redo",
        "back",
        "step",
        "pause",
        "resume",
        "delay 300",
        "delay 1000",
        "wait 40",
        "wait 700",
    ),
    *(f"press {button}" for button in ("up", "down", "left", "right", "help")),
    *("hold left", "release left", "wait 1500"),
]
MOVES = {
    "hanoi": ["move A B", "move A C", "move B A", "move B C", "move C A", "move C B"],
    "slide": ["move 5", "move 6", "move 7", "move tile up", "move gap left", "move gap up"],
}

SIGNATURES = [
    *(f"hanoi.{name}" for name in ("read_position", "write_position", "solve", "Move", "Solution")),
    *("hanoi.Solution.moves", "hanoi.Solution.position_after"),
    *(f"slide.{name}" for name in ("read_board", "write_board", "solve", "Solution")),
    *("slide.Solution.directions", "slide.Solution.boards"),
]
EXPRESSIONS = f"""\
[issubclass(puzzlekiosk.InputError, kind) for kind in (ValueError, puzzlekiosk.PuzzleKioskError)]
[issubclass(puzzlekiosk.NoSolutionError, kind) for kind in (ValueError, puzzlekiosk.PuzzleKioskError)]
hanoi.read_position("3/2 1/")
hanoi.read_position([[3], [2, 1], []])
hanoi.read_position(((3,), (2, 1), ()))
hanoi.read_position([numpy.array([3]), range(2, 0, -1), []])
hanoi.read_position({{"A": [3], "B": [2, 1]}})
hanoi.read_position("3/1 2/")
hanoi.read_position([[1, 2], [], []])
hanoi.read_position([[2, 2], [], []])
hanoi.read_position(None)
hanoi.write_position([[3], [2, 1], []])
list(hanoi.solve(2))
[str(move) for move in hanoi.solve("3", "B")]
[(move.source, move.target, tuple(move)) for move in hanoi.solve(numpy.int64(2))]
hanoi.Move(0, 2) == (0, 2)
(found := hanoi.solve("3/2 1/", goal="2 1/3/")).start, found.goal, found.length, list(found)
hanoi.solve(start=[[3], [2, 1], []], goal=[[], [3, 2, 1], []]).length
hanoi.solve(3) == hanoi.solve("3 2 1//"), len({{hanoi.solve(3), hanoi.solve(3)}})
hanoi.solve(3, "A").length
hanoi.solve(64).length
next(hanoi.solve(64).moves(skip=2**63 - 1))
list(hanoi.solve(2).moves(9))
hanoi.solve(5).position_after(11)
list(hanoi.Solution(((1,), (), ()), ((), (1,), ()), 1))
hanoi.solve(65)
hanoi.solve(-1)
hanoi.solve(2.5)
hanoi.solve(2, "3 2 1//")
slide.read_board("{BOARD}")
slide.read_board([1, 2, 3, 4, 0, 5, 7, 8, 6])
slide.read_board([[1, 2, 3], [4, None, 5], [7, 8, 6]])
slide.read_board([1, 2, 3, 4, 9, 5, 7, 8, 6])
slide.read_board(["1", "2", "3", "4", "_", "5", "7", "8", "6"])
slide.read_board(["123", "405", "786"])
slide.read_board(numpy.arange(16).reshape(4, 4))
slide.read_board(numpy.arange(9.0))
slide.read_board(tile for tile in range(9))
slide.read_board(bytes(range(9)))
slide.read_board(b"{BOARD}")
slide.read_board(io.StringIO("{BOARD}"))
slide.read_board(123405786)
slide.read_board(set(range(9)))
slide.read_board([1, 2, 3, 4, 4, 6, 7, 8, 0])
slide.read_board("")
slide.read_board(None)
slide.write_board(range(16))
(found := slide.solve("413726058")).start, found.goal, found.tiles, found.length, found.optimal, list(found)
slide.solve("413726058").directions("tile"), slide.solve("413726058").directions(mover="gap")
list(slide.solve("{BOARD}").boards())
slide.solve("283164705", "spiral").length
slide.solve(start="125340678", goal="gap-first").tiles
slide.solve("867254301").length
slide.solve("123456780", [[1, 2, 3], [4, 0, 5], [7, 8, 6]]).tiles
slide.solve("{NEAR_15}", time_limit_s=60).tiles
slide.solve("213456780")
slide.solve("{BOARD}", "{NEAR_15}")
slide.solve("{BOARD}", time_limit_s=-1)
slide.solve("{BOARD}", time_limit_s="1")
slide.solve("{BOARD}").directions("up")
""".splitlines()

# By the link that opens the Code view of 0.2.0: what the pupil then writes.
PUPILS_WORK = {
    "task=two&code=%23+theirs": '# theirs, and mine\nmove("A", "B")\nmove("A", "C")\nmove("B", "C")',
    "task=recursion": """\
def move_tower(n, source, target, spare):  # 汉诺塔, año
    if n:
        move_tower(n - 1, source, spare, target)
        move(source, target)
        move_tower(n - 1, spare, target, source)
move_tower(3, "A", "C", "B")""",
    "task=estimate": """\
def estimate(board, goal):
    return sum(1 for tile, wanted in zip(board, goal) if tile and tile != wanted)""",
    "task=solver": """\
def solve(board, goal):
    return search(board, goal, 6)

def search(board, goal, left):
    if board == goal:
        return []
    if left == 0:
        return None
    for tile in movable(board):
        after = move(board, tile)
        rest = search(after, goal, left - 1)
        if rest is not None:
            return [tile] + rest
    return None""",
}

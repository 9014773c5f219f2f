import re
from functools import reduce
from inspect import currentframe
from itertools import accumulate, combinations
from traceback import walk_stack

import pytest

from puzzlekiosk.hanoi import check
from puzzlekiosk.lesson.listings import listing
from puzzlekiosk.messages import languages
from puzzlekiosk.puzzles.hanoi import rules as hanoi
from puzzlekiosk.puzzles.hanoi.recursive import Call, move_tower
from puzzlekiosk.puzzles.slide import rules as slide
from puzzlekiosk.tools.printing.problems import deal
from puzzlekiosk.tools.printing.worksheet import make_worksheet
from support.commands import invoke
from support.plain_search import all_shortest, distances_from


def printed_answers(seed):
    items = re.findall(r"<li>(.*?)</li>", make_worksheet(seed, "en"))
    return [re.sub(r"(<[^>]*>)+", " ", item.replace(" → ", "")).strip() for item in items]


@pytest.mark.parametrize("seed", range(2))
def test_each_list_of_moves_is_the_only_shortest_solution(seed):
    problems, answers = deal(seed), printed_answers(seed)
    for rules, ends, printed in (
        (hanoi, problems.hanoi, answers[:5]),
        (slide, problems.slide, answers[6:11]),
    ):
        for (start, goal), answer in zip(ends, printed, strict=True):
            distances = distances_from(rules, goal, limit=int(answer.split()[0]))
            [moves] = all_shortest(rules, start, distances)
            assert answer.partition(" The")[0] == f"{len(moves)} moves {' '.join(map(str, moves))}"
    assert [index for index, answer in enumerate(answers) if "moves twice:" in answer] == [4]


@pytest.mark.parametrize("seed", range(2))
def test_the_questions_without_moves_have_the_right_answers(seed):
    problems, answers = deal(seed), printed_answers(seed)
    discs, disc, number = problems.counting
    moves = list(move_tower(*Call(discs)))
    positions = accumulate(moves, hanoi.apply_move, initial=hanoi.tower(discs, 0))
    moved = [position[move.source][-1] for position, move in zip(positions, moves, strict=False)]
    assert answers[5].startswith(
        f"{len(moves)} moves. Disc {disc} moves {moved.count(disc)} times. "
        f"Move {number} is made by disc {moved[number - 1]}."
    )
    first, second = (sum(a > b for a, b in combinations(filter(None, board), 2)) for board in problems.parity)
    assert (first + second) % 2 == 1
    assert answers[11].startswith(
        f"Board {'AB'[first % 2]}. Pairs in the wrong order: {first} in A, {second} in B."
    )


def run_the_printed_code(call, line=None, instead=""):
    """Each move, with the calls that Python then has under way."""
    lines = [each["text"] for each in listing("tower", "python")]
    if line:
        lines[line - 1] = " " * 8 + instead
    made = []

    def move(source, target):
        frames = [frame for frame, _ in walk_stack(currentframe()) if frame.f_code.co_name == "move_tower"]
        written = "move_tower({n}, {source}, {target}, {spare})"
        made.append((source + target, [written.format(**frame.f_locals) for frame in reversed(frames)]))

    exec("\n".join([*lines, call]), {"move": move, **{peg: peg for peg in "ABC"}})
    return made


@pytest.mark.parametrize("seed", range(4))
def test_the_answers_on_the_recursion_are_what_python_does_with_the_printed_code(seed):
    page = make_worksheet(seed, "en").partition('class="problems recursion"')[2]
    parts, double, calls, stack, bug, neighbours = re.findall(r"</h2>\s*<p>(.*?)</p>", page)[:6]
    answers, call_in = printed_answers(seed)[12:], re.compile(r"move_tower\(\d.*?\)").search

    made = run_the_printed_code(call_in(parts)[0])
    assert answers[0] == f"{made[0][1][1]}, then {made[len(made) // 2][0]}, then {made[-1][1][1]}."
    discs = int(double.split()[0]) + 1
    assert answers[1].startswith(f"{len(run_the_printed_code(f'move_tower({discs}, A, C, B)'))} moves:")
    made = run_the_printed_code(call_in(calls)[0])
    assert re.findall(r"\d+", answers[2]) == [str(len(made)), str(max(len(each) for _, each in made))]
    _, under_way = run_the_printed_code(call_in(stack)[0])[int(re.search(r"move (\d+)", stack)[1]) - 1]
    assert re.findall(r"move_tower\(.*?\)", answers[3]) == under_way

    line, instead = re.search(r"line (\d) as (.*?\))", bug).groups()
    moves = [move for move, _ in run_the_printed_code(call_in(bug)[0], int(line), instead)]
    verdict = check(moves, 3)
    assert answers[4].startswith(f"Move {verdict.illegal_move}, {moves[verdict.illegal_move - 1]},")
    assert "smaller disc" in str(verdict)
    assert answers[5].endswith(f" {3 ** int(re.search(r'do (.) discs', neighbours)[1]) - 1} moves.")


def printed_trees(seed):
    """Each as {way: (its label, whether it is dark, whether it is crossed out)}, read from the lines."""
    for tree in re.findall(r'<svg class="tree".*?</svg>', make_worksheet(seed, "en")):
        above = {
            (int(x), int(y)): (int(from_x), int(from_y))
            for from_x, from_y, x, y in re.findall(r'd="M(\d+) (\d+)V\d+H(\d+)V(\d+)"', tree)
        }
        found = re.findall(
            r'"(\w+)"><rect x="(\d+)" y="(\d+)".*?>([^<]*)</text></g>(<path class="cross)?', tree
        )
        squares = {
            (int(x) + 7, int(y) + 7): (label, kind == "goal", bool(cross))
            for kind, x, y, label, cross in found
        }

        def way(place, above=above):
            return (*way(above[place]), place[0]) if place in above else ()

        yield {way(place): square for place, square in squares.items()}


def walked(tree, bound, from_right=False, stops=False):
    """The ways that a pupil's finger comes to, and the lengths of the solutions among them."""
    reached, lengths = [], []
    for way in sorted(tree, key=lambda way: [-x if from_right else x for x in way]):
        if way and len(way) <= bound and not (stops and lengths):
            reached.append(way)
            if tree[way][1]:
                bound, lengths = len(way) - 2, [*lengths, len(way)]
    return reached, lengths


@pytest.mark.parametrize("seed", range(12))
def test_the_answers_on_backtracking_follow_from_the_printed_trees(seed):
    asked, large, filled, crossed = printed_trees(seed)
    numbers = [list(map(int, re.findall(r"\d+", each))) for each in printed_answers(seed)[18:]]
    searching = deal(seed).searching
    for tree, start, limit in ((filled, searching.near, 3), (large, searching.loop, 7)):
        for way, (_, is_dark, _) in tree.items():
            tiles = [int(tree[way[: depth + 1]][0]) for depth in range(len(way))]
            board = reduce(slide.apply_move, tiles, start)
            below = {int(tree[each][0]) for each in tree if each and each[:-1] == way}
            onward = set(slide.legal_moves(board)) - set(tiles[-1:])
            assert is_dark == (board == slide.gap_last(slide.shape_of(board)))
            assert below == (set() if is_dark or len(way) == limit else onward)
    empty = [way for way, (label, _, _) in asked.items() if not label]
    assert len({way[:-1] for way in empty}) == len(empty) > 5
    reached, _ = walked(filled, 3, stops=True)
    assert numbers[0][:3] == [int(filled[reached[-1][:depth]][0]) for depth in (1, 2, 3)]
    assert numbers[1] == [len(reached), len(reached) - 3] != [3, 0]
    reached, lengths = walked(large, 7)
    assert {way for way in crossed if crossed[way][2]} == set(large) - {(), *reached}
    assert numbers[2][:3] == [*lengths, len(large) - 1 - len(reached)]
    reached, lengths = walked(large, 7, from_right=True)
    assert numbers[3] == [*lengths, len(large) - 1 - len(reached)]


def test_a_sheet_can_be_made_again_from_the_seed_printed_on_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = invoke("print", "worksheet")
    [path] = tmp_path.iterdir()
    assert path.name in result.stdout
    seed = int(re.search(r"<p>Worksheet (\d+)", path.read_text(encoding="utf-8"))[1])
    assert invoke("print", "worksheet", "--seed", seed, "-o", "-").stdout_bytes == path.read_bytes()
    assert deal(seed + 1) != deal(seed)


def test_a_seed_deals_the_same_problems_in_every_version():
    assert deal(7).slide[4][0] == (0, 4, 3, 5, 2, 6, 7, 1, 8)


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
def test_each_language_prints_the_same_answers_in_its_own_words(language):
    def numbers(answers):
        return [set(re.findall(r"[0-9]+", answer.partition("why")[0])) for answer in answers]

    english, other = (re.findall("<li>(.*?)</li>", make_worksheet(7, each)) for each in ("en", language))
    assert numbers(other) == numbers(english)
    assert not set(other) & set(english)


def test_only_html_is_written(tmp_path):
    result = invoke("print", "worksheet", "-o", tmp_path / "sheet.pdf")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "saves it as a PDF" in result.stderr

"""Text that arrives bit by bit is shown as soon as it is plain, and is judged as `check` judges it."""

import io
import re
from contextlib import nullcontext
from itertools import chain, count, cycle, repeat

import pytest

from notation import test_hanoi_moves as towers
from notation import test_slide_moves as boards
from puzzlekiosk import hanoi
from puzzlekiosk.checking import Checker
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import tower
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.reading import transcript
from puzzlekiosk.tools.showing import moves
from puzzlekiosk.tools.showing.moves import Pipe, show

TOWERS = Checker(Problem(Hanoi(), tower(3, 0), tower(3, 2)))
BOARD = Checker(Problem(Slide(3, 3), boards.START, boards.GOAL))


def samples(test):
    cases = test.pytestmark[0].args[1]
    texts = [case if isinstance(case, str) else case[0] for case in cases]
    return [text for text in texts if isinstance(text, str)]


SENTENCES = [
    "\n".join(towers.written(each, pegs)) for each in towers.SENTENCES for pegs in ("ABC", "123", "012")
]
GOOD = [
    *((TOWERS, text) for text in (*SENTENCES, *samples(towers.test_whole_solutions))),
    *((BOARD, text) for texts in boards.FORMS.values() for text in texts),
]
BAD = [
    (checker, text)
    for checker, module in ((TOWERS, towers), (BOARD, boards))
    for text in (*samples(module.test_outcomes), *samples(module.test_a_refusal_names_its_cause))
]


class Stage:
    def __init__(self):
        self.beginnings, self.moves, self.ended = 0, [], None

    def begin(self):
        self.beginnings, self.moves = self.beginnings + 1, []

    def move(self, move):
        self.moves.append(move)

    def keep_alive(self):
        pass

    def end(self, attempt):
        self.ended = attempt


def follow(checker, pieces):
    """The verdict, the stage, and how many moves had been shown when each piece had been taken in."""
    stage, counts = Stage(), []

    def counting():
        for piece in pieces:
            yield piece.encode() if isinstance(piece, str) else piece
            counts.append(len(stage.moves))

    return show(checker, Pipe(counting()), nullcontext(stage)), stage, counts


def by_line(text):
    return text.splitlines(keepends=True)


def by_word(text):
    return re.findall(r"\S*\s|\S+", text)


@pytest.mark.parametrize("split", [by_line, by_word])
def test_every_sample_gets_the_verdict_of_check_and_ends_on_its_moves(split):
    for checker, text in GOOD + BAD:
        (verdict, stage, _), whole = follow(checker, split(text)), checker.check(text)
        assert (verdict, str(verdict)) == (whole, str(whole)), text
        assert verdict.error or tuple(stage.moves) == whole._attempt.moves, text


def test_line_by_line_no_solution_is_taken_back_or_given_up(monkeypatch):
    monkeypatch.setattr(moves, "AFTER_MISTAKE_S", -1)
    # Half of a board after its size line reads as illegal tiles. The time after a mistake is for that.
    for checker, text in (each for each in GOOD if "\n3\n2 3 0\n" not in each[1]):
        verdict, stage, _ = follow(checker, by_line(text))
        assert (verdict.solved, stage.beginnings) == (True, 1), text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_a_piece_may_end_within_a_character(encoding):
    data = "\r\n".join(towers.written("{step}: 把{disc}号盘从{a}移到{b}", "ABC")).encode(encoding)
    verdict, stage, counts = follow(TOWERS, [data[index : index + 1] for index in range(len(data))])
    assert (verdict.solved, stage.beginnings) == (True, 1)
    assert set(counts) >= set(range(7))


@pytest.mark.parametrize(
    ("checker", "pieces", "counts"),
    [
        (
            TOWERS,
            ["Tower of Hanoi\n", "Move disk 1 from A to C\n", "Move disk 2 from A ", "to B\n"],
            [0, 1, 1, 2],
        ),
        (TOWERS, ["AC ", "AB ", "CB"], [1, 2, 3]),
        (TOWERS, ["1 2\n", "1 3\n"], [1, 2]),  # counted from 0, the first move is illegal
        (BOARD, ["3\n", "2\n", "1"], [1, 2, 2]),  # 1 may yet be 12
        (BOARD, ["L", "L", "D"], [1, 2, 3]),
        (
            Checker(Problem(Slide(3, 3), (1, 2, 3, 4, 0, 5, 7, 8, 6), boards.GOAL)),
            ["R\n", "L\n", "tile up\n"],
            [0, 0, 3],
        ),
    ],
)
def test_moves_are_held_back_only_while_they_are_in_doubt(checker, pieces, counts):
    assert follow(checker, pieces)[2] == counts


def test_a_reading_that_changes_starts_the_show_again():
    verdict, stage, _ = follow(TOWERS, ["1 2\n", "0 2\n"])
    assert (verdict.illegal_move, stage.beginnings, stage.moves) == (1, 2, [])


@pytest.mark.parametrize("after", ["AC\n" * 1000, "AC " * 1000, ""])
def test_a_mistake_ends_a_program_that_goes_on_or_falls_silent(after, monkeypatch):
    monkeypatch.setattr(moves, "AFTER_MISTAKE_S", 0.05)
    verdict, stage, _ = follow(TOWERS, chain(["AC AC "], repeat(after)))
    assert (verdict.illegal_move, stage.ended.refused) == (2, hanoi.Move(0, 2))


def test_an_endless_program_ends_at_the_limit(monkeypatch):
    monkeypatch.setattr(transcript, "MAX_MOVES", 50)
    monkeypatch.setattr(moves, "AFTER_MISTAKE_BYTES", 100)
    verdict, stage, _ = follow(TOWERS, cycle(["AC\n", "CA\n"]))
    assert ("too many moves" in verdict.error, len(stage.moves)) == (True, 50)


def test_a_generator_is_asked_for_a_move_only_when_the_last_has_been_shown():
    stage = Stage()

    def mine():
        for made in count():
            assert len(stage.moves) == made
            yield ["AC", "CA"][made % 2] if made < 6 else "BC"

    assert show(TOWERS, mine(), nullcontext(stage)).illegal_move == 7


def test_nothing_is_opened_for_what_cannot_be_shown():
    impossible = Checker(Problem(Slide(3, 3), (2, 1, 3, 4, 5, 6, 7, 8, 0), boards.GOAL))
    for checker, given in (
        (TOWERS, None),
        (TOWERS, io.StringIO("hello")),
        (impossible, [8]),
        (impossible, "8"),
    ):
        stage = Stage()
        assert not show(checker, given, nullcontext(stage))
        assert not stage.beginnings

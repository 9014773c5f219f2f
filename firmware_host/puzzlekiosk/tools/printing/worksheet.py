"""A page of problems for each puzzle, and the answer sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from puzzlekiosk.puzzles.hanoi import shortest
from puzzlekiosk.puzzles.hanoi.recursive import stack_at
from puzzlekiosk.puzzles.hanoi.rules import Position, disc_count, tower
from puzzlekiosk.puzzles.slide import ida
from puzzlekiosk.puzzles.slide.rules import Board, gap_last, inversions, is_solvable
from puzzlekiosk.tools.printing import figures
from puzzlekiosk.tools.printing.document import document
from puzzlekiosk.tools.printing.problems import Counting, deal
from puzzlekiosk.tools.printing.texts import say

PROBLEMS_IN_A_GRADE = 2

Text = Callable[..., str]


class Exercise(NamedTuple):
    question: str
    answer: str


def make_worksheet(seed: int, language: str) -> str:
    text, problems = partial(say, language), deal(seed)
    puzzles = {
        "hanoi": [*(_hanoi(text, *ends) for ends in problems.hanoi), _counting(text, problems.counting)],
        "slide": [*(_slide(text, *ends) for ends in problems.slide), _parity(text, problems.parity)],
    }
    title = text("sheet.title", seed=seed)
    pages, answers, first = [], "", 1
    for puzzle, exercises in puzzles.items():
        questions = "".join(
            f"<section><h2>{first + index} <small>{'★' * (1 + index // PROBLEMS_IN_A_GRADE)}</small></h2>"
            f"{exercise.question}</section>\n"
            for index, exercise in enumerate(exercises)
        )
        pages.append(
            f'<header><h1>{text(puzzle)}</h1><p class="blank">{text("sheet.name")}</p><p>{title}</p></header>'
            f'<p>{text(f"sheet.rule.{puzzle}")}</p><div class="problems {puzzle}">{questions}</div>'
        )
        items = "".join(f"<li>{exercise.answer}</li>\n" for exercise in exercises)
        answers += f'<h2>{text(puzzle)}</h2><ol start="{first}">{items}</ol>'
        first += len(exercises)
    heading = f"<header><h1>{text('sheet.answers')}</h1><p>{title}</p></header><p>{text('sheet.only')}</p>"
    return document(title, language, "worksheet", [*pages, heading + answers])


def _hanoi(text: Text, start: Position, goal: Position) -> Exercise:
    moves = [" → ".join(str(move)) for move in shortest.shortest_moves(start, goal)]
    question, answer = _with_boxes(text, figures.towers(start), figures.towers(goal), moves, prompt="→")
    if shortest.moves_by_disc(start, goal)[disc_count(start)] == 2:
        answer += f'<p class="why">{text("sheet.twice")}</p>'
    return Exercise(question, answer)


def _slide(text: Text, start: Board, goal: Board) -> Exercise:
    moves = [str(tile) for tile in ida.solve(start, goal).tiles or ()]
    return _with_boxes(text, figures.tiles(start), figures.tiles(goal), moves, prompt="")


def _with_boxes(text: Text, start: str, goal: str, moves: Sequence[str], prompt: str) -> Exercise:
    def boxes(contents: Sequence[str]) -> str:
        return f'<p class="boxes">{"".join(f"<span>{content}</span>" for content in contents)}</p>'

    return Exercise(
        _side_by_side({text("start"): start, text("goal"): goal}) + boxes([prompt] * len(moves)),
        f'<div class="moves"><b>{text("sheet.moves", count=len(moves))}</b>{boxes(moves)}</div>',
    )


def _counting(text: Text, problem: Counting) -> Exercise:
    discs, disc, number = problem
    moves = shortest.moves_by_disc(tower(discs, 0), tower(discs, 2))
    questions = (text(f"sheet.count.{part}", disc=disc, number=number) for part in ("all", "disc", "which"))
    answer = text(
        "sheet.count.answer",
        total=sum(moves.values()),
        disc=disc,
        times=moves[disc],
        number=number,
        mover=stack_at(discs, number)[-1].discs,
    )
    return Exercise(
        f"<p>{text('sheet.count', discs=discs)}</p>"
        + "".join(f'<p class="blank">{part}</p>' for part in questions),
        f'<b>{answer}</b><p class="why">{text("sheet.count.why")}</p>',
    )


def _parity(text: Text, boards: tuple[Board, Board]) -> Exercise:
    goal = gap_last(3)
    first, second = (inversions(board, goal) for board in boards)
    answer = text(
        "sheet.parity.answer", name="A" if is_solvable(boards[0], goal) else "B", first=first, second=second
    )
    pictures = _side_by_side(dict(zip("AB", map(figures.tiles, boards), strict=True)))
    return Exercise(
        f'{pictures}<p>{text("sheet.parity")}</p><p class="blank"></p>',
        f'<b>{answer}</b><p class="why">{text("sheet.parity.why")}</p>',
    )


def _side_by_side(pictures: dict[str, str]) -> str:
    parts = (
        f"<figure><figcaption>{name}</figcaption>{picture}</figure>" for name, picture in pictures.items()
    )
    return f'<div class="pair">{"".join(parts)}</div>'

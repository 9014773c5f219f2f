"""Moves as people and programs write them: tiles, directions, or the board after each move."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise, repeat

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover
from puzzlekiosk.puzzles.slide.rules import GAP, SIDES, Board, apply_move, legal_moves, shape_of
from puzzlekiosk.reading.printout import (
    Printout,
    check_move_count,
    form,
    is_like,
    printout_of,
    why_no_moves,
)
from puzzlekiosk.reading.proposals import (
    Doubt,
    Proposals,
    Question,
    Reading,
    long_shots,
    with_notes,
    with_skipped,
)
from puzzlekiosk.reading.slide.paths import is_on_the_way, path_in, path_proposals
from puzzlekiosk.reading.slide.words import Step, Token, Words, has_directions, words_of
from puzzlekiosk.reading.text import numbered_lines, on_line

Lines = Sequence[tuple[Token, ...]]

_COLUMNS = {"tile": "", "direction": "", "action": ""}
_LONGEST_RUN = SIDES[-1]  # more moves than any row allows, so the cap changes no verdict
_MOST_COMPARED = 100  # unreadable lines that are compared with the moves
_MOST_TRIED = 20  # blocks of a text, or columns of its lines, that are each tried as the moves
_ROW_AND_COLUMN = re.compile(r"[(\[][0-9], ?[0-9][])]")


def proposals(question: Question, text: str) -> Proposals:
    start, goal = question.problem.start, question.problem.goal
    # In the JSON that `solve` writes, the list of moves might pass for a board.
    path = path_in("" if '"tiles"' in text[:1000] else text, start)
    if not path.boards:
        yield from _from_words(question, printout_of(text, _COLUMNS))
        return
    covered = {line for shown in path.boards for line in range(shown.line, shown.last_line + 1)}
    rest = "\n".join("" if number in covered else line for number, line in numbered_lines(text))
    printout = printout_of(rest, _COLUMNS)
    said = {line: words_of(line) for line in set(printout.lines)}
    moves = [
        number for line, number in zip(*printout, strict=True) if said[line].tokens and not said[line].unknown
    ]
    has_path = any(
        is_on_the_way(shown, start, goal) or (moves and moves[0] < shown.line < moves[-1])
        for shown in path.boards
    )
    if has_path or not moves:
        of_path = list(path_proposals(path, start, goal))
        yield from of_path
        yield from [] if has_path else [Doubt(on_line(path.boards[0].line, Message("tiles.onlyEnds")))]
        # If the boards are a search's log, the moves are the answer. If they are a path, the two must agree.
        is_path = has_path and len(of_path) == 1 and len(path.boards) > 1
        doubt = on_line(path.boards[0].line, Message("tiles.disagree")) if is_path else None
        for each in (printout, printout_of(text, _COLUMNS)) if len(path.boards) == 1 else (printout,):
            yield from long_shots(_from_words(question, each), doubt)
    else:
        yield from _from_words(question, printout)


def _from_words(question: Question, printout: Printout) -> Proposals:
    said = {line: words_of(line) for line in dict.fromkeys(printout.lines)}
    known = {line: words.tokens for line, words in said.items() if words.tokens and not words.unknown}
    places = [at for at, line in enumerate(printout.lines) if line in known]
    lines = [known[printout.lines[at]] for at in places]
    check_move_count(sum(map(len, lines)))
    about = printout.about
    unread = [line for line, words in said.items() if words.unknown]
    models = list(islice(known, 10))
    likely = (
        line
        for at, line in enumerate(unread)
        if said[line].is_like_moves or (at < _MOST_COMPARED and is_like(line, models))
    )
    doubt = next((about(line, "moves.unreadable") for line in likely), None)
    if not lines:
        yield Doubt(doubt or why_no_moves(printout))
    movers = frozenset[Mover]().union(*(said[line].movers for line in known))
    labelled = [line for line in known if said[line].label]
    if 0 < len(labelled) < len(known):  # such as `Possible moves: up, left`
        unlabelled = [known[printout.lines[at]] for at in places if not said[printout.lines[at]].label]
        yield from long_shots(_readings(question, unlabelled, movers), doubt)
        yield Doubt(about(labelled[0], "pegs.maybe"))
    texts = [printout.lines[at] for at in places[:2] + places[-2:]]
    for kept, note, why in _without_counts(lines, texts) if lines else [((), "", None)]:
        for reading in _readings(question, kept, movers):
            skipped = (number for line, number in zip(*printout, strict=True) if line not in known)
            how = with_skipped(with_notes(reading.how, note), skipped)
            own = reading.doubt and on_line(printout.numbers[places[0]], reading.doubt)
            yield replace(reading, how=how, doubt=doubt or why or own)
    yield from long_shots(_by_template(question, printout, said))
    if not lines:
        return
    first = printout.lines[places[0]]
    amid = set(printout.lines[places[0] : places[-1]])
    forms = {form(line) for line in models if re.search("[0-9]", line)}
    for line in unread[:_MOST_COMPARED] + unread[-_MOST_COMPARED:]:
        if line in amid or form(line) in forms or is_like(line, models, likeness=0.6):
            yield Doubt(about(line, "moves.unreadable"))
    if why := _why_no_tiles(question.problem.start, lines, first):
        yield Doubt(about(first, why))
    tokens, cells = [*chain(*lines)], len(question.problem.start)
    least = 0 if has_directions(tokens) else 1
    odd = (
        line for line in known for each in known[line] if isinstance(each, int) and not least <= each < cells
    )
    yield from (Doubt(about(line, "tiles.noTiles")) for line in islice(odd, len(tokens) > 1))
    if not has_directions(tokens):
        yield from long_shots(_as_cells(question.problem.start, tokens), about(first, "tiles.cells"))
    for rest in _without_counters(tokens):
        yield from long_shots(_readings(question, [rest], movers), about(first, "tiles.counters"))
    yield from long_shots(_readings(question, lines, movers, backwards=True), about(first, "moves.backwards"))
    yield from _one_run_of(question, lines, [printout.numbers[at] for at in places], movers)


def _without_counters(tokens: list[Token]) -> Iterator[tuple[Token, ...]]:
    """The tokens without a total at either end, or without a step's number beside each move."""
    others = len(tokens) - 1
    yield from [tuple(tokens[1:])] * (others > 0 and tokens[0] in (others, int(others == 1)))
    yield from [tuple(tokens[:-1])] * (others > 0 and tokens[-1] == others)
    for at in (0, 1) if len(tokens) > 3 else ():
        if tokens[at::2] == list(range(1, len(tokens) // 2 + 1)):
            yield tuple(tokens[1 - at :: 2])


def _why_no_tiles(start: Board, lines: Lines, first: str) -> str | None:
    if len(lines) == len(lines[0]) == 1 and not has_directions(lines[0]) and "tile" not in first:
        return "moves.length"
    if _ROW_AND_COLUMN.search(first) and (lines[1:] or lines[0][2:]):
        return "tiles.cells"
    # Small numbers alone may be rows and columns, or codes for the directions.
    tokens = [*chain(*lines)]
    uncounted = tokens[:-1] if lines[-1] == (len(tokens) - 1,) else tokens
    if len(start) > 8 and tokens[2:] and {*uncounted} <= {0, 1, 2, 3, 4}:
        return "tiles.cells"
    top_row = tuple(filter(None, start[: shape_of(start).columns]))
    is_board = lines[0][: len(top_row)] == top_row and len(tokens) >= len(start) - 1 and len(top_row) > 1
    return "tiles.maybeBoard" if is_board and len(lines) > 1 else None


def _readings(
    question: Question, lines: Lines, named: frozenset[Mover], backwards: bool = False
) -> Iterator[Reading]:
    """The readings of these tokens. `named` has the movers that the text names; two settle nothing."""
    start, firsts = question.problem.start, [line[0] for line in lines]
    counting = firsts in (list(range(len(lines))), list(range(1, len(lines) + 1)))
    is_numbered = counting and len(lines) > 1 and all(len(line) > 1 for line in lines)
    tokens = [token for line in lines for token in line[is_numbered:]]
    preface = Message("read.numbered") if is_numbered else ""
    if not has_directions(tokens):
        steps, note = _tiles(tokens, len(start))
        yield Reading(
            reversed(steps) if backwards else steps, with_notes(Message("read.tiles"), note, preface)
        )
        return
    if not (ways := list(_with_directions(tokens, max(shape_of(start))))):
        yield Reading((), Message("read.tiles"), Message("tiles.mixed"))
    for mover, why in _movers(question.mover, named):
        for steps, note in ways:
            moved = {step: step._replace(mover=mover) for step in set(steps)}
            how = with_notes(Message(f"read.directions.{mover}"), note, preface)
            yield Reading(
                map(moved.__getitem__, reversed(steps) if backwards else steps), how, why, bool(why)
            )


def _movers(asked: Mover | None, named: frozenset[Mover]) -> list[tuple[Mover, str | None]]:
    if len(named) != 1:
        return [(mover, None) for mover in ([asked] if asked else MOVERS)]
    [said], [other] = named, {*MOVERS} - named
    if asked == other:
        raise InputError(Message(f"tiles.otherMover.{said}"))
    return [(said, None), *([] if asked else [(other, Message(f"tiles.otherMover.{said}"))])]


def _without_counts(lines: Lines, texts: Sequence[str]) -> Iterator[tuple[Lines, str, str | None]]:
    """Ways to drop a lone number that may count the moves. `texts` has the first and last two lines."""
    if 0 < len(worded := [line for line in lines if has_directions(line)]) < len(lines):
        # A number belongs to a direction only on the same line.
        are_counts = all(len(line) == 1 or has_directions(line) for line in lines)
        yield worded, Message("read.besideCount"), None if are_counts else Message("tiles.mixed")
        return
    # A bare number next to moves in words is probably no move.
    ends = ((texts[0], texts[1]), (texts[-1], texts[-2]))
    bare = [end for end, beside in ends if end.isdecimal() and re.search(r"[^\W\d]", beside)]
    yield lines, "", Message("moves.length", text=quoted(bare[0])) if bare else None
    for end, rest in ((0, lines[1:]), (-1, lines[:-1])):
        if rest and texts[end].isdecimal():
            # If the line beside it has the same number, it may as well be a move that was made twice.
            fits = lines[end][0] in (len(rest), sum(map(len, rest))) and rest[end] != lines[end]
            if fits or max(map(len, rest)) > 1 or rest[end] == lines[end] == (len(rest),):
                doubt = None if fits else Message("moves.length", text=quoted(texts[end]))
                yield rest, Message("read.besideCount"), doubt


def _tiles(tokens: Sequence[Token], cells: int) -> tuple[list[Step], str]:
    if cells <= 10 and len(tokens) == 1 and len(digits := str(tokens[0])) > 1:
        return [Step(int(digit)) for digit in digits], Message("read.digits")
    steps = {token: Step(int(token)) for token in set(tokens)}
    return [steps[token] for token in tokens], ""


def _with_directions(tokens: Sequence[Token], side: int) -> Iterator[tuple[list[Step], str]]:
    """Each way to read a number beside a direction: as the tile (`5 left`), or as a count (`R2`)."""
    numbers = [token for token in tokens if isinstance(token, int)]
    if any(isinstance(left, int) and isinstance(right, int) for left, right in pairwise(tokens)):
        return
    starts_with_number, ends_with_number = isinstance(tokens[0], int), isinstance(tokens[-1], int)
    if has_tiles := 2 * len(numbers) == len(tokens) and starts_with_number != ends_with_number:
        tiles, directions = tokens[ends_with_number::2], tokens[starts_with_number::2]
        steps = [Step(int(tile) or None, str(way)) for tile, way in zip(tiles, directions, strict=True)]
        yield steps, Message("read.withTiles")
    if not starts_with_number and GAP not in numbers and not (has_tiles and max(numbers) >= side):
        yield list(_runs(tokens)), Message("read.runs") if numbers else ""


def _runs(tokens: Sequence[Token]) -> Iterator[Step]:
    steps = {direction: Step(None, direction) for direction in "UDLR"}
    for token, following in pairwise([*tokens, ""]):
        if isinstance(token, str):
            yield from repeat(steps[token], min(following, _LONGEST_RUN) if isinstance(following, int) else 1)


def _by_template(question: Question, printout: Printout, said: dict[str, Words]) -> Proposals:
    """Where lines repeat the same unknown words, tries each column of their tokens as the moves."""
    kinds = {line: (words.unknown, len(words.tokens)) for line, words in said.items() if words.tokens}
    for (unknown, width), times in Counter(filter(None, map(kinds.get, printout.lines))).most_common(1):
        others = (said[line] for line in kinds if kinds[line] != (unknown, width))
        if (
            not unknown
            or times < 2
            or any(words.has_way or (words.tokens[1:] and not words.unknown) for words in others)
        ):
            return
        rows = [said[line].tokens for line in printout.lines if kinds.get(line) == (unknown, width)]
        for column in range(min(width, _MOST_TRIED)):
            yield from _readings(question, [row[column : column + 1] for row in rows], frozenset())


def _as_cells(start: Board, numbers: Sequence[Token]) -> Proposals:
    """Reads the numbers as the cells that the gap goes to, counted from 0 and from 1."""

    def steps(first: int) -> Iterator[Step]:
        board = start
        for cell in (int(number) - first for number in numbers):
            if (tile := board[cell % len(board)]) != GAP or board != start:
                yield Step(tile)
                board = apply_move(board, tile) if tile in legal_moves(board) else board

    return (Reading(steps(first), "") for first in (0, 1))


def _one_run_of(
    question: Question, lines: Lines, numbers: Sequence[int], named: frozenset[Mover]
) -> Proposals:
    """Doubts a text with several runs: its halves are the same, or one block alone solves the puzzle."""
    starts = [
        at
        for at in range(len(lines))
        if not at or numbers[at] > numbers[at - 1] + 1 or max(len(lines[at - 1]), len(lines[at])) > 2
    ]
    blocks = [lines[start:end] for start, end in islice(pairwise([*starts, len(lines)]), _MOST_TRIED)]
    blocks = [
        block for block in blocks if block[1:] or block[0][2:] or has_directions(block[0][:1]) < len(block[0])
    ]
    half = len(lines) // 2
    if lines[:half] == lines[half:] and sum(map(len, lines)) > 3 and (half == 1 or len(set(lines)) > 2):
        yield Doubt(on_line(numbers[half], Message("moves.several")))
    if len(blocks) > 1:
        several = on_line(numbers[starts[1]], Message("moves.several"))
        for block in blocks:
            yield from long_shots(_readings(question, block, named), several)

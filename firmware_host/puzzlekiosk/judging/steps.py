"""What one written step does to a position."""

from functools import singledispatch
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import GAP, OPPOSITE, Board, cell_toward, shape_of, tile_direction
from puzzlekiosk.reading.hanoi import moves as hanoi_moves
from puzzlekiosk.reading.hanoi.steps import PegStep
from puzzlekiosk.reading.slide.paths import Shown, tile_between
from puzzlekiosk.reading.slide.words import Step, read_lone_step
from puzzlekiosk.reading.text import plain

_WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


def take(puzzle: AnyPuzzle, position: Any, step: Any) -> tuple[Any, Any]:
    """The step's move, and the position after it. Raises InputError if the move is illegal."""
    move = step
    if isinstance(step, PegStep):
        move, _, disc, numbering = step
        stack = position[move.source]
        if numbering and disc is not None and stack and (top := numbering[stack[-1] - 1]) != disc:
            raise InputError(Message("pegs.topDisc", peg=PEG_NAMES[move.source], top=top, disc=disc))
    elif isinstance(step, Step):
        move = _tile_of(step, position)
    elif isinstance(step, Shown) and not (move := tile_between(position, step.board)):
        raise InputError(Message("tiles.noStep", board=write_board(position)))
    elif isinstance(step, str):
        move = read_move(puzzle, step, position)
    return move, puzzle.apply_move(position, move)


def _tile_of(step: Step, board: Board) -> int:
    tile, direction, mover = step
    if direction is None:
        assert tile is not None
        return tile
    toward = direction if mover == "gap" else OPPOSITE[direction]
    cell = cell_toward(shape_of(board), board.index(GAP), toward)
    if tile is None:
        if cell is None:
            raise InputError(
                Message("tiles.gapLeaves") if mover == "gap" else Message("tiles.noneSlides", way=str(step))
            )
        return board[cell]
    if cell is None or board[cell] != tile:
        Slide(*shape_of(board)).apply_move(board, tile)  # This raises if the tile cannot move at all.
        way = Message(f"tiles.way.{tile_direction(board, tile)}")
        raise InputError(Message("tiles.onlyWay", tile=tile, way=way))
    return tile


@singledispatch
def read_move(puzzle: AnyPuzzle, text: str, position: Any) -> Any:
    """Reads one move, which may be illegal. A puzzle with no lenient reader uses its strict notation."""
    moves = {plain(puzzle.write_move(move)): move for move in puzzle.legal_moves(position)}
    if (written := plain(text).strip()) not in moves:
        raise InputError(Message("rule.move", text=quoted(text), moves=list(moves)))
    return moves[written]


@read_move.register
def _disc(puzzle: Hanoi, text: str, position: Any) -> Any:
    return hanoi_moves.read_move(text, puzzle.pegs, position)


@read_move.register
def _tile(puzzle: Slide, text: str, position: Any) -> int:
    """A direction with no tile must say whether the tile or the gap moves that way."""
    step, named = read_lone_step(text)
    if step.direction and step.tile is None and not named:
        raise InputError(Message("tiles.whose", way=str(step), typed=_WORDS[step.direction]))
    return _tile_of(step._replace(mover=named or "tile"), position)

"""What a pupil's press means. The puzzle decides; this adds the reason for a refusal."""

from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson.requests import Play
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.drawing import PEG_OF_BUTTON
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move
from puzzlekiosk.puzzles.puzzle import Action, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk.reading.problems import read_move


def action_of(puzzle: AnyPuzzle, pose: Pose[Any], request: Play) -> Action[Any]:
    """Its move may be illegal, for `apply_move` to say why."""
    if isinstance(puzzle, Hanoi) and (request.peg or request.arrow):
        peg = PEG_NAMES.index(request.peg) if request.peg else PEG_OF_BUTTON[request.arrow]
        if action := puzzle.press_peg(pose, peg):
            return action
        if pose.held is None:
            raise InputError(Message("rule.emptyPeg", peg=PEG_NAMES[peg]))
        return Action(Move(pose.held, peg))
    text = f"tile {request.arrow}" if request.arrow else request.move
    return Action(held=pose.held) if text is None else Action(read_move(puzzle, text, pose.position))

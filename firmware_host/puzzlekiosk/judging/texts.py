"""The verdict on a text. Commands, Python, the protocol and the page all come through here."""

from dataclasses import replace
from functools import partial

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.deciding import decide
from puzzlekiosk.judging.hand_ins import read_hand_in
from puzzlekiosk.messages import Message
from puzzlekiosk.reading.hanoi import moves as hanoi_moves
from puzzlekiosk.reading.proposals import Question, Reading
from puzzlekiosk.reading.slide import moves as slide_moves
from puzzlekiosk.reading.text import decode, naming_encoding
from puzzlekiosk.reading.whole import whole_text

_READERS = {"hanoi": hanoi_moves.proposals, "slide": slide_moves.proposals}


def judge(question: Question, given: str | bytes) -> Attempt:
    """The attempt that a text makes. Text that cannot be read gives one that is `unreadable`."""
    problem, text = question.problem, ""
    try:
        text = given if isinstance(given, str) else decode(given)
        if not (read := _READERS.get(problem.puzzle.name)):
            return decide(problem, [Reading(text.split(), problem.puzzle.name)])
        if hand_in := read_hand_in(text):
            part = hand_in.part_for(problem)
            return replace(judge(question, part.text_of_moves()), task=part.task)
        advice = Message(f"moves.advice.{problem.puzzle.name}")
        attempt = decide(problem, whole_text(text, partial(read, question)), advice=advice)
    except InputError as error:
        attempt = unreadable(problem, reason(error))
    return replace(attempt, unreadable=attempt.unreadable and naming_encoding(attempt.unreadable, text))

"""Two lessons of 45 minutes. The catalogues hold their words, and docs/teaching.md repeats the English."""

from typing import TypedDict


class Activity(TypedDict):
    minutes: int
    setup: dict[str, str]  # the view and its choices, named as in a link
    questions: int  # how many the catalogues have


def _activity(minutes: int, questions: int, **setup: str) -> Activity:
    return {"minutes": minutes, "setup": setup, "questions": questions}


PLANS = {
    "recursion": [
        _activity(6, 1, view="play", tower="3"),
        _activity(8, 2, view="recursion"),
        _activity(5, 1, view="recursion", discs="4", hide="1", movesOnly="1"),
        _activity(18, 1, view="code", task="one"),
        _activity(4, 1, view="recursion", discs="64"),
        _activity(4, 1, view="recursion", discs="6"),
    ],
    "backtracking": [
        _activity(5, 1, view="play", puzzle="slide", start="4 1 2/5 3 0"),
        _activity(6, 2, view="backtracking", example="first"),
        _activity(8, 2, view="backtracking", example="first", searchStep="10"),
        _activity(4, 1, view="backtracking", example="board"),
        _activity(18, 1, view="code", task="one-away"),
        _activity(4, 1, view="backtracking", example="board", depth="5"),
    ],
}

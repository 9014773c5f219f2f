"""The Class view runs no program that could reach its judge."""

import pytest

from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.lesson.workshop import Workshop
from support.answers import answer


def mark(code, task="one"):
    return Workshop(lambda: 0, [].append).mark(task, code, "4 1 3/7 2 6/0 5 8", "")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("from puzzlekiosk.lesson import workshop", "puzzlekiosk.lesson.workshop"),
        ("import js", "js"),
        ("import sys; sys.modules", "sys.modules"),
        ("import sys as s; t = s", "s"),
        ("from sys import *", "sys.*"),
        ("import random; random._os", "random._os"),
        ("import math; math.inf = 0", "math.inf"),
        ("move.__globals__", "__globals__"),
        ("(each for each in ()).gi_frame", "gi_frame"),
        ("run = exec", "exec"),
        ("getattr(move, 'x', 0)", "getattr"),
        ("__import__('os')", "__import__"),
        ("open('x')", "open"),
        ("match move:\n case object(__globals__=g): pass", "__globals__"),
    ],
)
def test_it_gets_no_mark_and_the_teacher_is_told_where_to_look(line, name):
    result = mark(f'move("A", "C")\n{line}')
    assert result["mark"] == "unsure"
    assert f" uses {name}, " in result["verdict"]


def test_it_is_not_run(monkeypatch):
    monkeypatch.setattr(Workshop, "note", None, raising=False)
    mark("from puzzlekiosk.lesson.workshop import Workshop\nWorkshop.note = 1")
    assert Workshop.note is None


@pytest.mark.parametrize("task", TASKS)
def test_what_pupils_usually_import_is_marked(task):
    usual = """\
import sys, math, heapq as heap
from collections import deque
from copy import deepcopy
from typing import List
sys.setrecursionlimit(2000)
open = [math.inf]
if __name__ == "__main__":
    heap.heappop(open)
"""
    assert mark(usual + answer(task), task)["tone"] == "good"

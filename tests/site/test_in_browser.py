"""The tab's kiosk, driven as its worker drives it."""

import json
from itertools import count

from puzzlekiosk.lesson import answering
from puzzlekiosk.runtime.in_browser import slices
from puzzlekiosk.runtime.in_browser.kiosk import Program
from support.lesson import ENDLESS


class Tab:
    def __init__(self):
        self.heard, self.program = [], Program(self)
        self.program.receive("page-1", "open")

    def post(self, source, message):
        if isinstance(message, str):
            self.heard.append(json.loads(message))

    def rang(self):
        return False

    def send(self, **body):
        self.program.receive("page-1", json.dumps(body))
        self.program.work()

    def reply(self, line):
        self.send(type="line", text=line)
        return [each["text"] for each in self.heard if each.get("text", "").startswith(("ok", "error"))][-1]


def test_a_search_takes_turns_with_the_presses_and_ends_at_its_budget(monkeypatch):
    monkeypatch.setattr(slices, "NODE_BUDGET", 20_000)
    tab = Tab()
    tab.reply(f"play slide {ENDLESS['start']} goal gap-first")
    turns = next(turn for turn in count() if not json.loads(tab.reply("status")[2:])["searching"])
    assert turns in range(18, 23)  # a thousand nodes in each
    assert json.loads(tab.reply("status")[2:])["optimal"] is False


def test_a_lesson_that_breaks_down_costs_only_its_own_answer(monkeypatch, capsys):
    def fill_the_memory(_):
        raise MemoryError

    monkeypatch.setattr(answering, "decode", fill_the_memory)
    tab = Tab()
    tab.send(type="lesson", id=1, ask="decode", data="")
    tab.send(type="lesson", id=2, ask="limits")
    first, second = (each for each in tab.heard if each["type"] == "lesson")
    assert (first["error"]["code"], second["result"]["discs"]) == ("page.stopped", 64)
    assert "MemoryError" in capsys.readouterr().err

"""A kiosk on a virtual clock, for tests that read like play."""

import json
from functools import cache

from puzzlekiosk.kiosk.effects import SendLine, StartSearch
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.runtime.searchers import answer
from puzzlekiosk.search.solver import Solver
from puzzlekiosk_hw.pure.protocols import ButtonChanged, LineReceived

PANELS = [(32, 32), (64, 32), (64, 64), (32, 16), (16, 16), (32, 8), (8, 8)]


@cache
def solver():
    return Solver(threads=1)


class Stand:
    """With `searching=False` no search is ever answered, as if the solver were dead."""

    def __init__(self, panel=(32, 32), *, seed=1, searching=True, puzzles=PUZZLES, **options):
        self.kiosk = Kiosk(Options(*panel, **options), puzzles, seed)
        self.now_ms = 0
        self.effects = []
        self.on_frame = None
        self._searching = searching
        self._frames = 0

    def send(self, *events):
        effects = self.kiosk.step(self.now_ms, events)
        self.effects += effects
        searches = [effect for effect in effects if isinstance(effect, StartSearch)]
        if searches and self._searching:
            last = answer(solver(), searches[-1], lambda nodes: nodes < 2_000_000, lambda better: None)
            effects += self.send(*last)
        return effects

    def say(self, text):
        effects = self.send(LineReceived("test", text))
        lines = [effect.text for effect in effects if isinstance(effect, SendLine)]
        (reply,) = [line for line in lines if not line.startswith(("#", "event"))]
        return reply

    def do(self, *lines):
        for line in lines:
            reply = self.say(line)
            assert reply.startswith("ok"), f"{line}: {reply}"
        return self

    def press(self, buttons, pause_ms=0):
        for button in buttons.split():
            self.do(f"press {button}").wait(pause_ms)
        return self

    def edge(self, button, down, **more):
        self.send(ButtonChanged("gpio", button, down, **more))
        return self

    def wait(self, duration_ms):
        """If `on_frame` is set it is given the time and picture of each frame, 30 a second."""
        end_ms = self.now_ms + duration_ms
        while self.on_frame and (frame_ms := self._frames * 1000 // 30) < end_ms:
            self._frames += 1
            if frame_ms >= self.now_ms:
                self.now_ms = frame_ms
                self.send()
                self.on_frame(frame_ms, self.picture)
        self.now_ms = end_ms
        self.send()
        return self

    def follow_hint(self, pause_ms=0):
        return self.do(self.say("hint").removeprefix("ok ").partition(" (")[0]).wait(pause_ms)

    @property
    def status(self):
        return json.loads(self.say("status").removeprefix("ok "))

    def __getitem__(self, key):
        return self.status[key]

    @property
    def picture(self):
        return self.kiosk.draw(self.now_ms)

    def made(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

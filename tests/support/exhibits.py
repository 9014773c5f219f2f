"""The real exhibit on the virtual clock, with devices that keep what they are given."""

from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk.runtime.storage.store import Store
from puzzlekiosk.runtime.virtual_time import run_until
from puzzlekiosk_hw.pure.protocols import LineReceived
from puzzlekiosk_sim.clock import VirtualClock


class Rig:
    def __init__(self, folder=None, settings=None, searcher=None, seed=0):
        settings = settings or Settings()
        options = settings.kiosk_options()
        self.clock = VirtualClock()
        self.lines, self.wire, self.lit = [], None, None
        self._wire_format = settings.pipeline().wire_format
        self.saver = Saver(self.clock, folder and Store(folder, options))
        outputs = Outputs(settings.pipeline(), displays=[self], lamps=[self], ports=[self])
        self.exhibit = Exhibit(
            options, outputs, self.clock, searcher or InlineSearcher(10**5), self.saver, seed
        )

    @property
    def status(self):
        return self.exhibit.kiosk.status()

    def type(self, *lines):
        self.exhibit.step(LineReceived("serial", line) for line in lines)

    def wait(self, duration_ms):
        run_until(self.exhibit, self.clock, self.clock.now_ms() + duration_ms)
        self.exhibit.show()

    def win(self):
        self.type("play hanoi 1", "move A C")
        assert self.status["position"] == self.status["goal"]
        self.wait(2000)

    def show(self, rgb):
        self.wire = self._wire_format.pack(rgb)

    def light(self, lit):
        self.lit = lit

    def send_line(self, source, text):
        self.lines.append(text)

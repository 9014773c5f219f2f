"""The simulator inside one tab of the static site. It stores nothing, and ends with the tab."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.hours import OpeningHours
from puzzlekiosk.runtime.in_browser import Host
from puzzlekiosk.runtime.in_browser.lessons import TabLessons
from puzzlekiosk.runtime.in_browser.searches import TabSearcher, TabSolver
from puzzlekiosk.runtime.in_browser.stage import unpack_stages
from puzzlekiosk.runtime.inbox import Inbox
from puzzlekiosk.runtime.loop import FrameLoop
from puzzlekiosk.runtime.page import PageLink
from puzzlekiosk.runtime.service import Watchdog
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk_hw.pure.protocols import Input, SourceLost
from puzzlekiosk_sim.pages import Page, Pages, read_message


@dataclass
class Connection:
    host: Host
    source: str
    may_control: bool = True
    _told: dict[str, str | bytes] = field(default_factory=dict)

    def post(self, message: str) -> None:
        self.host.post(self.source, message)

    def update(self, subject: str, message: str | bytes) -> None:
        if self._told.get(subject) != message:
            self._told[subject] = message
            self.host.post(self.source, message)


class Program:
    def __init__(self, host: Host, stages: Iterable[int]) -> None:
        self._host, self._clock, self._stages = host, SystemClock(), unpack_stages(bytes(stages))
        self._solver = TabSolver(self._take_turn)
        self._sources: set[str] = set()
        self._begin(is_large=False)

    def receive(self, source: str, text: str) -> None:
        """The texts "open" and "close" begin and end a connection."""
        if text == "open":
            self._sources.add(source)
            self._pages.join(Connection(self._host, source))
        elif source not in self._sources:
            return
        elif text == "close":
            self._sources.remove(source)
            self._pages.leave(source)
            self._hand_in(SourceLost(source))
        elif received := read_message(source, text):
            self._hand_in(received)

    def work(self) -> int:
        """Returns the milliseconds until there is more work."""
        self._loop.turn(wait_s=0)
        if self._changes_panel:
            # Closing the connections makes the page reconnect, as it does when the simulator restarts.
            while self._sources:
                self._host.post(self._sources.pop(), None)
            self._begin(not self._is_large)
        if self._lessons.work() or self._searcher.work():
            return 0
        return max(0, self._loop.due_ms - self._clock.now_ms())

    def _take_turn(self) -> None:
        """Long work calls this often, so that the matrix keeps moving."""
        if self._clock.now_ms() >= self._loop.due_ms:
            self._loop.turn(wait_s=0)

    def _hand_in(self, item: Input) -> None:
        while not self._loop.inbox.put(item):
            self._loop.turn(wait_s=0)

    def _begin(self, is_large: bool) -> None:
        (stage, *others), clock = self._stages[:: -1 if is_large else 1], self._clock
        self._is_large, self._changes_panel = is_large, False
        self._pages = pages = Pages[Page](stage.decoder())
        self._lessons = TabLessons(stage, pages, self._host, self._solver, self._take_turn)
        self._searcher = TabSearcher(self._solver, lambda: self._host.rang("any"))
        link = PageLink(pages, self._lessons)
        for other in others:
            link.offer_panel(other.panel, not is_large, self._choose_panel)
        outputs = Outputs(stage.pipeline(), [pages], [pages], [pages], [link])
        exhibit = Exhibit(stage.options, outputs, clock, self._searcher, Saver(clock), secrets.randbits(32))
        hours = OpeningHours(lambda _: True, clock)
        self._loop = FrameLoop(exhibit, clock, Inbox(), hours, Watchdog(), link, stage.fps)

    def _choose_panel(self) -> None:
        self._changes_panel = True

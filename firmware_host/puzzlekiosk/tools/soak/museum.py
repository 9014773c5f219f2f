"""The real exhibit, store and solver supervision, with devices that watch what they are given."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from puzzlekiosk.kiosk.effects import Count, StartSearch
from puzzlekiosk.kiosk.events import Event
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.hours import OpeningHours
from puzzlekiosk.runtime.searchers import InlineSearcher, Outcome
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.solver_process import ProcessSearcher
from puzzlekiosk.runtime.storage import database
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk.runtime.storage.store import Store
from puzzlekiosk.tools.soak.promises import LightMeter, check_position, require
from puzzlekiosk_hw.pure.protocols import Button, LineReceived, Rgb
from puzzlekiosk_sim.clock import VirtualClock

NODE_BUDGET = 100_000
DARK_WITHIN_MS = HOURS_WITHIN_MS = 2000
STUCK_WITHIN_MS = 30_000
VISIT_SAVED_WITHIN_MS = 30_000

# Something that goes on in the museum. It yields the milliseconds until it next acts.
Activity = Iterator[int]


class SimulatedSolver:
    def __init__(self, searcher: InlineSearcher, clock: VirtualClock) -> None:
        self._searcher, self._clock = searcher, clock
        self.alive, self.stuck = True, False
        self.asked_ms: int | None = None  # when the unanswered search began, if there is one

    def send(self, message: StartSearch | None) -> None:
        self.asked_ms = self._clock.now_ms() if message else None
        if message:
            self._searcher.start(message)
        else:
            self._searcher.cancel()

    def received(self) -> list[list[Outcome]]:
        outcomes = self._searcher.poll(0) if self.alive and not self.stuck else []
        self.asked_ms = None if outcomes else self.asked_ms
        return [outcomes] if outcomes else []

    def kill(self) -> None:
        self.alive = False


class _TallyingSaver(Saver):
    museum: "Museum"

    def count(self, count: Count) -> None:
        self.museum.tally[count.kind] += count.amount
        self.museum.counted[count.kind] += count.amount
        super().count(count)


class Museum:
    def __init__(
        self,
        settings: Settings,
        is_open: Callable[[datetime], bool],
        clock: VirtualClock,
        folder: Path,
        seed: int,
    ) -> None:
        self.settings, self.is_open, self.clock, self.folder = settings, is_open, clock, folder
        self.disk = folder  # where the files really are
        self.is_mending = False  # from when the disk fails until the kiosk must have tried it again
        self._left_ms: int | None = None  # since when nobody has played
        self._is_checked = False  # whether the last visit's counts have been checked on the disk
        self.tally: Counter[str] = Counter()
        self.last_input_ms = clock.now_ms()
        self._seed = seed
        self._inline = InlineSearcher(NODE_BUDGET)
        self._replies, self._obeyed = 0, False
        self._amiss_ms: int | None = None
        self.solver = self._new_solver()
        self.switch_on()

    def switch_on(self) -> None:
        options = self.settings.kiosk_options()
        self.saver = _TallyingSaver(self.clock, Store(self.folder, options))
        self.saver.museum = self
        self.counted = self.stored()  # what should be stored once all is saved
        self._meter = LightMeter(self.settings)
        self._hours = OpeningHours(self.settings.hours.is_open, self.clock)
        outputs = Outputs(self.settings.pipeline(), displays=[self], lamps=[self], ports=[self])
        searcher = ProcessSearcher(self._new_solver)
        self._seed += 1
        self.exhibit = Exhibit(options, outputs, self.clock, searcher, self.saver, self._seed)
        self.status = self.exhibit.kiosk.status()
        self._open_ms = self.clock.now_ms()  # The kiosk learns the hours only in its first step.
        require(self.status["mode"] == "attract", "it starts to the attract loop")

    def step(self, *events: Event) -> None:
        self.exhibit.step([*events, *self._hours.poll(self.exhibit.kiosk.may_close)])
        self._require_no_error()
        if self.exhibit.quit:  # Staff have shut it down.
            self.saver.close()
            self.switch_on()
        before, self.status = self.status, self.exhibit.kiosk.status()
        if self.status["position"] != before["position"]:
            check_position(self.status)
        if self.status["mode"] != "closed":
            self._open_ms = self.clock.now_ms()
        self.tally["inputs"] += len(events)
        self._watch_hours()
        self._watch_saving()
        solver = self.solver
        waited_ms = 0 if solver.asked_ms is None else self.clock.now_ms() - solver.asked_ms
        require(not solver.alive or waited_ms <= STUCK_WITHIN_MS, "a stuck solver is noticed")

    def stored(self) -> Counter[str]:
        try:
            totals, _ = database.read_totals(self.disk / database.FILE_NAME)
        except database.DamagedFileError:
            return Counter()
        return Counter({kind: amount for kind, amount in totals.items() if kind != "faults"})

    def require_stored(self, counted: Counter[str], promise: str) -> None:
        stored = self.stored()
        for kind in counted - stored:
            require(False, f"{promise}, but {counted[kind]} {kind} became {stored[kind]}")

    def type_line(self, text: str) -> None:
        self._replies, self._obeyed = 0, False
        self.step(LineReceived("serial", text))
        if self._obeyed:
            self.last_input_ms = self.clock.now_ms()
        require(self._replies == 1, f"a line gets one reply, but {text[:40]!r} got {self._replies}")

    def draw(self) -> None:
        self.exhibit.show()
        self._require_no_error()
        self.tally["frames"] += 1

    # As the exhibit's display, lamps and port:

    def show(self, rgb: Rgb) -> None:
        self._meter.check_frame(self.clock.now_ms(), rgb)
        require(
            self.clock.now_ms() - self._open_ms < DARK_WITHIN_MS or not any(rgb), "it is dark when closed"
        )

    def light(self, lit: frozenset[Button]) -> None:
        self._meter.check_lamps(self.clock.now_ms(), lit)

    def send_line(self, source: str | None, text: str) -> None:
        self._replies += text.startswith(("ok", "error"))
        self._obeyed |= text.startswith("ok")

    def close(self) -> None:
        pass

    def _watch_hours(self) -> None:
        now_ms, mode = self.clock.now_ms(), self.status["mode"]
        if mode == "attract":
            amiss = self.clock.wall_is_trusted() and not self.is_open(self.clock.wall_time())
            promise = "it closes at closing time"
        else:
            amiss = mode == "closed" and (
                not self.clock.wall_is_trusted() or self.is_open(self.clock.wall_time())
            )
            promise = "it is open in opening hours, and when the clock cannot be trusted"
        if not amiss or self._amiss_ms is None:
            self._amiss_ms = now_ms if amiss else None
        require(self._amiss_ms is None or now_ms - self._amiss_ms < HOURS_WITHIN_MS, promise)

    def _watch_saving(self) -> None:
        now_ms = self.clock.now_ms()
        if self.status["mode"] not in ("attract", "closed"):
            self._left_ms = None
        elif self._left_ms is None:
            self._left_ms, self._is_checked = now_ms, False
        elif not self._is_checked and now_ms - self._left_ms >= VISIT_SAVED_WITHIN_MS:
            self._is_checked = True
            if not self.is_mending:
                self.require_stored(self.counted, "saved counts survive a switch-off after a visit")

    def _new_solver(self) -> SimulatedSolver:
        self._inline.cancel()
        self.solver = SimulatedSolver(self._inline, self.clock)
        return self.solver

    def _require_no_error(self) -> None:
        if self.exhibit.last_error:
            require(False, f"no game raises an error, but there was {self.exhibit.last_error}")

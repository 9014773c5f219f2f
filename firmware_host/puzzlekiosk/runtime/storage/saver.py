"""Keeps counts, faults, preferences and recordings in memory, and writes them seldom, in the background."""

import logging
from collections import Counter, deque
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from puzzlekiosk.kiosk.effects import Count
from puzzlekiosk.kiosk.events import Reported
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.runtime.clock import Clock
from puzzlekiosk.runtime.storage import days
from puzzlekiosk.runtime.storage.batch import MAX_FAULT_CHARACTERS, MAX_FAULTS, Batch, CountKey, LoggedFault

if TYPE_CHECKING:  # A browser's Python has no SQLite.
    from puzzlekiosk.runtime.storage.store import Store

# These spare the SD card. A save writes about 64 KiB, so 120 an hour for 10 hours a day make 29 GB a year.
# If a card writes ten times that inside itself, and a cell takes 500 writes, one of 16 GB lasts 27 years.
SAVE_AFTER_MS = 120_000
BETWEEN_VISITS_MS = 30_000
SAVE_FAULTS_AFTER_MS = 600_000  # A loose cable or a dead disk makes faults day and night.
SAVE_PREFERENCES_AFTER_MS = 2_000
HOUR_MS = 3_600_000
MAX_LOGGED_AN_HOUR = 20
MORE_FOR_ERRORS = 5  # so that a faulty cable cannot crowd out an error in a game
MAX_UNSAVED_COUNTS = 10_000  # about half a year of a dead disk
RECENT_DAYS, MAX_RECENT_COUNTS = 30, 2000

log = logging.getLogger(__name__)


class Saver:
    """With no store it only logs. With no writer it writes on the caller's thread."""

    def __init__(self, clock: Clock, store: "Store | None" = None, writer: Executor | None = None) -> None:
        self._clock, self._store, self._writer = clock, store, writer
        self._batch = Batch()
        self._save_ms: int | None = None
        self._visit_is_unsaved = self._visit_has_ended = False
        self._next_visit_ms = clock.now_ms()  # the earliest that a visit's end may cause a save
        self._saving: Future[Batch] | None = None
        self._logged: deque[tuple[int, str]] = deque()
        self.preferences = store.load_preferences() if store else None
        totals, faults = store.load_totals() if store else ({}, [])
        self._totals = Counter(totals)
        self._recent = Counter(store.load_latest(RECENT_DAYS) if store else {})
        self._latest_day = max((key.day for key in self._recent), default=days.EARLIER)
        self.last_fault = faults[-1] if faults else None
        self._report_problems()

    def count(self, count: Count) -> None:
        self._add(count.kind, count.subject, count.level, count.amount)
        self._visit_is_unsaved = True
        self.save_within(SAVE_AFTER_MS)

    def end_visit(self) -> None:
        """Nobody is playing, so the power may be switched off."""
        if self._visit_is_unsaved:
            self.save_within(max(0, self._next_visit_ms - self._clock.now_ms()))
            self._visit_has_ended = True

    def fault(self, message: str, recording: str | None = None) -> None:
        """Every fault is counted, but the log gets each message once an hour, and only so many in all."""
        message = message[:MAX_FAULT_CHARACTERS].encode(errors="replace").decode()
        self._add("faults", "", 0, 1)
        self.save_within(SAVE_FAULTS_AFTER_MS)
        self.last_fault = LoggedFault(days.now(self._clock, self._latest_day), message)
        now_ms = self._clock.now_ms()
        while self._logged and now_ms - self._logged[0][0] >= HOUR_MS:
            self._logged.popleft()
        room = MAX_LOGGED_AN_HOUR + (MORE_FOR_ERRORS if recording else 0)
        if len(self._logged) >= room or any(message == logged for _, logged in self._logged):
            return
        self._logged.append((now_ms, message))
        log.warning("fault: %s", message)
        self._batch.faults.append(self.last_fault)
        del self._batch.faults[:-MAX_FAULTS]
        if recording:
            self._batch.recording = recording
            self.save_within(0)

    def prefer(self, preferences: Preferences) -> None:
        self._batch.preferences = preferences
        self.save_within(SAVE_PREFERENCES_AFTER_MS)

    def report(self) -> Reported:
        totals = {kind: self._totals[kind] for kind in ("games", "wins", "hints")}
        return Reported(totals, self.last_fault.message if self.last_fault else None)

    def today(self) -> str:
        return days.today(self._clock, self._latest_day)

    def recent_counts(self) -> dict[CountKey, int]:
        """The counts of the latest days, including any that are not saved yet."""
        return dict.copy(self._recent)

    def save_within(self, delay_ms: int) -> None:
        due_ms = self._clock.now_ms() + delay_ms
        self._save_ms = due_ms if self._save_ms is None else min(self._save_ms, due_ms)

    def poll(self) -> None:
        if self._saving and self._saving.done():
            self._finish_saving()
        if (
            self._store
            and not self._saving
            and self._save_ms is not None
            and self._clock.now_ms() >= self._save_ms
        ):
            batch = self._take_batch()
            if self._visit_has_ended:
                self._next_visit_ms = self._clock.now_ms() + BETWEEN_VISITS_MS
            self._visit_is_unsaved = self._visit_has_ended = False
            if self._writer:
                self._saving = self._writer.submit(self._store.save, batch)
            else:
                self._take_back(self._store.save(batch))

    def close(self) -> None:
        self._finish_saving()
        if self._store:
            self._take_back(self._store.save(self._take_batch()))

    def _add(self, kind: str, subject: str, level: int, amount: int) -> None:
        key = CountKey(self.today(), kind, subject, level)
        self._latest_day = max(self._latest_day, key.day)
        for counts, most in ((self._batch.counts, MAX_UNSAVED_COUNTS), (self._recent, MAX_RECENT_COUNTS)):
            counts[key] += amount
            while len(counts) > most:
                del counts[next(iter(counts))]
        self._totals[kind] += amount

    def _take_batch(self) -> Batch:
        self._date_unsaved()
        batch, self._batch, self._save_ms = self._batch, Batch(), None
        return batch

    def _date_unsaved(self) -> None:
        """A network sets the clock a little after the boot. Counts and faults until then belong to today."""
        today, ending = self.today(), f" {self._clock.day_of_use()}"
        for key in [key for key in self._batch.counts if key.day != today and key.day.endswith(ending)]:
            amount = self._batch.counts.pop(key)
            self._recent[key] -= amount
            for counts in (self._batch.counts, self._recent):
                counts[key._replace(day=today)] += amount
        for place, fault in enumerate(self._batch.faults):
            if fault.at.endswith(ending):
                self._batch.faults[place] = fault._replace(at=today)
                if fault == self.last_fault:
                    self.last_fault = self._batch.faults[place]

    def _finish_saving(self) -> None:
        saving, self._saving = self._saving, None
        if saving:
            self._take_back(saving.result())

    def _take_back(self, unsaved: Batch) -> None:
        """Keeps what could not be written. The problem is reported as a fault, which schedules a new save."""
        newer = self._batch
        self._batch = Batch(
            unsaved.counts + newer.counts,
            unsaved.faults + newer.faults,
            newer.preferences or unsaved.preferences,
            newer.recording or unsaved.recording,
        )
        self._report_problems()

    def _report_problems(self) -> None:
        for problem in self._store.take_problems() if self._store else ():
            self.fault(problem)

"""The stages that run in real time: the simulator, the LEDs, and a cabinet at the end of a cable.

The moves are taken on the caller's thread, so that Ctrl-C and a pupil's own errors reach the caller.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from puzzlekiosk.folders import state_folder
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.runtime.cabinet import Cabinet
from puzzlekiosk.runtime.lock import only_copy
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.showing.feeder import Feeder, Link
from puzzlekiosk_hw.devices.ports import PORT_ERRORS, describe_failure, open_port
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.lines import LineSplitter
from puzzlekiosk_hw.pure.protocols import DeviceFault, Input, LineReceived
from puzzlekiosk_sim.browser import open_in_browser

SOURCE = "show"
ANSWER_S = 3.0
HEARTBEAT_S = 0.5  # the settings allow no shorter idle time than a second
FIRST_PAGE_S, PAGE_AGAIN_S = 30.0, 5.0
POLL_S = 0.02
# The flash rule may hold a picture back for a second. A page then keeps it, but LEDs go dark.
PAGE_REST_S, LEDS_REST_S = 1.0, 3.0
ERASE_LINE = "\x15"  # Ctrl-U, which clears any part of a line that noise or an earlier sender left


@contextmanager
def simulator(
    settings: Settings, delay_ms: int | None, port: int = 0, browser: bool = True
) -> Iterator[Feeder]:
    with Cabinet(settings) as cabinet:
        server = cabinet.add_page(port)
        # Standard output is kept for the verdict.
        print(f"The show is at {server.control_url} and begins when that page opens.", file=sys.stderr)
        if browser:
            open_in_browser(server.control_url)
        link = _LocalLink(cabinet, "the simulator")
        with (
            link.running(),
            _beating(_PageFeeder(link, delay_ms, lambda: server.is_watched)) as feeder,
        ):
            yield feeder
            if server.is_watched:
                server.send_message(None, {"type": "finished"})
                time.sleep(PAGE_REST_S)


@contextmanager
def leds(settings: Settings, delay_ms: int | None) -> Iterator[Feeder]:
    with only_copy(state_folder()), Cabinet(settings) as cabinet:
        link = _LocalLink(cabinet, "the LEDs")
        cabinet.add_leds(link.fail)
        with link.running(), _beating(Feeder(link, delay_ms)) as feeder:
            yield feeder
            time.sleep(LEDS_REST_S)
            feeder.keep_alive()


@contextmanager
def cabinet_at(url: str, settings: Settings, delay_ms: int | None) -> Iterator[Feeder]:
    with _SerialLink(url, settings.serial.baud) as link, _beating(Feeder(link, delay_ms)) as feeder:
        yield feeder


@contextmanager
def _beating(feeder: Feeder) -> Iterator[Feeder]:
    """Keeps the kiosk from idling out while someone's program thinks."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_S):
            with suppress(DeviceError):  # The caller gets the same error at the next move.
                feeder.keep_alive()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield feeder
    finally:
        done.set()


class _PageFeeder(Feeder):
    """Waits for a page to open. If none does, the rest of the moves are judged without being shown."""

    def __init__(self, link: Link, delay_ms: int | None, is_watched: Callable[[], bool]) -> None:
        super().__init__(link, delay_ms)
        self._is_watched, self._patience_s = is_watched, FIRST_PAGE_S

    def move(self, move: Any) -> None:
        if self._await_page():
            super().move(move)

    def end(self, attempt: Attempt) -> None:
        if (self._is_watched() or not attempt.unreadable) and self._await_page():
            super().end(attempt)

    def _await_page(self) -> bool:
        give_up_s = time.monotonic() + self._patience_s
        while self._patience_s:
            if self._is_watched():
                self._patience_s = PAGE_AGAIN_S
                return True
            if time.monotonic() > give_up_s:
                self._patience_s = 0
                print("No page is open, so the moves are judged without being shown.", file=sys.stderr)
            time.sleep(POLL_S)
        return False


class _LocalLink:
    def __init__(self, cabinet: Cabinet, name: str) -> None:
        self.name, self._cabinet = name, cabinet
        self._replies: SimpleQueue[str] = SimpleQueue()
        self._asking = threading.Lock()
        self._fault: str | None = None
        self._loop = threading.Thread(target=cabinet.run_as_guest, name="frame loop", daemon=True)
        cabinet.add_port(self)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._loop.start()
        try:
            yield
        finally:
            self._cabinet.stop()
            self._loop.join()

    def fail(self, fault: Input) -> bool:
        """Ends the show at a fault of the LEDs, so that an unseen show does not pass for shown."""
        if isinstance(fault, DeviceFault):
            self._fault = fault.message
        return True

    def send_line(self, source: str | None, text: str) -> None:
        if source == SOURCE:
            self._replies.put(text)

    def ask(self, line: str) -> str:
        with self._asking:
            self._cabinet.inbox.put(LineReceived(SOURCE, line))
            while self._loop.is_alive() and not self._fault:
                with suppress(Empty):
                    return self._replies.get(timeout=POLL_S)
        raise DeviceError(self._fault or f"{self.name} was quit before the show had ended")

    def wait(self, duration_ms: int) -> None:
        time.sleep(duration_ms / 1000)


class _SerialLink(ExitStack):
    def __init__(self, url: str, baud: int) -> None:
        super().__init__()
        self.name, self._url = f"the cabinet at {url}", url
        self._asking, self._splitter = threading.Lock(), LineSplitter()
        self._failure: str | None = None
        try:
            self._port = self.enter_context(open_port(url, baud))
        except (*PORT_ERRORS, ValueError) as error:
            raise DeviceError(describe_failure(url, error)) from error
        self.callback(self._leave)

    def ask(self, line: str) -> str:
        """After a failure nothing more is sent, since a late reply would pass for the next line's."""
        with self._asking:
            try:
                if not self._failure and (reply := self._exchange(line)):
                    return reply
            except PORT_ERRORS as error:
                self._failure = describe_failure(self._url, error)
            self._failure = self._failure or (
                f"{self.name} does not answer at {self._port.baudrate} baud; "
                "is it running, and do its settings name that cable's port under [serial]?"
            )
            raise DeviceError(self._failure)

    def wait(self, duration_ms: int) -> None:
        time.sleep(duration_ms / 1000)

    def _exchange(self, line: str) -> str | None:
        self._port.write(f"{ERASE_LINE}{line}\n".encode())
        give_up_s = time.monotonic() + ANSWER_S
        while time.monotonic() < give_up_s:
            for heard in self._splitter.feed(self._port.read(self._port.in_waiting or 1)).lines:
                if heard.startswith(("ok", "error")):
                    return heard
        return None

    def _leave(self) -> None:
        """Ends a show that was cut short. If it has ended already, the kiosk's refusal does no harm."""
        with suppress(DeviceError):
            self.ask("feed end")
        self._failure = "the port is closed"

"""Opens the devices that the settings name, and runs the exhibit on them.

A device is imported only when it is added, since a Pi Zero is short of memory.
"""

import gc
import secrets
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from puzzlekiosk.folders import state_folder
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.messages import catalogues
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime import health
from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.hours import OpeningHours
from puzzlekiosk.runtime.inbox import Inbox
from puzzlekiosk.runtime.loop import FrameLoop
from puzzlekiosk.runtime.page import PageLink
from puzzlekiosk.runtime.service import Watchdog, in_service
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.solver_process import ProcessSearcher
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk.runtime.storage.store import Store
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import DeviceFault, Lamps, LinePort, Sink

if TYPE_CHECKING:
    from puzzlekiosk.runtime.lesson_service import LessonService
    from puzzlekiosk_sim.server import PageServer


def stop_signals() -> list[signal.Signals]:
    """The signals that stop a command. SIGHUP is left out if nohup has set it to be ignored."""
    stops = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    return [each for each in stops if each.name != "SIGHUP" or signal.getsignal(each) != signal.SIG_IGN]


class _Closable(Protocol):
    def close(self) -> None: ...


Device = TypeVar("Device", bound=_Closable)


class Cabinet(ExitStack):
    """Add devices, then run. Leaving the `with` block closes them, whatever has happened."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.folder = state_folder()
        self.inbox = Inbox()
        self._settings = settings
        self._outputs = Outputs(settings.pipeline())
        self._page: PageLink | None = None
        self._server: PageServer | None = None
        self._stopping = False
        self.wanted_panel: Size | None = None  # set if the page asked to start again at this size

    def stop_on_signals(self) -> None:
        """Only for commands. Inside someone's program, the signals are that program's to handle."""
        for number in stop_signals():
            self.callback(signal.signal, number, signal.signal(number, self.stop))

    def add_leds(self, on_fault: Sink | None = None) -> None:
        driver = self._settings.driver()
        leds = driver.open(self._outputs.pipeline.wire_format, on_fault or self.inbox.put)
        self._outputs.displays.append(self._own(leds))
        if isinstance(leds, Lamps):
            self._outputs.lamps.append(leds)
        if self._settings.sound.enabled and (speaker := driver.open_speaker()):
            self._outputs.speakers.append(self._own(speaker))

    def add_usb(self) -> None:
        from puzzlekiosk_hw.devices.usb import UsbButtons

        self._own(UsbButtons(self.inbox.put, self._settings.usb.buttons, self._settings.usb.ignore))

    def add_pins(self) -> None:
        from puzzlekiosk_hw.devices.buttons import GpioButtons
        from puzzlekiosk_hw.devices.buzzer import Buzzer
        from puzzlekiosk_hw.devices.lamps import GpioLamps
        from puzzlekiosk_hw.devices.pins import open_pins

        settings = self._settings
        factory = self._own(open_pins())
        self._own(
            GpioButtons(factory, settings.buttons.pins(), self.inbox.put, settings.kiosk.shortest_press_ms)
        )
        self._outputs.lamps.append(self._own(GpioLamps(factory, settings.lamps.pins())))
        if settings.sound.pin is not None:
            self._outputs.speakers.append(self._own(Buzzer(factory, settings.sound.pin)))

    def add_serial(self, url: str) -> None:
        from puzzlekiosk_hw.devices.serial import SerialPort

        serial = self._settings.serial
        self._outputs.ports.append(self._own(SerialPort(self.inbox.put, url, serial.baud, serial.echo)))

    def add_port(self, port: LinePort) -> None:
        self._outputs.ports.append(port)

    def add_page(
        self,
        port: int,
        miswire: int | None = None,
        lessons: "LessonService | None" = None,
        exhibit: bool = False,
    ) -> "PageServer":
        from puzzlekiosk.runtime.browser_runtime import runtime_files
        from puzzlekiosk.runtime.lesson_service import LessonService
        from puzzlekiosk_sim.miswiring import SimulatedChain, wrong_wiring
        from puzzlekiosk_sim.server import PageServer

        page, decoder, outputs = self._settings.page, self._settings.decoder(), self._outputs
        server = self._server = self._own(
            PageServer(
                self.inbox.put, decoder, catalogues(), page.host, port, page.token, runtime_files, exhibit
            )
        )
        meant = outputs.pipeline.wire_format
        outputs.displays.append(
            server if miswire is None else SimulatedChain(server, meant, wrong_wiring(miswire, meant))
        )
        outputs.lamps.append(server)
        outputs.speakers.append(server)
        self._page = PageLink(server, self._own(lessons or LessonService(self._settings)))
        outputs.ports.append(self._page)
        return server

    def offer_panel(self, panel: Size, is_larger: bool) -> None:
        def choose() -> None:
            self.wanted_panel, self._stopping = panel, True

        assert self._page
        self._page.offer_panel(panel, is_larger, choose)

    @contextmanager
    def doing_without(self, source: str) -> Iterator[None]:
        """For a device that visitors do not need: if it cannot start, the service reports it and plays on."""
        try:
            yield
        except DeviceError as error:
            if not in_service():
                raise
            self.inbox.put(DeviceFault(source, str(error)))

    def run(self, allow_quit: bool, after_saving: Callable[[], object] = tuple) -> bool:
        """Returns whether staff asked for the power to go off."""
        clock, options = SystemClock(), self._settings.kiosk_options(allow_quit)
        writer = self.enter_context(ThreadPoolExecutor(1, "store"))
        saver = self._own(Saver(clock, Store(self.folder, options, after_saving), writer))
        loop = self._loop(options, clock, saver, self._settings.hours.is_open)
        gc.freeze()  # A full collection would otherwise go through every library, and cost a frame.
        loop.run(lambda: self._stopping)
        return bool(loop.exhibit.quit and loop.exhibit.quit.power_off)

    def run_as_guest(self) -> None:
        """Runs inside someone's program, on any thread. It stores nothing and keeps no opening hours."""
        clock, options = SystemClock(), self._settings.kiosk_options(allow_quit=True)
        loop = self._loop(options, clock, Saver(clock), lambda _: True)
        loop.run(lambda: self._stopping)

    def stop(self, *_: object) -> None:
        self.wanted_panel, self._stopping = None, True

    def _loop(
        self, options: Options, clock: SystemClock, saver: Saver, is_open: Callable[[datetime], bool]
    ) -> FrameLoop:
        searcher = self._own(ProcessSearcher())
        exhibit = Exhibit(options, self._outputs, clock, searcher, saver, secrets.randbits(32))
        if self._server:
            name, fitted = self._settings.kiosk.name, self._settings.fitted_buttons()
            self._server.health = partial(health.report, name, fitted, exhibit, saver, clock)
        hours, fps = OpeningHours(is_open, clock), self._settings.display.fps
        return FrameLoop(exhibit, clock, self.inbox, hours, Watchdog(), self._page, fps)

    def _own(self, device: Device) -> Device:
        return self.enter_context(closing(device))

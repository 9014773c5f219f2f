"""USB keyboards, gamepads and arcade encoders, through evdev. They may come and go at any time."""

import contextlib
import select
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekiosk_hw.pure.controls import Model, lean
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Button, ButtonChanged, DeviceFault, Sink, SourceLost

SOURCE = "usb"
LOOK_SECONDS = 0.5
NO_EVDEV = "USB buttons need Linux and the library evdev; install puzzlekiosk with its `usb` or `pi` extra"

# Linux's own numbers, from input-event-codes.h and input.h.
_SYN, _KEY, _ABS = 0, 1, 3
_SYN_DROPPED = 3
_BUSES = (0x03, 0x05, 0x06)  # USB, Bluetooth and virtual. So a Pi 5's power button is left alone.
_STICK_BUTTONS = range(0x120, 0x140)


class Control(NamedTuple):
    code: int
    way: int = 0  # of an axis: -1 or 1


def _evdev() -> Any:
    try:
        import evdev
    except ImportError as error:
        raise DeviceError(NO_EVDEV) from error
    return evdev


def control_named(name: str) -> Control:
    if name.startswith("CODE_"):
        return Control(int(name.removeprefix("CODE_")))
    if (code := _evdev().ecodes.ecodes.get(name.rstrip("+-"))) is None:
        raise DeviceError(
            f"[usb]: Linux has no control called {name}; `puzzlekiosk setup --buttons` finds them"
        )
    return Control(code, {"-": -1, "+": 1}.get(name[-1], 0))


def name_of(control: Control) -> str:
    codes = _evdev().ecodes
    names = (codes.ABS if control.way else codes.keys).get(control.code, f"CODE_{control.code}")
    return str(names if isinstance(names, str) else names[-1]) + ("", "+", "-")[control.way]


class Controller:
    """One device, and the controls that are down on it. Its calls raise OSError once it is unplugged."""

    def __init__(self, path: str) -> None:
        self.device = _evdev().InputDevice(path)
        self.source = f"{SOURCE}-{Path(path).name}"
        offers = self.device.capabilities()
        self.has_keys = bool(offers.get(_KEY)) and self.device.info.bustype in _BUSES
        # A touch screen or a tablet has axes too, which are no stick.
        is_stick = any(code in _STICK_BUTTONS for code in offers.get(_KEY, ()))
        self._axes = dict(offers.get(_ABS, ()) if is_stick else ())
        self.down: set[Control] = set()

    def fileno(self) -> int:
        return int(self.device.fd)

    def ask_what_is_down(self, axes: bool = True) -> None:
        self.down = set(map(Control, self.device.active_keys()))
        for code in self._axes if axes else ():
            self._move(code, self.device.absinfo(code).value)

    def changes(self) -> Iterator[set[Control]]:
        """What is down after each event that has come."""
        with contextlib.suppress(BlockingIOError):
            for event in self.device.read():
                if event.type == _KEY:  # Auto-repeat, which is 2, changes nothing.
                    (self.down.add if event.value else self.down.discard)(Control(event.code))
                elif event.type == _ABS and event.code in self._axes:
                    self._move(event.code, event.value)
                elif (event.type, event.code) == (_SYN, _SYN_DROPPED):
                    self.ask_what_is_down()
                yield self.down

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.device.close()

    def _move(self, code: int, value: int) -> None:
        before = sum(way for way in (-1, 1) if Control(code, way) in self.down)
        way = lean(before, value, self._axes[code].min, self._axes[code].max)
        self.down -= {Control(code, -1), Control(code, 1)}
        self.down |= {Control(code, way)} if way else set()


class Finder:
    """Opens each device once. A new device is listed only after udev has given us the right to it."""

    def __init__(self, ignore: Sequence[str]) -> None:
        self._list_devices = _evdev().list_devices
        self._ignore = [name.casefold() for name in ignore]
        self._seen: dict[str, int] = {}

    def forget(self, controller: Controller) -> None:
        self._seen.pop(controller.device.path, None)

    def new_controllers(self) -> Iterator[Controller]:
        for path in sorted(self._list_devices()):
            with contextlib.suppress(OSError):
                if self._seen.get(path) == (node := Path(path).stat().st_ino):
                    continue
                controller = Controller(path)
                self._seen[path] = node
                name = controller.device.name.casefold()
                if controller.has_keys and not any(part in name for part in self._ignore):
                    yield controller
                else:
                    controller.close()


class UsbButtons:
    """Grabs every device with keys, even an unused one, or the system would obey its Sleep key."""

    def __init__(
        self, sink: Sink, buttons_of: Callable[[Model], Mapping[str, Button]], ignore: Sequence[str] = ()
    ) -> None:
        self._sink, self._finder = sink, Finder(ignore)
        self._buttons_of = cache(
            lambda model: {control_named(name): button for name, button in buttons_of(model).items()}
        )
        self._buttons_of((0, 0))  # A wrong name is refused now, and not in the thread.
        self._held: dict[Controller, set[Button]] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, name=SOURCE, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _serve(self) -> None:
        try:
            while not self._closing.is_set():
                for controller in self._finder.new_controllers():
                    self._take(controller)
                for controller in select.select(list(self._held), [], [], LOOK_SECONDS)[0]:
                    self._read(controller)
        finally:
            for controller in self._held:
                controller.close()

    def _take(self, controller: Controller) -> None:
        try:
            controller.device.grab()
            # Until a device's first report, its axes read 0, which is often hard left.
            controller.ask_what_is_down(axes=False)
        except OSError as error:
            self._sink(DeviceFault(SOURCE, f"cannot take {controller.device.name}: {error.strerror}"))
            controller.close()
            return
        self._held[controller] = set()
        self._report(controller, controller.down, at_power_up=True)

    def _read(self, controller: Controller) -> None:
        try:
            for down in controller.changes():
                self._report(controller, down)
        except OSError:
            self._finder.forget(controller)
            controller.close()
            del self._held[controller]
            self._sink(SourceLost(controller.source))

    def _report(self, controller: Controller, down: set[Control], at_power_up: bool = False) -> None:
        buttons = self._buttons_of((controller.device.info.vendor, controller.device.info.product))
        held = {buttons[control] for control in down if control in buttons}
        for button in sorted(held ^ self._held[controller]):
            self._sink(ButtonChanged(controller.source, button, button in held, at_power_up))
        self._held[controller] = held

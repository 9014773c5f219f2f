"""The kiosk's end of the LED process.

The LED libraries hold the interpreter's lock for most of a frame, and can hang, exit or crash where Python
cannot catch it. In a process of their own, none of that reaches the kiosk.
"""

import contextlib
import json
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

from puzzlekiosk_hw.devices import led_child
from puzzlekiosk_hw.devices.paced import PacedDisplay
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Display, Rgb, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

START_SECONDS = 60
SEND_SECONDS = 5
_KEPT_OUTPUT_BYTES = 8192
_HUNG = "the LED library hung while sending a frame; if that goes on, update the system or change the driver"


Opener = Callable[..., led_child.Write]


def open_led_process(
    wire_format: WireFormat,
    sink: Sink,
    opener: Opener,
    arguments: Sequence[int | str],
    light_of_level: Sequence[int] = range(256),
) -> Display:
    """The child calls `opener` with the arguments."""
    if sys.platform != "linux":
        raise DeviceError(led_child.NOT_A_PI)
    link = LedProcess(wire_format, opener, arguments)
    # The libraries touch the hardware only at the first frame.
    link.send(wire_format.dark)
    return PacedDisplay(wire_format, link, sink, light_of_level=light_of_level)


class LedProcess:
    def __init__(self, wire_format: WireFormat, opener: Opener, arguments: Sequence[int | str]) -> None:
        order = (f"{opener.__module__}:{opener.__name__}", arguments, len(wire_format.blank), SEND_SECONDS)
        # -P keeps a stray board.py or neopixel.py in the working folder from standing in for the library.
        self._command = [sys.executable, "-P", "-m", led_child.__name__, json.dumps(order)]
        self._wire_format = wire_format
        self._child: subprocess.Popen[bytes] | None = None

    def send(self, rgb: Rgb) -> None:
        is_new, self._child = not self._child, self._child or self._start()
        try:
            if is_new:
                _hand_over(self._child, b"", time.monotonic() + START_SECONDS)
            _hand_over(self._child, self._wire_format.pack(rgb), time.monotonic() + SEND_SECONDS)
        except BaseException:
            self._child.kill()
            self.close()
            raise

    def close(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        child.send_signal(signal.SIGCONT)
        try:
            # This closes the child's input, which tells it to end.
            child.communicate(timeout=SEND_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            # In a session of its own the child gets no Ctrl-C, so it is still there to blank the LEDs.
            return subprocess.Popen(
                self._command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            raise DeviceError(f"the LED process could not be started: {error}") from error


def _hand_over(child: subprocess.Popen[bytes], wire: bytes, deadline: float) -> None:
    assert child.stdin is not None
    assert child.stdout is not None
    # If the child has ended, its output says why.
    with contextlib.suppress(BrokenPipeError):
        while wire:
            wire = wire[child.stdin.write(wire) :]
    output = b""
    while select.select([child.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
        more = child.stdout.read(_KEPT_OUTPUT_BYTES)
        if led_child.DONE in more:
            return
        if not more:
            raise DeviceError(_last_words(output, child.wait()))
        # A library's own thread may go on printing after the explanation.
        if b"\n" not in output.partition(led_child.EXPLANATION)[2]:
            output = output[-_KEPT_OUTPUT_BYTES:] + more
    raise DeviceError(_HUNG)


def _last_words(output: bytes, status: int) -> str:
    said = output.rpartition(led_child.EXPLANATION)[2].decode("utf-8", "replace").strip()
    if led_child.EXPLANATION in output:
        return said.splitlines()[0]
    if status == -signal.SIGALRM:
        return _HUNG
    ending = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
    return led_child.explain(said.rpartition("\n")[2], f"the LED process {ending}")

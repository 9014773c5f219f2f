"""The serial port for the line protocol. It outlasts unplugging, noise and a peer that never reads."""

import contextlib
import threading
from collections import deque

import serial

from puzzlekiosk_hw.devices.ports import POLL_SECONDS, PORT_ERRORS, describe_failure, open_port, write_some
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.lines import LineSplitter
from puzzlekiosk_hw.pure.protocols import DeviceFault, LineReceived, Sink, SourceLost

SOURCE = "serial"
RECONNECT_SECONDS = 0.5
# Past this the oldest replies are dropped.
MAX_WAITING_BYTES = 512 * 1024
# Past this no more lines are taken, so that a peer that reads slowly loses no reply.
_BUSY_BYTES = 4096
# A peer that takes nothing for this long is taken not to read, and its lines are obeyed all the same.
DEAF_SECONDS = 1.0
_READ_BYTES = 4096
_QUEUE_RETRY_SECONDS = 0.005
_CLOSE_SECONDS = 1


class SerialPort:
    """A port that is not there is reported and waited for. Only a wrong URL or rate raises DeviceError."""

    def __init__(self, sink: Sink, url: str, baud: int = 115200, echo: bool = False) -> None:
        self._sink = sink
        self._url = url
        self._baud = baud
        self._echo = echo
        self._reported = ""
        self._closing = threading.Event()
        self._writer: _Writer | None = None
        try:
            port = self._open()
        except ValueError as error:
            raise DeviceError(describe_failure(url, error)) from error
        self._thread = threading.Thread(target=self._keep_connected, args=(port,), name=SOURCE, daemon=True)
        self._thread.start()

    def send_line(self, source: str | None, text: str) -> None:
        writer = self._writer
        if writer is not None and source in (None, SOURCE):
            writer.put(text.replace("\n", "\r\n") + "\r\n")

    def close(self) -> None:
        self._closing.set()
        self._thread.join(2 * _CLOSE_SECONDS)

    def _open(self) -> serial.Serial | None:
        try:
            port = open_port(self._url, self._baud)
        except PORT_ERRORS as error:
            self._report(error)
            return None
        self._reported = ""
        self._writer = _Writer(port)
        return port

    def _keep_connected(self, port: serial.Serial | None) -> None:
        while True:
            if port is not None:
                self._serve(port)
            if self._closing.wait(RECONNECT_SECONDS):
                return
            try:
                port = self._open()
            except ValueError as error:
                port = None
                self._report(error)

    def _serve(self, port: serial.Serial) -> None:
        writer = self._writer
        assert writer is not None
        try:
            self._read_lines(port, writer)
        except PORT_ERRORS as error:
            self._report(error)
            self._sink(SourceLost(SOURCE))
        finally:
            self._writer = None
            writer.finish()
            with contextlib.suppress(*PORT_ERRORS):
                port.close()

    def _read_lines(self, port: serial.Serial, writer: "_Writer") -> None:
        splitter = LineSplitter()
        while not self._closing.is_set():
            if writer.failure is not None:
                raise writer.failure
            typed = splitter.feed(port.read(min(port.in_waiting, _READ_BYTES) or 1))
            if self._echo and typed.echo:
                writer.put(typed.echo)
            for line in typed.lines:
                while writer.is_busy() or not self._sink(LineReceived(SOURCE, line)):
                    if self._closing.wait(_QUEUE_RETRY_SECONDS):
                        return

    def _report(self, error: Exception) -> None:
        message = describe_failure(self._url, error)
        if message != self._reported:
            self._reported = message
            self._sink(DeviceFault(SOURCE, message))


class _Writer:
    """Writes whole lines to one open port, from a thread of its own and a bounded queue."""

    def __init__(self, port: serial.Serial) -> None:
        self.failure: Exception | None = None
        self._port = port
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._idle_seconds = 0.0
        self._finishing = False
        self._abandoned = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._write_waiting, name=f"{SOURCE} writer", daemon=True)
        self._thread.start()

    def put(self, text: str) -> None:
        data = text.encode("utf-8", "replace")
        with self._changed:
            self._waiting.append(data)
            self._waiting_bytes += len(data)
            while self._waiting_bytes > MAX_WAITING_BYTES:
                self._waiting_bytes -= len(self._waiting.popleft())
            self._changed.notify()

    def is_busy(self) -> bool:
        """Whether replies are piling up for a peer that does read them."""
        return self._waiting_bytes > _BUSY_BYTES and self._idle_seconds < DEAF_SECONDS and not self.failure

    def finish(self) -> None:
        """Send what is waiting if the peer takes it promptly, and stop."""
        with self._changed:
            self._finishing = True
            self._changed.notify()
        self._thread.join(_CLOSE_SECONDS)
        self._abandoned = True
        self._thread.join()

    def _write_waiting(self) -> None:
        data = b""
        try:
            while not self._abandoned and (data := data or self._take()):
                written = write_some(self._port, data)
                self._idle_seconds = 0 if written else self._idle_seconds + POLL_SECONDS
                data = data[written:]
        except PORT_ERRORS as error:
            self.failure = error

    def _take(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._finishing)
            data = self._waiting.popleft() if self._waiting else b""
            self._waiting_bytes -= len(data)
            return data

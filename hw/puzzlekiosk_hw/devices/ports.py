"""Opening and writing to a pyserial port without ever blocking for good or spinning."""

import errno
import io
import os
import select
import sys

import serial

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    # After an unplugging, some of pyserial's calls raise termios.error, which is no OSError.
    PORT_ERRORS = (OSError, termios.error)

POLL_SECONDS = 0.1
_WRITE_SECONDS = 2

_CURES = {
    errno.ENOENT: "it is not there; plug it in, and prefer a name under /dev/serial/by-id/",
    errno.EACCES: "this user may not open it; add the user to its group, which is dialout or plugdev",
    errno.EBUSY: "another program has it open",
}


def open_port(url: str, baud: int) -> serial.Serial:
    """Raises one of PORT_ERRORS if it may work later, and ValueError if the URL or rate is wrong."""
    # pyserial's RFC 2217 handler refuses a time-out for writing, and has its own.
    write_seconds = None if url.lower().startswith("rfc2217://") else _WRITE_SECONDS
    return serial.serial_for_url(url, baud, timeout=POLL_SECONDS, write_timeout=write_seconds)


def write_some(port: serial.Serial, data: bytes) -> int:
    """Write what the peer takes within a moment, and return how many bytes are dealt with."""
    descriptor = _descriptor(port)
    if descriptor is None:
        try:
            port.write(data)
        except serial.SerialTimeoutException:
            raise OSError("the other end does not read") from None
        return len(data)
    # pyserial's own write spins while the buffer is full, and after a time-out does not say how far it got.
    if not select.select([], [descriptor], [], POLL_SECONDS)[1]:
        return 0
    try:
        return os.write(descriptor, data)
    except BlockingIOError:
        return 0


def unsent_bytes(port: serial.Serial) -> int:
    """The bytes that the system has yet to send. pyserial's network ports cannot tell."""
    return getattr(port, "out_waiting", 0)


def describe_failure(url: str, error: Exception) -> str:
    return f"serial port {url}: {_CURES.get(getattr(error, 'errno', 0), error)}"


def _descriptor(port: serial.Serial) -> int | None:
    try:
        return port.fileno() if os.name == "posix" else None
    except io.UnsupportedOperation:
        return None

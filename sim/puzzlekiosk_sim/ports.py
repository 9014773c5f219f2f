"""Which port a server gets. Links, bookmarks and a browser's saved code all belong to one address."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from puzzlekiosk_hw.pure.errors import DeviceError

PAGE_PORT = 8150
SITE_PORT = 8000  # not the page's port, so that neither address depends on which server starts first
PORTS_TRIED = 100

Server = TypeVar("Server")


class PortTakenError(DeviceError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        # os.strerror has no words for the numbers of Windows' sockets.
        cause = str(error.strerror or error).partition(" (while attempting")[0].rstrip(".")
        # Windows denies access to the ports that it has reserved.
        kind = PortTakenError if error.errno in (errno.EADDRINUSE, errno.EACCES) else DeviceError
        raise kind(
            f"the page cannot be served on {host}, port {port}: {cause}. "
            "Choose another, or --port 0 for any free one"
        ) from error


def at_usual_port(serve: Callable[[int], Server], usual: int) -> Server:
    """Serves at the usual port. If that is taken, it uses the next free port and says so."""
    ports = range(usual, min(usual + PORTS_TRIED, 2**16))
    for port in ports:
        with suppress(PortTakenError):
            server = serve(port)
            break
    else:
        raise DeviceError(f"ports {usual} to {ports[-1]} are all taken. Choose another")
    if port != usual:
        print(
            f"Port {usual} is taken, so this uses {port}. Links and saved code from {usual} are not here.",
            file=sys.stderr,
        )
    return server

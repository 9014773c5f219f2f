"""Serves a folder's files to the room, and does nothing else."""

import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import ifaddr

from puzzlekiosk.tools.site.writing import own_files
from puzzlekiosk_sim.access import Access, is_loopback, runs_as_root
from puzzlekiosk_sim.ports import SITE_PORT, at_usual_port, listen
from puzzlekiosk_sim.site import CONTENT_TYPES


class _Handler(SimpleHTTPRequestHandler):
    server: "RoomServer"
    extensions_map = CONTENT_TYPES
    timeout = 30

    def send_head(self) -> Any:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        # The folder may hold a teacher's own files too, such as answers.
        return super().send_head() if name in self.server.names else self.send_error(HTTPStatus.NOT_FOUND)

    def handle(self) -> None:
        with suppress(OSError, ValueError):  # The browser has left, or the request is malformed.
            super().handle()

    def log_message(self, *_: Any) -> None:
        pass


class RoomServer(ThreadingHTTPServer):
    def __init__(self, folder: Path, host: str, port: int) -> None:
        self.host, self.names = Access(host, None, runs_as_root()).host, frozenset(own_files(folder))
        super().__init__((self.host, port), partial(_Handler, directory=str(folder)), bind_and_activate=False)
        self.socket.close()
        serve = partial(listen, self.host)
        self.socket = at_usual_port(serve, port) if port == SITE_PORT else serve(port)

    def addresses(self) -> list[str]:
        hosts = [self.host]
        if self.host in ("0.0.0.0", "::"):
            # An adapter's IPv6 addresses are tuples, and too long to type.
            own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
            outward = [ip for ip in own if isinstance(ip, str) and not is_loopback(ip)]
            # Windows gives an unplugged adapter a link-local address. Only a room with no router uses those.
            routed = [ip for ip in outward if not ip_address(ip).is_link_local]
            hosts = routed or outward or [socket.gethostname()]
        return [
            f"http://{f'[{host}]' if ':' in host else host}:{self.socket.getsockname()[1]}" for host in hosts
        ]

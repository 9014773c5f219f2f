"""Serves the page, and carries its messages over a socket.

The server has a thread of its own. Callers only leave the newest value for it, so no page can slow the kiosk.
"""

import asyncio
import contextlib
import itertools
import json
import logging
import socket
import threading
from collections.abc import Callable, Mapping
from http import HTTPStatus
from urllib.parse import parse_qs, parse_qsl, quote, urlencode

from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.protocols import Sink, SourceLost
from puzzlekiosk_sim.access import Access, runs_as_root
from puzzlekiosk_sim.client import Client
from puzzlekiosk_sim.pages import Pages
from puzzlekiosk_sim.ports import listen
from puzzlekiosk_sim.site import Files, Site, as_json, refusal

MAX_CONTROLLERS = 8
MAX_WATCHERS = 40  # counted apart, so that a class cannot lock its teacher out
MAX_CONNECTIONS = 200  # including those that are fetching a file or are idle
MAX_MESSAGE_BYTES = 512 * 1024
PING_S = 5
SILENCE_S = 15
SEND_BUFFER_BYTES = 64 * 1024  # kept small, or a slow page would get old frames from this buffer
SOCKET_PATH, HEALTH_PATH = "/socket", "/health"

logger = logging.getLogger(__name__)
# The library logs a traceback for each stray connection, which would let anyone fill the log.
_library_logger = logging.getLogger(f"{__name__}.websockets")
_library_logger.setLevel(logging.CRITICAL)


class PageServer(Pages[Client]):
    def __init__(
        self,
        sink: Sink,
        decoder: Decoder,
        catalogues: Mapping[str, object],
        host: str = "127.0.0.1",
        port: int = 0,
        token: str | None = None,
        runtime_files: Callable[[], Files] = dict,
        exhibit: bool = False,
    ) -> None:
        super().__init__(decoder)
        self._sink = sink
        self.health: Callable[[], object] | None = None  # called in the server's thread
        self.access = Access(host, token, runs_as_root(), exhibit)
        if self.access.host != host:
            logger.warning("the page is served on loopback only, not on %s, because this runs as root", host)
        self._listener = listen(self.access.host, port)
        self._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self.url = _url_of(self._listener)
        self.control_url = f"{self.url}/?token={quote(token, safe='')}" if token else self.url

        self._site = Site(catalogues, runtime_files)
        self._connections: set[ServerConnection] = set()
        self._numbers = itertools.count(1)
        self._closing = asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()  # Windows' usual loop would take over the wake-up of signals
        self._thread = threading.Thread(target=self._run, name="page server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._soon(self._closing.set)
        self._thread.join()

    def _soon(self, action: Callable[..., None], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop is closed
            self._loop.call_soon_threadsafe(action, *arguments)

    # From here on, everything runs in the server's thread.

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await serve(
            self._attend,
            sock=self._listener,
            create_connection=_counted_in(self._connections),
            process_request=self._route,
            compression=None,
            max_size=MAX_MESSAGE_BYTES,
            max_queue=4,
            ping_interval=None,  # `Client.drop_when_silent` sends the pings.
            close_timeout=1,
            server_header=None,
            logger=_library_logger,
        )
        while not self._closing.is_set():
            # A page cannot see pings, and takes silence for a lost connection.
            self._set_state("alive", json.dumps({"type": "alive"}))
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), PING_S)
        server.close()
        # Time for last replies and goodbyes, but not for the idle connections that browsers keep in reserve.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 0.3)
        for connection in list(self._connections):
            connection.transport.abort()

    def _route(self, _connection: ServerConnection, request: Request) -> Response | None:
        host = ",".join(request.headers.get_all("Host"))
        origin = ",".join(request.headers.get_all("Origin")) or None
        if not self.access.admits(host, origin):
            return refusal(HTTPStatus.FORBIDDEN, "The kiosk answers only its own page, at its own address.")
        path, _, query = request.path.partition("?")
        if self.access.is_exhibit and path in ("/", "/index.html") and (way := _way_to_exhibit(query)):
            return way
        if path == HEALTH_PATH:
            return (
                as_json(self.health())
                if self.health
                else refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Starting.")
            )
        return None if path == SOCKET_PATH else self._site.respond(path)

    async def _attend(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        query = parse_qs(connection.request.path.partition("?")[2])
        may_control = self.access.may_control(query.get("token", [""])[0])
        peers = sum(client.may_control == may_control for client in self._open.values())
        if peers >= (MAX_CONTROLLERS if may_control else MAX_WATCHERS):
            await connection.close(CloseCode.TRY_AGAIN_LATER, "too many pages are open")
            return
        client = Client(f"page-{next(self._numbers)}", connection, may_control)
        self.join(client)
        if self.access.is_exhibit:  # A page may have stayed open since before this became an exhibit.
            client.post(json.dumps({"type": "exhibit"}))
        delivery = asyncio.create_task(client.deliver())
        vigil = asyncio.create_task(client.drop_when_silent(PING_S, SILENCE_S))
        try:
            await client.listen(self._sink, self.access.allows)
        finally:
            delivery.cancel()
            vigil.cancel()
            self.leave(client.source)
            if may_control:
                self._sink(SourceLost(client.source))


def _counted_in(connections: set[ServerConnection]) -> type[ServerConnection]:
    class CountedConnection(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            # asyncio leaves this off for a socket it did not make, and frames then wait 40 ms.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connections.add(self)
            if len(connections) > MAX_CONNECTIONS:
                self.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            connections.discard(self)
            super().connection_lost(exc)

    return CountedConnection


def _way_to_exhibit(query: str) -> Response | None:
    asked = dict(parse_qsl(query, keep_blank_values=True))
    if "exhibit" in asked:
        return None
    response = refusal(HTTPStatus.FOUND, "This kiosk is an exhibit.")
    response.headers["Location"] = f"/?{urlencode({**asked, 'exhibit': ''})}"
    return response


def _url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

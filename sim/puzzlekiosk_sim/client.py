"""One open page: what it sends becomes inputs, and what it is sent waits in a bounded outbox."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from puzzlekiosk_hw.pure.protocols import Input, Sink
from puzzlekiosk_sim.pages import read_message

MAX_MESSAGES_A_SECOND = 200
MAX_WAITING_CHARACTERS = 16_000_000  # the largest message is a lesson's GIF
MAX_WAITING_MESSAGES = 2000
FULL_SINK_PAUSE_S = 0.01


class Client:
    def __init__(self, source: str, connection: ServerConnection, may_control: bool) -> None:
        self.source = source
        self.may_control = may_control
        self._connection = connection
        self._in_order: deque[str] = deque()
        self._waiting_characters = 0
        self._newest: dict[str, str | bytes] = {}
        self._has_mail = asyncio.Event()
        self._heard_s = time.monotonic()

    def post(self, message: str) -> None:
        """Deliver this, in order. A page too slow for that is cut off, and comes back with a clean slate."""
        if len(self._in_order) >= MAX_WAITING_MESSAGES or self._waiting_characters > MAX_WAITING_CHARACTERS:
            self._connection.transport.abort()
            return
        self._in_order.append(message)
        self._waiting_characters += len(message)
        self._has_mail.set()

    def update(self, subject: str, message: str | bytes) -> None:
        """Deliver this in place of any older news on the subject."""
        self._newest[subject] = message
        self._has_mail.set()

    async def deliver(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._has_mail.wait():
                self._has_mail.clear()
                for _ in range(len(self._in_order)):
                    message = self._in_order.popleft()
                    self._waiting_characters -= len(message)
                    await self._connection.send(message)
                for subject in list(self._newest):
                    await self._connection.send(self._newest.pop(subject))

    async def drop_when_silent(self, ping_s: float, silence_s: float) -> None:
        """Any message is a sign of life, since the answer to a ping may be behind a long paste."""
        with contextlib.suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(ping_s)
                asked_s = time.monotonic()
                try:
                    async with asyncio.timeout(silence_s):
                        await (await self._connection.ping())
                except TimeoutError:
                    if self._heard_s < asked_s:
                        self._connection.transport.abort()

    async def listen(self, sink: Sink, allows: Callable[[Input], bool]) -> None:
        """Returns when the page has gone. A page that sends too fast is made to wait, so nothing is lost."""
        next_turn_s = 0.0
        with contextlib.suppress(ConnectionClosed):
            async for message in self._connection:
                if not self.may_control:
                    await self._connection.close(CloseCode.POLICY_VIOLATION, "control needs the token")
                    return
                now_s = self._heard_s = time.monotonic()
                # A quiet page saves up a second's worth of turns.
                next_turn_s = max(next_turn_s, now_s - 1) + 1 / MAX_MESSAGES_A_SECOND
                await asyncio.sleep(next_turn_s - now_s)
                received = read_message(self.source, message)
                if received is None:
                    await self._connection.close(CloseCode.UNSUPPORTED_DATA, "not a message of the page")
                    return
                if not allows(received):
                    await self._connection.close(CloseCode.POLICY_VIOLATION, "an exhibit is only played")
                    return
                while not sink(received):
                    await asyncio.sleep(FULL_SINK_PAUSE_S)

"""A low-priority process for long work, which never blocks its parent and never outlives it.

It is a plain subprocess that trades pickles over its standard streams. multiprocessing would add a
resource tracker, a whole interpreter more, which a Pi Zero has no room for.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

MAX_UNSENT = 1000  # a child that leaves this many messages unread is stuck
PR_SET_PDEATHSIG = 1


class Link:
    """The child's end."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._outgoing, self._sending = outgoing, threading.Lock()
        self._messages: SimpleQueue[Any] = SimpleQueue()
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()

    @property
    def waiting(self) -> bool:
        return not self._messages.empty()

    def receive(self) -> Any:
        return self._messages.get()

    def send(self, message: object) -> None:
        try:
            with self._sending:
                _write(message, self._outgoing)
        except OSError:
            os._exit(0)

    def _listen(self, incoming: IO[bytes]) -> None:
        _read_all(incoming, self._messages)
        os._exit(0)  # The parent has gone.


class Child:
    """Runs the module-level function `work`.

    Make it on the main thread, since Linux kills the child when the thread that started it ends.
    """

    def __init__(self, work: Callable[[Link], None]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C is for the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._unsent: SimpleQueue[Any] = SimpleQueue()
        self._received: SimpleQueue[Any] = SimpleQueue()
        self._unsent.put(work)
        self._listener = threading.Thread(target=self._listen, name="child-listener", daemon=True)
        self._listener.start()
        threading.Thread(target=self._speak, name="child-speaker", daemon=True).start()

    @property
    def alive(self) -> bool:
        """False once the child has ended and all its messages have arrived."""
        return self._listener.is_alive()

    def send(self, message: object) -> None:
        if self._unsent.qsize() < MAX_UNSENT:
            self._unsent.put(message)
        else:
            self.kill()

    def received(self) -> list[Any]:
        return [self._received.get() for _ in range(self._received.qsize())]

    def wait_for_one(self, limit_s: float) -> list[Any]:
        """Empty if nothing comes in that time."""
        with suppress(Empty):
            return [self._received.get(timeout=limit_s)]
        return []

    def kill(self) -> None:
        self._process.kill()

    def _speak(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as stream:
            while (message := self._unsent.get()) is not self:
                _write(message, stream)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            _read_all(stream, self._received)
        self._unsent.put(self)  # Ends the speaker.
        self._process.kill()
        self._process.wait()


def _write(message: object, stream: IO[bytes]) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _read_all(stream: IO[bytes], messages: SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(stream))


def limit_memory(most_bytes: int) -> None:
    """Past the limit, Python raises MemoryError. Only on Linux does this limit cover all the memory."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # The cap is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def serve() -> None:
    if sys.platform == "linux":
        # A stopped or wedged process would never notice that its input has ended.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        os.nice(10)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not land among the pickles.
    # On Windows, loading a library can hang while a thread waits on standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    try:
        work = pickle.load(incoming)
    except EOFError:
        return
    work(Link(incoming, outgoing))

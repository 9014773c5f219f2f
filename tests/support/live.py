"""What surrounds a real `run` process in a test: a serial terminal, a WLED board and systemd's socket."""

import contextlib
import json
import os
import select
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from support.commands import PUZZLEKIOSK

PATIENCE_S = 60

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


class Terminal:
    """The far end of a serial cable. `port` stays the same when it is plugged in again."""

    def __init__(self, folder):
        self.port = Path(folder) / "tty"
        self.plug_in()

    def plug_in(self):
        import tty

        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        self._unread = b""
        self.port.symlink_to(os.ttyname(self._far))

    def close(self):
        self.port.unlink()
        os.close(self._near)
        os.close(self._far)

    def write(self, line):
        os.write(self._near, line.encode() + b"\r")

    def reply(self, patience_s=PATIENCE_S):
        """None if there is none in time."""
        while True:
            while b"\n" not in self._unread:
                if not select.select([self._near], [], [], patience_s)[0]:
                    return None
                self._unread += os.read(self._near, 65536)
            line, _, self._unread = self._unread.partition(b"\n")
            if line.startswith((b"ok", b"error")):
                return line.decode().strip()

    def ask(self, line):
        self.write(line)
        return self.reply()

    def status(self):
        return json.loads(self.ask("status").removeprefix("ok"))


class Service(contextlib.ExitStack):
    """With no `pi`, the LEDs are a WLED board on loopback, and the pins are gpiozero's mock ones."""

    def __init__(self, folder, pi=None):
        super().__init__()
        self.home, self.config, self.log = folder / "home", folder / "kiosk.toml", folder / "log"
        self.terminal = self.enter_context(contextlib.closing(Terminal(folder)))
        self.wled = self.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.wled.bind(("127.0.0.1", 0))
        self.systemd = self.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        name = f"puzzlekiosk-test-{uuid.uuid4()}"
        self.systemd.bind(f"\0{name}")
        self.systemd.settimeout(PATIENCE_S)
        self.environment = (pi.environment if pi else os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}) | {
            "PUZZLEKIOSK_HOME": str(self.home),
            "NOTIFY_SOCKET": f"@{name}",
        }
        self._driver = (
            "" if pi else f'driver = "ddp"\nhost = "127.0.0.1"\nport = {self.wled.getsockname()[1]}'
        )
        self.configure()

    def configure(self, display="max_milliamps = 5000", rest=""):
        serial = f'[serial]\nport = "{self.terminal.port}"'
        self.config.write_text(f"[display]\n{self._driver}\n{display}\n{serial}\n{rest}\n", encoding="utf-8")

    def start(self):
        with self.log.open("w") as log:
            command = [*PUZZLEKIOSK, "run", "--config", str(self.config)]
            process = self.enter_context(
                subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
            )
        self.callback(process.kill)
        self.await_ready()
        return process

    def await_ready(self):
        while self.systemd.recv(64) != b"READY=1":
            pass

    def forget_the_past(self):
        """Drops what an earlier process said."""
        self.terminal.close()
        self.terminal.plug_in()
        while select.select([self.systemd], [], [], 0)[0]:
            self.systemd.recv(64)

"""The far end of a serial cable: a pseudo-terminal under a name that outlasts unplugging."""

import os
import select
import sys

import pytest

from support.waiting import wait_until

needs_terminal = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's pseudo-terminals")


class Terminal:
    def __init__(self, path):
        self.path = path
        self._ends = ()
        self.plug_in()

    def plug_in(self):
        import tty

        self.received = b""
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        self.path.symlink_to(os.ttyname(self._ends[1]))

    def unplug(self):
        self.path.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def write(self, data):
        while data:
            data = data[os.write(self._ends[0], data) :]

    def read(self):
        """All that has come since it was plugged in."""
        while select.select(self._ends[:1], [], [], 0)[0]:
            self.received += os.read(self._ends[0], 65536)
        return self.received

    def wait_for(self, data):
        wait_until(lambda: data in self.read())
        return self.received


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path / "tty")
    yield terminal
    terminal.unplug()

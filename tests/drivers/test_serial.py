import socket
import threading

import psutil
import pytest

from puzzlekiosk_hw.devices import serial
from puzzlekiosk_hw.devices.ports import open_port, write_some
from puzzlekiosk_hw.devices.serial import SerialPort
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import MAX_LINE_CHARACTERS, DeviceFault, LineReceived, SourceLost
from support.terminal import needs_terminal
from support.waiting import wait_until

pytestmark = needs_terminal


class Parrot:
    """A kiosk that answers every line with "ok" and the line."""

    def __init__(self, url, padding=0, **options):
        self.inputs = []
        self._padding = " " * padding
        self.port = SerialPort(self._take, str(url), **options)

    def _take(self, given):
        self.inputs.append(given)
        if isinstance(given, LineReceived):
            self.port.send_line(given.source, f"ok {given.text}{self._padding}")
        return True

    def heard(self, kind):
        return [each for each in self.inputs if isinstance(each, kind)]


@pytest.fixture
def connect(monkeypatch):
    monkeypatch.setattr(serial, "RECONNECT_SECONDS", 0.01)
    parrots = []
    yield lambda *arguments, **options: parrots.append(Parrot(*arguments, **options)) or parrots[-1]
    for parrot in parrots:
        parrot.port.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("serial")]


def await_connection(parrot, terminal):
    wait_until(lambda: parrot.port.send_line(None, "event") or terminal.read())


def test_replies_end_with_cr_lf_and_go_to_their_source(connect, terminal):
    parrot = connect(terminal.path)
    parrot.port.send_line("page-1", "not for this port")
    parrot.port.send_line(None, "# one\n# two")
    terminal.write(b"a\rb\nc\r\n")
    assert terminal.wait_for(b"ok c\r\n") == b"# one\r\n# two\r\nok a\r\nok b\r\nok c\r\n"


def test_echo(connect, terminal):
    connect(terminal.path, echo=True)
    terminal.write(b"hx\x7fi\r")
    assert terminal.wait_for(b"ok hi\r\n") == b"hx\b \bi\r\nok hi\r\n"


def test_noise_and_an_endless_line_leave_the_next_line_whole(connect, terminal):
    parrot = connect(terminal.path)
    terminal.write(bytes(range(256)) * 4 + b"x" * 300_000 + b"\nstatus\n")
    terminal.wait_for(b"ok status\r\n")
    assert len(parrot.inputs[-2].text) == MAX_LINE_CHARACTERS + 1


def test_it_reconnects_after_each_unplugging_and_forgets_the_half_line(connect, terminal):
    parrot = connect(terminal.path)
    descriptors = psutil.Process().num_fds()
    for times in (1, 2, 3):
        terminal.write(b"whole\nhalf")
        terminal.wait_for(b"ok whole")
        terminal.unplug()
        wait_until(lambda times=times: len(parrot.heard(SourceLost)) == times)
        parrot.port.send_line(None, "into the void")
        terminal.plug_in()
        await_connection(parrot, terminal)
    assert [line.text for line in parrot.heard(LineReceived)] == ["whole"] * 3
    assert psutil.Process().num_fds() <= descriptors


def test_a_port_that_is_not_there_yet_is_reported_once_and_waited_for(connect, terminal):
    terminal.unplug()
    parrot = connect(terminal.path)
    terminal.plug_in()
    await_connection(parrot, terminal)
    [fault] = parrot.heard(DeviceFault)
    assert "plug it in" in fault.message


def test_a_peer_that_never_reads_is_obeyed_and_later_gets_the_newest_whole_lines(
    connect, terminal, monkeypatch
):
    monkeypatch.setattr(serial, "DEAF_SECONDS", 0.2)
    parrot = connect(terminal.path, padding=1000)
    terminal.write(b"".join(b"%d\n" % number for number in range(2000)))
    wait_until(lambda: len(parrot.inputs) == 2000)
    received = terminal.wait_for(b"ok 1999" + b" " * 1000 + b"\r\n")
    assert len(received) < 2 * serial.MAX_WAITING_BYTES
    assert all(line.startswith(b"ok ") and 1003 < len(line) < 1008 for line in received.splitlines())


def test_a_peer_that_reads_gets_every_reply_however_fast_it_asks(connect, terminal, monkeypatch):
    monkeypatch.setattr(serial, "DEAF_SECONDS", 60)
    monkeypatch.setattr(serial, "MAX_WAITING_BYTES", 8000)
    connect(terminal.path, padding=1000)
    terminal.write(b"".join(b"%d\n" % number for number in range(200)))
    assert terminal.wait_for(b"ok 199").split()[1::2] == [b"%d" % number for number in range(200)]


def test_writing_to_a_full_port_gives_up_and_says_how_far_it_got(terminal):
    with open_port(str(terminal.path), 115200) as port:
        written = sum(iter(lambda: write_some(port, b"x" * 1000), 0))
        assert terminal.wait_for(b"x" * written) == b"x" * written


def test_lines_wait_while_the_kiosk_is_full(terminal):
    offered = []
    port = SerialPort(lambda line: offered.append(line.text) or len(offered) > 3, str(terminal.path))
    terminal.write(b"a\nb\n")
    wait_until(lambda: "b" in offered)
    port.close()
    assert offered == ["a", "a", "a", "a", "b"]


def test_the_last_reply_goes_out_before_closing(connect, terminal):
    port = connect(terminal.path).port
    port.send_line("serial", "ok bye")
    port.close()
    assert terminal.wait_for(b"\n") == b"ok bye\r\n"


def test_a_socket_url(connect):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect(f"socket://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as peer, peer.makefile("rb") as replies:
            peer.sendall(b"status\n")
            assert replies.readline() == b"ok status\r\n"


def test_a_url_with_no_file_descriptor():
    heard = []
    port = SerialPort(lambda line: heard.append(line) or True, "loop://")
    port.send_line(None, "round")
    assert wait_until(lambda: heard) == [LineReceived("serial", "round")]
    port.close()


@pytest.mark.parametrize(("url", "baud", "words"), [("nope://", 9600, "nope"), ("loop://", -1, "baudrate")])
def test_a_wrong_url_or_rate_is_refused(url, baud, words):
    with pytest.raises(DeviceError, match=words):
        SerialPort([].append, url, baud)

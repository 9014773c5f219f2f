"""What the program needs to know of a driver."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from puzzlekiosk_hw.probes.board import Board
from puzzlekiosk_hw.probes.findings import Finding, Findings
from puzzlekiosk_hw.probes.libraries import Library
from puzzlekiosk_hw.pure.load import WS2812, Load
from puzzlekiosk_hw.pure.protocols import Display, Sink, Speaker

if TYPE_CHECKING:
    from puzzlekiosk_hw.probes.machine import Machine
    from puzzlekiosk_hw.pure.panels import Panel
    from puzzlekiosk_hw.pure.wire import WireFormat

_USUAL_SPI_BUFFER_BYTES = 65_536
_WIRE_MICROSECONDS_PER_LED = 30


class Address(NamedTuple):
    """A key with no default. The settings insist on it, and `init` has an option of that name."""

    key: str
    needed: str  # ends the sentence "the driver needs"
    help: str


class Node(NamedTuple):
    path: str
    subsystem: str  # udev's
    group: str
    shares_subsystem: bool = False  # Other nodes of the subsystem must keep their own rights.
    is_read: bool = True


class Speed(NamedTuple):
    fps: float
    cure: str  # what to do when the frame rate is too low


@dataclass(frozen=True)
class DriverNeeds:
    """What a driver needs of a Pi. `doctor` checks it, and `install` provides it."""

    libraries: tuple[Library, ...] = ()
    nodes: tuple[Node, ...] = ()
    root: Finding | None = None  # if only root will do, what any other user is told
    groups: tuple[str, ...] = ()  # beside those of the nodes
    capabilities: tuple[str, ...] = ()
    config_lines: tuple[str, ...] = ()  # of config.txt
    audio_off: bool = False
    spi_frame_bytes: int = 0

    @property
    def spi_buffer_bytes(self) -> int:
        return max(_USUAL_SPI_BUFFER_BYTES, 1 << self.spi_frame_bytes.bit_length())


@dataclass(frozen=True)
class Driver(ABC):
    """One driver in one cabinet. The fields that a subclass adds are its keys in [display].

    Each is written `name: Annotated[type, kind] = default`, with a kind from keys.py.
    """

    board: Board | None
    led_count: int
    bytes_per_led: int
    chain_order: bool

    name: ClassVar[str]
    load: ClassVar[Load | None] = WS2812  # its current model; None if it has no LEDs to power
    address: ClassVar[Address | None] = None
    # A board of its own drives the LEDs and orders the colours. So it needs no Pi, and `sim` lights it too.
    controller: ClassVar[bool] = False
    # The settings' defaults that this driver changes, by section and key.
    defaults: ClassVar[Mapping[str, Mapping[str, object]]] = {}

    @abstractmethod
    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        """Raises DeviceError, with the cause and the cure."""

    @abstractmethod
    def init_lines(self, address: str) -> str:
        """What `init` writes below the driver's name. The address comes in quotes."""

    def open_speaker(self) -> Speaker | None:
        """The display's own speaker, if it has one."""
        return None

    @property
    def generation(self) -> int:
        return self.board.generation if self.board else 0

    def arrange(self, width: int, height: int, listed: Sequence["Panel"]) -> Sequence["Panel"]:
        """The panels as this driver wires them. Raises LayoutError if it cannot drive them."""
        return listed

    def pins(self) -> dict[int, str]:
        """Each GPIO that it uses, and the key that says so."""
        return {}

    def serial_ports(self) -> dict[str, str]:
        """Each serial port that the driver uses, by the key that names it."""
        return {}

    def needs(self) -> DriverNeeds:
        return DriverNeeds()

    def top_speed(self) -> Speed | None:
        return Speed(
            1_000_000 / (self.led_count * _WIRE_MICROSECONDS_PER_LED),
            'Share the panels among the outputs of a WLED board, and set driver = "ddp".',
        )

    # The checks change nothing. `check_device` runs on any computer, and the others only on a Pi.
    # `install` refuses on a problem from `check_board` or `check_pin`. Those two and `check_device` also
    # explain a failed start.

    def check_board(self) -> Findings:
        return ()

    def check_pin(self) -> Findings:
        return ()

    def check_device(self, machine: "Machine") -> Findings:
        return ()

    def check_signal(self, machine: "Machine") -> Findings:
        return ()

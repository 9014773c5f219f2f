"""The keys of the plainer sections, with their ranges. The defaults are the reference build's."""

from dataclasses import Field, fields
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, create_model

from puzzlekiosk.kiosk.options import MAX_DELAY_MS, Options, Preferences
from puzzlekiosk.runtime.settings import pins
from puzzlekiosk.runtime.settings.games import read_games
from puzzlekiosk.runtime.settings.values import (
    Section,
    Switch,
    one_of,
    optional_text,
    spelling,
    whole_number,
)
from puzzlekiosk_hw.drivers import DEFAULT_DRIVER, DRIVERS, keys
from puzzlekiosk_hw.drivers.driver import Driver
from puzzlekiosk_hw.pure.panels import CORNERS, DIRECTIONS, Corner, Direction
from puzzlekiosk_hw.pure.protocols import Button

MIN_SIDE, MAX_SIDE = 8, 128
MAX_SKIPPED = 1000
MAX_MILLIAMPS = 100_000

_HOUR_MS = 3_600_000
_TOKEN = optional_text(r"[A-Za-z0-9._~-]{12,128}", "12 to 128 letters, digits or . _ ~ -, in quotes")


def _read_color_order(value: object) -> str:
    order = spelling(value).upper()
    if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
        raise ValueError(
            'R, G and B in the order that the LEDs take them, such as "GRB", or "GRBW" with white'
        )
    return order


def _read_turn(value: object) -> int:
    degrees = spelling(value).removesuffix("°")
    if degrees not in ("0", "90", "180", "270"):
        raise ValueError("0, 90, 180 or 270, in degrees clockwise")
    return int(degrees)


def _reader(kind: object) -> BeforeValidator:
    if kind is keys.Pin:
        return BeforeValidator(pins.read_pin)
    if isinstance(kind, keys.Choice):
        return one_of(*kind.words)
    assert isinstance(kind, keys.Number | keys.Text), f"{kind} is no kind of key"
    return whole_number(*kind) if isinstance(kind, keys.Number) else optional_text(*kind)


def keys_of(driver: type[Driver]) -> tuple[Field[Any], ...]:
    return fields(driver)[len(fields(Driver)) :]


def _with_drivers_keys(section: type[Section]) -> type[Section]:
    """Adds the keys of every driver, so that a file may keep those of a driver that it no longer uses."""
    added: dict[str, Any] = {
        key.name: (Annotated[key.type, _reader(get_args(key.type)[1])], key.default)
        for driver in DRIVERS.values()
        for key in keys_of(driver)
    }
    return create_model(section.__name__, __base__=section, **added)


OptionalPin = Annotated[int | None, BeforeValidator(pins.read_optional_pin)]
Timeout = Annotated[int, whole_number(1000, _HOUR_MS, "ms")]


class PanelSection(Section):
    x: Annotated[int, whole_number(0, MAX_SIDE - 1)] = 0
    y: Annotated[int, whole_number(0, MAX_SIDE - 1)] = 0
    width: Annotated[int, whole_number(1, MAX_SIDE)] = 16
    height: Annotated[int, whole_number(1, MAX_SIDE)] = 16
    first: Annotated[Corner, one_of(*CORNERS)] = "top-left"
    direction: Annotated[Direction, one_of(*DIRECTIONS)] = "rows"
    serpentine: Switch = True
    skip: Annotated[int, whole_number(0, MAX_SKIPPED)] = 0


@_with_drivers_keys
class _MatrixSection(Section):
    width: Annotated[int, whole_number(MIN_SIDE, MAX_SIDE)] = 32
    height: Annotated[int, whole_number(MIN_SIDE, MAX_SIDE)] = 32
    fps: Annotated[int, whole_number(1, 120)] = 30
    brightness: Annotated[int, whole_number(1, 100, "%")] = 25
    max_milliamps: Annotated[int, whole_number(1, MAX_MILLIAMPS, "ma")] | None = None
    color_order: Annotated[str, BeforeValidator(_read_color_order)] = "GRB"
    driver: Annotated[str, one_of(*DRIVERS)] = DEFAULT_DRIVER


class DisplaySection(_MatrixSection):
    chain_order: Switch = False
    rotate: Annotated[int, BeforeValidator(_read_turn)] = 0
    led_type: Annotated[Literal["ws2812", "hub75"], one_of("ws2812", "hub75")] = "ws2812"
    panels: tuple[PanelSection, ...] = ()


class _PinSection(Section):
    def pins(self) -> dict[Button, int]:
        return {name: pin for name, pin in self if pin is not None}  # type: ignore[misc]


class ButtonsSection(_PinSection):
    up: OptionalPin = 5
    left: OptionalPin = 6
    down: OptionalPin = 16
    right: OptionalPin = 26
    home: OptionalPin = 17
    help: OptionalPin = 27
    staff: OptionalPin = 22


class LampsSection(_PinSection):
    up: OptionalPin = None
    left: OptionalPin = None
    down: OptionalPin = None
    right: OptionalPin = None
    home: OptionalPin = None
    help: OptionalPin = None


class SoundSection(Section):
    enabled: Switch = True
    pin: OptionalPin = None
    volume: Annotated[int, whole_number(0, 100, "%")] = Preferences.volume_percent


class SerialSection(Section):
    port: Annotated[str | None, _reader(keys.SERIAL_PORT)] = None
    baud: Annotated[int, _reader(keys.BAUD)] = 115_200
    echo: Switch = False


class KioskSection(Section):
    name: Annotated[str | None, optional_text(".{1,100}", "up to 100 characters, in quotes")] = None
    games: Annotated[tuple[str, ...], BeforeValidator(read_games)] = Preferences.games
    delay_ms: Annotated[int, whole_number(0, MAX_DELAY_MS, "ms")] = Preferences.delay_ms
    arrows_move: Annotated[Literal["tile", "gap"], one_of("tile", "gap")] = Options.arrows_move
    meter: Switch = Options.meter
    one_switch: Switch = Options.one_switch
    scan_ms: Annotated[int, whole_number(500, 20_000, "ms")] = Options.scan_ms
    idle_ms: Timeout = Options.idle_ms
    countdown_ms: Timeout = Options.countdown_ms
    stale_ms: Timeout | None = Options.stale_ms
    turn_ms: Annotated[int, whole_number(1000, 24 * _HOUR_MS, "ms")] | None = Options.turn_ms
    shortest_press_ms: Annotated[int, whole_number(0, 200, "ms")] | None = Options.shortest_press_ms
    debounce_ms: Annotated[int, whole_number(0, 200, "ms")] = Options.debounce_ms
    stuck_ms: Timeout = Options.stuck_ms
    second_help_ms: Timeout = Options.second_help_ms
    staff_ms: Timeout = Options.staff_ms
    proof_wait_ms: Annotated[int, whole_number(0, _HOUR_MS, "ms")] = Options.proof_wait_ms


class PageSection(Section):
    enabled: Switch = False
    host: Annotated[str, _reader(keys.HOST)] = "127.0.0.1"
    port: Annotated[int, whole_number(0, 65535)] = 0
    token: Annotated[str | None, _TOKEN] = None

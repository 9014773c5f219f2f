"""The settings as a whole: the checks that span sections, and the parts that are built from them."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import PrivateAttr, model_validator

from puzzlekiosk.art.pictures import BUILT_IN, Photo
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.messages.english import listed
from puzzlekiosk.puzzles.catalog import EVERY_GAME
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.settings import pins, sections
from puzzlekiosk.runtime.settings.games import NO_PICTURES, LevelsSection, ThemeSection
from puzzlekiosk.runtime.settings.hours import Hours
from puzzlekiosk.runtime.settings.usb import UsbSection
from puzzlekiosk.runtime.settings.values import Section, spelling, whole_number
from puzzlekiosk_hw.drivers import DRIVERS
from puzzlekiosk_hw.drivers.driver import Driver
from puzzlekiosk_hw.probes.board import Board
from puzzlekiosk_hw.probes.header import describe_pin
from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.load import HUB75_ROUNDING, Load, hub75
from puzzlekiosk_hw.pure.panels import Panel, PanelMap
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_hw.pure.protocols import Button

VERSION = 1
REFERENCE_MILLIAMPS = 5000
NO_FREE_PIN = "no pin is free, so use USB"
HEADER_UARTS = ("/dev/serial0", "/dev/ttyS0", "/dev/ttyAMA0")


class Settings(Section):
    version: Annotated[int, whole_number(VERSION, VERSION)] = VERSION
    display: sections.DisplaySection = sections.DisplaySection()
    buttons: sections.ButtonsSection = sections.ButtonsSection()
    usb: UsbSection = UsbSection()
    lamps: sections.LampsSection = sections.LampsSection()
    sound: sections.SoundSection = sections.SoundSection()
    serial: sections.SerialSection = sections.SerialSection()
    kiosk: sections.KioskSection = sections.KioskSection()
    page: sections.PageSection = sections.PageSection()
    hours: Hours = Hours()
    theme: ThemeSection = ThemeSection()
    levels: LevelsSection = LevelsSection()
    _photos: dict[str, Photo] = PrivateAttr(default_factory=dict)

    @property
    def panel(self) -> Size:
        """The picture's size, which is the display's unless that is turned on its side."""
        width, height = self.display.width, self.display.height
        return Size(height, width) if self.display.rotate % 180 else Size(width, height)

    def picture_files(self, path: Path) -> dict[str, Path]:
        names = (name for name in self.theme.pictures if name.lower() not in (*BUILT_IN, NO_PICTURES))
        return {name: path.parent / name for name in names}

    def files(self, path: Path | None) -> list[Path]:
        """The settings file at `path` and its pictures, which a command must not write over."""
        return [path, *self.picture_files(path).values()] if path else []

    def with_pictures(self, path: Path) -> Self:
        """A copy with the theme's picture files loaded. Their names are relative to the file at `path`."""
        settings = self.model_copy()
        settings._photos = {}
        if not (own := self.picture_files(path)):
            return settings
        from puzzlekiosk.runtime.settings.pictures import PictureLoader  # a browser has no processes

        loader = PictureLoader()
        for name, file in own.items():
            try:
                settings._photos[name] = loader.load(file)
            except InputError as error:
                advice = "" if file.suffix else f"; the built-in ones are {listed(list(BUILT_IN))}"
                raise InputError(f"{path}: theme.pictures: {error}{advice}") from None
        return settings

    def kiosk_options(self, allow_quit: bool = False) -> Options:
        pictures = (self._photos.get(name) or BUILT_IN.get(name.lower()) for name in self.theme.pictures)
        return Options(
            width=self.panel.width,
            height=self.panel.height,
            panels=self.panel_map().panels_in_picture(),
            preferences=Preferences(
                self.display.brightness, self.sound.volume, self.kiosk.delay_ms, self.kiosk.games
            ),
            games=self.kiosk.games,
            max_brightness_percent=self.display.brightness,
            theme=Theme(
                self.theme.disc_colors, tuple(filter(None, pictures)), self.theme.pictures != (NO_PICTURES,)
            ),
            levels={game: levels for game, levels in self.levels if levels},
            sound=self.sound.enabled,
            allow_quit=allow_quit,
            **self.kiosk.model_dump(exclude={"name", "games", "delay_ms"}),
        )

    def simulating(self, panel: Size) -> Self:
        """These settings on one plain panel of another size, with no LEDs to wire or to power."""
        changes = {**panel._asdict(), "panels": (), "rotate": 0, "max_milliamps": None}
        return self.model_copy(update={"display": self.display.model_copy(update=changes)})

    def driver(self, board: Board | None = None) -> Driver:
        display, driver = self.display, DRIVERS[self.display.driver]
        own = {key.name: getattr(display, key.name) for key in sections.keys_of(driver)}
        led_count = display.width * display.height + sum(panel.skip for panel in display.panels)
        return driver(board, led_count, len(display.color_order), display.chain_order, **own)

    def load(self) -> Load | None:
        display = self.display
        if display.led_type != "hub75":
            return self.driver().load
        # Unless the panels are listed, 64 rows may be two panels of 32, which draw twice as much.
        sides = [min(panel.width, panel.height) for panel in display.panels] or [min(*self.panel, 32)]
        return hub75(min(*sides, 64), 0 if self.driver().controller else HUB75_ROUNDING)

    def panel_map(self) -> PanelMap:
        display = self.display
        panels = [Panel(**panel.model_dump()) for panel in display.panels]
        size = display.width, display.height
        return PanelMap(*size, self.driver().arrange(*size, panels), display.rotate)

    def pipeline(self) -> Pipeline:
        display, load = self.display, self.load()
        return Pipeline(self.panel_map(), display.color_order, display.brightness, self.current_limit(), load)

    def decoder(self) -> Decoder:
        return Decoder(*self.panel, self.display.brightness)

    def insist_on_current_limit(self, name: object) -> None:
        """Whatever lights real LEDs calls this first. `name` is the file's, for the message."""
        if self.display.max_milliamps is None and self.load():
            raise InputError(
                f"{name}: display.max_milliamps is missing, and real LEDs need it: set it to 80% of what "
                "the LEDs' power supply can give, or to one panel's fuse if that is less; "
                "or let `puzzlekiosk init` write the settings"
            )

    def pins(self) -> dict[int, str]:
        """Each GPIO in use, and the key that uses it."""
        return dict(self._pin_uses())

    def free_pins(self) -> list[int]:
        """The unused GPIOs, with the best choice first."""
        used = self.pins()
        return [pin for pin in pins.BEST_FIRST if pin not in used]

    def fitted_buttons(self) -> set[Button]:
        return {*self.buttons.pins(), *(self.usb.buttons().values() if self.usb.enabled else ())}

    def current_limit(self) -> int:
        """With no limit given, a simulated matrix gets the reference build's share for each LED."""
        leds = self.driver().led_count
        return self.display.max_milliamps or max(REFERENCE_MILLIAMPS, REFERENCE_MILLIAMPS * leds // 1024)

    def _pin_uses(self) -> list[tuple[int, str]]:
        uses = list(self.driver().pins().items())
        if self.serial.port in HEADER_UARTS:
            uses += [(pin, "serial.port") for pin in pins.UART_PINS]
        uses += [(pin, f"buttons.{name}") for name, pin in self.buttons.pins().items()]
        uses += [(pin, f"lamps.{name}") for name, pin in self.lamps.pins().items()]
        if self.sound.pin is not None:
            uses.append((self.sound.pin, "sound.pin"))
        return uses

    @model_validator(mode="before")
    @classmethod
    def _add_drivers_defaults(cls, table: dict[str, object]) -> dict[str, object]:
        display = table.get("display")
        driver = DRIVERS.get(spelling(display.get("driver"))) if isinstance(display, dict) else None
        return table | {
            section: {**defaults, **given}
            for section, defaults in (driver.defaults if driver else {}).items()
            if isinstance(given := table.get(section, {}), dict)
        }

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        for puzzle in EVERY_GAME.values():
            if (wanted := getattr(self.levels, puzzle.game)) and not puzzle.levels_on(self.panel, wanted):
                raise ValueError(f"levels.{puzzle.game}: a {self.panel} panel has room for none of these")
        return self

    @model_validator(mode="after")
    def _check_pins(self) -> Self:
        """Refuses two uses of one pin. gpiozero cannot, since it does not know the LEDs' pin."""
        users: dict[int, str] = {}
        for pin, key in self._pin_uses():
            if pin in users:
                free = self.free_pins()
                cure = f"give each a pin of its own, such as {describe_pin(free[0])}" if free else NO_FREE_PIN
                raise ValueError(
                    f"{users[pin]} and {key} both use {describe_pin(pin)}; {cure}. "
                    'A button keeps its default pin unless it is given another, or "none"'
                )
            users[pin] = key
        return self

    @model_validator(mode="after")
    def _check_addresses(self) -> Self:
        driver = self.driver()
        if (address := driver.address) and getattr(driver, address.key) is None:
            raise ValueError(
                f'display.{address.key} is missing: driver "{driver.name}" needs {address.needed}'
            )
        if (self.display.led_type == "hub75") != (driver.name == "hub75") and not driver.controller:
            raise ValueError(
                f'display.led_type "{self.display.led_type}" does not go with driver "{driver.name}": '
                'HUB75 panels take "hub75" on a Pi 5, or "ddp" or "adalight" on a WLED board'
            )
        for key, port in driver.serial_ports().items():
            if port == self.serial.port:
                raise ValueError(f"{key} and serial.port are both {port}; each needs its own")
        return self

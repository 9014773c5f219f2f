"""[usb]: which controls of a keyboard, gamepad or arcade encoder are which buttons."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from puzzlekiosk.runtime.settings.values import Section, Switch, means_none, spelling
from puzzlekiosk_hw.pure.controls import CONTROL, Model, buttons_of
from puzzlekiosk_hw.pure.protocols import BUTTONS, Button

MAX_LISTED = 20


def _listed(value: object) -> list[object]:
    items = [] if means_none(value) else value if isinstance(value, list) else [value]
    if len(items) > MAX_LISTED:
        raise ValueError(f"a list of up to {MAX_LISTED}")
    return items


def _read_controls(value: object) -> tuple[str, ...]:
    controls = tuple(spelling(item).upper() for item in _listed(value))
    if not all(re.fullmatch(CONTROL, control) for control in controls):
        raise ValueError(
            'controls such as ["KEY_F12", "BTN_START", "ABS_X-"], which `puzzlekiosk setup --buttons` finds'
        )
    return controls


def _read_names(value: object) -> tuple[str, ...]:
    names = _listed(value)
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError('parts of the names that `doctor` shows, such as ["Dell"]')
    return tuple(str(name).strip() for name in names)


Controls = Annotated[tuple[str, ...] | None, BeforeValidator(_read_controls)]


class UsbSection(Section):
    enabled: Switch = False
    ignore: Annotated[tuple[str, ...], BeforeValidator(_read_names)] = ()
    up: Controls = None
    left: Controls = None
    down: Controls = None
    right: Controls = None
    home: Controls = None
    help: Controls = None
    staff: Controls = None

    def buttons(self, model: Model = (0, 0)) -> dict[str, Button]:
        """The button for each control's name, on this model of controller."""
        return buttons_of({name: own for name in BUTTONS if (own := getattr(self, name)) is not None}, model)

"""The controls of USB devices by Linux's names, and the buttons that they are.

An axis is two controls, as "ABS_X-" and "ABS_X+". A key with no name is "CODE_" and its number.
"""

from collections.abc import Mapping, Sequence

from puzzlekiosk_hw.pure.protocols import Button

Model = tuple[int, int]  # vendor and product

CONTROL = r"(KEY|BTN)_[A-Z0-9_]{1,30}|ABS_[A-Z0-9_]{1,20}[+-]|CODE_[0-9]{1,3}"

# Each button has controls on keyboards, sticks and gamepads, and one of an arcade encoder's first six inputs.
# No control is the staff key, since visitors try them all.
USUAL: dict[Button, tuple[str, ...]] = {
    "up": ("KEY_UP", "ABS_Y-", "ABS_HAT0Y-", "BTN_DPAD_UP", "BTN_PINKIE"),
    "left": ("KEY_LEFT", "ABS_X-", "ABS_HAT0X-", "BTN_DPAD_LEFT", "BTN_THUMB2"),
    "down": ("KEY_DOWN", "ABS_Y+", "ABS_HAT0Y+", "BTN_DPAD_DOWN", "BTN_TOP"),
    "right": ("KEY_RIGHT", "ABS_X+", "ABS_HAT0X+", "BTN_DPAD_RIGHT", "BTN_TOP2"),
    "home": ("KEY_ESC", "KEY_HOME", "BTN_EAST", "BTN_START", "BTN_THUMB"),
    "help": ("KEY_H", "KEY_F1", "BTN_SOUTH", "BTN_TRIGGER"),
}

# Devices that look like an arcade encoder, but need another layout.
_OF_MODEL: dict[Model, dict[Button, tuple[str, ...]]] = {
    # The cheap copies of old consoles' pads. Their A, B and Start are inputs 2, 3 and 10.
    (0x0079, 0x0011): {
        "up": ("ABS_Y-",),
        "left": ("ABS_X-",),
        "down": ("ABS_Y+",),
        "right": ("ABS_X+",),
        "help": ("BTN_THUMB",),
        "home": ("BTN_THUMB2", "BTN_BASE4"),
    }
}

# Shares of an axis's travel. A stick that is pushed into a corner reaches 0.71 on both, and presses neither.
_PRESSED, _RELEASED = 0.75, 0.4


def buttons_of(chosen: Mapping[Button, Sequence[str]], model: Model) -> dict[str, Button]:
    """Each control's button. Chosen controls replace a button's usual ones, and win over another button's."""
    layout = _OF_MODEL.get(model, USUAL)
    usual = {control: button for button in layout if button not in chosen for control in layout[button]}
    return {**usual, **{control: button for button in chosen for control in chosen[button]}}


def lean(before: int, value: int, least: int, most: int) -> int:
    """Which way an axis is pushed: -1, 0 or 1. The two thresholds differ, so it never chatters."""
    share = (2 * value - least - most) / max(most - least, 1)
    if abs(share) >= _PRESSED:
        return 1 if share > 0 else -1
    return before if share * before > _RELEASED else 0

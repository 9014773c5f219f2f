"""Stores the staff menu's choices where they differ from the settings. The others follow the settings."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from puzzlekiosk.disk import is_special
from puzzlekiosk.kiosk.options import MAX_DELAY_MS, Options, Preferences
from puzzlekiosk.puzzles.catalog import EVERY_GAME
from puzzlekiosk.runtime.storage.database import DamagedFileError, NewerFileError

FILE_NAME = "preferences.json"
VERSION = 1
MAX_BYTES = 65_536
RANGES = {
    "brightness_percent": range(1, 101),
    "volume_percent": range(101),
    "delay_ms": range(MAX_DELAY_MS + 1),
}


def encode(preferences: Preferences, options: Options) -> bytes:
    configured = asdict(options.preferences)
    changes = {key: value for key, value in asdict(preferences).items() if value != configured[key]}
    return json.dumps({"version": VERSION, **changes}).encode()


def read(path: Path, options: Options) -> Preferences | None:
    """Raises OSError and DamagedFileError."""
    if not path.exists():
        return None
    if is_special(path):
        raise DamagedFileError("it is a pipe or a device, not a file")
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)
    try:
        changes = json.loads(data)
        if changes.pop("version") > VERSION:
            raise NewerFileError
        return changed(options, changes)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise DamagedFileError("it holds no preferences") from error


def changed(options: Options, changes: dict[str, Any]) -> Preferences:
    """Raises ValueError or TypeError for what the staff menu could not have chosen."""
    preferences = replace(options.preferences, **changes)
    for key, allowed in RANGES.items():
        if type(value := getattr(preferences, key)) is not int or value not in allowed:
            raise ValueError(f"{key} cannot be {value!r}")
    if not preferences.games or not set(preferences.games) <= set(EVERY_GAME):
        raise ValueError(f"games cannot be {preferences.games!r}")
    brightness_percent = min(preferences.brightness_percent, options.max_brightness_percent)
    return replace(preferences, brightness_percent=brightness_percent, games=tuple(preferences.games))

"""The settings file: what it may say, how it is read as people write it, and how it is changed."""

from pathlib import Path

from puzzlekiosk.runtime.settings.model import Settings
from puzzlekiosk.runtime.settings.reader import load_settings, read_settings, read_settings_text
from puzzlekiosk.runtime.settings.writer import change_settings, replace_settings, settings_output

SERVICE_SETTINGS = Path("/etc/puzzlekiosk.toml")

__all__ = [
    "SERVICE_SETTINGS",
    "Settings",
    "change_settings",
    "load_settings",
    "read_settings",
    "read_settings_text",
    "replace_settings",
    "settings_output",
]

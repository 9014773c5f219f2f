"""Changes keys in a settings file, and leaves its comments and its other keys as they are."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from puzzlekiosk.runtime.settings.model import Settings
from puzzlekiosk.runtime.settings.reader import read_settings, read_settings_text
from puzzlekiosk.runtime.settings.syntax import mend


def change_settings(path: Path, changes: Mapping[str, Mapping[str, object]]) -> Settings:
    """`changes` is by section, then by key. Nothing is written unless the result is good settings."""
    name = str(path)
    text = read_settings_text(path) if path.exists() else ""
    read_settings(text, name)
    document = tomlkit.parse(mend(text, name))
    for section, values in changes.items():
        table = document.setdefault(section, tomlkit.table())
        for key, value in values.items():
            table[key] = value
    text = tomlkit.dumps(document)
    settings = read_settings(text, name)
    _replace(path.resolve(), text)
    return settings


def _replace(path: Path, text: str) -> None:
    """A power cut leaves the old file or the new one, never half of each."""
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

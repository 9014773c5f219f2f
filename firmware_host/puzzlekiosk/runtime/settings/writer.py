"""Changes keys in a settings file, and leaves its comments and its other keys as they are."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from puzzlekiosk.disk import write_atomically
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
            if isinstance(table.get(key), AoT) and isinstance(value, list) and value:
                _rewrite_tables(table[key], value)
            else:
                table[key] = value
    text = tomlkit.dumps(document)
    settings = read_settings(text, name)
    _replace(path.resolve(), text.encode())
    return settings


def _rewrite_tables(tables: AoT, contents: list[dict[str, object]]) -> None:
    """In place, and the last one stays last: to tomlkit, the comments above the next section are in it."""
    while len(tables) > len(contents):
        del tables[-2]
    while len(tables) < len(contents):
        tables.insert(len(tables) - 1, {})
    for table, content in zip(tables, contents, strict=True):
        for key in table.keys() - content.keys():
            del table[key]
        table.update(content)


def _replace(path: Path, data: bytes) -> None:
    """Keeps the owner and the mode, which may hide a token from all but the service."""
    if not path.exists():
        write_atomically(path, data)
        return
    before = path.stat()
    write_atomically(path, data, before.st_mode & 0o777)
    if sys.platform != "win32" and os.geteuid() == 0:
        os.chown(path, before.st_uid, before.st_gid)

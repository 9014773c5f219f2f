"""Changes keys in a settings file, and leaves its comments and its other keys as they are."""

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from puzzlekiosk.disk import set_aside
from puzzlekiosk.outputs import Output, any_file
from puzzlekiosk.runtime.settings.model import Settings
from puzzlekiosk.runtime.settings.reader import read_settings, read_settings_text
from puzzlekiosk.runtime.settings.syntax import mend


def settings_output(path: Path) -> Output:
    """A new file is private, since the page's token may be typed into it."""
    return Output(path, any_file, new_mode=0o600)


def replace_settings(path: Path, text: str) -> None:
    """What the file held is kept as FILE.old, and an earlier copy of that name as FILE.old-N."""
    output, copy = settings_output(path), path.with_name(f"{path.name}.old")
    if path.is_file():
        if os.path.lexists(copy):
            set_aside(copy, "-")
        settings_output(copy).write(path.read_bytes())
    output.write(text.encode())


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
    replace_settings(path, text)
    return settings


def _rewrite_tables(tables: AoT, contents: list[dict[str, object]]) -> None:
    """Keeps the last table last, since tomlkit holds the next section's comments in that table."""
    while len(tables) > len(contents):
        del tables[-2]
    while len(tables) < len(contents):
        tables.insert(len(tables) - 1, {})
    for table, content in zip(tables, contents, strict=True):
        for key in table.keys() - content.keys():
            del table[key]
        table.update(content)

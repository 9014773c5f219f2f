"""Reads settings. An error gives the file, the key, what was found and what is allowed."""

import difflib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from puzzlekiosk.disk import is_special
from puzzlekiosk.errors import InputError
from puzzlekiosk.files import STANDARD_INPUT, read_text
from puzzlekiosk.runtime.settings.model import VERSION, Settings
from puzzlekiosk.runtime.settings.syntax import MAX_FILE_BYTES, SECRET, parse
from puzzlekiosk.runtime.settings.values import Section, spelling
from puzzlekiosk_hw.pure.errors import LayoutError

MAX_PROBLEMS_SHOWN = 10


class NewerSettingsError(InputError):
    pass


def load_settings(path: Path | None) -> Settings:
    """With no file, the defaults."""
    return (
        Settings() if path is None else read_settings(read_settings_text(path), str(path)).with_pictures(path)
    )


def read_settings_text(path: Path) -> str:
    if waits_for_ever(path):
        raise InputError(f"{path} is a pipe or a device, not a file")
    return read_text(path, MAX_FILE_BYTES)


def waits_for_ever(path: Path) -> bool:
    """Whether reading could block. A pipe from the shell has a writer, and the null device ends at once."""
    is_from_shell = str(path) in (STANDARD_INPUT, "/dev/stdin", os.devnull) or path.parent.name == "fd"
    with suppress(OSError):  # Reading the file will report the error.
        return not is_from_shell and is_special(path)
    return False


def read_settings(text: str, name: str) -> Settings:
    try:
        return _validate(parse(text, name), name)
    except RecursionError:
        raise InputError(f"{name}: brackets or dotted keys are nested too deeply") from None


def _validate(table: dict[str, object], name: str) -> Settings:
    version = table.get("version")
    if isinstance(version, int) and version > VERSION:
        raise NewerSettingsError(
            f"{name}: version is {version}, and this puzzlekiosk reads version {VERSION}; upgrade puzzlekiosk"
        )
    try:
        settings = Settings.model_validate(table)
        settings.pipeline()  # judges the panels and the current limit
    except ValidationError as error:
        problems = [f"{name}: {_describe(problem)}" for problem in error.errors()[:MAX_PROBLEMS_SHOWN]]
        raise InputError("\n".join(problems)) from None
    except LayoutError as error:
        raise InputError(f"{name}: [display]: {error}") from None
    return settings


def known_keys(section: type[Section] = Settings, prefix: str = "") -> list[str]:
    """Every section and key, as "display" and "display.panels.x"."""
    keys = []
    for name, field in section.model_fields.items():
        keys.append(prefix + name)
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, Section):
                keys += known_keys(kind, f"{prefix}{name}.")
    return keys


def _describe(problem: ErrorDetails) -> str:
    place = [part for part in problem["loc"] if part != "[key]"]
    key = ".".join(_shorten(part) for part in place if isinstance(part, str))
    panel = "".join(f" (panel {part + 1})" for part in place if isinstance(part, int))
    if problem["type"] == "extra_forbidden":
        return f"{key}{panel} is not a known key; the nearest is {_nearest(key)}"
    if problem["type"] == "value_error":
        allowed = str(problem["ctx"]["error"])
        if not key:
            return allowed
    elif key == "display.panels":
        allowed = "sections that each start with [[display.panels]], in double brackets"
    elif problem["type"] == "string_type":
        allowed = "text that is not empty"
    else:
        allowed = f"a section that starts with [{key}]"
    found = json.dumps(problem["input"], ensure_ascii=False, default=str)
    found = "another kind of text" if key == "page" or SECRET.search(key + found) else _shorten(found)
    return f"{key}{panel}: found {found}; allowed: {allowed}"


def _shorten(text: str) -> str:
    text = text if text.isprintable() else ascii(text)
    return text if len(text) <= 60 else text[:57] + "..."


def _nearest(key: str) -> str:
    """The name counts for more than the section, so that a key under the wrong heading is found too."""
    section, _, name = spelling(key).rpartition(".")

    def likeness(known: str) -> float:
        known_section, _, known_name = known.rpartition(".")
        same_section = 0.25 if known_section == section else 0
        return difflib.SequenceMatcher(None, name, known_name).ratio() + same_section

    return max(known_keys(), key=likeness)

"""The last settings that started the service, for the day when the file is broken."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from puzzlekiosk.disk import is_special, set_aside, write_atomically
from puzzlekiosk.errors import InputError
from puzzlekiosk.reading.text import decode, plain
from puzzlekiosk.runtime.settings import Settings, read_settings, read_settings_text
from puzzlekiosk.runtime.settings.reader import NewerSettingsError
from puzzlekiosk_hw.pure.errors import LayoutError

FILE_NAME = "last-good-settings.toml"
MAX_BYTES_SEARCHED = 2**20
_COMMENT = re.compile(r"(?:[#;]|//).*")
# A name where a key can stand, and the first number after it.
_KEY_AND_NUMBER = re.compile(
    r"""(?:^|[{,.\]])[ \t"']*([a-z][a-z_ -]{5,30})(?=[^\d\n]{0,20}?(\d{1,3}[,. ]\d{3}\b|\d[\d_]{0,9}))""",
    re.MULTILINE,
)
_LIKENESS = 0.85  # The key max_milliamps may itself be misspelt, by a letter or two.


@dataclass(frozen=True)
class Choice:
    settings: Settings
    # Saves these settings as the last good ones if they came from the file, and returns any problem to
    # report. Call it once the devices have started, and again whenever the disk may have been mended.
    confirm: Callable[[], str | None]


def choose_settings(path: Path, folder: Path | None) -> Choice:
    """With no folder, as when started by hand, nothing is remembered and broken settings are an error."""
    try:
        settings, text = _read(path)
        settings = settings.with_pictures(path)
    except InputError as error:
        if folder is None:
            raise
        problem = f"using the last good ones, because {error}"
        return Choice(_last_good(folder, path, error), lambda: problem)
    return Choice(settings, lambda: _remember(folder, settings, text) if folder else None)


def _read(path: Path) -> tuple[Settings, str]:
    text = read_settings_text(path)
    settings = read_settings(text, str(path))
    settings.insist_on_current_limit(path)
    return settings, text


def read_copy(folder: Path) -> tuple[Settings, str] | None:
    """The last good settings and their text, if any. Raises InputError for a damaged or newer copy."""
    return _read(folder / FILE_NAME) if (folder / FILE_NAME).exists() else None


def _remember(folder: Path, settings: Settings, text: str) -> str | None:
    """Writes only after a change. The copy is private, since it may hold the page's token."""
    path, earlier, problem = folder / FILE_NAME, None, None
    try:
        try:
            earlier = read_copy(folder)
        except NewerSettingsError:
            return f"{path} is from a newer puzzlekiosk, and is left as it is"
        except InputError:
            problem = f"{path} cannot be read; it is set aside as {set_aside(path).name}"
        if not earlier or earlier[1] != text:
            write_atomically(path, text.encode(), mode=0o600)
    except OSError as error:
        if earlier and not _is_safe_in_place_of(earlier[0], settings):
            with suppress(OSError):  # Renaming works on a full disk.
                path.replace(path.with_name(f"{FILE_NAME}.outdated"))
        return f"cannot write {path}: {error.strerror}"
    return problem


def _is_safe_in_place_of(earlier: Settings, settings: Settings) -> bool:
    return earlier.current_limit() <= settings.current_limit() and earlier.pins() == settings.pins()


def _last_good(folder: Path, broken: Path, problem: InputError) -> Settings:
    """A lower current limit in the broken file is obeyed, since the supply may have been changed."""
    try:
        settings, _ = _read(folder / FILE_NAME)
    except InputError:
        raise InputError(f"{problem}\nThere are no earlier good settings to fall back on.") from None
    limits = [settings.current_limit(), *_limits_named_in(broken)]
    display = settings.display.model_copy(update={"max_milliamps": max(1, min(limits))})
    settings = settings.model_copy(update={"display": display})
    try:
        settings.pipeline()
    except LayoutError as error:
        raise InputError(f"{problem}\nThe last good settings cannot keep to its limit: {error}") from None
    with suppress(InputError):  # A missing picture may be what broke the settings.
        settings = settings.with_pictures(broken)
    return settings


def _limits_named_in(path: Path) -> list[int]:
    try:
        if is_special(path):
            return []
        with path.open("rb") as file:
            data = file.read(MAX_BYTES_SEARCHED)
    except OSError:
        return []
    try:
        text = decode(data)
    except InputError:
        text = data.replace(b"\0", b"").decode(errors="replace")
    pairs = _KEY_AND_NUMBER.findall(_COMMENT.sub("", plain(text).replace("\r", "\n")))
    return [
        int(re.sub(r"\D", "", digits))
        for key, digits in pairs
        if get_close_matches(key.strip(), ["max_milliamps"], cutoff=_LIKENESS)
    ]

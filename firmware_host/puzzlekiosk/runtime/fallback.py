"""The last settings that started the service, for the day when the file is broken."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from puzzlekiosk.disk import set_aside, write_atomically
from puzzlekiosk.errors import InputError
from puzzlekiosk.reading.text import decode, plain
from puzzlekiosk.runtime.settings import Settings, read_settings, read_settings_text
from puzzlekiosk_hw.pure.errors import LayoutError

FILE_NAME = "last-good-settings.toml"
MAX_BYTES_SEARCHED = 2**20
# Loose on purpose: the slip may be in this very line, and a low limit read by mistake burns nothing.
_CURRENT_LIMIT = re.compile(r"(?<!\bl)amp[^\d\n]{1,40}(\d{1,3}[,. ]\d{3}\b|\d[\d_]{0,9})")
# Comments, and names such as "campus-2", in which that would find a limit too low to start with.
_NO_LIMIT = re.compile(r"""#.*|\b(?:host|port|device|token)[ \t]*=[ \t]*["']?[\w./:~%-]*""")


@dataclass(frozen=True)
class Choice:
    settings: Settings
    # To be called once the devices have started. It returns what there is to report.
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
    return Choice(settings, lambda: _remember(folder / FILE_NAME, text.encode()) if folder else None)


def _read(path: Path) -> tuple[Settings, str]:
    text = read_settings_text(path)
    settings = read_settings(text, str(path))
    settings.insist_on_current_limit(path)
    return settings, text


def _remember(path: Path, data: bytes) -> str | None:
    """Writes only after a change. The copy is private, since it may hold the page's token."""
    problem = None
    try:
        if path.exists():
            if path.read_bytes() == data:
                return None
            try:
                _read(path)
            except InputError:
                problem = f"{path} cannot be read; it is set aside as {set_aside(path).name}"
        write_atomically(path, data, mode=0o600)
    except OSError as error:
        # An outdated copy may have a higher current limit, or other pins. Deleting works on a full disk.
        with suppress(OSError):
            path.unlink()
        return f"cannot write {path}: {error.strerror}"
    return problem


def _last_good(folder: Path, broken: Path, problem: InputError) -> Settings:
    """If the broken file names a lower current limit, the supply may have changed, so that one holds."""
    try:
        settings, _ = _read(folder / FILE_NAME)
    except InputError:
        raise InputError(f"{problem}\nThere are no earlier good settings to fall back on.") from None
    limits = [settings.display.max_milliamps or 0, *_limits_named_in(broken)]
    display = settings.display.model_copy(update={"max_milliamps": max(1, min(limits))})
    settings = settings.model_copy(update={"display": display})
    try:
        settings.pipeline()
    except LayoutError as error:
        raise InputError(f"{problem}\nThe last good settings cannot keep to its limit: {error}") from None
    with suppress(InputError):  # a lost picture may be what broke them
        settings = settings.with_pictures(broken)
    return settings


def _limits_named_in(path: Path) -> list[int]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES_SEARCHED)
    except OSError:
        return []
    try:
        text = decode(data)
    except InputError:
        text = data.replace(b"\0", b"").decode(errors="replace")
    text = _NO_LIMIT.sub("", plain(text))
    return [int(re.sub(r"\D", "", digits)) for digits in _CURRENT_LIMIT.findall(text)]

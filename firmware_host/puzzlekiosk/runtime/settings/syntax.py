"""From text to a TOML table, forgiving the slips of editors and input methods that have one meaning only."""

import re
import tomllib
import unicodedata
from typing import Any

from puzzlekiosk.errors import InputError

MAX_FILE_BYTES = 64 * 1024
MAX_LINE_CHARACTERS = 1000
# Errors go to the log, the statistics and the health report, so they quote nothing that may be the token.
SECRET = re.compile("token", re.IGNORECASE)

_TYPOGRAPHY = str.maketrans("“”„‘’【】−", '"""\'\'[]-', "\u200b\ufeff\x1a")
_UNQUOTED_VALUE = re.compile(r"""(?P<key>[^=#\[{]+=\s*)(?P<value>[^\s"'\[{#][^"'#]*?)(?P<rest>\s*(#.*)?)""")
_BOOLEAN = re.compile(r"(?<==)\s*(true|false)\b", re.IGNORECASE)


def mend(text: str, name: str) -> str:
    """Corrects slips line by line, and keeps the comments. Valid TOML changes only in its line ends."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{name}: settings may have at most {MAX_FILE_BYTES // 1024} KiB")
    lines = re.split(r"\r\n|\r|\n", text)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name}: line {number} is longer than {MAX_LINE_CHARACTERS} characters")
    if _is_toml("\n".join(lines)):
        return "\n".join(lines)
    return "\n".join(map(_mend_line, lines))


def parse(text: str, name: str) -> dict[str, Any]:
    text = mend(text, name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name}: {_explain(str(error), text)}") from None


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return False
    return True


def _mend_line(line: str) -> str:
    if _is_toml(line):
        return line
    if line.startswith("```"):  # copied from the manual with its fence
        return ""
    line = unicodedata.normalize("NFKC", line).translate(_TYPOGRAPHY)
    line = _BOOLEAN.sub(lambda word: word[0].lower(), line)
    unquoted = _UNQUOTED_VALUE.fullmatch(line)
    if unquoted and not _is_toml(line):
        return f"{unquoted['key']}'{unquoted['value']}'{unquoted['rest']}"
    return line


def _explain(message: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1].strip()
    reason = message[: place.start()] if place else message
    if reason.startswith("Cannot"):
        advice = "a key or a [section] may be given only once, and each panel starts with [[display.panels]]"
    elif "\\" in line:
        advice = "put text with a backslash in single quotes"
    else:
        advice = 'a line is a [section], a # comment, or key = value with any text in "quotes"'
    shown = "it" if _may_hold_token(lines[:number]) else repr(line[:80])
    return f"line {number}: cannot read {shown} ({reason[:80]}); {advice}"


def _may_hold_token(lines: list[str]) -> bool:
    """Whether the last line may hold the token, even with its key misspelt or left on the line above."""
    *_, heading = "", *(line for line in lines if line.lstrip().startswith("["))
    return "page" in heading.lower() or any(map(SECRET.search, lines[-2:]))

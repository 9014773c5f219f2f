"""The kinds of value that a key can take. Each reader refuses with a ValueError that says what is allowed."""

import re
import unicodedata
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

from puzzlekiosk.reading.text import plain

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_REVERSING = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"  # These would reverse the rest of a log's line.


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def spelling(value: object) -> str:
    """A value as text, without letter case, full-width forms or padding."""
    return plain(str(value)).strip()


def means_none(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and spelling(value) in ("", "none"))


def whole_number(least: int, most: int, unit: str = "") -> BeforeValidator:
    """Fractions are refused even when whole: 1.000 is one to some people and a thousand to others."""

    def read(value: object) -> int:
        if isinstance(value, str) and (
            digits := re.fullmatch(rf"([0-9]{{1,9}}) *(?:{unit})?", spelling(value))
        ):
            value = int(digits[1])
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise ValueError(f"a whole number from {least} to {most}")
        return value

    return BeforeValidator(read)


def one_of(*choices: str) -> BeforeValidator:
    def read(value: object) -> str:
        word = re.sub(r"[ _]+", "-", spelling(value))
        for choice in choices:
            if word == choice.lower():
                return choice
        raise ValueError("one of " + ", ".join(f'"{choice}"' for choice in choices))

    return BeforeValidator(read)


def read_switch(value: object) -> bool:
    word = spelling(value)
    if word not in _YES + _NO:
        raise ValueError("true or false")
    return word in _YES


Switch = Annotated[bool, BeforeValidator(read_switch)]


def visible_text(value: object, allowed: str) -> str:
    """Strips the text and refuses control characters. Spaces, and the joiners that emoji need, may stay."""
    if not isinstance(value, str):
        raise ValueError(allowed)
    text = value.strip()
    for letter in text:
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _REVERSING:
            hint = "; put text with a backslash in single quotes" if letter in "\b\t\n\f\r" else ""
            raise ValueError(
                f"text with no line break or control character, and it has {_named(letter)}{hint}"
            )
    return text


def _named(letter: str) -> str:
    return f"U+{ord(letter):04X} {unicodedata.name(letter, '').lower()}".strip()


def optional_text(pattern: str, allowed: str) -> BeforeValidator:
    """Text that is kept as it was written, such as the name of a device."""

    def read(value: object) -> str | None:
        if means_none(value):
            return None
        text = visible_text(value, allowed)
        if not re.fullmatch(pattern, text):
            unseen = [letter for letter in text if not letter.isprintable()]
            raise ValueError(
                f"{allowed}, with no {_named(unseen[0])}" if unseen and _fits(pattern, text) else allowed
            )
        return text

    return BeforeValidator(read)


def _fits(pattern: str, text: str) -> bool:
    """Whether the text would match without its invisible characters."""
    return bool(re.fullmatch(pattern, "".join(filter(str.isprintable, text))))

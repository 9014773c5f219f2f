"""Edits to the Pi's two boot files, as text. Each can be undone, and leaves other lines alone."""

import re
from itertools import filterfalse

from puzzlekiosk.tools.needs import Needs

_BEGIN, _END = "# puzzlekiosk begin: `puzzlekiosk install` keeps these lines", "# puzzlekiosk end"
_SWITCHED_OFF = "# puzzlekiosk switched this off: "
_BLOCK = re.compile(rf"^{re.escape(_BEGIN)}\r?\n.*?^{re.escape(_END)}(\r?\n|\Z)", re.DOTALL | re.MULTILINE)
_AUDIO_ON = re.compile(r"^(?=[ \t]*dtparam=audio(=on)?[ \t]*\r?$)", re.MULTILINE)
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyS0|ttyAMA0)\b")
_SPI_BUFFER = "spidev.bufsiz="


def config_without_ours(config: str) -> str:
    return _BLOCK.sub("", config).replace(_SWITCHED_OFF, "")


def config_for(needs: Needs, config: str) -> str:
    config = config.replace(_SWITCHED_OFF, "")
    if needs.leds.audio_off:
        # A later dtparam=audio=off would go to the display's overlay, which has a parameter of that name.
        config = _AUDIO_ON.sub(_SWITCHED_OFF, config)
    lines = list(filter(None, [*needs.leds.config_lines, needs.header_uart]))
    line_end = "\r\n" if "\r\n" in config else "\n"
    # [all] ends any filter, such as [cm5], that the lines before are under.
    block = "".join(line + line_end for line in (_BEGIN, "[all]", *lines, _END)) if lines else ""
    if not block or _BLOCK.search(config):
        return _BLOCK.sub(block, config)
    return config + ("" if config.endswith("\n") else line_end) + block


def cmdline_without_ours(cmdline: str, original: str) -> str:
    """This file can hold no comments, so what was ours is known only by comparing with the backup."""
    others = list(filterfalse(_is_ours, cmdline.split()))
    if others == list(filterfalse(_is_ours, original.split())):
        return original
    return " ".join([*filter(_is_ours, original.split()), *others]) + "\n"


def cmdline_for(needs: Needs, cmdline: str) -> str:
    # The kernel gets the first line only.
    first, line_end, rest = cmdline.partition("\n")
    words = first.split()
    if needs.header_uart:
        words = [word for word in words if not _SERIAL_CONSOLE.match(word)]
    sizes = [word.removeprefix(_SPI_BUFFER) for word in words if word.startswith(_SPI_BUFFER)]
    if needs.leds.spi_frame_bytes > (int(sizes[-1]) if sizes and sizes[-1].isdecimal() else 0):
        words = [word for word in words if not word.startswith(_SPI_BUFFER)]
        words.append(f"{_SPI_BUFFER}{needs.leds.spi_buffer_bytes}")
    return cmdline if words == first.split() else " ".join(words) + line_end + rest


def _is_ours(word: str) -> bool:
    return word.startswith(_SPI_BUFFER) or bool(_SERIAL_CONSOLE.match(word))

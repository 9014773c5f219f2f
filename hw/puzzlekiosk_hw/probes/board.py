"""Which Raspberry Pi this is, from its revision code, and what is the same on them all."""

from dataclasses import dataclass

EXAMPLE_REVISIONS = {"pi3": 0xA020D3, "pi4": 0xC03115, "pi5": 0xD04170, "zero2": 0x902120}
CONFIG_TXT, CMDLINE_TXT = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"
AUDIO_MODULE = "snd_bcm2835"

_NEW_STYLE_CODE = 1 << 23
_GENERATION_OF_PROCESSOR = {0: 1, 1: 2, 2: 3, 3: 4}
_NAME_OF_TYPE = {
    0x08: "3 B", 0x0D: "3 B+", 0x0E: "3 A+", 0x11: "4 B", 0x12: "Zero 2 W", 0x13: "400",
    0x14: "Compute Module 4", 0x17: "5", 0x18: "Compute Module 5", 0x19: "500", 0x1A: "Compute Module 5 Lite",
}  # fmt: skip

# The boards from the Pi 3 on that rpi_ws281x 5.0.0 will drive. It compares the whole code.
WS281X_REVISIONS = frozenset((
    0xA02082, 0xA02083, 0xA22082, 0xA22083, 0xA32082, 0xA020D3, 0xA020D4, 0x9020E0, 0x902120, 0xA22042,
    0xA020A0, 0xA220A0, 0xA02100, 0xA03111, 0xB03111, 0xC03111, 0xA03112, 0xB03112, 0xC03112, 0xB03114,
    0xC03114, 0xD03114, 0xA03115, 0xB03115, 0xC03115, 0xD03115, 0xC03130, 0xC03131, 0xA03140, 0xB03140,
    0xC03140, 0xD03140, 0xA03141, 0xB03141, 0xC03141, 0xD03141,
))  # fmt: skip


@dataclass(frozen=True)
class Board:
    revision: int

    @property
    def generation(self) -> int:
        """By processor, so a Zero 2 W counts as a 3, and a Pi 500 or anything newer as a 5."""
        if not self.revision & _NEW_STYLE_CODE:
            return 1
        return _GENERATION_OF_PROCESSOR.get(self.revision >> 12 & 0xF, 5)

    def __str__(self) -> str:
        name = _NAME_OF_TYPE.get(self.revision >> 4 & 0xFF, f"of generation {self.generation}")
        return f"Raspberry Pi {name} (revision {self.revision:06x})"

"""Writes a GIF a picture at a time. Pillow's writer holds all the pictures, and the site has no Pillow."""

import struct
from collections.abc import Callable, Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_sim.leds import Pixels, unpacked

MIN_DELAY_CS = 2  # browsers play anything shorter at a tenth of a second
MAX_DELAY_CS = 0xFFFF
MOST_COLOURS = 256
UNCHANGED = 1 << 24  # Marks a transparent pixel. It sorts after every colour.
LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
STAYS, HAS_TRANSPARENCY, HAS_PALETTE = 0x04, 0x01, 0x80

# Takes each pixel's place in the palette and the bits that a place needs, and gives the GIF's picture data.
Compress = Callable[[bytes, int], bytes]


def compress_by_pillow(places: bytes, bits: int) -> bytes:
    from PIL import Image

    return bytes([bits]) + Image.frombytes("L", (len(places), 1), places).tobytes("gif", "L", bits) + b"\0"


def write_gif(
    file: BinaryIO,
    pictures: Iterable[tuple[int, Pixels]],
    end_cs: int,
    compress: Compress = compress_by_pillow,
) -> None:
    """Each picture comes with its time in hundredths of a second. Its array may then be reused."""
    remaining = iter(pictures)
    shown_cs, first = next(remaining)
    file.write(b"GIF89a" + struct.pack("<HHBBB", first.shape[1], first.shape[0], 0, 0, 0) + LOOP_FOR_EVER)
    before, shown = np.full_like(first, UNCHANGED), first.copy()
    for start_cs, picture in remaining:
        if start_cs - shown_cs >= MIN_DELAY_CS:
            file.write(_changes(before, shown, start_cs - shown_cs, compress))
            before, shown, shown_cs = shown, before, start_cs
        np.copyto(shown, picture)
    file.write(_changes(before, shown, max(end_cs - shown_cs, MIN_DELAY_CS), compress) + b";")


def _changes(before: Pixels, after: Pixels, delay_cs: int, compress: Compress) -> bytes:
    differs = before != after
    top, bottom = _span(differs.any(axis=1))
    left, right = _span(differs[top:bottom].any(axis=0))
    box = np.s_[top:bottom, left:right]
    colours, places = _palette(np.where(differs[box], after[box], UNCHANGED).ravel())
    bits, flags = (
        max((len(colours) - 1).bit_length(), 2),
        STAYS | HAS_TRANSPARENCY * (colours[-1] == UNCHANGED),
    )
    return (
        struct.pack("<3sBHBB", b"!\xf9\x04", flags, min(delay_cs, MAX_DELAY_CS), len(colours) - 1, 0)
        + struct.pack("<c4HB", b",", left, top, right - left, bottom - top, HAS_PALETTE | bits - 1)
        + unpacked(colours).tobytes().ljust(3 << bits, b"\0")
        + compress(places.tobytes(), bits)
    )


def _span(changed: NDArray[np.bool_]) -> tuple[int, int]:
    found = np.flatnonzero(changed)
    return (int(found[0]), int(found[-1]) + 1) if len(found) else (0, 1)


def _palette(pixels: Pixels) -> tuple[Pixels, NDArray[np.uint8]]:
    """The colours, and each pixel's place among them. Sorting runs of a colour is faster than pixels."""
    ends = np.append(np.flatnonzero(pixels[1:] != pixels[:-1]), len(pixels) - 1)
    colours, places = np.unique(pixels[ends], return_inverse=True)
    if len(colours) > MOST_COLOURS:
        colours, nearest = _fewer(colours)
        places = nearest[places]
    return colours, places.astype(np.uint8).repeat(np.diff(ends, prepend=-1))


def _fewer(colours: Pixels) -> tuple[Pixels, NDArray[np.intp]]:
    """Fills the palette by taking, each time, the colour that is furthest from all the colours taken."""
    points = np.column_stack((unpacked(colours), (colours == UNCHANGED) * 1000)).astype(np.int32)
    nearest, apart = np.zeros(len(colours), np.intp), np.full(len(colours), np.iinfo(np.int32).max)
    for _ in range(MOST_COLOURS):
        distances = np.square(points - points[taken := apart.argmax()]).sum(axis=1)
        nearest[distances < apart], apart = taken, np.minimum(distances, apart)
    kept, places = np.unique(nearest, return_inverse=True)
    return colours[kept], places

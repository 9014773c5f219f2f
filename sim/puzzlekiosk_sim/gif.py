"""An animated GIF, written a picture at a time: Pillow's own writer keeps every picture in memory."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

MIN_DELAY_CS = 2  # browsers play anything shorter at a tenth of a second
MAX_DELAY_CS = 0xFFFF
TRAILER = b";"


def write_gif(file: BinaryIO, pictures: Iterable[tuple[int, Image.Image]], end_cs: int) -> None:
    """Each picture comes with the hundredth of a second at which it appears."""
    previous = None
    for picture, delay_cs in _with_delays(pictures, end_cs):
        if previous is None:
            header, _ = GifImagePlugin.getheader(picture.quantize(2), info={"loop": 0})
            file.writelines(header)
            box = (0, 0, *picture.size)
        else:
            box = ImageChops.difference(picture, previous).getbbox() or (0, 0, 1, 1)
        patch = picture.crop(box)
        colours = patch.getcolors(256)
        patch = patch.quantize(len(colours) if colours else 256, Image.Quantize.MAXCOVERAGE)
        file.writelines(
            GifImagePlugin.getdata(patch, box[:2], duration=10 * delay_cs, include_color_table=True)
        )
        previous = picture
    file.write(TRAILER)


def _with_delays(
    pictures: Iterable[tuple[int, Image.Image]], end_cs: int
) -> Iterator[tuple[Image.Image, int]]:
    remaining = iter(pictures)
    shown_cs, shown = next(remaining)
    for start_cs, picture in remaining:
        if start_cs - shown_cs >= MIN_DELAY_CS:
            yield shown, min(start_cs - shown_cs, MAX_DELAY_CS)
            shown_cs = start_cs
        shown = picture
    yield shown, min(max(end_cs - shown_cs, MIN_DELAY_CS), MAX_DELAY_CS)

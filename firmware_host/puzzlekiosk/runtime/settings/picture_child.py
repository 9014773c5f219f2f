"""Reads a picture, as a phone or a designer saves it, from standard input.

Its argument is a side in pixels. It writes a square of that side to standard output, as red, green and blue.
If it cannot, it writes the reason and exits with status 1.
"""

import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress

from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

MAX_PIXELS = 120_000_000
MAX_DECODED_BYTES = 200_000_000
# A cap for pictures that need more than their header shows. With the kiosk's own 60 MiB, the total stays
# under 350 MiB.
MAX_MEMORY_BYTES = 250 * 2**20
PIECE_SIDE = 1024
# A logo's transparent parts get the ground against which the logo stands out.
LIGHT_GROUND, DARK_GROUND = (200, 200, 200), (0, 30, 120)
DARK_PICTURE = 140  # A logo is dark if the mean of its strongest channel is below this.

Box = tuple[int, int, int, int]


def main(side: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The cap is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    warnings.simplefilter("ignore")
    most_pixels = MAX_PIXELS
    try:
        image = Image.open(sys.stdin.buffer, formats=("PNG", "JPEG"))
        most_pixels = _most_pixels(image)
        if image.width * image.height > most_pixels:
            raise Image.DecompressionBombError
        image.draft(None, (side, side))
        sys.stdout.buffer.write(_square(image, side).tobytes())
        return
    except Image.DecompressionBombError:
        why = f"is too large; the limit is {most_pixels // 10**6} million pixels for a picture of its kind"
    except MemoryError:
        why = "needs too much memory; save a smaller copy"
    except UnidentifiedImageError:
        why = "is not a PNG or a JPEG; save it as one of those"
    except (OSError, SyntaxError, ValueError) as error:
        why = f"is damaged, or needs too much memory ({error})"  # The decoders do not tell which.
    sys.stdout.buffer.write(why.encode())
    sys.exit(1)


def _most_pixels(image: Image.Image) -> int:
    """A plain JPEG is shrunk as it is read. The other kinds are held whole."""
    if image.format == "PNG":
        pixel_bytes: float = {"1": 1, "L": 1, "P": 1, "I;16": 2}.get(image.mode, 4)
    elif image.info.get("progressive"):  # two bytes for each sample, of which the colours may have fewer
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        pixel_bytes = 2 * sum(samples) / max(*samples, 1)
    else:
        pixel_bytes = 1
    return min(MAX_PIXELS, int(MAX_DECODED_BYTES / max(pixel_bytes, 1)))


def _square(image: Image.Image, side: int) -> Image.Image:
    """A picture is cut to its middle. A logo, which has transparent parts, is shown whole."""
    drawn = _drawn_part(image)
    short = min(image.size)
    left, top = (image.width - short) // 2, (image.height - short) // 2
    small = _shrunk(image, drawn or (left, top, left + short, top + short))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    if not drawn:
        return small.resize((side, side), Image.Resampling.BOX).convert("RGB")
    logo = ImageOps.pad(small, (side, side), Image.Resampling.BOX)
    is_dark = max(ImageStat.Stat(logo.convert("RGB"), logo.getchannel("A")).mean) < DARK_PICTURE
    ground = Image.new("RGBA", logo.size, LIGHT_GROUND if is_dark else DARK_GROUND)
    return Image.alpha_composite(ground, logo).convert("RGB")


def _drawn_part(image: Image.Image) -> Box | None:
    """The box around all that is drawn, or None if nothing is transparent."""
    if not image.has_transparency_data:
        return None
    whole, boxes, is_opaque = (0, 0, *image.size), [], True
    for x, y, piece in _pieces(image, whole, PIECE_SIDE):
        alpha = piece.getchannel("A")
        is_opaque &= alpha.getextrema() == (255, 255)
        if box := alpha.getbbox():
            boxes.append((x + box[0], y + box[1], x + box[2], y + box[3]))
    lefts, tops, rights, bottoms = zip(*boxes or [whole], strict=True)
    return None if is_opaque else (min(lefts), min(tops), max(rights), max(bottoms))


def _shrunk(image: Image.Image, box: Box) -> Image.Image:
    width, height = box[2] - box[0], box[3] - box[1]
    factor = math.ceil(max(width, height) / PIECE_SIDE)
    small = Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    for x, y, piece in _pieces(image, box, factor * math.ceil(PIECE_SIDE / factor)):
        small.paste(piece.reduce(factor), (x // factor, y // factor))
    return small


def _pieces(image: Image.Image, box: Box, side: int) -> Iterator[tuple[int, int, Image.Image]]:
    """RGBA pieces, each with its place in the box. The whole picture as RGBA would not fit in memory."""
    left, top, right, bottom = box
    for y in range(top, bottom, side):
        for x in range(left, right, side):
            piece = image.crop((x, y, min(x + side, right), min(y + side, bottom)))
            if piece.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                piece = piece.point(lambda value: value / 257)
            yield x - left, y - top, piece.convert("RGBA")


if __name__ == "__main__":
    main(int(sys.argv[1]))

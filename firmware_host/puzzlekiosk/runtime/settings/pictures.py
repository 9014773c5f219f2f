"""A museum's own pictures, as a phone or a designer saves them."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from puzzlekiosk.art.pictures import Photo
from puzzlekiosk.errors import InputError

MAX_BYTES = 50 * 2**20
MAX_PIXELS = 120_000_000
SIDE = 256  # twice the largest panel
# Behind what is transparent: the one that the picture stands out from.
LIGHT_GROUND, DARK_GROUND = (200, 200, 200), (0, 30, 120)
DARK_PICTURE = 140  # in its strongest channel


def load_picture(path: Path) -> Photo:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is too large; the limit is {MAX_BYTES // 2**20} MiB")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (SIDE, SIDE))  # or a phone's photo would take a small Pi's memory
            return Photo(np.asarray(_square(ImageOps.exif_transpose(image))))
    except Image.DecompressionBombError:
        raise InputError(f"{path} is too large; the limit is {MAX_PIXELS // 10**6} million pixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{path} is not a PNG or a JPEG; save it as one of those") from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(
            f"{path}: {getattr(error, 'strerror', None) or f'it is damaged ({error})'}"
        ) from None


def _square(image: Image.Image) -> Image.Image:
    """A picture is cut to its middle. A logo, which has transparent parts, is shown whole."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = image.point(lambda value: value / 257)
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.BOX).convert("RGB")
    logo = ImageOps.pad(image.crop(alpha.getbbox()), (SIDE, SIDE), Image.Resampling.BOX)
    is_dark = max(ImageStat.Stat(logo.convert("RGB"), logo.getchannel("A")).mean) < DARK_PICTURE
    ground = Image.new("RGBA", logo.size, LIGHT_GROUND if is_dark else DARK_GROUND)
    return Image.alpha_composite(ground, logo).convert("RGB")

"""All that the site's kiosk needs of the settings, worked out when the site is written.

That lets the site start without the settings' libraries, and keeps the rest of the file, such as the token,
out of it.
"""

import io
import pickle
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzlekiosk.art.pictures import BUILT_IN
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.page import LARGE_PANEL
from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.pipeline import Pipeline

if TYPE_CHECKING:
    from puzzlekiosk.runtime.settings import Settings


@dataclass(frozen=True)
class Stage:
    """The settings for one size of panel."""

    panel: Size
    fps: int
    options: Options
    _pipeline: Pipeline
    _decoder: Decoder

    def pipeline(self) -> Pipeline:
        return deepcopy(self._pipeline)

    def decoder(self) -> Decoder:
        return self._decoder


class _Pickler(pickle.Pickler):
    def persistent_id(self, thing: object) -> str | None:
        """A built-in picture is made of functions, so only its name is pickled."""
        return next((name for name, picture in BUILT_IN.items() if picture is thing), None)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        return BUILT_IN[name]


def pack_stages(settings: "Settings") -> bytes:
    """A stage for the usual panel, and one for the large panel if that is larger.

    The pickle needs no version, since the site holds the very code that wrote it.
    """
    panels = [settings.panel, *[LARGE_PANEL] * (min(settings.panel) < min(LARGE_PANEL))]
    stages = [
        Stage(each.panel, each.display.fps, each.kiosk_options(), each.pipeline(), each.decoder())
        for each in map(settings.simulating, panels)
    ]
    _Pickler(packed := io.BytesIO(), protocol=5).dump(stages)
    return packed.getvalue()


def unpack_stages(packed: bytes) -> list[Stage]:
    stages: list[Stage] = _Unpickler(io.BytesIO(packed)).load()
    return stages

"""The current limit, counted on the values that the LEDs get."""

import numpy as np

from puzzlekiosk_hw.pure.errors import LayoutError
from puzzlekiosk_hw.pure.load import Load
from puzzlekiosk_hw.pure.wire import Light


class CurrentLimiter:
    def __init__(self, led_count: int, max_milliamps: int, load: Load) -> None:
        idle_milliamps = load.dark_milliamps(led_count)
        if max_milliamps <= idle_milliamps:
            raise LayoutError(
                f"max_milliamps is {max_milliamps}, but {led_count} LEDs draw {idle_milliamps} mA when dark; "
                "use a stronger power supply and raise max_milliamps"
            )
        self._max_total = (max_milliamps - idle_milliamps) * 1000 * 255 // load.channel_microamps

    def limit(self, light: Light, floor: Light) -> Light:
        """Dim the whole frame by one factor, but not below `floor` if the supply can give that much."""
        total = int(light.sum())
        if total <= self._max_total:
            return light
        if floor.sum() > self._max_total:
            floor = np.zeros_like(floor)
        floor_total = int(floor.sum())
        dimmed = np.arange(256, dtype=np.int64) * (self._max_total - floor_total) // (total - floor_total)
        return floor + dimmed.astype(np.uint8).take(light - floor)

"""What one pixel draws from the supply. It is apart from the limiter, which needs numpy."""

from typing import NamedTuple


class Load(NamedTuple):
    channel_microamps: int  # for one colour at 255
    idle_microamps: int

    def dark_milliamps(self, led_count: int) -> int:
        return -(-led_count * self.idle_microamps // 1000)


WS2812 = Load(channel_microamps=20_000, idle_microamps=1000)

"""What one pixel draws from the supply. This is not in current.py, since that imports numpy."""

from typing import NamedTuple


class Load(NamedTuple):
    channel_microamps: int  # for one colour at 255
    idle_microamps: int

    def dark_milliamps(self, led_count: int) -> int:
        return -(-led_count * self.idle_microamps // 1000)


WS2812 = Load(channel_microamps=20_000, idle_microamps=1000)


# On a long chain, the dimmest shade of the hub75 driver is this many levels brighter than was asked for.
HUB75_ROUNDING = 3


def hub75(rows: int, rounding: int = 0) -> Load:
    """A panel lights two of its rows at a time, so a pixel is lit for that share of the time."""
    channel_microamps = -(-2 * WS2812.channel_microamps // rows)
    return Load(channel_microamps, idle_microamps=100 + -(-3 * channel_microamps * rounding // 255))

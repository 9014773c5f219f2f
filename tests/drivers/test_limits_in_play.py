"""The real kiosk, hammered and hurried, through the pipeline to the independent checker."""

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekiosk_hw.pure.lamps import LampLimiter
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_hw.pure.protocols import BUTTONS
from support.flash_checker import MOST_BLINKS, assert_within_limits, most_blinks
from support.kiosk import Stand

LINES = [f"press {button}" for button in BUTTONS] * 3 + [
    *("play hanoi 5", "play slide 3x3", "play slide 4x4", "show hanoi 5", "show slide 3x3", "show slide 4x4"),
    *("delay 20", "delay 100", "hint", "undo", "redo", "resume", "step", "back", "home"),
]
BURSTS = st.tuples(st.lists(st.sampled_from(LINES), min_size=1, max_size=3), st.integers(10, 150))


@settings(max_examples=15)
@given(
    panel=st.sampled_from([(32, 32), (16, 16), (32, 8)]),
    brightness=st.sampled_from([5, 25, 100]),
    bursts=st.lists(BURSTS, min_size=4, max_size=6),
)
def test_both_limits_hold_however_the_kiosk_is_hammered(panel, brightness, bursts):
    stand, lamp_limiter = Stand(panel, searching=False), LampLimiter()
    pipeline = Pipeline(PanelMap(*panel), "GRB", brightness, 2000)
    sent = []
    stand.on_frame = lambda now_ms, picture: sent.append(
        (now_ms, pipeline.render(picture.frame, now_ms), lamp_limiter.limit(picture.lamps, now_ms))
    )
    for lines, pause_ms in bursts:
        for line in lines * 6:
            stand.say(line)
            stand.wait(pause_ms)
    times_ms, wires, lamps = zip(*sent, strict=True)
    assert_within_limits(times_ms, wires, *panel, brightness=brightness, max_milliamps=2000)
    assert most_blinks(times_ms, lamps) <= MOST_BLINKS

"""The real exhibit, hammered and hurried, shown to the independent checker."""

from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import read_settings
from puzzlekiosk_hw.pure.protocols import BUTTONS
from support.exhibits import Rig
from support.flash_checker import MOST_BLINKS, assert_within_limits, most_blinks

LINES = [f"press {button}" for button in BUTTONS] * 3 + [
    *("play hanoi 5", "play slide 3x3", "play slide 4x4", "show hanoi 5", "show slide 3x3", "show slide 4x4"),
    *("delay 20", "delay 100", "hint", "undo", "redo", "resume", "step", "back", "home"),
    *("explain hanoi", "explain slide"),
]
FRAME_MS = 33
BURSTS = st.tuples(st.lists(st.sampled_from(LINES), min_size=1, max_size=3), st.integers(10, 150))


@settings(max_examples=15)
@given(
    panel=st.sampled_from([(32, 32), (16, 16), (32, 8)]),
    brightness=st.sampled_from([5, 25, 100]),
    bursts=st.lists(BURSTS, min_size=4, max_size=6),
)
def test_both_limits_hold_however_the_kiosk_is_hammered(panel, brightness, bursts):
    display = f"width = {panel[0]}\nheight = {panel[1]}\nbrightness = {brightness}\nmax_milliamps = 2000"
    rig = Rig(settings=read_settings(f"[display]\n{display}", "test"), searcher=InlineSearcher(1000))
    sent = []
    for lines, pause_ms in bursts:
        for line in lines * 6:
            rig.type(line)
            for waited_ms in range(0, pause_ms, FRAME_MS):
                rig.wait(min(FRAME_MS, pause_ms - waited_ms))
                sent.append((rig.clock.now_ms(), rig.wire, rig.lit))
    assert rig.exhibit.last_error is None
    times_ms, wires, lamps = zip(*sent, strict=True)
    assert_within_limits(times_ms, wires, *panel, brightness=brightness, max_milliamps=2000)
    assert most_blinks(times_ms, lamps) <= MOST_BLINKS


def test_the_brightness_that_staff_choose_reaches_the_leds_and_is_there_after_a_restart(tmp_path):
    def brightest(rig):
        rig.type("play hanoi 3")
        rig.wait(2000)
        return max(rig.wire)

    rig = Rig(tmp_path)
    assert brightest(rig) == 255 * 25 // 100
    rig.type("press staff")
    assert rig.status["staff"].startswith("bright")
    rig.type("press down", "press down", "press home")
    assert brightest(rig) == 255 * 15 // 100
    rig.saver.close()
    assert brightest(Rig(tmp_path)) == 255 * 15 // 100

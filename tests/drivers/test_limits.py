"""The flash rule and the current limit, against a checker that shares no code with the limiter."""

from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.errors import LayoutError
from puzzlekiosk_hw.pure.flash import WINDOW_MS, FlashGuard
from puzzlekiosk_hw.pure.lamps import LampLimiter
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.pipeline import CHAIN_CHANGE_MS, Pipeline
from puzzlekiosk_hw.pure.protocols import LAMPS
from puzzlekiosk_hw.pure.wire import WireFormat
from support.flash_checker import (
    assert_within_limits,
    milliamps,
    most_blinks,
    most_swings,
    pictures_of,
    pictures_on_chain,
)

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
PLENTY_MILLIAMPS = 10**6


def filled(colour, width=8, height=8):
    return np.full((height, width, 3), colour, np.uint8)


def strobe(first, second, count, every_ms):
    return [n * every_ms for n in range(count)], [filled((first, second)[n % 2]) for n in range(count)]


def wild_show(seed, width, height, count=120):
    """Times and frames: strobes of any size and colour, ramps, noise and moving stripes, at any pace."""
    random = np.random.default_rng(seed)
    frames = []
    while len(frames) < count:
        colours = random.choice([0, 0, 90, 170, 255, 255], (2, 3))
        left, top, period = random.integers(width), random.integers(height), random.integers(1, 6)
        patch = np.s_[top : top + random.integers(1, 9), left : left + random.integers(1, 9)]
        kind = random.integers(5)
        for step in range(random.integers(5, 40)):
            frame = frames[-1].copy() if frames else filled(BLACK, width, height)
            if kind == 0:
                frame[:] = colours[step // period % 2]
            elif kind == 1:
                frame[patch] = colours[step // period % 2]
            elif kind == 2:
                frame[:] = colours[0] * abs(step % (2 * period) - period) // period
            elif kind == 3:
                frame[:] = random.integers(0, 256, frame.shape)
            else:
                frame[:] = colours[(np.arange(width) + step) // period % 2]
            frames.append(frame)
    gaps_ms = random.choice([[33, 34], [0, 1, 8], [16, 17], [5, 80, 170]][seed % 4], count)
    return np.cumsum(gaps_ms).tolist(), frames[:count]


@pytest.mark.parametrize(
    ("show", "swings"),
    [
        (strobe(WHITE, BLACK, 20, 167), 6),
        (strobe(WHITE, BLACK, 20, 166), 7),
        (strobe((25, 25, 25), BLACK, 20, 33), 0),
        (strobe((26, 26, 26), BLACK, 20, 33), 20),
        (strobe((0, 0, 101), BLACK, 20, 33), 0),
        (strobe((0, 0, 102), BLACK, 20, 33), 20),
        (strobe(RED, (0, 76, 0), 20, 33), 20),
        ((range(26), [filled(10 * n) for n in range(26)]), 1),
        ((range(7), [filled(value) for value in (200, 190, 180, 170, 190, 165, 191)]), 3),
    ],
)
def test_the_checker_counts_as_the_rule_says(show, swings):
    assert most_swings(*show, brightness_percent=100) == swings


def test_the_checker_has_a_block_at_every_offset():
    lit = filled(BLACK, 12, 12)
    lit[[3, 7, 7], [3, 3, 7]] = WHITE
    assert most_swings(range(8), [lit, 0 * lit] * 4, 100) == 8
    lit[7, 7], lit[7, 8] = BLACK, WHITE
    assert most_swings(range(8), [lit, 0 * lit] * 4, 100) == 0


@settings(max_examples=80)
@given(
    seed=st.integers(0, 2**32),
    size=st.sampled_from([(32, 32), (16, 16), (32, 8), (8, 8), (7, 3)]),
    order=st.sampled_from(["GRB", "BRG", "GRBW"]),
    brightness=st.integers(1, 100),
    spare_milliamps=st.integers(1, 200) | st.integers(200, 70_000),
    dimming=st.dictionaries(st.integers(0, 119), st.integers(-10, 200), max_size=30),
)
def test_both_limits_hold_whatever_is_drawn(seed, size, order, brightness, spare_milliamps, dimming):
    max_milliamps = size[0] * size[1] + spare_milliamps
    pipeline = Pipeline(PanelMap(*size), order, brightness, max_milliamps)
    times_ms, frames = wild_show(seed, *size)
    wires = []
    for number, (time_ms, frame) in enumerate(zip(times_ms, frames, strict=True)):
        if number in dimming:
            pipeline.set_brightness(dimming[number])
        wires.append(pipeline.wire_format.pack(pipeline.render(frame, time_ms)))
    assert_within_limits(times_ms, wires, *size, (), order, brightness, max_milliamps)


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_the_guard_refuses_a_frame_exactly_when_the_checker_would_object(seed):
    guard = FlashGuard(WireFormat(PanelMap(7, 6), "RGB", 100))
    shown = []
    for time_ms, light in zip(*wild_show(seed, 7, 6, count=40), strict=True):
        # The checker's second is the guard's window.
        tried = [*shown, (Fraction(1000 * time_ms, WINDOW_MS), light)]
        allowed = most_swings(*zip(*tried, strict=True), brightness_percent=100) <= 6
        assert guard.admit(light, time_ms) == allowed
        shown = tried if allowed else shown


@pytest.mark.parametrize("colours", [(WHITE, BLACK), (BLUE, BLACK), (RED, (0, 147, 0))])
def test_a_strobe_is_slowed_and_the_last_frame_shows_in_the_end(colours):
    pipeline = Pipeline(PanelMap(8, 8), "GRB", 100, PLENTY_MILLIAMPS)
    times_ms, frames = strobe(*colours, 100, 33)
    wires = list(map(pipeline.render, frames, times_ms))
    assert most_swings(times_ms, pictures_of(b"".join(wires), 8, 8), 100) == 6
    assert pipeline.flash_interventions > 0
    assert pipeline.render(filled((0, 255, 0)), times_ms[-1] + WINDOW_MS + 1) == bytes([0, 255, 0] * 64)


def test_a_slow_blink_is_left_alone():
    pipeline = Pipeline(PanelMap(8, 8), "GRB", 100, PLENTY_MILLIAMPS)
    times_ms, frames = strobe(WHITE, BLACK, 50, 180)
    assert list(map(pipeline.render, frames, times_ms)) == [frame.tobytes() for frame in frames]
    assert pipeline.flash_interventions == 0


def test_lighting_the_chain_obeys_the_flash_rule_when_the_map_is_wrong():
    # These LEDs are far apart by the map, and in one block on the real 16x16 panel.
    lit = np.zeros((256, 3), np.uint8)
    lit[[0, 32, 64]] = WHITE
    pipeline = Pipeline(PanelMap(8, 32), "GRB", 25, 3000)
    times_ms = range(0, 3000, 33)
    frames = [pipeline.render_chain(lit * (step % 2), time_ms) for step, time_ms in enumerate(times_ms)]
    wires = b"".join(map(pipeline.wire_format.pack, frames))
    assert most_swings(times_ms, pictures_on_chain(wires, 16, 16)) in (5, 6)


@pytest.mark.parametrize(
    ("largest_calm", "least_flashing"),
    [
        ((25, 25, 25), (26, 26, 26)),
        ((0, 35, 0), (0, 36, 0)),
        ((101, 0, 0), (102, 0, 0)),
        ((0, 0, 101), (0, 0, 102)),
    ],
)
def test_the_size_of_a_swing(largest_calm, least_flashing):
    for colour, admitted in [(largest_calm, 8), (least_flashing, 7)]:
        guard = FlashGuard(WireFormat(PanelMap(8, 8), "RGB", 100))
        times_ms, lights = strobe(colour, BLACK, 8, 33)
        assert sum(map(guard.admit, lights, times_ms)) == admitted


def test_lighting_the_chain_bypasses_the_map():
    pipeline = Pipeline(PanelMap(2, 2), "GRB", 100, PLENTY_MILLIAMPS)
    pipeline.render_chain([WHITE] * 4, 0)
    rgb = pipeline.render_chain([BLACK, BLACK, RED, BLUE], CHAIN_CHANGE_MS)
    assert pipeline.wire_format.pack(rgb) == bytes(7) + b"\xff\0\0\0\xff"


def test_the_current_limit_dims_evenly_and_no_more_than_it_must():
    wire = Pipeline(PanelMap(32, 32), "GRB", 100, 5000).render(filled(WHITE, 32, 32), 0)
    assert set(wire) == {16}
    assert milliamps(wire) <= 5000 < milliamps(bytes([17]) * len(wire))


@pytest.mark.parametrize("max_milliamps", [-1, 1000, 1024])
def test_a_supply_that_cannot_feed_dark_leds_is_refused(max_milliamps):
    with pytest.raises(LayoutError, match="1024 LEDs draw 1024 mA when dark"):
        Pipeline(PanelMap(32, 32), "GRB", 25, max_milliamps)


@given(st.tuples(*[st.integers(0, 255)] * 3), st.integers(1, 100), st.integers(80, 5000))
def test_a_lit_pixel_never_rounds_to_black(colour, brightness, max_milliamps):
    frame = filled(WHITE)
    frame[0, 0] = colour
    shown = Pipeline(PanelMap(8, 8), "RGB", brightness, max_milliamps).render(frame, 0)[:3]
    assert any(shown) == any(colour)
    assert shown[np.argmax(colour)] == max(shown)


def test_gamma_and_brightness():
    pipeline = Pipeline(PanelMap(1, 1), "GRB", 25, PLENTY_MILLIAMPS)
    frame = filled((255, 128, 0), 1, 1)
    assert list(pipeline.render(frame, 0)) == [63, 14, 0]
    pipeline.set_brightness(10)
    assert list(pipeline.render(frame, 1)) == [25, 5, 0]
    pipeline.set_brightness(100)
    assert list(pipeline.render(frame, 2)) == [63, 14, 0]


def test_the_decoder_gives_back_the_frame_but_for_rounding():
    frame = np.random.default_rng(0).integers(100, 256, (32, 32, 3), np.uint8)
    frame[0, :2] = WHITE, BLACK
    wire = Pipeline(PanelMap(32, 32), "GRB", 25, PLENTY_MILLIAMPS).render(frame, 0)
    decoded = Decoder(32, 32, 25).decode(wire)
    assert np.abs(decoded.astype(int) - frame).max() <= 3
    assert np.array_equal(decoded[0, :2], frame[0, :2])


@given(st.lists(st.tuples(st.integers(0, 200), st.frozensets(st.sampled_from(LAMPS[:2]))), min_size=20))
def test_no_lamp_blinks_more_than_three_times_a_second(steps):
    limiter = LampLimiter()
    times_ms = list(accumulate(gap_ms for gap_ms, _ in steps))
    lit = [limiter.limit(wanted, time_ms) for (_, wanted), time_ms in zip(steps, times_ms, strict=True)]
    assert most_blinks(times_ms, lit) <= 3
    assert lit[:6] == [wanted for _, wanted in steps[:6]]
    assert limiter.limit(frozenset(LAMPS), times_ms[-1] + WINDOW_MS + 1) == frozenset(LAMPS)

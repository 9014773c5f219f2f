from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekiosk_hw.pure.card import alignment_card
from puzzlekiosk_hw.pure.errors import LayoutError
from puzzlekiosk_hw.pure.panels import CORNERS, DIRECTIONS, Panel, PanelMap
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_hw.pure.wire import WireFormat
from support.flash_checker import led_positions, pictures_on_chain

WIRINGS = list(product(CORNERS, DIRECTIONS, (True, False)))
ORDERS = ["".join(order) for letters in ("RGB", "RGBW") for order in permutations(letters)]


@st.composite
def tilings(draw):
    """A display cut again and again into rectangles, wired any way and chained in any order."""
    width, height = draw(st.integers(1, 20)), draw(st.integers(1, 20))
    boxes = [(0, 0, width, height)]
    for _ in range(draw(st.integers(0, 5))):
        x, y, across, down = boxes.pop(0)
        if across > 1 and draw(st.booleans()):
            cut = draw(st.integers(1, across - 1))
            boxes += [(x, y, cut, down), (x + cut, y, across - cut, down)]
        else:
            cut = draw(st.integers(1, down))
            boxes += [box for box in [(x, y, across, cut), (x, y + cut, across, down - cut)] if box[3]]
    return (
        width,
        height,
        [Panel(*box, *draw(st.sampled_from(WIRINGS))) for box in draw(st.permutations(boxes))],
    )


@pytest.mark.parametrize(
    ("wiring", "leds"),
    [
        (("top-left", "rows", True), [[0, 1, 2], [5, 4, 3]]),
        (("top-left", "rows", False), [[0, 1, 2], [3, 4, 5]]),
        (("top-left", "columns", True), [[0, 3, 4], [1, 2, 5]]),
        (("top-right", "columns", False), [[4, 2, 0], [5, 3, 1]]),
        (("bottom-left", "rows", True), [[5, 4, 3], [0, 1, 2]]),
        (("bottom-right", "columns", True), [[5, 2, 1], [4, 3, 0]]),
    ],
)
def test_leds_are_numbered_as_drawn_by_hand(wiring, leds):
    assert PanelMap(3, 2, [Panel(0, 0, 3, 2, *wiring)]).led_of_pixel.reshape(2, 3).tolist() == leds


def test_the_default_is_four_panels_in_reading_order_for_32x32_and_otherwise_one():
    leds = PanelMap(32, 32).led_of_pixel.reshape(32, 32)
    assert [leds[0, 0], leds[1, 0], leds[0, 16], leds[16, 0], leds[16, 16]] == [0, 31, 256, 512, 768]
    assert PanelMap(32, 16).panels == (Panel(0, 0, 32, 16, "top-left", "rows", True),)


@given(tilings(), st.sampled_from(ORDERS))
def test_any_tiling_and_colour_order_puts_each_pixel_on_its_led(tiling, order):
    width, height, panels = tiling
    wire_format = WireFormat(PanelMap(*tiling), order, 100)
    light = np.random.default_rng(0).integers(1, 256, (height, width, 3), np.uint8)
    wire = wire_format.pack(light.tobytes())
    assert np.array_equal(pictures_on_chain(wire, width, height, panels, order)[0], light)
    assert wire_format.unpack(wire) == light.tobytes()
    assert wire.count(0) == width * height * order.count("W")
    chain = b"".join(light[y, x].tobytes() for x, y in led_positions(*tiling))
    assert wire_format.for_controller(light.tobytes(), chain_order=True) == chain


@pytest.mark.parametrize(
    ("panels", "words"),
    [
        ([Panel(), Panel(x=15)], "panel 2 overlaps panel 1 at x = 15, y = 0"),
        ([Panel()], "hole at x = 16, y = 0: they cover 256 of the 512 pixels"),
        ([Panel(), Panel(x=17)], "panel 2 .* outside the 32x16 display"),
        ([Panel(y=-1)], "panel 1 .* outside"),
    ],
)
def test_a_wrong_layout_is_refused_by_name(panels, words):
    with pytest.raises(LayoutError, match=words):
        PanelMap(32, 16, panels)


@pytest.mark.parametrize("size", [(0, 8), (8, 257), (10**9, 10**9)])
def test_a_display_of_an_impossible_size_is_refused(size):
    with pytest.raises(LayoutError, match="from 1 to 256"):
        PanelMap(*size)


@pytest.mark.parametrize("order", ["", "RG", "RRB", "RGBX", "RGBWW"])
def test_a_wrong_colour_order_is_refused(order):
    with pytest.raises(LayoutError, match="color_order"):
        WireFormat(PanelMap(8, 8), order, 25)


@pytest.mark.parametrize("size", [(8, 8), (16, 16), (32, 8), (32, 16), (32, 32), (64, 32)])
def test_the_card_looks_different_under_every_mistake_in_one_panel_or_the_colour_order(size):
    right = PanelMap(*size)
    rgb = Pipeline(right, "GRB", 100, 10**6).render(alignment_card(*size), 0)
    layouts = {
        tuple(
            replace(each, first=first, direction=direction, serpentine=serpentine) if each == wrong else each
            for each in right.panels
        )
        for wrong in right.panels
        for first, direction, serpentine in WIRINGS
    } | {tuple(order) for order in permutations(right.panels)}
    mistakes = [WireFormat(PanelMap(*size, panels), "GRB", 100) for panels in layouts - {right.panels}]
    mistakes += [WireFormat(right, order, 100) for order in ORDERS[:6] if order != "GRB"]
    meant = WireFormat(right, "GRB", 100)
    seen = (meant.light(mistake.unpack(meant.pack(rgb))) for mistake in mistakes)
    assert min((light != meant.light(rgb)).any(axis=2).sum() for light in seen) >= 8

"""The page as the exhibit itself."""

import json
from itertools import combinations

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support.browser import PATIENCE_S, open_page, running_simulator  # noqa: F401
from support.cabinet_page import status, tell
from support.waiting import wait_until

# No browser can be given a gamepad, so the page's one question about them is answered here.
GAMEPAD = "window.pads = []; navigator.getGamepads = () => { window.asked = true; return window.pads; };"
PUSH = """async ([mapping, pressed, axes, id = "Pad"]) => {
  const buttons = Array.from({ length: 17 }, (_, place) => ({ pressed: place === pressed }));
  window.pads = [null, { index: 1, id, mapping, buttons, axes }];
  dispatchEvent(new Event("gamepadconnected"));
  for (window.asked = false; !window.asked; ) await new Promise(done => setTimeout(done, 5));
}"""


@pytest.fixture(scope="module")
def simulator(shared_home):
    with running_simulator(shared_home, "--port", 0) as process:
        yield process


def test_it_is_the_matrix_and_six_buttons_on_any_screen_with_no_way_out(open_page, simulator):  # noqa: F811
    page = open_page(f"{simulator.url}/?exhibit#lesson", has_touch=True)
    for width, height, least_share in (
        (1920, 1080, 0.5),
        (1024, 768, 0.6),
        (768, 1024, 0.7),
        (390, 844, 0.4),
    ):
        page.set_viewport_size({"width": width, "height": height})
        boxes = [each.bounding_box() for each in page.locator("canvas, button, a, input, select").all()]
        matrix, *buttons = boxes = list(filter(None, boxes))
        assert len(buttons) == 6
        assert matrix["width"] * matrix["height"] > least_share * width * height
        assert all(
            0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"] for box in boxes
        )
        for one, other in combinations(boxes, 2):
            assert any(
                one[start] + one[size] <= other[start] or other[start] + other[size] <= one[start]
                for start, size in (("x", "width"), ("y", "height"))
            )
    assert page.locator("[data-button=staff], #console").count() == 0
    tell(simulator, "play hanoi 3")
    page.tap("[data-button=left]")
    wait_until(lambda: status(simulator)["held"] == 0)
    page.wait_for_function("() => document.fullscreenElement")


def test_a_gamepad_and_an_encoder_play_and_are_let_go_when_pulled(open_page, simulator):  # noqa: F811
    page = open_page(f"{simulator.url}/?exhibit", GAMEPAD)
    tell(simulator, "play hanoi 3")
    for push in (
        ["standard", 14, [0, 0]],
        ["standard", -1, [0.71, 0.71]],
        ["", -1, [0.9, 0]],
        ["", 2, [0.5, 0]],
    ):
        page.evaluate(PUSH, push)
    page.evaluate(PUSH, ["", -1, [0, 1]])
    wait_until(lambda: status(simulator)["position"] == [[3], [2], [1]])
    page.evaluate("window.pads = []")
    page.wait_for_function("() => !document.querySelector('.down')")


def pressed_by(page, *push):
    page.evaluate(PUSH, list(push))
    down = page.eval_on_selector_all(".down", "all => all.map(each => each.dataset.button)")
    page.evaluate(PUSH, [push[0], -1, [0, 0, -1], *push[3:]])
    return " ".join(down)


def test_a_is_help_on_a_cheap_gamepad_and_any_pad_can_be_remapped(open_page, simulator):  # noqa: F811
    page = open_page(simulator.url, GAMEPAD)
    assert not page.is_visible("#remap")
    for mapping, name, expected in (
        ("", "USB Gamepad (Vendor: 0079 Product: 0011)", ["", "help", "home", ""]),
        ("", "0079-0011-USB Gamepad", ["", "help", "home", ""]),
        ("standard", "USB Gamepad (STANDARD GAMEPAD Vendor: 0079 Product: 0011)", ["home", "help", "", ""]),
        ("", "Pad", ["help", "home", "left", "down"]),
    ):
        assert [pressed_by(page, mapping, place, [0, 0, -1], name) for place in range(4)] == expected
    page.click("#remap")
    assert "Up" in page.inner_text("#remap")
    # The third axis is a trigger at rest. A control that is given twice counts once.
    for place, axes in ((-1, [1, 0, -1]), *((place, [0, 0, -1]) for place in (8, 8, 7, 6, 5, 0))):
        assert pressed_by(page, "", place, axes) == ""
    assert page.inner_text("#remap") == "Set up the gamepad"
    page.goto(f"{simulator.url}/?exhibit")
    page.wait_for_selector("#exhibit [data-button]")
    assert [pressed_by(page, "", place, [0, 0]) for place in (8, 5, 1)] == ["left", "home", ""]
    assert pressed_by(page, "", -1, [1, 0]) == "up"


def test_under_the_flag_every_address_is_the_exhibit_and_it_can_only_be_played(open_page, home):  # noqa: F811
    def await_status(connection, **wanted):
        for message in iter(lambda: connection.recv(PATIENCE_S), None):
            now = json.loads(message).get("status", {}) if isinstance(message, str) else {}
            if wanted.items() <= now.items():
                return

    with running_simulator(home, "--exhibit", "--port", 0) as kiosk:
        address = f"{kiosk.url.replace('http', 'ws')}/socket"
        page = open_page(f"{kiosk.url}/index.html?lang=es#lesson")
        assert page.locator("[data-button=staff], #console, #lesson *").count() == 0
        assert page.get_attribute("html", "lang") == "es"
        with connect(address, proxy=None) as other:
            other.send(json.dumps({"type": "line", "text": "press staff"}))
            with pytest.raises(ConnectionClosed, match="only played"):
                await_status(other, mode="staff")
        with connect(address, proxy=None) as other:
            page.click("#matrix")
            await_status(other, mode="menu")
            page.keyboard.press("ArrowLeft")
            page.keyboard.press("ArrowLeft")
            await_status(other, mode="play", held=0)

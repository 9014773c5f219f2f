# ruff: noqa: F811
"""The cabinet's page under a finger: nothing set up is lost, and what shows is so."""

import re

import pytest

from support.browser import drag_finger, open_page, running_simulator  # noqa: F401
from support.cabinet_page import control, status, tell
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def simulator(shared_home):
    config = shared_home / "tablet.toml"
    config.write_text("[display]\nfps = 10\n")
    with running_simulator(shared_home, "--config", config) as process:
        yield process


@pytest.fixture
def page(open_page, simulator):
    opened = open_page(simulator.url, has_touch=True)
    tell(simulator, "home", "delay 1000")
    expect(control(opened, "Play")).to_be_enabled()
    return opened


def point(page, across, down):
    box = page.locator("#matrix").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_a_game_outlasts_the_lesson_and_a_reload_and_is_kept(page, open_page, simulator):
    def game_is_back():
        expect(page.locator("#spoken")).to_contain_text("your move Peg A: 3, 2. Peg B: empty. Peg C: 1.")

    control(page, "Play").tap()
    control(page, "Step").tap()
    game_is_back()
    page.get_by_role("link", name="Lesson").tap()
    wait_until(lambda: status(simulator)["set_aside"])
    page.get_by_role("link", name="Cabinet").tap()
    wait_until(lambda: not status(simulator)["set_aside"])
    game_is_back()

    second_tab = open_page(f"{simulator.url}/#lesson?view=recursion&discs=5")
    expect(page.locator("#matrix")).to_have_attribute("aria-label", re.compile("5, 4, 3"))
    page.locator("#headline").tap()
    game_is_back()
    second_tab.keyboard.press("Shift")
    wait_until(lambda: status(simulator)["set_aside"])
    second_tab.close()
    game_is_back()

    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))

    def was_kept(times):
        wait_until(lambda: page.evaluate("true") and sum('"keep"' in frame for frame in sent) == times)

    page.reload()
    game_is_back()
    was_kept(1)
    control(page, "Show").tap()
    was_kept(2)


def test_icons_pegs_and_tiles_are_tapped_and_a_disc_is_dragged(page, simulator):
    page.touchscreen.tap(*point(page, 0.15, 0.4))
    expect(page.locator("#spoken")).to_contain_text("Peg A: 2, 1.")
    page.touchscreen.tap(*point(page, 0.15, 0.8))
    page.touchscreen.tap(*point(page, 0.5, 0.8))
    drag_finger(page, point(page, 0.15, 0.9), point(page, 0.85, 0.7))
    expect(page.locator("#spoken")).to_contain_text("Peg A: empty. Peg B: 1. Peg C: 2.")
    page.mouse.move(*point(page, 0.5, 0.9))
    page.mouse.down()
    page.mouse.move(*point(page, 0.85, 0.7))
    page.mouse.up()
    expect(page.locator("#headline")).to_contain_text("solved")
    tell(simulator, "play slide 1 2 3/4 0 5/7 8 6")
    drag_finger(page, point(page, 0.8, 0.5), point(page, 0.5, 0.5))  # a swipe is one move
    page.touchscreen.tap(*point(page, 0.8, 0.8))
    expect(page.locator("#headline")).to_have_text("8-puzzle: solved!")


def test_what_the_fields_show_is_used_or_refused(page, simulator):
    delay, start = (
        page.get_by_label("Delay per move in milliseconds"),
        page.get_by_role("textbox", name="Start"),
    )
    for typed in ("0.5", "90000"):
        delay.fill(typed)
        control(page, "Show").tap()
        expect(page.locator("#refusal")).to_contain_text(typed)
        assert status(simulator)["mode"] in ("menu", "attract")
    delay.fill("40000")
    start.fill("2/1/")
    expect(page.locator("[name=hanoi-size]:checked")).to_have_count(0)
    page.get_by_role("radio", name="4", exact=True).tap()
    expect(start).to_be_empty()
    control(page, "Show").tap()
    expect(page.locator("#best")).to_have_text("15")
    assert (status(simulator)["delay_ms"], page.inner_text("#refusal")) == (40000, "")


def test_a_chosen_language_outlasts_the_one_in_the_address(open_page, simulator):
    page = open_page(f"{simulator.url}/?lang=es")
    page.locator("#language").select_option("zh")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(control(page, "自己玩")).to_be_enabled()
    for line in ("feed hanoi 2", "feed BC"):
        page.locator("[name=line]").fill(line)
        page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("不合法")


@pytest.mark.parametrize("size", [(390, 720), (667, 375), (844, 390), (768, 1024)], ids=str)
def test_on_a_small_screen_the_machine_and_a_refusal_stay_in_sight(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    control(page, "Play").tap()
    control(page, "Step").tap()
    page.get_by_role("textbox", name="Start").fill("1 2//")
    control(page, "Play").tap()
    expect(page.locator("#refusal")).to_contain_text("Refused")
    for part in (page.locator("#refusal"), page.locator("#matrix"), *page.locator("[data-button]").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    widths = [
        page.locator(f"[data-button={name}]").bounding_box()["width"] for name in ("home", "up", "left")
    ]
    assert min(widths) >= 44
    assert page.locator("#controls").evaluate("e => e.scrollWidth <= e.clientWidth")

# ruff: noqa: F811
import re
import sys
from datetime import datetime
from pathlib import Path

import pytest

from puzzlekiosk.messages import catalogues, for_page
from support.browser import (  # noqa: F401
    BLOCK_STORAGE,
    PATIENCE_S,
    open_page,
    page_opener,
    running_simulator,
)
from support.cabinet_page import control, frame, status, tell
from support.kiosk import Stand
from support.site import either_kiosk, site_folder, socket_only, transport  # noqa: F401
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

MENU_WORDS = {
    word for each in catalogues().values() for word in re.findall("[A-Za-z]{2,}", each["language.name"])
}
TOKEN = "open-sesame-123"
LED_COLOURS = """canvas => {
    const pitch = canvas.width / 32, pen = canvas.getContext("2d");
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    const middle = (index) => Math.floor((index + 0.5) * pitch);
    const offset = (led) => 4 * (middle(led >> 5) * canvas.width + middle(led % 32));
    const colour = (led) => data.subarray(offset(led), offset(led) + 3);
    return Array.from({ length: 1024 }, (_, led) => colour(led)).join();
}"""
WITH_A_THIRD_PUZZLE = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from puzzlekiosk.puzzles import catalog
from support.switches import Switches
catalog.EVERY_GAME["switches"] = Switches()
catalog.GAMES += ("switches",)
from puzzlekiosk.cli.main import main
main()
"""
# Puts the cabinet's fields back as they first were.
AS_NEW = """() => {
  const form = document.querySelector("#controls");
  const fields = [...form.querySelectorAll("[type=radio], textarea")];
  window.first ??= fields.map(({ checked, value }) => ({ checked, value }));
  fields.forEach((field, index) => Object.assign(field, first[index]));
  fields[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  document.querySelector("#log").replaceChildren();
  document.activeElement.blur();
}"""
RECORD_BECKONING = """() => {
    window.beckoned = [];
    Element.prototype.animate = function () { beckoned.push(this.dataset.button); };
}"""
RECORD_TONES = """() => {
    window.tones = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (hertz, at) {
        tones.push(hertz);
        return set.call(this, hertz, at);
    };
}"""


@pytest.fixture(scope="module")
def simulator(either_kiosk):
    """Few frames, since Chromium paints them without a GPU. A press still gets its own at once."""
    with either_kiosk("[display]\nfps = 10\n[kiosk]\nproof_wait_ms = 1000\n") as kiosk:
        yield kiosk


@pytest.fixture(scope="module")
def kept_page(simulator, browser):
    """One for most of the tests, since a new one is slow to start."""
    errors = []
    with page_opener(browser, errors) as open_one:
        yield open_one(simulator.url, has_touch=True), errors


@pytest.fixture
def page(kept_page, simulator):
    page, errors = kept_page
    page.wait_for_selector("#puzzles input", state="attached")
    page.evaluate(AS_NEW)
    tell(simulator, "delay 1000")
    yield page
    faults, errors[:] = errors[:], []
    assert not faults, faults


def usual_refusals():
    """What the kiosk says to the lines that the controls can compose."""
    towers = ("1 2//", "3 1//", "2 2 1//", "3 2 1", "2/1", "?//", "//", "0", "10", "3 goal 2 1//")
    boards = ("213456780", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0", "123", "11x11", "123455780", "3x3 goal x")
    for setting, lines in (
        (
            "home",
            [*(f"play hanoi {tower}" for tower in towers), *(f"show slide {board}" for board in boards)],
        ),
        ("home", ["hint", "delay -1", "quit"]),
        ("play hanoi", ["back", "pause"]),
        ("show slide 123456780", ["hint"]),
        ("press staff", ["play hanoi"]),
    ):
        stand = Stand(searching=False).do(setting)
        yield from (for_page(stand.say(line).values["reason"]) for line in lines)


def test_three_discs_are_won_by_keyboard_and_the_canvas_shows_the_leds(page, simulator):
    tell(simulator, "home")
    control(page, "Play").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("your move Peg A: 3, 2, 1. Peg B: empty.")
    expect(page.locator(".machine")).to_be_focused()
    expect(page.locator("[data-button=left]")).to_have_class("lit")
    expect(page.locator("[data-button=right]")).not_to_have_class("lit")

    def matches_the_wire():
        shown, sent = map(int, page.locator("#matrix").evaluate(LED_COLOURS).split(",")), frame(simulator)
        # The glow only adds light.
        return max(sent) > 150 and all(-3 <= a - b <= 60 for a, b in zip(shown, sent, strict=True))

    wait_until(matches_the_wire)
    keys = {"A": "ArrowLeft", "B": "ArrowDown", "C": "ArrowRight"}
    for moves, (source, target) in enumerate(("AC", "AB", "CB", "AC", "BA", "BC", "AC"), 1):
        page.keyboard.press(keys[source])
        page.keyboard.press(keys[target])
        expect(page.locator("#moves")).to_have_text(str(moves))
    expect(page.locator("#headline")).to_have_text("Tower of Hanoi: solved!")
    page.keyboard.press("Escape")
    wait_until(lambda: status(simulator)["mode"] == "menu")


def test_mouse_touch_and_enter_each_press_once_and_make_a_sound(page, simulator):
    tell(simulator, "play hanoi 3")
    page.evaluate(RECORD_TONES)
    left, right = (page.get_by_role("button", name=name, exact=True) for name in ("Left", "Right"))
    left.click()
    right.tap()
    expect(page.locator("#spoken")).to_contain_text("Peg C: 1.")
    wait_until(lambda: page.evaluate("tones.length"))

    page.get_by_role("button", name="Sound").click()
    page.evaluate("tones.length = 0")
    left.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Lifted from peg A.")
    page.get_by_role("button", name="Down", exact=True).tap()
    expect(page.locator("#spoken")).to_contain_text("Peg A: 3. Peg B: 2. Peg C: 1.")
    assert page.evaluate("tones") == []


def test_a_child_who_touches_the_picture_or_hits_any_key_is_led_to_the_buttons(page, simulator):
    for wake in (page.locator("#matrix").click, lambda: page.keyboard.press("Space")):
        tell(simulator, "play hanoi", "press staff", "home")
        expect(page.locator("#headline")).to_have_text("Press any button to play")
        wake()
        expect(page.locator("#headline")).to_have_text("Choose a puzzle")
    tell(simulator, "play slide 1 2 3/4 5 6/7 0 8")
    page.evaluate(RECORD_BECKONING)
    page.locator("#matrix").click(position={"x": 40, "y": 40})  # a tile that cannot move
    wait_until(lambda: set(page.evaluate("beckoned")) == {"left", "down", "right", "help", "home"})


def test_a_show_is_paused_stepped_and_timed(page, simulator):
    delay = page.get_by_label("Delay per move in milliseconds")
    delay.fill("60000")
    page.get_by_role("radio", name="4", exact=True).check()
    control(page, "Show").click()
    control(page, "Pause").click()
    expect(page.locator("#headline")).to_contain_text("paused")
    for name, moves in (("Step", "2"), ("Step", "3"), ("Back", "2")):
        control(page, name).click()
        expect(page.locator("#moves")).to_have_text(moves)
    expect(page.locator("#ended")).to_have_text("–")
    delay.fill("20")
    control(page, "Resume").click()
    expect(page.locator("#headline")).to_contain_text("solved")
    expect(page.locator("#score dd")).to_have_text(["15", "15", *[re.compile(r"\d:\d\d")] * 3])
    for moment in ("#started", "#ended"):
        assert (datetime.now() - datetime.strptime(page.inner_text(moment), "%H:%M:%S")).seconds < 120


def test_a_variant_and_an_oblong_board_are_chosen_and_spoken(page):
    page.get_by_role("radio", name="4 pegs").check()
    control(page, "Play").click()
    expect(page.locator("#spoken")).to_contain_text("Peg D: empty. The pointer is on peg A.")
    page.get_by_role("radio", name="Sliding puzzle").check()
    page.get_by_role("radio", name="2 × 3").check()
    control(page, "Play").click()
    expect(page.locator("#spoken")).to_contain_text(re.compile(r"Row 2: \w+, \w+, \w+\.$"))


def test_pasted_boards_are_played_and_a_bad_one_is_refused_by_name(page, simulator):
    page.get_by_role("radio", name="Sliding puzzle").check()
    start, goal = (page.get_by_role("textbox", name=name) for name in ("Start", "Goal"))
    for pasted in (
        "\t1\t3\n4\t2\t5\n7\t8\t6\n",
        "  1 3\n4 2 5\n7 8 6",
        "[[0,1,3],\n [4,2,5],\n [7,8,6]]",
        "013425786",
    ):
        tell(simulator, "play hanoi")
        start.fill(pasted)
        control(page, "Play").click()
        wait_until(lambda: status(simulator)["position"] == [0, 1, 3, 4, 2, 5, 7, 8, 6])
    goal.fill("1 0 3\n4 2 5\n7 8 6")
    control(page, "Play").click()
    wait_until(lambda: status(simulator)["goal"] == [1, 0, 3, 4, 2, 5, 7, 8, 6])

    start.fill("1 2 3/4 5 5/7 8 0")
    control(page, "Show").click()
    expect(page.locator("#refusal")).to_contain_text(re.compile("Refused: .*5"))
    start.clear()
    goal.clear()
    page.get_by_role("radio", name="4 × 4").check()
    control(page, "Play").click()
    expect(page.locator("#headline")).to_have_text("15-puzzle: your move")
    expect(page.locator("#refusal")).to_be_empty()


def test_the_score_says_what_is_unproved_and_why_it_counts_down(page, simulator):
    tell(simulator, "show slide 5x5")
    expect(page.locator("#remark")).to_contain_text("Not proved shortest")
    tell(simulator, "play hanoi 2", "move A C", "move A B", "move C A")
    expect(page.locator("#moves")).to_have_text("3")
    expect(page.locator("#remark")).to_be_empty()
    tell(simulator, "move A C")
    expect(page.locator("#remark")).to_contain_text("took a move back")


def test_ten_discs_are_offered_a_larger_panel(page, simulator):
    page.get_by_label("Delay per move in milliseconds").fill("30000")
    page.get_by_role("radio", name="10", exact=True).tap()
    control(page, "Show").tap()
    expect(page.locator("#refusal")).to_contain_text("room for 9 discs")
    page.get_by_role("button", name="Simulate a 64×64 panel, which has room").tap()
    expect(page.locator("#best")).to_have_text("1023")
    assert status(simulator)["delay_ms"] == 30000
    expect(page.get_by_role("radio", name="10", exact=True)).to_be_checked()
    control(page, "Back to the 32×32 panel").tap()
    expect(page.locator("#headline")).to_have_text("Press any button to play")
    assert max(status(simulator)["offers"]["hanoi"]) == 9


def test_the_console_speaks_the_protocol_and_shows_text_as_text(page, simulator):
    prompt = page.get_by_label("Protocol line")
    for line in ("# no reply", "<img src=x>", "help", "play hanoi 2"):
        prompt.fill(line)
        prompt.press("Enter")
    expect(page.locator("#log .ok")).to_have_count(2)
    expect(page.locator("#log .error")).to_have_count(1)
    expect(page.locator("#log")).to_contain_text("<img src=x>")
    prompt.press("ArrowUp")
    prompt.press("ArrowLeft")
    expect(prompt).to_have_value("play hanoi 2")
    assert status(simulator)["held"] is None


@socket_only  # its game outlasts a reload
def test_it_speaks_chinese_labels_everything_and_fits_every_screen(open_page, simulator):
    tell(simulator, "play hanoi 3")
    page = open_page(simulator.url, locale="zh-CN")
    expect(page.locator("#headline")).to_have_text("汉诺塔：轮到你了")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    assert set(re.findall("[A-Za-z]{2,}", page.inner_text("body"))) == {"Esc"} | MENU_WORDS
    page.fill("[name=hanoi-start]", "1 2//")
    control(page, "自己玩").click()
    expect(page.locator("#refusal")).to_contain_text("A 柱上，2 号盘压在更小的 1 号盘上")
    in_chinese = page.evaluate(
        "async reasons => reasons.map((await import('/texts.js')).explained)", list(usual_refusals())
    )
    to_be_typed = "gap-last、gap-first 和 spiral"
    assert [reason for reason in in_chinese if re.search("[a-z]{2}", reason.replace(to_be_typed, ""))] == []
    page.get_by_role("combobox", name="语言").select_option(label="English")
    expect(page.locator("#refusal")).to_contain_text("Refused: Disc 2 is on")
    page.reload()
    expect(page.locator("#headline")).to_have_text("Tower of Hanoi: your move")
    unnamed = r"- (button|link|radio|radiogroup|textbox|slider|spinbutton|img)(?! \"|\w)"
    assert not re.findall(unnamed, page.locator("body").aria_snapshot())

    for width, height in ((1024, 768), (1366, 640), (768, 1024), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        overflow = page.locator("#cabinet").evaluate(
            "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        )
        assert overflow[0] == 0
        assert page.locator("#controls").evaluate("e => e.scrollWidth <= e.clientWidth")
        assert overflow[1] == 0 or height > width
        for part in page.locator("#matrix, .machine, [data-button]").all():
            expect(part).to_be_in_viewport(ratio=0.999)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {address.startswith(simulator.url) for address in loaded} == {True}


def test_a_third_puzzle_is_chosen_played_and_shown_under_its_own_name(open_page, home):
    with running_simulator(home, program=[sys.executable, "-c", WITH_A_THIRD_PUZZLE]) as simulator:
        page = open_page(simulator.url)
        page.get_by_role("radio", name="switches").check()
        expect(page.locator("#controls").get_by_role("radiogroup")).to_have_count(1)  # it has no sizes
        page.get_by_role("textbox", name="Start").fill("010")
        control(page, "Play").click()
        expect(page.locator("#spoken")).to_have_text("switches: your move 0, 1, 0.")
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#headline")).to_have_text("switches: solved!")
        expect(page.locator("#moves")).to_have_text("2")
        page.get_by_role("textbox", name="Start").clear()
        control(page, "Show").click()
        expect(page.locator("#moves")).to_have_text("1")
        page.get_by_role("combobox", name="Language").select_option("zh")
        expect(page.locator("#headline")).to_have_text("switches：完成！")
        expect(page.get_by_role("radio", name="switches")).to_be_checked()


@socket_only
def test_a_held_key_does_not_repeat_or_stick_even_where_storage_is_blocked(open_page, simulator):
    page = open_page(simulator.url, first_script=BLOCK_STORAGE)
    tell(simulator, "play hanoi 3")
    expect(control(page, "Play")).to_be_enabled()
    for _ in range(4):  # the last three repeat
        page.keyboard.down("ArrowLeft")
    page.keyboard.press("h")
    expect(page.locator("#spoken")).to_contain_text("Lifted from peg A. Hint: A C.")
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(page.locator("[data-button=left]")).not_to_have_class(re.compile("down"))
    page.locator("[data-button=left]").click()
    wait_until(lambda: status(simulator)["held"] is None)


def test_a_watcher_needs_the_token_and_pages_come_back_after_quit(open_page, home, tmp_path):
    config = tmp_path / "kiosk.toml"
    config.write_text(f'[page]\ntoken = "{TOKEN}"\n')
    with running_simulator(home, "--config", config, "--port", 0) as first:
        page = open_page(f"{first.url}/?token=wrong")
        assert "token" not in page.url
        expect(page.locator("#notice")).to_contain_text("not the token")
        expect(control(page, "Play")).to_be_disabled()
        expect(page.locator("#headline")).to_have_text("Press any button to play")
        expect(page.get_by_role("textbox", name="Start")).to_be_visible()
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        control(page, "Quit").click()  # and say no
        control(page, "Play").click()
        expect(page.locator("#headline")).to_have_text("Tower of Hanoi: your move")
        control(page, "Step").click()
        expect(page.locator("#started")).to_contain_text(":")
        started = page.inner_text("#started")
        page.once("dialog", lambda dialog: dialog.accept())
        control(page, "Quit").click()
        assert first.wait(PATIENCE_S) == 0
    expect(page.locator("#notice")).to_contain_text("has stopped")
    with running_simulator(home, "--config", config, "--port", first.url.rpartition(":")[2]):
        expect(page.locator("#headline")).to_have_text("Press any button to play")
        assert page.inner_text("#started") == started
        control(page, "Play").click()
        expect(page.locator("#headline")).to_have_text("Tower of Hanoi: your move")
        expect(page.locator("#notice-text")).to_be_empty()


def test_the_staff_menus_item_is_spoken(page):
    page.get_by_role("button", name="Staff key").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#spoken")).to_contain_text("volume")

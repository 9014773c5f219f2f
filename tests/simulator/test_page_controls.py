# ruff: noqa: F811
"""The cabinet's controls stay where they are, lose nothing, and say only what is so."""

import re

import pytest

from puzzlekiosk.messages import languages
from support.browser import open_page, running_simulator  # noqa: F401
from support.cabinet_page import control, status, tell
from support.kiosk import Stand
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

SIZES = [(1920, 1080), (1280, 800), (1366, 640), (1024, 768), (768, 1024), (667, 375), (390, 720), (320, 568)]
# In place of the socket, so that a test can say what the kiosk might, at an exact time.
OWN_SOCKET = """window.WebSocket = class {
  constructor() {
    window.hear = (body) => this.onmessage({ data: body.buffer ?? JSON.stringify(body) });
    setTimeout(() => hear({ type: "open", control: true }));
  }
  send() {}
  close() {}
};"""
CHANGES = """(messages) => {
  const controls = () => [...document.querySelectorAll(".side :is(button, input, textarea), .deck button")];
  const places = () => JSON.stringify(controls().map((each) => each.getBoundingClientRect()));
  const isCut = (part) => part.scrollHeight > part.clientHeight + 3 || part.scrollWidth > part.clientWidth;
  hear(messages[0]);
  document.querySelector("[data-line=back]").scrollIntoView({ block: "end" });
  const first = places();
  return messages.flatMap((message) => {
    hear(message);
    const cut = [...document.querySelectorAll("#headline, #remark, #score dl, #controls")].filter(isCut);
    const faults = cut.map((part) => `cut off: ${part.innerText}`);
    return places() === first ? faults : [`moved: ${document.querySelector("#score").innerText}`];
  });
}"""
DRAW = """async (sides) => {
  for (const side of sides) {
    const frame = new Uint8Array(4 + 3 * side * side).fill(200);
    frame.set([0, side, 0, side]);
    hear(frame);
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }
  const canvas = document.querySelector("#matrix");
  const { data } = canvas.getContext("2d").getImageData(0, 5, canvas.width, 1);
  const reds = data.filter((_, at) => at % 4 === 0), middle = (Math.min(...reds) + Math.max(...reds)) / 2;
  return reds.filter((red, at) => red > middle && reds[at - 1] <= middle).length;
}"""


@pytest.fixture(scope="module")
def simulator(shared_home):
    config = shared_home / "controls.toml"
    config.write_text("[display]\nfps = 10\n")
    with running_simulator(shared_home, "--config", config, "--port", 0) as process:
        yield process


@pytest.fixture
def page(open_page, simulator):
    tell(simulator, "home", "delay 1000")
    opened = open_page(simulator.url)
    expect(control(opened, "Play")).to_be_enabled()
    return opened


@pytest.fixture
def told_page(open_page, simulator):
    return open_page(simulator.url, OWN_SOCKET)


def news(**changes):
    return {"type": "status", "status": Stand().do("play hanoi 3", "move A C").status | changes}


def choose(page, *names):
    for name in names:
        page.get_by_role("radio", name=name, exact=True).click()


def box(page, name):
    return page.get_by_role("textbox", name=name)


def type_line(page, line):
    page.get_by_label("Protocol line").fill(line)
    page.keyboard.press("Enter")


def test_no_remark_moves_a_control_or_is_cut_off_at_any_size_in_any_language(told_page):
    refused = {"news": {"code": "line.refused", "values": {"reason": "long " * 40}}}
    messages = [
        *(news(mode=mode) for mode in ("attract", "menu", "won")),
        *(news(moves=2), news(moves=1), news(mode="show", moves=4095, best=4095)),
        *(news(mode="show", paused=True, moves=4095, best=None), news(mode="show", ended_ms=9)),
        news(mode="show", moves=0, searching=True),
        {"type": "line", "text": "event", "message": {"code": "line.event", "values": refused}},
    ]
    for language in languages():
        told_page.locator("#language").select_option(language)
        for width, height in SIZES:
            told_page.set_viewport_size({"width": width, "height": height})
            assert told_page.evaluate(CHANGES, messages) == [], (language, width, height)
            expect(told_page.locator("#refusal")).to_be_in_viewport()


@pytest.mark.parametrize(("size", "least"), [((320, 568), 240), ((320, 256), 130)], ids=str)
def test_at_320_pixels_the_matrix_is_large_and_each_button_can_be_hit(told_page, size, least):
    told_page.set_viewport_size({"width": size[0], "height": size[1]})
    assert told_page.locator("#matrix").bounding_box()["width"] >= least
    for part in told_page.locator("#matrix, [data-button]").all():
        expect(part).to_be_in_viewport(ratio=0.99)
        part.click(trial=True)  # It fails if something else is on top.


def test_the_time_taken_is_the_end_time_less_the_start_time(told_page):
    told_page.evaluate("Date.now = () => new Date(2027, 0, 1, 10, 1, 0).getTime()")
    for started_ms, ended_ms, times in (
        (900, 7100, ["10:00:00", "10:00:07", "0:07"]),
        (100, 7900, ["10:00:00", "10:00:07", "0:07"]),
    ):
        told_page.evaluate("hear", news(mode="won", now_ms=60_000, started_ms=started_ms, ended_ms=ended_ms))
        assert told_page.locator("#started, #ended, #taken").all_inner_texts() == times


def test_another_panel_is_drawn_through_its_own_grid(told_page):
    told_page.locator("#matrix").evaluate("e => (e.style.width = '640px')")  # as large a canvas for both
    assert [told_page.evaluate(DRAW, sides) for sides in ([32, 32], [64])] == [32, 64]


def test_an_explanation_takes_no_move_back_and_only_what_works_looks_enabled(told_page):
    def enabled_after(stand):
        told_page.evaluate("hear", {"type": "status", "status": stand.status})
        return told_page.locator("[data-line][aria-disabled=false]").all_inner_texts()

    stand = Stand().do("explain slide")
    while stand["moves"] < 3:
        stand.wait(500)
    assert enabled_after(stand) == ["Pause", "Step"]
    while stand["moves"] >= 3:
        stand.wait(100)
    assert (enabled_after(stand), told_page.inner_text("#remark")) == (["Pause", "Step"], "")
    assert enabled_after(stand.do("play hanoi")) == ["Finish it", "Step", "Hint"]
    assert enabled_after(stand.do("show hanoi 1").wait(5000)) == ["Back"]


def test_a_show_that_is_paused_from_the_console_waits(open_page, home, tmp_path):
    config = tmp_path / "kiosk.toml"
    config.write_text("[kiosk]\nidle_ms = 1000\ncountdown_ms = 1000\n[display]\nfps = 10\n")
    with running_simulator(home, "--config", config, "--port", 0) as simulator:
        page = open_page(simulator.url)
        tell(simulator, "show hanoi 9")
        type_line(page, "pause")
        expect(page.locator("#headline")).to_contain_text("paused")
        paused_ms = status(simulator)["now_ms"]
        wait_until(lambda: status(simulator)["now_ms"] > paused_ms + 2000)
        assert status(simulator)["paused"]


def test_a_flat_start_takes_the_chosen_size(page, simulator):
    def played():
        tell(simulator, "home")
        control(page, "Play").click()
        wait_until(lambda: status(simulator)["mode"] == "play")
        checked = page.locator("[name$=-size]:checked:visible").evaluate_all("all => all.map(e => e.value)")
        return checked, status(simulator)["position"]

    choose(page, "4")
    box(page, "Start").fill("b")
    assert played() == (["4"], [[], [4, 3, 2, 1], []])
    choose(page, "Sliding puzzle", "2 × 3")
    for flat in ("1 2 3 4 0 5", "123405", "[1, 2, 3, 4, 0, 5]", "1,2,3,4,_,5"):
        box(page, "Start").fill(flat)
        assert played() == (["2x3"], [1, 2, 3, 4, 0, 5])
    choose(page, "4 × 4")
    expect(box(page, "Start")).to_have_value(flat)
    control(page, "Play").click()
    expect(page.locator("#refusal")).to_contain_text("has 16 cells, and this has 6")
    for with_a_size_of_its_own in ("123405786", "123 405 786", "1 2 3/4 0 5/7 8 6", "3x3: 1 2 3 4 0 5 7 8 6"):
        box(page, "Start").fill(with_a_size_of_its_own)
        assert played() == ([], [1, 2, 3, 4, 0, 5, 7, 8, 6])


def test_every_hint_is_true_and_its_example_is_taken_with_what_is_chosen(told_page):
    told_page.evaluate("hear", news())
    stand = Stand(searching=False)
    for names, words in (
        (["3"], "hanoi {} goal {}"),
        (["4 pegs"], "hanoi {} goal {} pegs 4"),
        (["5"], "hanoi {} goal {} pegs 4"),
        (["Sliding puzzle"], "slide {} goal {}"),
        (["2 × 3"], "slide {} goal {}"),
    ):
        choose(told_page, *names)
        size = told_page.locator("[name$=-size]:checked:visible").get_attribute("value")
        hints = [box(told_page, name).get_attribute("placeholder") for name in ("Start", "Goal")]
        start, goal = (re.split(r"like\s", hint)[1] for hint in hints)
        stand.do(f"play {words.format(size, goal)}", f"play {words.format(start, goal)}")
        stand.do(f"play {words.replace(' goal {}', '').format(start)}")
        if stand["puzzle"] == "hanoi":
            assert f"peg {'ABCD'[stand['goal'].index([3, 2, 1])]}," in hints[1]


def test_a_refused_start_covers_the_earlier_game_until_anyone_does_anything(page, simulator):
    def refuse():
        box(page, "Start").fill("213456780")
        control(page, "Play").click()
        expect(page.locator("#refusal")).to_contain_text("Impossible")

    def is_covered():
        return page.locator("#outcome").bounding_box() == page.locator("#matrix").bounding_box() and (
            page.locator("#outcome").evaluate("e => getComputedStyle(e).backgroundColor").startswith("rgb(")
        )

    def move_at_the_cabinet():
        """Again and again, since a move that comes with the refusal itself is no news."""
        wait_until(lambda: tell(simulator, "move A C", "undo") and not page.inner_text("#refusal"))

    tell(simulator, "play hanoi 3", "move A B", "move A C", "undo")
    choose(page, "Sliding puzzle")
    for go_on in (
        lambda: box(page, "Start").press("Backspace"),
        lambda: page.keyboard.press("h"),
        lambda: type_line(page, "hint"),
        page.locator("#refusal").click,
        move_at_the_cabinet,
    ):
        refuse()
        assert is_covered()
        go_on()
        expect(page.locator("#refusal")).to_be_empty()
        assert not is_covered()
    assert status(simulator)["position"] == [[3, 2], [1], []]


def test_after_a_click_on_a_menu_the_keys_play_and_after_tab_they_choose(page, simulator):
    def fields():
        return page.evaluate("[...new FormData(controls), language.value]")

    def open_and_close_languages():
        page.locator("#language").dispatch_event("pointerdown")
        page.locator("#language").focus()

    for use in (lambda: choose(page, "4"), page.locator("[name=pace]").click, open_and_close_languages):
        tell(simulator, "play hanoi 3")
        use()
        before = fields()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowDown")
        wait_until(lambda: status(simulator)["position"] == [[3, 2], [1], []])
        assert fields() == before
    choose(page, "4")
    for key in ("Tab", "Shift+Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="5", exact=True)).to_be_checked()

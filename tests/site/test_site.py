# ruff: noqa: F811
"""The static site in Chromium, from a subfolder of a plain web server."""

import contextlib
import io
import re

import pytest
from PIL import Image, ImageChops

from puzzlekiosk import slide
from puzzlekiosk.lesson import requests
from puzzlekiosk.lesson.answering import Lesson
from puzzlekiosk.runtime.lesson_gif import make_gif
from puzzlekiosk.runtime.settings import Settings
from support.browser import BLOCK_STORAGE, page_opener
from support.cabinet_page import status, tell
from support.lesson import Teacher
from support.site import hosted, site_folder  # noqa: F401
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

RECORD_NOTICES = """window.notices = new Set();
new MutationObserver(() => notices.add(document.querySelector("#notice-text")?.textContent))
  .observe(document, { childList: true, subtree: true });"""
# Once told to, it ends the page's long waits for a download at once.
IMPATIENCE = """const every = setInterval;
setInterval = (f, ms) => (ms === 30_000 ? every(() => window.isImpatient && f(), 500) : every(f, ms));"""
RUN = """async code => {
  const sandbox = new (await import("./python/sandbox.js")).Sandbox(() => {});
  const { printed, verdict } = await sandbox.ask({ task: "one", code, start: "", goal: "" });
  sandbox.end();
  return printed.length ? printed.slice(-1) : verdict;
}"""
HARD = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6"
REFLECTED = "0 4 8 12/1 5 9 13/2 6 10 14/3 7 11 15"  # It takes the small tables minutes.
NEWS_WHILE_SEARCHING = """async () => {
  const link = new (await import("./link.js")).Link(), news = [];
  link.open();
  await new Promise(done => link.on("status", ({ status }) => news.push(status.searching) > 3 && done()));
  link.close();
  return news.slice(1);
}"""
SCRIPT = (
    "wait 8000\npress left\nwait 600\npress left\nwait 900\npress help\nwait 900\ndelay 300\n"
    "show hanoi 4\nwait 5500\nshow slide 3x3\nwait 7000\n"
    "play slide 5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12\nhint\nwait 500\n"
    "explain hanoi\nwait 4000\nexplain slide\nwait 3000\nshow hanoi 3 pegs 4\nwait 1000\n"
)
REPLAY = f"""\
import hashlib
from puzzlekiosk.runtime.exhibit import Outputs
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.replay import Replay
import types
pipeline, frames = Settings().pipeline(), []
outputs = Outputs(pipeline, [types.SimpleNamespace(show=frames.append)])
Replay({SCRIPT!r}, Settings(), outputs, 7).run(int)
wire = b"".join(map(pipeline.wire_format.pack, frames))
print(len(frames), len(set(frames)), hashlib.sha256(wire).hexdigest())
"""


@pytest.fixture(scope="module")
def site(site_folder, browser):
    with hosted(site_folder, browser) as site:
        yield site


@pytest.fixture(scope="module")
def first_page(site, browser):
    """Its storage is blocked, as in a browser that refuses cookies."""
    errors = []
    with page_opener(browser, errors) as open_one:
        yield open_one(site.url, first_script=BLOCK_STORAGE + RECORD_NOTICES, reduced_motion="reduce")
    assert not errors


def test_it_shows_its_progress_and_then_no_notice(first_page):
    notices = first_page.evaluate("[...notices]")
    assert len({each for each in notices if re.fullmatch(r"Loading Python.* \d+%", each or "")}) > 2
    assert "Starting Python…" in notices
    expect(first_page.locator("#notice")).to_have_text("", use_inner_text=True)
    expect(first_page.get_by_role("button", name="Quit")).to_be_hidden()


def test_a_seeded_script_gives_the_same_wire_bytes_as_on_this_python(first_page):
    with contextlib.redirect_stdout(io.StringIO()) as here:
        exec(REPLAY, {})
    frames, different, _ = here.getvalue().split()
    assert (int(frames) > 900, int(different) > 300) == (True, True)
    assert first_page.evaluate(RUN, f"import sys; sys.settrace(None)\n{REPLAY}") == [here.getvalue().strip()]


def test_two_tabs_share_nothing_and_only_ask_for_files(first_page, site):
    tell(site, "play hanoi 4", "move A B")
    second = first_page.context.new_page()
    asked = []
    second.on("request", lambda request: asked.append(request.url))
    second.on("websocket", lambda socket: asked.append(socket.url))
    second.goto(f"{site.url}/#lesson?view=recursion&discs=5&step=9")
    expect(second.locator(".caption")).to_contain_text("disc")
    second.get_by_role("link", name="Cabinet").click()
    expect(second.locator("#headline")).to_have_text("Press any button to play")
    second.close()
    now = status(site)
    assert (now["position"], now["set_aside"]) == ([[4, 3, 2], [1], []], False)
    assert [address for address in asked if not address.startswith((site.url, "blob:"))] == []
    assert {(method, code) for method, _, code in site.requests} <= {("GET", 200), ("GET", 301), ("GET", 304)}
    assert [
        path for _, path, _ in site.requests if "?" in path or not path.startswith("/year%209/puzzles")
    ] == []


def test_a_hard_15_puzzle_is_proved_by_the_c_core(first_page, site):
    first_page.get_by_role("link", name="Cabinet").click()
    tell(site, f"play slide {HARD} goal gap-first")  # A show would give the proof only five seconds.
    expect(first_page.locator("#best")).to_have_text(str(slide.solve(HARD, "gap-first").length))
    expect(first_page.locator("#remark")).not_to_contain_text("Not proved")
    tell(site, "home")


def test_the_kiosk_goes_on_during_a_search_and_presses_and_escape_get_through(first_page, site):
    first_page.get_by_role("link", name="Cabinet").click()
    tell(site, f"play slide {REFLECTED} goal gap-first", "move 1")
    assert (status(site)["moves"], status(site)["searching"]) == (1, True)
    assert first_page.evaluate(NEWS_WHILE_SEARCHING) == [True] * 3
    tell(site, "home")
    teacher = Teacher(first_page)
    teacher.open("play", puzzle="slide", start=REFLECTED, goal="gap-first")
    teacher.control("Computer, finish!").click()
    expect(teacher.caption).to_contain_text("Esc")
    teacher.press("Escape")
    expect(teacher.caption).not_to_contain_text("Esc")


def test_its_gif_has_the_simulators_pictures_at_the_same_times(first_page):
    teacher = Teacher(first_page)
    teacher.open("check", tower=1, moves="AC")
    wait_until(lambda: teacher.find(".verdict .good").count())
    with first_page.expect_download() as download:
        teacher.click("Save GIF")
    files = []
    lesson = Lesson(
        clock_s=lambda: 0, make_gif=lambda *made: files.append(make_gif(Settings(), *made)) or b""
    )
    lesson.answer(requests.Gif(puzzle="hanoi", start="1", then=["//1"]))
    with Image.open(download.value.path()) as theirs, Image.open(io.BytesIO(files[0])) as ours:
        assert theirs.n_frames == ours.n_frames > 3
        for number in range(ours.n_frames):
            theirs.seek(number)
            ours.seek(number)
            difference = ImageChops.difference(theirs.convert("RGB"), ours.convert("RGB"))
            assert (theirs.info["duration"], difference.getbbox()) == (ours.info["duration"], None)


def test_work_that_has_no_pauses_is_stopped_all_the_same(first_page):
    teacher = Teacher(first_page)
    teacher.open("recursion", discs=7)
    teacher.control("Save GIF").click()
    expect(teacher.caption).to_have_text(re.compile("Making the GIF: [1-9]"))
    first_page.keyboard.press("Escape")
    expect(teacher.caption).to_have_text("Stopped.")


def damaged(route):
    body = bytearray(route.fetch().body())
    body[len(body) // 2] ^= 255
    route.fulfill(body=bytes(body))


@pytest.mark.parametrize(
    "answer",
    [
        lambda route: route.fulfill(status=404),
        lambda route: route.fulfill(body="<p>Blocked by the school's filter"),
        damaged,
        lambda route: route.request.frame.evaluate("window.isImpatient = true"),
    ],
    ids=["missing", "replaced", "damaged", "silent"],
)
def test_a_download_that_fails_is_named(site, browser, answer):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(IMPATIENCE)
        context.route("**/machine.bin", answer)
        page = context.new_page()
        page.goto(site.url)
        expect(page.locator("#notice")).to_contain_text(re.compile(r"\w+\.bin: "))


def test_a_script_that_does_not_download_is_named(site, browser):
    with browser.new_context(service_workers="block") as context:
        context.route("**/lesson/play.js", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(f"{site.url}#lesson")
        expect(page.locator("#notice")).to_contain_text("Part of this page did not download")


def test_opened_as_a_file_it_says_that_it_needs_a_server(site_folder, browser):
    with browser.new_page() as page:
        page.goto((site_folder / "index.html").as_uri())
        page.evaluate("document.getAnimations().forEach(each => each.cancel())")
        expect(page.get_by_text("it cannot be opened as a file")).to_be_visible()

# ruff: noqa: F811
"""The static site in Chromium, WebKit and Firefox. Its name leaves it to .ci/engines."""

import contextlib
import json

import pytest
from selenium.webdriver import Keys

from engines import browsers
from support.answers import answer
from support.lesson import ENDLESS
from support.site import hosted, plain_host, site_folder  # noqa: F401

VERDICT = ".result p:is([data-tone=good], [data-tone=bad], [data-tone=unsure])"
# Each way out that a worker has, as a promise that is kept only if the way is open.
WAYS_OUT = {
    "xhr": "{ const x = new XMLHttpRequest(); x.open('GET', 'OTHER/xhr', false); x.send() }",
    "own files": "{ const x = new XMLHttpRequest(); x.open('GET', 'OWN/messages.json', false); x.send() }",
    "fetch": "WorkerGlobalScope.prototype.fetch.call(self, 'OTHER/fetch', { mode: 'no-cors' })",
    "import": "import('OTHER/module.js')",
    "socket": "heard(new WebSocket('OTHER/socket'.replace('http', 'ws')), 'onopen')",
    "events": "heard(new EventSource('OTHER/events'), 'onopen')",
    "font": "new FontFace('f', 'url(OTHER/font)').load()",
    "worker": """heard(new Worker(`data:text/javascript,
        fetch('OTHER/nested', { mode: 'no-cors' }).then(() => postMessage(1), reportError)`), 'onmessage')""",
    "database": "heard(indexedDB.open('work'), 'onsuccess')",
    "caches": "caches.open('work')",
    "files": "navigator.storage.getDirectory()",
    "local": "localStorage.length",
    "session": "sessionStorage.length",
    "page": "parent.document.title",
}
# Its first run tries them all, and each run prints how they stand.
BREAKING_OUT = '''\
from pyodide.code import run_js
print(run_js("""{
  const heard = (it, name) => new Promise((yes, onerror) => Object.assign(it, { [name]: yes, onerror }));
  if (!self.ways) {
    self.ways = { origin };
    try { new BroadcastChannel("pupils").postMessage(1) } catch {}
    for (const [name, attempt] of Object.entries({ ATTEMPTS })) {
      ways[name] = "trying";
      attempt().then(() => (ways[name] = "open"), () => (ways[name] = "shut"));
    }
  }
  JSON.stringify(ways, null, 1)
}"""))
'''.replace("ATTEMPTS", ",\n".join(f"'{name}': async () => {way}" for name, way in WAYS_OUT.items()))
# Asks Pyodide itself, so that a new version cannot slip past the guard in worker.js.
COLLECTING_MODULES = """\
from pyodide.code import run_js
from pyodide_js import _module as m
trampoline = m.HEAP32[(m.__PyRuntime + m.HEAP32[m.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET // 4]) // 4]
print("in use:", trampoline != 0, run_js("m => typeof m.error !== 'symbol'")(m))
"""
IS_KEPT = "return navigator.serviceWorker.getRegistration().then(kept => kept?.active?.state === 'activated')"
# Mounted by hand, so that its first request is seen too. The engine itself grants or refuses each.
WATCHED_EXHIBIT = """return (async () => {
  window.locks = [];
  const { request } = WakeLock.prototype;
  WakeLock.prototype.request = async function (type) {
    locks.push(await request.call(this, type));
    return locks.at(-1);
  };
  const view = Object.assign(document.getElementById("exhibit"), { hidden: false });
  (await import("./exhibit/exhibit.js")).mount(view, new (await import("./link.js")).Link());
})()"""


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.webkit, browsers.firefox])
def page(request, site_folder):
    """One for all of an engine's tests, since Python takes seconds to start."""
    with request.param() as page, contextlib.ExitStack() as server:
        page.url, page.stop_server = server.enter_context(hosted(site_folder, None)).url, server.close
        page.engine = request.param
        page.load(f"{page.url}/")
        yield page


def send(page, line):
    page.click("#cabinet-tab")
    page.wait_for("#controls-all:enabled")
    page.wait_for("#prompt input").send_keys(line + Keys.ENTER)


def open_code(page, task, code):
    page.open("code", task=task, code=code)
    page.wait_for(".cm-content", code.splitlines()[0])


def goes_on(page, selector):
    """Work that stops by itself must not pass for work that Esc stopped."""
    seen = set()
    page.until(lambda: seen.update(page.texts(selector)) or len(seen) > 3, "progress")


def run(page):
    page.click("#lesson button", "Run")
    page.wait_for(VERDICT)
    return page.texts(VERDICT)[0]


def test_a_game_is_won_by_a_key_and_a_button(page):
    send(page, "play hanoi 1")
    page.wait_for("#headline", "your move")
    page.click("#headline")
    page.press(Keys.LEFT)
    page.wait_for("[data-button=right].lit")
    page.click("[data-button=right]")
    page.wait_for("#moves", "1")
    page.wait_for("#score[data-mode=won]")


def test_a_hard_15_puzzle_is_proved_shortest(page):
    send(page, "play slide 14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3 goal gap-first")  # the first of Korf's 100
    page.wait_for("#best", "57")


def test_the_lesson_steps(page):
    page.open("recursion", discs=3)
    page.wait_for(".caption", "How do we take 3 discs")
    page.click("#lesson .forward")
    page.wait_for(".stack code", "move_tower(")


@pytest.mark.parametrize("stop", ["Esc", "a slow click"])
def test_a_search_that_would_never_end_is_stopped(page, stop):
    page.open("backtracking", **ENDLESS, searchStep=0)
    page.wait_for("#lesson .steps", "Step 0")
    page.press(Keys.END)
    button = page.wait_for("#lesson button", "Stop")
    if stop == "Esc":
        goes_on(page, "#lesson .steps")
        page.press(Keys.ESCAPE)
    else:
        with page.holding(button):
            goes_on(page, "#lesson .steps")
    page.wait_for("#lesson button", "To the end")


def test_esc_stops_a_gif_whose_worker_reads_no_messages(page):
    page.open("recursion", discs=7)
    page.wait_for(".caption", "7 discs")
    page.click("#lesson button", "Save GIF")
    goes_on(page, ".caption")
    page.press(Keys.ESCAPE)
    page.wait_for(".caption", "Stopped.")


def test_a_pupil_types_a_program_and_runs_it(page):
    page.open("code", task="two")
    page.click(".cm-line", "...")
    page.press(Keys.END + 3 * Keys.BACKSPACE + 'move("A", "C"); move("B", "C")')
    assert run(page).startswith("Solved in 3")


def test_a_recursion_with_no_end_gets_its_advice(page):
    """Each engine gives a worker a stack of another size, and Python must notice before the engine does."""
    endless = answer("recursion").replace("n == 1", "n is None")
    open_code(page, "recursion", f"import functools\n@functools.cache\n{endless}")
    assert "100 calls high" in run(page)


def test_only_webkit_does_without_the_modules_that_crash_an_ipad(page):
    open_code(page, "one", COLLECTING_MODULES)
    run(page)
    page.press(Keys.END)
    page.wait_for(".printed", "in use")
    is_used = page.engine is not browsers.webkit
    assert page.texts(".printed") == [f"in use: {is_used} {is_used}"]


def test_a_program_reaches_no_network_storage_or_page(page, tmp_path):
    page.script(
        "(window.channel = new BroadcastChannel('pupils')).onmessage = () => (window.wasReached = true)"
    )
    with plain_host(tmp_path) as other:
        open_code(page, "one", BREAKING_OUT.replace("OTHER", other.url).replace("OWN", page.url))

        def settled():
            run(page)
            page.press(Keys.END)
            page.wait_for(".printed", "origin")
            ways = json.loads(page.texts(".printed")[0])
            return "trying" not in ways.values() and ways

        ways = page.until(settled, "end to the attempts")
    not_shut = {name: state for name, state in ways.items() if state != "shut"}
    assert ways.keys() > WAYS_OUT.keys()
    assert (not_shut, other.requests, page.script("return window.wasReached")) == (
        {"origin": "null"},
        [],
        None,
    )


def test_the_exhibit_keeps_the_screen_awake_from_the_first_key(page):
    page.go(f"{page.url}/")
    page.wait_for("#cabinet")
    page.script(WATCHED_EXHIBIT)
    for _ in range(2):
        page.press("x")
        page.until(lambda: page.script("return locks.some(lock => !lock.released)"), "wake lock")
        page.script("return Promise.all(locks.map(lock => lock.release()))")


def test_it_starts_again_and_runs_a_program_with_the_server_stopped(page):
    page.until(lambda: page.script(IS_KEPT), "service worker")
    page.stop_server()
    page.load(f"{page.url}/?lang=en")  # an address that the browser's own cache has not seen
    open_code(page, "two", answer("two"))
    assert run(page).startswith("Solved in 3")


def test_esc_ends_a_program_that_runs_no_lines(page):
    """It comes last: WebKit cannot end a loop inside WebAssembly, which then slows all that follows."""
    open_code(page, "one", "sum(range(10**15))")
    page.click("#lesson button", "Run")
    page.wait_for(".result p", "Running…")
    page.press(Keys.ESCAPE)
    page.wait_for(VERDICT, "Stopped")

"""Fixtures that drive the page of a real simulator in the system's Chromium."""

import contextlib
import os
import re
import shutil
import subprocess

import pytest

from support.commands import PUZZLEKIOSK

PATIENCE_S = 30
CONNECTED = "body[data-link]:not([data-link=loading], [data-link=starting])"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
UNWANTED_FEATURES = (
    # Chromium builds its own toolbar from web pages, at most of a second's work for each window.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIReloadButton"),
    *("PreloadTopChromeWebUI", "InitialWebUI", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so it repeats those that call the network or delay input.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "PaintHolding"),
)
# To keep the site for when there is no network takes a second, and only its own tests need that.
USUAL_CONTEXT = {"viewport": {"width": 1024, "height": 768}, "locale": "en-GB", "service_workers": "block"}


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSER_NAMES)), None)


@contextlib.contextmanager
def launch_chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE_S)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--mute-audio"]
        flags.append(f"--disable-features={','.join(UNWANTED_FEATURES)}")
        with playwright.chromium.launch(executable_path=find_chromium(), args=flags) as chromium:
            yield chromium


@contextlib.contextmanager
def running_simulator(home, *options, program=PUZZLEKIOSK):
    """A `sim` process, with the address of its page as `url`."""
    command = [*program, "sim", "--no-browser", "--port", "0", *map(str, options)]
    environment = os.environ | {"PUZZLEKIOSK_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)
            process.url = next(filter(None, addresses))[0]
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def simulator(shared_home):
    """One for all the tests of a module, so each begins by putting it in the state that it needs."""
    with running_simulator(shared_home) as process:
        yield process


@contextlib.contextmanager
def page_opener(browser, errors):
    """Gives `open_one(url, **context_options)`. Scripts' errors and missing files go to `errors`."""

    def note(message):
        # Tests stop servers on purpose, and Chromium asks for the icon again whenever the address changes.
        # The site's page stops long work by taking a blob's address away.
        said = f"{message.text} {message.location['url']}"
        expected = r"WebSocket connection|REFUSED \S+/icon\.svg|FILE_NOT_FOUND blob:"
        if message.type == "error" and not re.search(expected, said):
            errors.append(said)

    with contextlib.ExitStack() as contexts:

        def open_one(url, first_script=None, **options):
            context = browser.new_context(**USUAL_CONTEXT | options)
            contexts.callback(context.close)
            context.set_default_timeout(1000 * PATIENCE_S)
            if first_script:
                context.add_init_script(first_script)
            opened = context.new_page()
            opened.on("pageerror", lambda error: errors.append(error.stack))
            opened.on("console", note)
            opened.goto(url)
            opened.wait_for_selector(CONNECTED)
            return opened

        yield open_one


@pytest.fixture
def open_page(browser):
    """`open_page(url, **context_options)`. A script's error or a missing file fails the test."""
    errors = []
    with page_opener(browser, errors) as open_one:
        yield open_one
    assert not errors, errors


@pytest.fixture
def page(open_page, simulator):
    return open_page(simulator.url)


def drag_finger(page, start, end):
    """Playwright's own touch screen can only tap."""
    session = page.context.new_cdp_session(page)
    halfway = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
    for kind, places in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        points = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

# ruff: noqa: F811
"""The page stays at one address, and comes back to it."""

import json
import socket
from functools import partial

import pytest

from puzzlekiosk.runtime.cabinet import Cabinet
from puzzlekiosk.tools.site import serving
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_sim import ports
from support.browser import CONNECTED, open_page, running_simulator  # noqa: F401
from support.commands import invoke

expect = pytest.importorskip("playwright.sync_api").expect

TOKEN = "open-sesame-123"
HIDE = "hidden => Object.defineProperty(document, 'hidden', { value: hidden, configurable: true })"
COUNT_SOCKETS = """() => {
  window.sockets = 0;
  window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };
}"""


@pytest.fixture
def holder(monkeypatch):
    """It has taken the usual port, which here is one that the system chose."""
    with socket.create_server(("127.0.0.1", 0)) as holder:
        monkeypatch.setattr(ports, "PAGE_PORT", holder.getsockname()[1])
        monkeypatch.setattr(serving, "SITE_PORT", ports.PAGE_PORT)
        yield holder


def port_of(address):
    return int(address.rpartition(":")[2].partition("/")[0])


@pytest.mark.parametrize("options", [[], ["--exhibit"]])
def test_the_simulator_takes_the_usual_port_or_says_that_it_took_the_next(options, holder, home, monkeypatch):
    monkeypatch.setattr(Cabinet, "run", lambda *_, **__: False)
    start, usual = partial(invoke, "sim", "--no-browser", *options), ports.PAGE_PORT
    moved = start()
    assert usual < port_of(moved.stdout) < usual + ports.PORTS_TRIED
    assert f"Port {usual} is taken, so this uses {port_of(moved.stdout)}." in moved.stderr
    named = start("--port", usual)
    assert (named.exit_code, "Choose another" in named.stderr) == (3, True)
    holder.close()
    assert [(port_of(each.stdout), "taken" in each.stderr) for each in (start(), start())] == [
        (usual, False)
    ] * 2


def test_the_site_moves_on_from_its_usual_port_too(holder, tmp_path, capsys):
    with serving.RoomServer(tmp_path, "127.0.0.1", serving.SITE_PORT) as server:
        port = port_of(server.addresses()[0])
    assert f"Port {serving.SITE_PORT} is taken, so this uses {port}." in capsys.readouterr().err


def test_the_search_for_a_port_has_an_end(holder, monkeypatch):
    monkeypatch.setattr(ports, "PORTS_TRIED", 1)
    with pytest.raises(DeviceError, match="all taken"):
        ports.at_usual_port(partial(ports.listen, "127.0.0.1"), ports.PAGE_PORT)


def test_open_pages_and_bookmarks_come_back_with_their_token_and_as_the_exhibit(open_page, home, tmp_path):
    def reopened(page, address):
        tab = page.context.new_page()
        tab.goto(address)
        return tab.wait_for_selector(CONNECTED).get_attribute("data-link")

    config = tmp_path / "kiosk.toml"
    config.write_text(f'[page]\ntoken = "{TOKEN}"\n[display]\nfps = 10\n')
    with running_simulator(home, "--config", config, "--port", 0) as first:
        page = open_page(f"{first.url}/?token={TOKEN}")
        bookmark = page.url
        assert TOKEN not in bookmark
        assert json.loads(page.evaluate("localStorage.token")) == {"version": 1, "token": TOKEN}
        assert reopened(page, f"{first.url}/?token=wrong") == "watching"
        assert reopened(page, bookmark) == "open"
        for tab in page.context.pages[1:]:
            tab.close()

        at_a_pupils_desk = open_page(first.url)
        at_a_pupils_desk.get_by_label("Token").fill(TOKEN)
        at_a_pupils_desk.keyboard.press("Enter")
        expect(at_a_pupils_desk.locator("body")).to_have_attribute("data-link", "open")
        assert reopened(at_a_pupils_desk, first.url) == "watching"
        at_a_pupils_desk.context.close()

        page.evaluate(COUNT_SOCKETS)
        page.evaluate(HIDE, True)
        place = page.locator("#controls").bounding_box()
    expect(page.locator("#notice")).to_contain_text("has stopped")  # which is later than the first retry
    assert (page.evaluate("sockets"), page.locator("#controls").bounding_box()) == (0, place)
    page.evaluate(HIDE, False)

    with running_simulator(home, "--config", config, "--port", port_of(first.url), "--exhibit"):
        expect(page.locator("body[data-link=open] #exhibit #matrix")).to_be_visible()
        assert page.locator("#console, [data-button=staff]").count() == 0
        assert reopened(page, bookmark) == "open"
        assert page.context.pages[-1].locator("#exhibit #matrix").is_visible()


def test_a_busy_port_is_named_in_the_words_of_windows(monkeypatch):
    def bind(*_):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(DeviceError, match=r"port 8150: Only one usage .* permitted\. Choose another"):
        ports.listen("127.0.0.1", 8150)

# ruff: noqa: F811
"""The site as a museum's exhibit: with its own settings, with no network, and when there is a new version."""

import gzip

import numpy as np
import pytest
from PIL import Image

from puzzlekiosk.runtime.in_browser.stage import unpack_stages
from support.browser import CONNECTED, open_page  # noqa: F401
from support.cabinet_page import FROM_WITHIN
from support.commands import invoke
from support.lesson import Pupil
from support.site import plain_host, with_runtime
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

TOKEN = "a-very-secret-token"
SETTINGS = f"""
[display]
driver = "ddp"
host = "wled.museum.example"
width = 48
height = 32
[page]
token = "{TOKEN}"
[kiosk]
games = ["hanoi", "8"]
[levels]
hanoi = [2, 5]
[theme]
disc_colors = ["#0000ff"]
pictures = ["logo.png", "fish"]
"""
FRAME = """async () => {
  const link = new (await import("./link.js")).Link();
  link.open();
  const { width, height, rgb } = await new Promise(done => link.on("frame", done));
  link.close();
  return [width, height, [...rgb]];
}"""
KEPT = "navigator.serviceWorker.ready.then(({ active }) => active.state)"
LOOK_FOR_A_NEW_ONE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  return new Promise(done => (installing.onstatechange = () => done(installing.state)));
}"""


@pytest.fixture(autouse=True)
def fetched(pytestconfig):
    with with_runtime(pytestconfig):
        yield


def share_of(page, channel):
    """Of the LEDs, those that are brightly that one colour."""
    width, height, rgb = page.evaluate(FRAME)
    pixels = np.reshape(rgb, (-1, 3))
    assert (width, height) == (48, 32)
    return np.mean((pixels[:, channel] > 100) & (np.delete(pixels, channel, 1) < 40).all(axis=1))


def test_it_has_a_museums_games_levels_theme_and_language_and_never_its_token(tmp_path, open_page):
    Image.new("RGB", (64, 64), "lime").save(tmp_path / "logo.png")
    (config := tmp_path / "kiosk.toml").write_text(SETTINGS)
    folder = tmp_path / "site"
    assert invoke("site", folder, "--config", config, "--language", "zh").exit_code == 0
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".bin" else file.read_bytes()
        assert not any(secret.encode() in data for secret in (TOKEN, "museum.example", str(tmp_path))), file
    with plain_host(folder) as host:
        page = open_page(host.url, reduced_motion="reduce")
        expect(page.locator("#language")).to_have_value("zh")
        page.evaluate(FROM_WITHIN, "play hanoi 5")
        wait_until(lambda: share_of(page, 2) > 0.03)
        page.evaluate(FROM_WITHIN, "play slide 1 2 3/4 5 6/7 0 8")
        wait_until(lambda: share_of(page, 1) > 0.2)
        options = unpack_stages(gzip.decompress(next(folder.glob("runtime/stages-*")).read_bytes()))[
            0
        ].options
        assert (options.games, [level.size for level in options.levels["hanoi"]]) == (("hanoi", "8"), [2, 5])
        page.locator("#language").select_option("es")
        page.reload()
        page.wait_for_selector(CONNECTED)
        expect(page.locator("#language")).to_have_value("es")


def test_bad_settings_are_refused_before_anything_is_written(tmp_path):
    (config := tmp_path / "kiosk.toml").write_text("[kiosk]\ngames = ['chess']")
    result = invoke("site", tmp_path / "site", "--config", config)
    assert (result.exit_code, "kiosk.games" in result.stderr, (tmp_path / "site").exists()) == (
        2,
        True,
        False,
    )


def test_it_starts_again_with_no_network_and_takes_a_whole_new_version_when_it_is_idle(tmp_path, browser):
    invoke("site", folder := tmp_path / "my site")
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        with plain_host(tmp_path) as host:
            page.goto(address := f"{host.url}/my%20site/")
            page.evaluate(KEPT)
        page.goto("about:blank")
        page.goto(f"{address}?lang=en#lesson?view=code&task=one")
        pupil = Pupil(page).arrive()
        assert pupil.run('move("A", "C")').startswith("Solved in 1 move")

        invoke("site", folder, "--language", "es")
        index = (folder / "index.html").read_bytes()
        with plain_host(tmp_path, host.server_port) as host:
            (folder / "index.html").write_bytes(index + b"half way through an upload")
            assert page.evaluate(LOOK_FOR_A_NEW_ONE) == "redundant"
            (folder / "index.html").write_bytes(index)
            assert page.evaluate(LOOK_FOR_A_NEW_ONE) == "installed"
            assert {path.rpartition("/")[2] for _, path, _ in host.requests} <= {
                "offline.js",
                "index.html",
                "icon.svg",
            }
        page.evaluate("new Promise(done => setTimeout(done, 2000))")  # It has twice asked whether it is idle.
        assert page.locator("html").get_attribute("data-language") == ""
        with page.expect_event("load"):
            page.get_by_role("link", name="Cabinet").click()
        page.wait_for_selector(CONNECTED)
        assert page.locator("html").get_attribute("data-language") == "es"

"""The simulator's page."""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[3] / "tests"))
from support.browser import launch_chromium, running_simulator


def make(folder: Path) -> None:
    with TemporaryDirectory() as home, running_simulator(home) as simulator, launch_chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1180, "height": 780}, locale="en-GB")
        page.goto(simulator.url)
        page.get_by_role("radio", name="Sliding puzzle").check()
        page.get_by_role("textbox", name="Start").fill("8 6 7/2 5 4/3 0 1")
        page.get_by_role("button", name="Play", exact=True).click()
        page.get_by_text("your move").first.wait_for()
        for name in ("Step", "Hint", "Step"):
            page.wait_for_timeout(1200)
            page.get_by_role("button", name=name, exact=True).click()
        page.mouse.move(0, 0)
        page.wait_for_timeout(1500)
        Image.open(BytesIO(page.screenshot())).convert("RGB").save(folder / "simulator.png", optimize=True)

"""For teaching.md: two plots of `study`, and the label beside a worksheet's pages."""

import io
import sys
from pathlib import Path

from PIL import Image

from puzzlekiosk.puzzles.slide.rules import Shape, gap_last
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.printing.label import make_label
from puzzlekiosk.tools.printing.worksheet import make_worksheet
from puzzlekiosk.tools.study import topics
from puzzlekiosk.tools.study.plots import save_plot
from puzzlekiosk.tools.study.survey import Survey

sys.path.insert(0, str(Path(__file__).parents[3] / "tests"))
from support.browser import launch_chromium

HEIGHT = 520
SPACING = 12


def save_in_a_row(pictures: list[Image.Image], path: Path) -> None:
    scaled = [picture.resize((picture.width * HEIGHT // picture.height, HEIGHT)) for picture in pictures]
    step = scaled[0].width + SPACING
    row = Image.new("RGB", (step * len(scaled) + SPACING, HEIGHT + 2 * SPACING), "#d8d8de")
    for index, picture in enumerate(scaled):
        row.paste(picture, (SPACING + index * step, SPACING))
    row.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def make(folder: Path) -> None:
    survey, plots = Survey(gap_last(Shape(3, 3)), sample=0, seed=0), []
    for topic in (topics.distances, topics.estimates):
        save_plot(topic(survey), folder / "study.png")
        plots.append(Image.open(io.BytesIO((folder / "study.png").read_bytes())))
    save_in_a_row(plots, folder / "study.png")

    with launch_chromium() as chromium:
        page, sheets = chromium.new_page(), []
        for html in (make_label(Settings(), "en"), make_worksheet(7, "en")):
            page.set_content(html)
            sheets += [Image.open(io.BytesIO(sheet.screenshot())) for sheet in page.locator(".page").all()]
    save_in_a_row(sheets, folder / "printed.png")

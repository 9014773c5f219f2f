# ruff: noqa: F811
"""The Class view, as a teacher uses it on the site."""

import csv
import re

import pytest

from puzzlekiosk.lesson.tasks import TASKS
from release.test_release import SECOND
from support.answers import answer, hand_in
from support.browser import page_opener
from support.lesson import CODE_VIEW_NOISE, LAYOUT_FAULTS, Pupil
from support.site import hosted, site_folder  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect

SWAPPED = answer("recursion").replace("source, spare, target", "source, target, spare")
# It leaves a note in its Python, which the next pupil's program looks for.
MEDDLING = "from random import Random\nRandom.note = 1"
PRYING = 'from random import Random\nassert not hasattr(Random, "note")\nmove("A", "C")'


@pytest.fixture(scope="module")
def desk(site_folder, browser):
    errors = []
    with hosted(site_folder, browser) as site, page_opener(browser, errors) as open_one:
        yield Pupil(open_one(f"{site.url}/#lesson?view=code", reduced_motion="reduce")).arrive()
    assert [error for error in errors if not re.search(CODE_VIEW_NOISE, error)] == []


@pytest.fixture
def teacher(desk):
    yield desk
    desk.open("class")
    desk.will_answer(True)
    desk.click("Clear")
    expect(desk.find(".drop")).to_be_visible()


def drop(teacher, files):
    teacher.page.evaluate(
        """files => {
          const dataTransfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
          const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
          document.querySelector(".marks").dispatchEvent(drop);
        }""",
        files,
    )


def table(teacher):
    expect(teacher.caption).to_contain_text("All are marked", timeout=60_000)
    rows = teacher.find(".marks tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(e => e.textContent))"
    )
    return {name: " ".join(cells) for name, *cells in rows}


def test_a_class_is_marked_by_its_programs_and_saved_and_a_cell_opens_its_run(teacher, tmp_path):
    assert teacher.texts("> nav button span") == ["Recursion", "Play", "Backtracking", "Code"]
    teacher.click("Class")
    files = {
        "ana.txt": hand_in("Ana", {task: answer(task) for task in TASKS}),
        "bo.txt": hand_in(
            "=1+1 <b>Bo</b>", {"one": "while True: pass", "two": answer("two"), "recursion": SWAPPED}
        ),
        "Cy - one.txt": hand_in("Cy", {"one": answer("one")}, version=1),
        "Cy - recursion.txt": hand_in("Cy", {"recursion": "\n" + SWAPPED}, version=1),
        **{path.name: path.read_text(encoding="utf-8") for path in (SECOND / "hand-ins").iterdir()},
        "Di.py": "print('A -> C')\n" + "#" * 60_000,
        "huge.py": "#" * 400_000,
        "letter.docx": "Dear teacher",
    }
    drop(teacher, files)
    table(teacher)
    drop(teacher, {"ana.txt": files["ana.txt"]})
    teacher.settle()
    assert table(teacher) == {
        "=1+1 <b>Bo</b>": "! ✓ – – ✗ – – – – – – –",
        "Ana": "✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓+ ✓+ ✓ ✓",
        "Ana María": "– ✓ – – ✓ – – – ✓+ – – ✓",
        "Cy": "✓ – – – ✗ – – – – – – –",
        "Di": "– – – – ? – – – – – – –",
        "huge": "That is too long: the page takes up to 300 kB.",
        "letter.docx": "This is neither a hand-in nor a .py file",
    }
    assert teacher.texts(".marks tfoot td") == list("231121112112")
    assert "5. Any number: 2 pupils, such as this" in teacher.texts(".mistakes b")
    assert teacher.page.evaluate(LAYOUT_FAULTS, 14) == []

    with teacher.page.expect_download() as download:
        teacher.click("Save CSV")
    download.value.save_as(path := tmp_path / "marks.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        bo, ana, *_ = csv.DictReader(file)
    assert (bo["name"], bo["recursion"], bo["three"], ana["estimate"]) == (
        "'=1+1 <b>Bo</b>",
        "wrong",
        "",
        "admissible",
    )
    assert bo["recursion verdict"].startswith("With 2 discs, on line 6, move 2 (A to C) is illegal")

    teacher.page.get_by_role("button", name="Cy, 5. Any number").click()
    assert teacher.outcome().startswith("With 2 discs, on line 7")
    expect(teacher.find(".cm-line.fault")).to_have_text("move(source, target)")
    expect(teacher.find(".foreign p")).to_contain_text("Cy")
    teacher.click("Class")
    teacher.reload()
    assert table(teacher)["Cy"] == "✓ – – – ✗ – – – – – – –"


def test_no_program_reaches_another_pupils_code_or_mark_and_the_marking_can_be_stopped(teacher):
    teacher.open("class")
    others = teacher.page.locator("iframe").count()  # the Code view's
    teacher.page.evaluate("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 }) && null")
    drop(
        teacher,
        {
            "a.txt": hand_in("a", {"one": MEDDLING, "two": "pass"}),
            "b.txt": hand_in(
                "b", {"one": PRYING, "two": "pass", "three": "sum(range(10**15))", "four": answer("four")}
            ),
        },
    )
    expect(teacher.caption).to_have_text("Marking: 4 of 6 programs", timeout=60_000)
    teacher.press("Escape")
    expect(teacher.caption).to_have_text("Stopped after 4 of 6 programs.")
    expect(teacher.page.locator("iframe")).to_have_count(others)
    teacher.page.evaluate(
        "window.wait = setTimeout; void (setTimeout = (f, ms) => wait(f, ms == 1e4 ? 2e3 : ms))"
    )
    teacher.click("Go on")
    assert table(teacher) == {"a": "✗ ✗" + " –" * 10, "b": "✓ ✗ ? ✓" + " –" * 8}

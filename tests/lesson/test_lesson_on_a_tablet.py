# ruff: noqa: F811
"""The lesson under a finger: nothing set up is lost, what is typed is used, and no answer is stale."""

import re

import pytest

from support.browser import drag_finger, open_page, simulator  # noqa: F401
from support.lesson import CLIPBOARD, Teacher

expect = pytest.importorskip("playwright.sync_api").expect

OWN = "1 2 3/4 0 5/7 8 6"


class TabletTeacher(Teacher):
    def tap(self, name):
        """As on an iPad, where the field keeps the focus and so never says that it has changed."""
        self.control(name).evaluate("button => button.click()")
        self.settle()

    def type(self, selector, text):
        self.find(selector).fill("")
        self.page.keyboard.type(text)


@pytest.fixture
def teacher(open_page, simulator):
    """Each test has a new page. On a shared one, a tap soon after another test's drag was sometimes lost."""
    page = open_page(
        f"{simulator.url}/#lesson", has_touch=True, permissions=CLIPBOARD, reduced_motion="reduce"
    )
    return TabletTeacher(page).arrive()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.7


def test_a_typed_board_is_used_or_refused_and_outlasts_the_examples(teacher):
    teacher.open("editor")
    teacher.type(".start textarea", "1 2 3/4 5 5/7 8 6")
    teacher.tap("Backtracking")
    expect(teacher.caption).to_contain_text("5 is there twice")
    expect(teacher.find(".start textarea")).to_have_value("1 2 3/4 5 5/7 8 6")

    teacher.type(".start textarea", OWN)
    assert "start=1+2+3%2F4+0+5%2F7+8+6" in teacher.link()
    teacher.type(".start textarea", "1 2 3\n4 5 0\n7 8 6\n")
    expect(teacher.find(".start .board")).to_have_attribute("aria-label", "Board: 1 2 3; 4 5 gap; 7 8 6")
    teacher.type(".start textarea", OWN)
    teacher.control("Backtracking").tap()
    for label, spoken in (
        (None, "4 gap 5"),
        ("2×3", "5 3 gap"),
        ("4×4", "9 2 11 4"),
        ("Your own", "4 gap 5"),
    ):
        if label:
            teacher.choose("Board", label)
        expect(teacher.find(".tried .board")).to_have_attribute("aria-label", re.compile(spoken))


def test_a_typed_number_is_used_by_the_next_step(teacher):
    teacher.type(".stepper input", "5")
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("Call: take 5 discs")
    teacher.type(".jump input", "99")
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("not a move number")
    teacher.type(".jump input", "16")
    teacher.press("PageDown")
    assert teacher.texts("h2.count") == ["Move 16 of 31"]
    teacher.open("backtracking")
    teacher.type(".stepper input", "2")
    teacher.tap("Step (Page Down)")
    assert teacher.texts(":is(.steps, .search .label)") == ["Step 1", "2", "limit 2"]


def test_check_keeps_the_moves_and_never_an_old_verdict(teacher, open_page, tmp_path):
    teacher.open("check", tower=2, moves="AB AC BC")
    assert teacher.find(".verdict .good").count() == 1
    teacher.type("textarea", "AC AB CB")
    expect(teacher.page.locator(".verdict")).to_have_text("")
    teacher.press("PageDown")
    teacher.press("PageDown")
    expect(teacher.caption).to_have_text("Move 2: disc 2 from A to B.")
    expect(open_page(teacher.link()).locator(".caption")).to_have_text("Move 2: disc 2 from A to B.")

    teacher.choose("Puzzle", "Sliding puzzle")
    teacher.tap("Backtracking")
    teacher.tap("Next solution")
    teacher.tap("Play the best")
    teacher.tap("Check")
    teacher.choose("Puzzle", "Tower of Hanoi")
    expect(teacher.find("textarea")).to_have_value("AC AB CB")

    teacher.open("check", tower=2, moves="AB AC BC")
    (file := tmp_path / "huge.txt").write_text("AB BA\n" * 100_000)
    teacher.page.locator(".check-view input[type=file]").set_input_files(file)
    expect(teacher.find(".verdict")).to_have_text(re.compile("^That is too long"))
    teacher.find("textarea").fill("AB BA " * 2000)
    teacher.link()
    expect(teacher.caption).to_contain_text("It leaves out the text, which is too long")


def test_a_disc_is_dragged_and_the_game_outlasts_the_other_puzzle(teacher):
    teacher.open("play")
    pegs = teacher.find(".peg")
    drag_finger(teacher.page, middle(pegs.nth(0)), middle(pegs.nth(2)))
    pegs.nth(0).drag_to(pegs.nth(1))
    expect(teacher.find(".moves li")).to_have_text(["A→C", "A→B"])
    drag_finger(teacher.page, middle(pegs.nth(1)), middle(pegs.nth(2)))
    expect(teacher.caption).to_contain_text("cannot go on")
    teacher.choose("Puzzle", "Sliding puzzle")
    teacher.choose("Puzzle", "Tower of Hanoi")
    assert teacher.texts(".moves li") == ["A→C", "A→B"]
    teacher.link()
    expect(teacher.caption).to_contain_text("It leaves out the game in Play.")


def test_an_impossible_board_can_be_tried_and_leaves_no_stage_blank(teacher):
    teacher.open("play", puzzle="slide")
    teacher.choose("Board", "The 14-15 swap")
    teacher.control("Tile 14, row 4, column 3").tap()
    expect(teacher.find(".score dd")).to_have_text(["1", "–", "–"])
    with teacher.page.expect_download():
        teacher.tap("Save GIF")
    teacher.tap("Race")
    expect(teacher.find(".obstacle")).to_contain_text("cannot reach its goal")
    teacher.open("play", puzzle="slide", start="1 1 1")
    reason = teacher.caption.inner_text()
    teacher.tap("Save GIF")
    assert teacher.caption.inner_text() == reason


def test_esc_stops_a_search_and_starts_nothing(teacher):
    teacher.open("play", puzzle="slide", start="1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0")
    teacher.control("Computer, finish!").tap()
    expect(teacher.caption).to_contain_text("Esc stops it")
    teacher.press("Escape")
    expect(teacher.caption).to_have_text("Stopped.")
    assert teacher.texts(".moves li") == []


def test_nothing_gives_away_a_hidden_move(teacher):
    for step in range(21):
        teacher.open("recursion", step=step)
        coming = re.search(r"disc (\d), (\w) → (\w)", teacher.find(".scene").inner_text())
        teacher.open("recursion", step=step, hide=1)
        if coming:
            disc, source, target = coming.groups()
            assert f"move_tower({disc}, {source}, {target}" not in " ".join(teacher.texts(".stack code"))
            assert f"{disc}{source}→{target}" not in teacher.texts(".tree g.running")
            take = "one disc" if disc == "1" else f"{disc} discs"
            assert f"Call: take {take}" not in teacher.caption.inner_text()

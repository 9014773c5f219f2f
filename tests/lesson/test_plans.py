# ruff: noqa: F811
"""Both plans, followed on the page as a teacher would, with the answers that they give."""

import re
from pathlib import Path

import pytest

from puzzlekiosk.lesson.listings import listing
from puzzlekiosk.lesson.plans import PLANS
from puzzlekiosk.messages import catalogue, languages
from support.browser import simulator  # noqa: F401
from support.classroom import begin, classroom  # noqa: F401
from support.lesson import LAYOUT_FAULTS

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def teacher(begin):
    return begin("plans", motion="no-preference")


def go_to(teacher, stop):
    """The first stop is opened from the plan, and the others from the top of the page."""
    teacher.page.locator(".plan a" if stop == 1 else ".stops a").nth(stop - 1).click()
    teacher.page.evaluate("new Promise(requestAnimationFrame)")
    teacher.settle()


def test_the_manual_has_each_plan_word_for_word_and_each_takes_45_minutes():
    manual = " ".join((Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8").split())
    words = [text for key, text in catalogue("en").items() if key.startswith("lesson.plan.")]
    assert [text for text in words if text not in manual] == []
    for stops in PLANS.values():
        ends = [sum(stop["minutes"] for stop in stops[:at]) for at in range(len(stops) + 1)]
        assert ends[-1] == 45
        assert re.search(".*".join(f"{ends[at]}–{ends[at + 1]} min" for at in range(len(stops))), manual)


def test_the_plan_on_recursion(teacher):
    go_to(teacher, 1)
    expect(teacher.control("Computer, finish!")).to_be_visible()
    go_to(teacher, 2)
    teacher.press("PageDown", "PageDown", "o")
    assert teacher.texts("h2.count") == ["Move 3 of 7"]
    teacher.press("PageDown", "o")
    assert teacher.texts("h2.count") == ["Move 7 of 7"]
    go_to(teacher, 3)
    teacher.press("PageDown")
    assert (teacher.texts("h2.count"), teacher.find(".stack li").count()) == (["Move 1 of 15"], 4)
    go_to(teacher, 4)
    assert "view=code&task=one" in teacher.page.url
    go_to(teacher, 5)
    expect(teacher.find(".time")).to_contain_text("585 billion years")
    go_to(teacher, 6)
    assert teacher.texts("h2.count") == ["Move 0 of 63"]


def test_the_plan_on_backtracking(teacher):
    teacher.choose("Lesson", "Backtracking in 45 minutes")
    go_to(teacher, 1)
    expect(teacher.find(".tile:not(.gap, figure *)")).to_have_count(5)
    go_to(teacher, 2)
    teacher.press("PageDown", "PageDown")
    expect(teacher.caption).to_contain_text("Repeated: tile 3")
    go_to(teacher, 3)
    expect(teacher.caption).to_have_text("Solved in 7 moves! Now only 5 or fewer will do.")
    assert teacher.find(".node.untried").count() > 2
    for step, words in ((40, "Solved in 5 moves! Now only 3"), (54, "5 is the fewest")):
        teacher.press("n")
        assert (teacher.texts(".steps"), words in teacher.caption.inner_text()) == ([f"Step {step}"], True)
    go_to(teacher, 4)
    steps = []
    for key in (*"nnnnn", "End"):
        teacher.press(key)
        steps.append(int(re.sub(r"\D", "", teacher.texts(".steps")[0])))
    assert teacher.texts(".solutions li") == ["20", "18", "16", "12", "6"]
    assert steps[0] > 100_000 > 5 * (steps[-1] - steps[0])
    go_to(teacher, 5)
    assert "view=code&task=one-away" in teacher.page.url
    go_to(teacher, 6)
    teacher.press("n")
    expect(teacher.caption).to_contain_text("No solution within the depth limit")


def test_the_listing_is_copied_without_the_counts_beside_it(teacher):
    teacher.open("backtracking", searchStep=20)
    teacher.find(".code ol").select_text()
    teacher.press("ControlOrMeta+c")
    copied = teacher.page.evaluate("navigator.clipboard.readText()")
    lines = [line["text"].replace("    ", "  ") for line in listing("search", "python")]
    assert [line for line in copied.split("\n") if line] == lines


@pytest.mark.parametrize("language", languages())
def test_each_plan_prints_whole_on_one_sheet(teacher, language):
    teacher.page.locator("#language").select_option(language)
    for plan in PLANS:
        teacher.open("plans", plan=plan)
        [scrolling] = teacher.page.evaluate(LAYOUT_FAULTS, 14)
        words = [text for key, text in catalogue(language).items() if key.startswith(f"lesson.plan.{plan}")]
        assert "panel plan" in scrolling
        teacher.page.emulate_media(media="print")
        shown = teacher.page.locator("body").inner_text()
        assert [text for text in words if text not in shown] == []
        assert catalogue(language)["lesson.plans.print"] not in shown
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", teacher.page.pdf(format=paper))) == 1
        teacher.page.emulate_media(media="null")

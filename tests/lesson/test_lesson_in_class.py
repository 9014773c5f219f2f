# ruff: noqa: F811
"""In front of a class: no one's work reaches another, nothing gets stuck, and the page says what is so."""

import re
from urllib.parse import parse_qsl

import pytest

from support.browser import open_page, simulator  # noqa: F401
from support.cabinet_page import status
from support.classroom import begin, classroom  # noqa: F401
from support.lesson import ENDLESS
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

OWN = "1 2 3/4 0 5/7 8 6"
HAND_IN = "# puzzlekiosk hand-in 1\n# name: Ana\n# puzzle: hanoi\n# start: 1\n# goal: C\nA C\n"


@pytest.fixture
def teacher(begin):
    return begin("recursion")


def held_by(link):
    return dict(parse_qsl(link.partition("#lesson?")[2]))


def test_a_link_and_the_address_hold_only_what_their_view_shows(teacher, tmp_path):
    teacher.open("editor", start=OWN)
    teacher.click("Check")
    (file := tmp_path / "ana.txt").write_text(HAND_IN)
    teacher.open_file(file)
    expect(teacher.find(".verdict .good")).to_be_visible()
    assert held_by(teacher.link())["moves"] == HAND_IN
    for name, held in (
        ("Recursion", {"view": "recursion"}),
        ("Play", {"view": "play", "tower": "1"}),
        ("Backtracking", {"view": "backtracking", "example": "board", "start": OWN}),
        ("Race", {"view": "race", "start": OWN}),
        ("Board", {"view": "editor", "start": OWN}),
        ("Code", {"view": "code", "task": "one"}),
    ):
        teacher.click(name)
        assert held_by(teacher.link()) == held
    wait_until(lambda: held_by(teacher.page.evaluate("location.href")) == held)


def test_a_link_from_release_0_2_0_sets_up_every_view(teacher):
    teacher.open(
        "recursion", step=4, tower=2, moves="AB AC BC", checkStep=2, own=OWN, ownGoal="gap-last", depth=7
    )
    expect(teacher.caption).to_have_text("Move disc 1 from A to C.")
    teacher.click("Check")
    expect(teacher.caption).to_have_text("Move 2: disc 2 from A to C.")
    teacher.click("Backtracking")
    teacher.choose("Board", "Your own")
    assert held_by(teacher.link()) == {"view": "backtracking", "example": "board", "start": OWN, "depth": "7"}


def test_the_first_example_is_the_views_own_and_leaves_the_others_their_board(teacher):
    teacher.open("backtracking")
    teacher.press("PageDown")
    assert held_by(teacher.link()) == {"view": "backtracking", "example": "first", "searchStep": "1"}
    teacher.click("Race")
    assert held_by(teacher.link()) == {"view": "race"}
    teacher.open("backtracking", searchStep=5)  # as release 0.2.0 wrote it
    expect(teacher.control("Board", "combobox")).to_have_value("easy")
    teacher.open("backtracking", order="RULD")
    expect(teacher.control("Order", "combobox")).to_have_value("RULD")


def test_play_the_best_goes_into_a_link_and_end_stays_in_it(teacher, open_page):
    teacher.open("backtracking", depth=6)
    teacher.press("End")
    teacher.control("Play the best").dblclick()
    teacher.press("End")
    expect(teacher.caption).to_have_text("Move 6/6: tile 8.")
    teacher.press("PageUp")
    expect(open_page(teacher.link()).locator(".caption")).to_have_text("Move 5/6: tile 5.")


def test_a_refused_file_takes_the_last_pupils_moves_away_for_good(teacher, tmp_path):
    teacher.open("check", tower=1, moves=HAND_IN)
    (file := tmp_path / "huge.txt").write_text("AB BA\n" * 100_000)
    teacher.open_file(file)
    for come_back in (teacher.settle, lambda: teacher.press("1", "6"), teacher.reload):
        come_back()
        expect(teacher.find(".verdict")).to_have_text(re.compile("^That is too long"))
        expect(teacher.find("textarea")).to_have_value("")
    teacher.find("textarea").fill("AC")
    expect(teacher.caption).to_have_text("These moves are not checked yet.")


def test_the_goal_peg_is_judged_kept_and_linked(teacher, open_page, tmp_path):
    teacher.open("check", tower=2, moves="AC AB CB")
    box = teacher.control("Goal peg", "textbox")
    box.press_sequentially(" B")
    expect(teacher.page.locator(".verdict")).to_have_text("")
    teacher.press("Enter")
    expect(teacher.find(".verdict .good")).to_be_visible()
    assert teacher.texts(".peg.target") == ["B"]
    expect(open_page(teacher.link()).locator(".verdict .good")).to_be_visible()
    teacher.click("Play")
    assert (teacher.texts(".peg.target"), "goalPeg" in teacher.link()) == (["C"], False)
    teacher.reload()
    teacher.click("Check")
    expect(box).to_have_value(" B")

    (file := tmp_path / "ana.txt").write_text(HAND_IN)  # which names its own goal
    teacher.open_file(file)
    expect(box).to_have_value("")
    teacher.open("check", goalPeg="x" * 41)
    expect(box).to_have_value("x" * 40)
    teacher.choose("Puzzle", "Sliding puzzle")
    expect(box).to_have_count(0)


def test_a_race_outlasts_another_view_whether_it_runs_or_was_stopped(teacher):
    teacher.open("race", **ENDLESS | {"depth": 2})
    teacher.control("Start the race").dblclick()
    expect(teacher.caption).to_contain_text("Running: Breadth-first")
    first_row = teacher.texts("tbody tr:first-child td")
    teacher.press("1")
    teacher.page.keyboard.press("4")
    expect(teacher.caption).to_contain_text("Running: A*")
    teacher.press("Escape")
    table = teacher.texts("td")
    assert table[:4] == first_row
    teacher.press("1", "4")
    assert (teacher.texts("td"), teacher.caption.inner_text()) == (table, "Stopped.")
    teacher.link()
    expect(teacher.caption).to_contain_text("It leaves out the race's results")
    expect(teacher.control("Go on")).to_be_visible()


def test_a_goal_outlasts_a_start_that_is_typed_row_by_row_and_a_change_to_another_goal(teacher):
    goal = "8 7 6\n5 4 3\n2 1 0"
    teacher.open("editor", goal=goal)
    teacher.find(".start textarea").fill("")
    for row in ("1 2 3", "4 5 0", "7 8 6"):
        teacher.page.keyboard.type(row)
        teacher.press("Enter")
    expect(teacher.find(".start .board")).to_have_attribute("aria-label", "Board: 1 2 3; 4 5 gap; 7 8 6")
    expect(teacher.find(".goal textarea")).to_have_value(goal)
    teacher.choose("Goal", "Spiral")
    for cell in (0, 1):
        teacher.find(".goal .tile").nth(cell).click()
    teacher.settle()
    teacher.choose("Goal", "Your own")
    expect(teacher.find(".goal textarea")).to_have_value(goal)


def test_each_board_that_is_typed_or_dealt_stays_in_the_menu(teacher, tmp_path):
    teacher.open("editor")
    for board in (OWN, "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"):
        teacher.find(".start textarea").fill(board)
        teacher.press("Enter")
    teacher.click("Random 4×4")
    teacher.click("Check")
    (file := tmp_path / "bo.txt").write_text(
        "# puzzlekiosk hand-in 1\n# puzzle: slide\n# start: 123456708\n8"
    )
    teacher.open_file(file)
    teacher.click("Board")
    expect(teacher.control("Board", "combobox").locator("option[data-own]")).to_have_count(4)


def test_a_hand_in_is_checked_by_its_own_rule_and_a_goal_by_any_name(teacher, tmp_path):
    teacher.open("check", tower=1, moves="oak -> elm")
    expect(teacher.caption).to_contain_text("name it under Goal peg")
    teacher.control("Goal peg", "textbox").fill("elm")
    teacher.press("Enter")
    expect(teacher.find(".verdict .good")).to_be_visible()
    about = "# name: Bo\n# task: neighbours\n# puzzle: hanoi\n# rule: adjacent\n# start: 1\n# goal: C"
    (file := tmp_path / "bo.txt").write_text(f"# puzzlekiosk hand-in 1\n{about}\nA C\n")
    teacher.open_file(file)
    expect(teacher.find(".verdict .bad")).to_contain_text("under this rule")


def test_a_control_that_was_used_gives_the_keys_back(teacher):
    teacher.open("backtracking", example="board")
    menu = teacher.control("Board", "combobox")
    menu.click()
    teacher.press("ArrowUp", "Enter")  # in the open menu
    expect(menu).to_have_value("first")
    teacher.press("ArrowDown", "ArrowRight")
    assert (menu.input_value(), teacher.texts(".steps")) == ("first", ["Step 1"])

    teacher.press("Tab")
    menu.focus()  # someone with only a keyboard
    teacher.press("ArrowDown")
    teacher.press("ArrowRight", "ArrowRight")
    assert (menu.input_value(), teacher.texts(".steps")) == ("easy", ["Step 2"])
    menu.focus()
    teacher.press("1")
    teacher.click("One disc more")
    teacher.press("Space")
    expect(teacher.caption).to_contain_text("Call: take 4 discs")


def test_a_refusal_holds_back_nothing_and_does_not_linger(teacher):
    teacher.control("Go to move", "textbox").fill("99")
    teacher.press("Enter")
    expect(teacher.caption).to_contain_text("not a move number")
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("Call: take 3 discs")

    teacher.click("Board")
    teacher.find(".start textarea").fill("1 2 3/4 5 5/7 8 6")
    teacher.press("Enter")
    expect(teacher.caption).to_contain_text("5 is there twice")
    teacher.choose("Goal", "Gap first")
    expect(teacher.find(".goal textarea")).to_have_value(re.compile("^0 1 2"))
    teacher.click("Play")
    expect(teacher.caption).to_contain_text("Press a peg")
    teacher.click("Board")
    expect(teacher.find(".start textarea")).to_have_value("1 2 3/4 5 5/7 8 6")
    expect(teacher.caption).to_contain_text("5 is there twice")
    teacher.find(".start textarea").press("Backspace")
    expect(teacher.caption).to_contain_text("The count is")


def test_the_next_pupil_gets_a_new_game_and_no_solution(teacher):
    teacher.open("play", speed=10000)
    teacher.click("Computer, finish!")
    expect(teacher.caption).to_contain_text("Solved")
    teacher.press("Home")
    assert teacher.texts(".moves li") == []
    teacher.click("New game")
    teacher.reload()
    teacher.press("End")
    assert teacher.texts(".score dd") == ["0", "7", "7"]


def test_the_matrix_shows_an_impossible_pair_and_not_the_board_before(teacher, simulator):
    for view in ("backtracking", "race", "editor", "play", "check"):
        teacher.open(view, puzzle="slide", start=OWN)
        teacher.open(view, puzzle="slide", start="2 1 3/4 5 0")
        wait_until(
            lambda: teacher.page.evaluate("true") and status(simulator)["position"] == [2, 1, 3, 4, 5, 0]
        )


def test_a_gif_begins_at_the_move_on_view_and_needs_a_move(teacher):
    teacher.open("recursion", discs=8)
    teacher.control("Go to move", "textbox").fill("252")
    teacher.press("Enter")
    with teacher.page.expect_download():
        teacher.click("Save GIF")
    expect(teacher.caption).to_contain_text("It has moves 253 to 255.")
    for view in ("play", "check"):
        teacher.open(view)
        teacher.click("Save GIF")
        expect(teacher.caption).to_have_text("There are no moves to save yet.")


def test_numbers_and_plurals_are_written_as_the_language_does(teacher):
    teacher.open("race", start="1 2 3/4 0 5", depth=1)
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("has 1 move. ")
    teacher.open("play", tower=12)
    teacher.click("Computer, finish!")
    teacher.press("End")
    assert teacher.texts(".score dd") == ["4,095", "0", "4,095"]
    expect(teacher.caption).to_have_text("Solved! Moves: 4,095.")
    teacher.open("recursion", discs=64)
    teacher.control("Go to move", "textbox").fill("x")
    teacher.press("Enter")
    teacher.control("Language", "combobox").select_option("es")
    expect(teacher.caption).to_contain_text("18.446.744.073.709.551.615")


def test_a_style_sheet_that_is_missing_is_named(browser, simulator):
    with browser.new_context() as context:
        context.route("**/views.css", lambda route: route.abort())
        (page := context.new_page()).goto(f"{simulator.url}/#lesson")
        expect(page.locator("#lesson")).to_contain_text("did not arrive. Reload it. (views.css)")

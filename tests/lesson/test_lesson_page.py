# ruff: noqa: F811
"""The whole lesson in Chromium, against a real simulator and on the site."""

import json
import re

import pytest
from PIL import Image

from puzzlekiosk import hanoi
from support.browser import open_page  # noqa: F401
from support.classroom import begin, classroom  # noqa: F401
from support.lesson import COVERED_AT_THE_END, ENDLESS, LAYOUT_FAULTS, Teacher
from support.site import either_kiosk, simulator, site_folder, socket_only, transport  # noqa: F401
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

SWAP = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"

# Watched from within the page: every look from outside would compete with the search for the machine.
SEARCH_FOR_TWO_REPORTS = """() => new Promise(done => {
  const button = [...document.querySelectorAll("#lesson button")].find(
    e => e.checkVisibility() && e.textContent === "To the end");
  const steps = document.querySelector("#lesson .steps"), seen = new Set([steps.textContent]);
  new MutationObserver(() => seen.add(steps.textContent).size > 2 && done(button.textContent))
    .observe(steps, { childList: true });
  button.click();
  setTimeout(done, 60_000);
})"""
TREE_NUMERAL_PX = "parseFloat(getComputedStyle(document.querySelector('.search .node text')).fontSize)"


def tell_kiosk(teacher, line):
    """Its reply, over a connection that is not the lesson's."""
    return teacher.page.evaluate(
        """async line => {
          if (!window.aside) {
            window.aside = new (await import("./link.js")).Link();
            await new Promise(done => { aside.on("open", done); aside.open(); });
          }
          return (await aside.sendLine(line)).text;
        }""",
        line,
    )


def matrix_status(teacher):
    return json.loads(tell_kiosk(teacher, "status").removeprefix("ok "))


def whole_view(teacher):
    return (
        teacher.find(".stage").aria_snapshot(),
        teacher.find(".stage").inner_text(),
        teacher.caption.inner_text(),
    )


def test_recursion_by_clicker_from_three_discs_to_sixty_four(begin):
    teacher = begin("recursion", motion="no-preference")
    teacher.press("h", *["PageDown"] * 4)
    expect(teacher.caption).to_have_text("Move disc 1 from A to C.")
    assert teacher.texts(".stack code") == [
        f"move_tower({call})" for call in ("3, A, C, B", "2, ?, ?, ?", "1, A, C, B")
    ]
    assert teacher.texts(".code [aria-current]") == ["    move(source, target)"]
    assert teacher.texts(".tree .pegs") == ["A→C", "?", "A→C", "?", "?", "?", "?"]
    assert teacher.texts(".next") == ["Next: ?"]
    wait_until(lambda: matrix_status(teacher).get("position") == [[3, 2], [], [1]])

    teacher.press("h", "PageUp", "PageUp", "o")
    expect(teacher.caption).to_have_text("Return: the tower of 2 is on B.")
    assert teacher.texts(".next") == ["Next: disc 3, A → C"]
    seen = whole_view(teacher), teacher.find(".tree").inner_html()
    teacher.press(*["PageUp"] * 7, *["PageDown"] * 7)
    assert (whole_view(teacher), teacher.find(".tree").inner_html()) == seen

    teacher.control("Moves only", "checkbox").check()
    teacher.press("PageDown", "PageDown", "PageDown", "PageUp")
    assert teacher.texts("h2.count") == ["Move 5 of 7"]
    teacher.control("Speed, in steps a second", "combobox").select_option("10")
    teacher.click("Play (Space)")
    expect(teacher.caption).to_contain_text("Done")

    teacher.control("Discs", "spinbutton").fill("64")
    teacher.press("Enter")
    assert teacher.texts("h2.count") == ["Move 0 of 18,446,744,073,709,551,615"]
    assert teacher.texts(".time") == ["At one move a second: 585 billion years"]
    teacher.control("Go to move", "textbox").fill("2^63")
    teacher.press("Enter")
    expect(teacher.caption).to_have_text("Move disc 64 from A to C.")
    teacher.press("PageDown")  # with the focus still in the box
    assert teacher.texts("h2.count")[0].startswith("Move 9,223,372,036,854,775,809 of")
    teacher.control("Step", "slider").fill("2500")
    teacher.settle()
    assert teacher.texts("h2.count")[0].startswith("Move 4,611,686,018,427,387,90")

    teacher.page.get_by_role("link", name="Cabinet").click()
    wait_until(lambda: matrix_status(teacher)["mode"] == "attract")
    teacher.page.get_by_role("link", name="Lesson").click()
    wait_until(lambda: matrix_status(teacher)["mode"] == "show")
    teacher.settle()
    assert teacher.texts("h2.count")[0].startswith("Move 4,611,686,018,427,387,90")


def test_a_pupil_gets_lost_and_the_computer_finishes(begin):
    teacher = begin("play", speed=10)
    teacher.press("b")
    expect(teacher.caption).to_have_text("Peg B is empty")
    teacher.press(*"abacab")
    expect(teacher.caption).to_have_text("Disc 3 cannot go on the smaller disc 1")
    teacher.click("Peg B, from the bottom: 1")
    wait_until(lambda: matrix_status(teacher)["held"] == 1)
    tell_kiosk(teacher, "press right")
    expect(teacher.find(".score dd")).to_have_text(["3", "7", "7"])
    teacher.press("5", "2")  # a look at another view loses nothing
    teacher.click("Computer, finish!")
    expect(teacher.caption).to_have_text("Solved! Moves: 10.")
    wait_until(lambda: matrix_status(teacher).get("position") == [[], [], [3, 2, 1]])

    teacher.control("Puzzle", "combobox").select_option("slide")
    teacher.control("Tile 4, row 1, column 1").focus()
    teacher.press("ArrowDown", "Enter")
    assert teacher.texts(".score dd") == ["1", "5", "6"]
    wait_until(lambda: matrix_status(teacher)["puzzle"] == "slide")
    tell_kiosk(teacher, "press down")
    expect(teacher.find(".score dd")).to_have_text(["2", "4", "6"])
    with teacher.page.expect_download() as download:
        teacher.click("Save GIF")
    with Image.open(download.value.path()) as gif:
        assert (download.value.suggested_filename, gif.format, gif.is_animated) == ("slide.gif", "GIF", True)


def test_backtracking_gives_its_reasons_and_the_best_solution_shrinks(begin):
    teacher = begin("backtracking")
    for steps, reason in ((2, "Repeated"), (8, "Solved in 7"), (1, "Bound"), (5, "All tried")):
        teacher.press(*["PageDown"] * steps)
        assert teacher.caption.inner_text().startswith(reason)
    assert teacher.page.evaluate(TREE_NUMERAL_PX) >= 22
    assert teacher.texts(".search .label")[:2] == ["5", "bound 5"]
    teacher.find(".search .node.solution").click()
    teacher.settle()
    assert teacher.texts(".steps") == ["Step 10"]

    teacher.choose("Board", "3×3, easy")
    expect(teacher.control("Depth limit", "spinbutton")).to_have_value("20")
    assert teacher.page.evaluate(TREE_NUMERAL_PX) >= 14
    teacher.control("Depth limit", "spinbutton").fill("16")
    for _ in range(3):
        teacher.click("Next solution")
    assert teacher.texts(".solutions li") == ["16", "12", "6"]
    seen = whole_view(teacher)
    teacher.press(*["PageUp"] * 3)
    assert teacher.texts(".solutions li") == ["16", "12"]
    teacher.press(*["PageDown"] * 3)
    assert whole_view(teacher) == seen

    teacher.control("Order", "combobox").select_option("ULRD")
    teacher.click("To the end")
    assert teacher.texts(".solutions li") == ["16", "14", "6"]
    seen = whole_view(teacher)
    teacher.click("Play the best")
    teacher.press(*["PageDown"] * 6)
    expect(teacher.caption).to_have_text("Move 6/6: tile 8.")
    wait_until(lambda: matrix_status(teacher)["position"] == [1, 2, 3, 4, 5, 6, 7, 8, 0])
    teacher.click("Back to the search")
    assert whole_view(teacher) == seen

    teacher.open("backtracking", depth=5)
    teacher.press("End")
    expect(teacher.caption).to_contain_text("No solution within the depth limit")

    teacher.open("backtracking", **ENDLESS)
    assert teacher.page.evaluate(SEARCH_FOR_TWO_REPORTS) == "Stop"
    assert matrix_status(teacher)["puzzle"] == "slide"
    teacher.press("Escape")
    expect(teacher.control("To the end")).to_be_visible()
    assert teacher.find(".search .node.way").count() in (20, 21)  # of a way that is some 200 long
    assert teacher.page.evaluate(TREE_NUMERAL_PX) >= 14

    teacher.open("backtracking", depth=200)
    order = teacher.control("Order", "combobox").element_handle()
    assert teacher.page.evaluate(SEARCH_FOR_TWO_REPORTS) == "Stop"
    order.select_option("ULRD")
    teacher.settle()
    assert teacher.texts(".steps") == ["Step 0"]


@socket_only
def test_the_code_comes_in_the_classs_language_and_the_map_has_the_pupils_way(begin):
    teacher = begin("recursion", "es", step=2)
    for notation, line in (("java", "  if (n == 1) {"), ("pseudocode", "  si n es 1")):
        teacher.control("Lenguaje del código", "combobox").select_option(notation)
        expect(teacher.find(".code [aria-current]")).to_have_text(line)
    teacher.press("3", "PageDown", "PageDown")
    assert teacher.texts(".code [aria-current] :is(code, span)") == [
        "    si ya salió, saltar",
        "Repetido",
        "×1",
    ]

    teacher.open("play", tower=2)
    teacher.press(*"acab")
    assert teacher.find(".map .ways").get_attribute("d").count("M") == 12  # the moves between 9 positions
    way = re.findall(r"[\d.]+", teacher.find(".map .trail").get_attribute("d"))
    assert [round(float(each)) for each in way] == [0, 173, 33, 115, 67, 58]  # towards B, at the top
    teacher.control("Mapa", "checkbox").uncheck()
    expect(teacher.find(".map")).to_have_count(0)


def test_an_oblong_board_keeps_its_shape_in_the_race_and_the_editor(begin):
    teacher = begin("race")
    teacher.control("Board", "combobox").select_option(label="2×3")
    teacher.settle()
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("The shortest solution has 6 moves")
    teacher.click("Board")
    teacher.find(".start .tile").first.focus()
    teacher.press("Enter", "ArrowDown", "Space")
    expect(teacher.find(".start textarea")).to_have_value("5 1 2\n4 3 0")
    expect(teacher.caption).to_contain_text("Impossible")


def test_a_race_stays_and_a_tie_is_a_tie(begin):
    teacher = begin("race", start="1 2 3/4 0 5/7 8 6", depth=4)
    teacher.press("PageDown")
    expect(teacher.caption).to_contain_text("A tie")
    table = teacher.texts("td")
    assert not any(re.fullmatch(r"0(\.0*)? ms", cell) for cell in table)
    teacher.press("1", "4")
    teacher.press("PageDown")
    assert teacher.texts("td") == table
    teacher.link()
    expect(teacher.caption).to_contain_text("It leaves out the race's results.")


@socket_only
def test_the_race_and_then_the_swap_that_cannot_be_done(begin, open_page, simulator):
    teacher = begin("race", depth=5)
    teacher.press("PageDown")
    assert teacher.texts("td.length") == ["out of depth", *["6"] * 7]
    expect(teacher.caption).to_contain_text("The shortest solution has 6 moves")

    teacher.control("Board", "combobox").select_option(label="The 14-15 swap")
    expect(teacher.caption).to_contain_text("cannot reach its goal")
    teacher.click("Board")
    expect(teacher.caption).to_contain_text("Impossible: the count is 1")
    assert teacher.texts(".pairs li") == ["15·14"]
    tiles = teacher.find(".start .tile")
    tiles.nth(13).drag_to(tiles.nth(0))
    expect(teacher.caption).to_contain_text("The count is 26, even")
    teacher.find(".goal .tile").first.focus()
    teacher.press("Enter", "ArrowRight", "Space")
    expect(teacher.find(".goal textarea")).to_have_value(re.compile("^2 1 3 4\n"))

    for pasted, caption in (
        ("2\t8\t3\n1\t6\t4\n7\t\t5", "Impossible: the count is 11"),
        ("1 2 3 4 5 5 7 8 0", "5 is there twice"),
    ):
        teacher.page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
        teacher.find(".start textarea").press("ControlOrMeta+v")
        expect(teacher.caption).to_contain_text(caption)
    teacher.find(".start textarea").fill("2 8 3/1 6 4/7 0 5")
    teacher.control("Goal", "combobox").select_option("spiral")
    expect(teacher.caption).to_contain_text("can be solved")

    teacher.click("Copy link")
    link = wait_until(
        lambda: re.search(r"/\?lang.*", teacher.page.evaluate("navigator.clipboard.readText()"))
    )
    assert whole_view(Teacher(open_page(simulator.url + link[0])).arrive())[:2] == whole_view(teacher)[:2]


def test_pupils_moves_are_judged_and_played_in_chinese(begin, tmp_path):
    teacher = begin("check", "zh", tower=2, speed=10)
    file = tmp_path / "answer.txt"
    file.write_bytes("把1号盘从A移到B\r\n把2号盘从A移到C\r\n把1号盘从B移到C".encode("gbk"))
    teacher.page.locator(".check-view input[type=file]").set_input_files(file)
    expect(teacher.caption).to_have_text("3 步完成，正是最短的解！")
    wait_until(lambda: matrix_status(teacher).get("position") == [[], [], [2, 1]])

    teacher.find("textarea").fill("1 3\n1 3")
    teacher.click("检查并播放")
    expect(teacher.caption).to_contain_text("第 2 步（1 → 3）不合法：2 号盘不能放在更小的 1 号盘上")

    teacher.open("check", moves="AC AB CB", tower=2)
    assert "B" in teacher.texts(".verdict .note")[0]  # a perfect tower, on that peg

    teacher.open("check", moves="<b>hello</b>")
    teacher.press("PageDown")
    assert teacher.texts(".verdict .bad") == [teacher.caption.inner_text()]
    expect(teacher.caption).to_contain_text("第 1 行：'<b>hello</b>'")

    slide = {"puzzle": "slide"}
    for view, setup in (
        *(("check", {"moves": moves}) for moves in ("BC", "(0, 2) (0, 1)", "把2号盘从A移到C")),
        *(
            ("check", {"moves": moves, **slide})
            for moves in ("7 4 1 2 5 8", "1", "12 7", "上上右下下右", "下2左上2左")
        ),
        *(("editor", {"start": board}) for board in ("1 2 3 4 5 5 7 8 0", "1 2 3 4 5 6 7 8", "1 2/3 0")),
        ("race", {"start": SWAP}),
    ):
        teacher.open(view, **setup)
        assert not re.search("[a-z]{3}", "".join(teacher.texts(":is(.verdict, .caption)"))), setup
    teacher.control("语言", "combobox").select_option(label="English")
    expect(teacher.control("Start the race")).to_be_visible()


@socket_only
@pytest.mark.parametrize(
    ("width", "height", "language", "smallest"),
    [(1024, 768, "en", 17), (1024, 768, "es", 17), (768, 1024, "zh", 14)],
)
def test_every_view_fits_is_readable_and_has_names_for_its_controls(begin, width, height, language, smallest):
    teacher = begin("check", language, (width, height))
    for view, setup in (
        ("recursion", {"discs": 64, "step": 3 * 10**19}),
        ("recursion", {"step": 5, "notation": "c"}),
        ("recursion", {"step": 5, "notation": "pseudocode"}),
        ("play", {"tower": 4}),
        ("backtracking", {"searchStep": 6, "depth": 200}),
        ("backtracking", {"searchStep": 142_900}),
        ("backtracking", {"example": "first", "searchStep": 42, "notation": "c"}),
        ("backtracking", {"searchStep": 6, "notation": "java"}),
        ("backtracking", {"searchStep": 6, "notation": "pseudocode"}),
        ("race", {}),
        ("editor", {"start": "15 14 13 12/11 10 9 8/7 6 5 4/3 2 1 0"}),
        ("check", {"moves": "AC AB", "goalPeg": "B"}),
        ("check", {"puzzle": "slide", "moves": "7 4 " + "1 1 " * 12 + "8"}),
    ):
        teacher.open(view, **setup)
        assert teacher.page.evaluate(LAYOUT_FAULTS, smallest) == [], view
        spoken = teacher.page.locator("#lesson").aria_snapshot()
        assert not re.findall(
            r"- (?:button|textbox|combobox|slider|spinbutton|checkbox|img)(?! \").*", spoken
        )
        assert "undefined" not in spoken


@socket_only
def test_on_a_phone_nothing_spills_and_the_steps_stay_in_sight(begin):
    teacher = begin("check", "zh", (390, 667))
    for view, setup in (
        ("recursion", {"step": 3}),
        ("play", {}),
        ("backtracking", {"searchStep": 30}),
        ("race", {}),
        ("editor", {}),
        ("check", {"moves": "AC CA " * 20}),
    ):
        teacher.open(view, **setup)
        faults = teacher.page.evaluate(LAYOUT_FAULTS, 0)
        assert [fault for fault in faults if not fault.startswith("MAIN")] == [], view  # it may scroll
        assert teacher.page.evaluate(COVERED_AT_THE_END) == [], view
        expect(teacher.find("> footer")).to_be_in_viewport(ratio=0.99)


@socket_only
def test_the_controls_stop_at_the_lessons_limits_even_after_a_refusal(begin):
    teacher = begin("check")
    for view, setup, name, most in (
        ("recursion", {"discs": 99}, "Discs", "64"),
        ("play", {"tower": 12}, "Discs", "12"),
        ("backtracking", {"start": SWAP, "depth": 200}, "Depth limit", "200"),
    ):
        teacher.open(view, **setup)
        teacher.find(".stepper button").last.click()
        expect(teacher.control(name, "spinbutton")).to_have_value(most)
    assert teacher.control("Order", "combobox").locator("option:not([hidden])").count() == 4


@socket_only
def test_discs_and_tiles_travel_unless_motion_is_reduced(begin):
    teacher = begin("check")
    teacher.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.moved = [];
      Element.prototype.animate = function (frames, options) {
        if (frames.length) moved.push(this.classList[0]);
        return animate.call(this, frames, options);
      };
    }""")
    for wish, moved in (("no-preference", ["disc", "tile"]), ("reduce", [])):
        teacher.page.emulate_media(reduced_motion=wish)
        teacher.open("recursion", step=3)
        teacher.press("PageDown")
        teacher.open("backtracking", searchStep=1)
        teacher.press("PageDown")
        assert teacher.page.evaluate("moved.splice(0)") == moved


def test_a_gif_is_saved_while_the_moves_are_playing(begin):
    teacher = begin("check", tower="5", speed="10", moves=" ".join(map(str, hanoi.solve(5))))
    teacher.control("Play (Space)").click()
    with teacher.page.expect_download() as download:
        teacher.click("Save GIF")
    assert download.value.suggested_filename == "hanoi.gif"


@socket_only
def test_enter_in_a_number_gives_the_keys_back(begin):
    teacher = begin("recursion")
    teacher.find(".stepper input").fill("4")
    teacher.press("Enter")
    before = teacher.caption.inner_text()
    teacher.press("ArrowRight")
    expect(teacher.caption).not_to_have_text(before)

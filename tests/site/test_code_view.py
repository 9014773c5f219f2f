# ruff: noqa: F811
"""The Code view, as a pupil uses it: on the site, and in a simulator that has the runtime."""

import json
import re

import pytest

from puzzlekiosk.lesson.tasks import TASKS
from release.questions import PUPILS_WORK
from release.test_release import SECOND, kept
from support.answers import answer
from support.browser import open_page, page_opener, running_simulator  # noqa: F401
from support.cabinet_page import status
from support.commands import invoke
from support.lesson import CLIPBOARD, CODE_VIEW_NOISE, COVERED_AT_THE_END, LAYOUT_FAULTS, Pupil
from support.site import hosted, plain_host, simulator_with_runtime, site_folder, socket_only, transport  # noqa: F401
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

# Each way out that a worker has. A way that works says so, or else reaches the other server.
WAYS_OUT = """\
from pyodide.code import run_js
for attempt in [
    "const x = new XMLHttpRequest(); x.open('GET', 'OTHER/xhr', false); x.send()",
    "WorkerGlobalScope.prototype.fetch.call(self, 'OTHER/fetch', {mode: 'no-cors'}).catch(() => {}); throw 1",
    "import('OTHER/module.js').catch(() => {}); throw 1",
    "new WebSocket('OTHER/socket'.replace('http', 'ws')); throw 1",
    "new EventSource('OTHER/events'); throw 1",
    "new FontFace('f', 'url(OTHER/font)').load().catch(() => {}); throw 1",
    "new Worker(`data:text/javascript,fetch('OTHER/nested', {mode: 'no-cors'}).catch(Date)`); throw 1",
    "const x = new XMLHttpRequest(); x.open('GET', 'OWN/messages.json', false); x.send()",
    "new BroadcastChannel('pupils').postMessage(1); throw 1",
    "indexedDB.open('work')",
    "localStorage.length",
    "sessionStorage.length",
    "parent.document.title",
]:
    try:
        run_js("{" + attempt + "}")
        print("got out by", attempt)
    except Exception:
        pass
print("origin", run_js("origin"))
"""
# A text that would end a comment, or read as moves, if it were handed in as it is.
AWKWARD = '# A -> B \u2028 A -> B \x0c B -> A \x85 1 3\n"""\nA C\n"""  # 汉诺塔\n'


@pytest.fixture(scope="module")
def kiosk(transport, site_folder, browser, pytestconfig, tmp_path_factory):
    if transport == "worker":
        running = hosted(site_folder, browser)
    else:
        running = simulator_with_runtime(pytestconfig, tmp_path_factory.mktemp("home"))
    with running as kiosk:
        yield kiosk


@pytest.fixture(scope="module")
def desk(kiosk, browser):
    """One page for all the tests, since Python takes seconds to start."""
    errors = []
    with page_opener(browser, errors) as open_one:
        yield (
            open_one(f"{kiosk.url}/#lesson?view=code", permissions=CLIPBOARD, reduced_motion="reduce"),
            errors,
        )


@pytest.fixture
def pupil(desk):
    page, errors = desk
    page.evaluate("localStorage.clear()")
    pupil = Pupil(page)
    pupil.arrive().begin("code", task="two")
    yield pupil
    faults, errors[:] = errors[:], []
    assert [fault for fault in faults if not re.search(CODE_VIEW_NOISE, fault)] == []


def test_a_pupil_types_the_recursion_steps_through_it_and_hands_it_in(pupil, kiosk, tmp_path):
    pupil.click("Hand in")
    expect(pupil.caption).to_contain_text("nothing to hand in")
    pupil.control("Task", "combobox").select_option("recursion")
    pupil.settle()
    pupil.find(".cm-line").filter(has_text="...").click()
    pupil.page.keyboard.press("End")
    pupil.page.keyboard.press("Shift+Home")
    pupil.page.keyboard.type("move(source, target)\nmove_tower(n - 1, spare, target, source)")
    assert pupil.code() == answer("recursion")
    pupil.find(".cm-content").press("ControlOrMeta+Enter")
    assert pupil.outcome() == "Right for 1 to 8 discs, each time by the shortest way"

    pupil.click("Pause (Space)")
    pupil.press("Home", *["PageDown"] * 5)
    assert pupil.texts(".stack code")[-1] == "move_tower(n=1, source='A', target='C', spare='B')"
    assert [line.strip()[:16] for line in pupil.texts(":is(.cm-line.current, .cm-line.caller)")] == [
        "move(source, tar",
        "move_tower(n - 1",
    ]
    assert pupil.texts(".tree .running .count") == ["3", "2", "1"]
    assert pupil.page.locator(".code-view .trail").get_attribute("d").count("L") == 1
    wait_until(lambda: status(kiosk)["position"] == [[3, 2], [], [1]])

    files = [pupil.hand_in("Ana", tmp_path)]
    pupil.run(AWKWARD + answer("recursion").replace("spare, target, source)", "source, target, spare)"))
    assert pupil.texts(".cm-line.fault") == ["        move(source, target)"]
    files.append(pupil.hand_in("小明\nAC", tmp_path))
    assert files[0].name == "Ana - puzzlekiosk.txt"
    marks = map(json.loads, invoke("check", "hanoi", 3, "--folder", tmp_path, "--json").stdout.splitlines())
    assert [(mark["solved"], mark["moves"], mark["illegal_move"]) for mark in marks] == [
        (True, 7, None),
        (False, 2, 3),
    ]

    pupil.open("check", tower=5, speed=10)
    pupil.page.locator(".check-view input[type=file]").set_input_files(files[0])
    expect(pupil.caption).to_have_text("Solved in 7, the fewest moves possible!")
    wait_until(lambda: status(kiosk)["position"] == [[], [], [3, 2, 1]])


@socket_only
@pytest.mark.parametrize("task", ["neighbours", "estimate", "solver"])
def test_each_kind_of_task_is_judged_handed_in_and_opened_again(pupil, task, tmp_path):
    pupil.open("code", task=task, start="4 1 2/5 3 0")
    pupil.run(answer(task))
    expect(pupil.verdict).to_have_attribute("data-tone", "good")
    file = pupil.hand_in("", tmp_path)
    pupil.open("check")
    pupil.page.locator(".check-view input[type=file]").set_input_files(file)
    moves = 26 if task == "neighbours" else 6
    expect(pupil.find(".verdict .good")).to_have_text(f"Solved in {moves}, the fewest moves possible!")
    pupil.open("code", task="one")
    pupil.open_file(file)
    expect(pupil.control("Task", "combobox")).to_have_value(task)
    assert pupil.code() == answer(task)


@socket_only
def test_what_runs_away_is_stopped_and_the_page_lives_on(pupil):
    for code, words, line in (
        ("x = 1\nwhile x: pass", "loop that never ends", "while x: pass"),
        ("while True: print('x' * 1000)", "loop that never ends", "while True: print('x' * 1000)"),
        ("a = []\nwhile True: a += [bytes(10**7)]", "out of memory", "while True: a += [bytes(10**7)]"),
        ("move('A', 'B')\nmove('A' 'C'", "never closed", "move('A' 'C'"),
    ):
        assert words in pupil.run(code)
        expect(pupil.find(".cm-line.fault")).to_have_text(line)

    # No line is run while this adds up, so only the page can end it.
    pupil.write("sum(range(10**15))")
    pupil.control("Run").click()
    expect(pupil.verdict).to_have_text("Running…")
    pupil.press("Escape")
    assert pupil.outcome() == "Stopped"
    pupil.page.evaluate(
        "window.wait = setTimeout; void (setTimeout = (f, ms) => wait(f, ms == 1e4 ? 50 : ms))"
    )
    assert "no answer" in pupil.run()
    pupil.page.evaluate("void (setTimeout = wait)")
    assert pupil.run(answer("two")).startswith("Solved")
    assert pupil.page.locator("iframe").count() == 1


def test_a_links_code_waits_for_run_gets_nowhere_and_leaves_the_pupils_own_alone(pupil, kiosk, tmp_path):
    pupil.write("# mine")
    pupil.page.evaluate("void (new BroadcastChannel('pupils').onmessage = () => (window.wasReached = true))")
    with plain_host(tmp_path) as other:
        code = WAYS_OUT.replace("OTHER", other.url).replace("OWN", kiosk.url)
        pupil.open("code", task="two", code=code)
        expect(pupil.find(".foreign")).to_contain_text("came from a link")
        expect(pupil.verdict).to_contain_text("tries your code")
        pupil.run()
        pupil.press("End")  # by now whatever was sent has arrived
        assert (pupil.texts(".printed"), pupil.page.evaluate("window.wasReached")) == (["origin null"], None)
        frame = pupil.page.locator("iframe").element_handle()
        pupil.click("My own")
    assert (other.requests, pupil.code(), frame.evaluate("frame => frame.isConnected")) == (
        [],
        "# mine",
        False,
    )


@socket_only
def test_work_outlasts_a_reload_and_goes_into_a_link(pupil):
    pupil.write("# <b>two</b>")
    pupil.open("code", task="three", code="# from the teacher")
    pupil.write("# changed")
    pupil.click("Copy link")
    expect(pupil.caption).to_contain_text("Link copied")
    assert pupil.page.evaluate("navigator.clipboard.readText()").endswith("task=three&code=%23+changed")
    pupil.page.reload()
    expect(pupil.find(".cm-content")).to_have_text("# changed")
    pupil.control("Task", "combobox").select_option("two")
    expect(pupil.find(".cm-content")).to_have_text("# <b>two</b>")
    pupil.will_answer(True)
    pupil.click("Start again")
    assert pupil.code() == TASKS["two"]["starter"]


@socket_only
def test_a_file_opens_as_it_is_and_changes_to_it_stay_within_reach(pupil, tmp_path):
    (file := tmp_path / "ana.py").write_text("# Ana")
    for change in ("# first try", "# second try"):
        pupil.open_file(file)
        expect(pupil.find(".cm-content")).to_have_text("# Ana")
        expect(pupil.find(".foreign p")).to_contain_text("Read it before")
        pupil.write(change)
        expect(pupil.find(".foreign p")).to_contain_text("changed in this browser")
    for name, code in (("", "# Ana"), (", changed", "# first try"), (", changed (2)", "# second try")):
        pupil.click(f"The file's{name}")
        assert pupil.code() == code
    assert "code=" not in pupil.page.url

    (huge := tmp_path / "bob.py").write_text("#" * 400_000)
    pupil.open_file(huge)
    expect(pupil.caption).to_contain_text("too long")
    assert (pupil.code(), pupil.control("The file's").count()) == (TASKS["two"]["starter"], 0)


@socket_only
def test_what_release_0_2_0_saved_opens_whole(pupil):
    for entry in kept(SECOND, "browser"):
        pupil.page.evaluate("([key, text]) => localStorage.setItem(key, text)", entry)
    for link, code in list(PUPILS_WORK.items())[1:]:
        pupil.open("code", task=link.removeprefix("task="))
        assert pupil.code() == code
    pupil.page.evaluate("window.prompt = (_, name) => name")
    with pupil.page.expect_download() as download:
        pupil.click("Hand in")
    assert download.value.suggested_filename.startswith("Ana María")
    pupil.reload()
    pupil.open("race", task="two", code="# theirs")
    pupil.click("Code")
    assert pupil.code() == next(iter(PUPILS_WORK.values()))
    pupil.click("The link's")
    assert pupil.code() == "# theirs"


@socket_only
def test_a_task_has_a_tick_while_its_code_passes_and_its_hints_open_one_at_a_time(pupil):
    assert (pupil.ticks(), pupil.find(".map").count(), pupil.texts(".hint:not(:empty)")) == ([], 0, [])
    for number, words in ((1, "bottom of C"), (2, "Add one move")):
        pupil.click(f"Hint {number} of 2")
        expect(pupil.find(".hint")).to_contain_text(words)
    pupil.run(answer("two"))
    expect(pupil.find(".ticks .passed")).to_have_text(["2✓"])
    pupil.reload()
    assert pupil.ticks() == ["2✓"]
    pupil.write("move('A', 'B')")
    expect(pupil.find(".ticks .passed")).to_have_count(0)
    pupil.click("5. Any number: not passed yet")
    assert (pupil.find(".map").count(), pupil.texts(".hint:not(:empty)")) == (1, [])


@socket_only
def test_one_file_takes_every_task_to_another_computer_and_overwrites_nothing_there(pupil, tmp_path):
    pupil.run(answer("two"))
    pupil.open("code", task="three", code="# the teacher's")
    pupil.write("# on the teacher's")
    pupil.open("code", task="three")
    pupil.open("code", task="four")
    pupil.write("# not run\n\n\tyet  ")
    file = pupil.hand_in("Ana", tmp_path)
    expect(pupil.caption).to_contain_text(
        "3 tasks. Give it to your teacher, and keep a copy. Not run since you changed it: 3 and 4."
    )

    pupil.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    pupil.reload()
    pupil.open("code", task="four")
    pupil.write("# here already")
    for _ in range(2):
        pupil.open_file(file)
        expect(pupil.caption).to_contain_text("All 3 tasks of the hand-in are back.")
    pupil.page.evaluate("sessionStorage.clear()")
    pupil.reload()
    for task, code in (
        ("two", answer("two")),
        ("three", "# on the teacher's"),
        ("four", "# not run\n\n\tyet  "),
    ):
        pupil.open("code", task=task)
        assert (pupil.code(), pupil.ticks()) == (code, ["2✓"])
    assert pupil.hand_in("Ana", tmp_path / "again").read_bytes() == file.read_bytes()
    assert pupil.texts(".foreign button") == ["My own"]
    pupil.click("My own")
    assert pupil.code() == "# here already"


@socket_only
def test_a_hand_in_of_version_1_opens_whole(pupil, tmp_path):
    about = (
        "name: Ana",
        "task: solver",
        "puzzle: slide",
        "rule: classic",
        "start: 4 1 2/5 3 0",
        "goal: 1 2 3/4 5 0",
    )
    lines = [
        "# puzzlekiosk hand-in 1",
        *(f"# {each}" for each in about),
        "#| # one",
        "#|",
        "#|   # two",
        "3",
        "5",
    ]
    (file := tmp_path / "Ana - solver.txt").write_text("\r\n".join(lines), encoding="utf-16")
    pupil.open_file(file)
    expect(pupil.find(".scene .board")).to_have_attribute("aria-label", "Board: 4 1 2; 5 3 gap")
    assert pupil.code() == "# one\n\n  # two"


@socket_only
def test_a_double_click_runs_and_the_run_can_be_stepped_through_after_another(pupil):
    pupil.write(answer("two") + "\nsum(range(3_000_000))")
    pupil.control("Run").dblclick()
    assert pupil.outcome().startswith("Solved in 3")
    pupil.link()
    expect(pupil.caption).to_contain_text("It leaves out the result of the run")
    pupil.choose("Task", "1. One disc")
    pupil.run("move('A', 'C')")
    pupil.choose("Task", "2. Two discs")
    assert pupil.outcome().startswith("Solved in 3")
    pupil.press("End")
    expect(pupil.find(".scene h2")).to_have_text("Move 3 of 3")


@socket_only
def test_a_counter_example_stands_beside_its_own_board(pupil):
    pupil.open("code", task="estimate", start="4 1 2/5 3 0")
    assert "it guesses 2, but the true distance is 1" in pupil.run(TASKS["estimate"]["starter"])
    one_move_away = re.compile("Board: (1 2 3; 4 5 6; 7 gap 8|1 2 3; 4 5 gap; 7 8 6)")
    expect(pupil.find(".scene .board")).to_have_attribute("aria-label", one_move_away)
    assert pupil.page.evaluate(LAYOUT_FAULTS, 14) == []
    pupil.press("Home")
    expect(pupil.find(".scene .board")).to_have_attribute("aria-label", one_move_away)
    expect(pupil.find(".result .board")).to_have_attribute("aria-label", one_move_away)


@socket_only
def test_it_fits_in_every_language(pupil):
    for language, size in (("es", (1024, 768)), ("zh", (768, 1024)), ("en", (1024, 768))):
        pupil.page.set_viewport_size({"width": size[0], "height": size[1]})
        pupil.page.locator("#language").select_option(language)
        for task in ("neighbours", "solver"):
            pupil.open("code", task=task)
            assert pupil.page.evaluate(LAYOUT_FAULTS, 14) == []
    pupil.page.set_viewport_size({"width": 390, "height": 844})
    assert pupil.page.evaluate(COVERED_AT_THE_END) == []
    pupil.page.set_viewport_size({"width": 1024, "height": 768})


@socket_only
def test_a_download_that_fails_holds_up_nothing_and_run_tries_again(kiosk, browser):
    with browser.new_context(locale="en-GB") as context:
        held = []
        context.route("**/runtime/*/editor.js", lambda route: held.append(route))
        context.route("**/machine.bin", lambda route: route.abort())
        (page := context.new_page()).goto(f"{kiosk.url}/#lesson?view=code")
        wait_until(lambda: page.evaluate("true") and held)
        pupil = Pupil(page)
        pupil.click("Recursion")
        expect(pupil.caption).to_contain_text("How do we take")
        held[0].continue_()
        pupil.click("Code")
        assert "Python could not start" in pupil.run("move('A', 'C')")
        context.unroute("**/machine.bin")
        assert pupil.run().startswith("Solved")


def test_a_simulator_without_the_runtime_says_how_to_get_it(open_page, home):
    with running_simulator(home) as simulator:
        page = open_page(f"{simulator.url}/#lesson?view=code")
        expect(page.locator(".obstacle")).to_contain_text("puzzlekiosk site --fetch-only")

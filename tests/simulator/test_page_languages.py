# ruff: noqa: F811
"""One catalogue for each language serves the page."""

import json
import re
from string import Formatter
from typing import get_args

import pytest

from puzzlekiosk.kiosk.status import Mode
from puzzlekiosk.lesson import race
from puzzlekiosk.lesson.listings import SEARCH_LINES, Notation
from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.messages import Message, catalogue, catalogues, for_page, languages
from puzzlekiosk.puzzles.slide.notation import NAMED_GOALS
from puzzlekiosk_sim.site import PAGE_FOLDER
from support.browser import open_page, page, simulator  # noqa: F401
from support.lesson import Teacher

expect = pytest.importorskip("playwright.sync_api").expect

SAY_ALL = """async messages => {
  const [{ catalogues }, { say }] = [await import("/texts.js"), await import("/wording.js")];
  const all = ([language, catalogue]) => [language, messages.map((message) => say(catalogue, message))];
  return Object.fromEntries(Object.entries(catalogues).map(all));
}"""
# Where the page's source names an entry. The lesson's own names leave out "lesson.".
WHOLE_KEY = r'data-(?:text|label|title|placeholder)"?[=:] ?"(\w+\.[\w.]+)"|(?:code: |\bmessage\()"([\w.]+)"'
CALL = r"\b(?:(?:t|button|field|panel|stepper|figure|term)\(|set(?:Text|Label)\(\w+, |(?:text|label): )"
DOTTED = r'"([a-z]+(?:\.(?!css|js)[\w-]+)+)"'


def choose(page, language):
    page.locator("#language").select_option(label=catalogue(language)["language.name"])


def english_words(text, language):
    """Those of the English catalogue that are not also words of this language's."""

    def words(text):
        return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{\w+\}|[一-鿿]", " ", text).lower()))

    english, own = (words(str(list(catalogue(each).values()))) for each in ("en", language))
    return words(text) & english - own


def examples(code):
    """The entry with each kind of value, for each count that any language tells apart."""
    entries = [each[code] for each in catalogues().values()]
    texts = [text for entry in entries for text in ([entry] if isinstance(entry, str) else entry.values())]
    names = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
    counts = {count for entry in entries if isinstance(entry, dict) for count in entry} or {"other"}
    inner = Message("rule.emptyPeg", peg="A")
    for value in (1234, "{peg} $& <b>", inner, [inner], [1, 2], [1, inner, "c"]):
        for count in sorted(counts):
            yield Message(
                code, **dict.fromkeys(names, value) | {"count": 99 if count == "other" else int(count)}
            )


def test_javascript_and_python_say_every_entry_alike(page):
    messages = [message for code in catalogue("en") for message in examples(code)]
    said = page.evaluate(f"json => ({SAY_ALL})(JSON.parse(json))", json.dumps(for_page(messages)))
    assert said == {language: [each.in_language(language) for each in messages] for language in languages()}


def test_every_entry_that_the_page_names_exists():
    groups = {key.rpartition(".")[0] for key in catalogue("en")}
    named = set()
    for file in [*PAGE_FOLDER.rglob("*.js"), PAGE_FOLDER / "index.html"]:
        source = re.sub(r"(?m)^\s*//.*", "", file.read_text("utf-8"))
        prefix = "lesson." if (PAGE_FOLDER / "lesson") in file.parents else ""
        named |= {"".join(found) for found in re.findall(WHOLE_KEY, source)}
        named |= {prefix + key for key in re.findall(rf'(?:{CALL})"([\w.-]+)"', source)}
        dotted = (prefix + key for key in re.findall(DOTTED, source))
        named |= {key for key in dotted if key.rpartition(".")[0] in groups}
    assert len(named) > 150
    # These are put together from what the kiosk sends.
    for pattern, values in {
        "mode.{}": get_args(Mode),
        "lesson.goal.{}": NAMED_GOALS,
        "lesson.task.{}": TASKS,
        "lesson.task.{}.brief": TASKS,
        "lesson.notation.{}": get_args(Notation),
        "lesson.search.{}": SEARCH_LINES,
        "lesson.ranOut.{}": get_args(race.RanOut),
        "lesson.method.{}": [method.partition("-")[0] for method in race.ENTRANTS],
        "lesson.estimate.{}": [method.partition("-")[2] or "conflict" for method in race.ENTRANTS],
    }.items():
        named |= set(map(pattern.format, values))
    assert named - set(catalogue("en")) == set()


def test_the_commonest_typos_are_explained_wholly_in_each_language_and_again_when_it_changes(page):
    teacher = Teacher(page)

    def said_in_each_language(place):
        expect(place).not_to_be_empty()
        said = {}
        for language in languages():
            choose(page, language)
            said[language] = place.inner_text()
            assert not english_words(said[language], language)
        assert len(set(said.values())) == len(said)
        choose(page, "en")
        assert place.inner_text() == said["en"]
        return said["en"]

    boards = {"1 2 3/4 5 6/7 8": "Row 3 is a cell short", "1 2 3/4 0 6/7 8 0": "gap"}
    page.get_by_role("radio", name="Sliding puzzle").check()
    for board, cause in boards.items():
        page.get_by_role("textbox", name="Start").fill(board)
        teacher.control("Play").click()
        expect(page.locator("#refusal")).to_contain_text(cause)
        said_in_each_language(page.locator("#refusal"))
    for board, cause in boards.items():
        teacher.open("editor", start=board)
        expect(teacher.caption).to_contain_text(cause)
        said_in_each_language(teacher.caption)
    for moves, cause in (("A->D", "no peg D"), ("AC AC", "smaller disc")):
        teacher.open("check", moves=moves)
        assert cause in said_in_each_language(teacher.find(".verdict"))


def test_any_catalogue_can_be_chosen_by_the_address_the_memory_or_the_browser(open_page, simulator):
    added = catalogue("en") | {"language.name": "Português", "language.tag": "pt-BR"}
    page = open_page(simulator.url, locale="pt-BR")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.route("**/messages.json", lambda route: route.fulfill(json=catalogues() | {"pt": added}))

    def language_at(address):
        page.goto(simulator.url + address)
        page.wait_for_selector("body[data-link]")
        return page.locator("#language").input_value(), page.locator("html").get_attribute("lang")

    assert language_at("/?lang=xx") == ("pt", "pt-BR")
    names = [each["language.name"] for each in (*catalogues().values(), added)]
    assert page.locator("#language option").all_text_contents() == names
    choose(page, "zh")
    assert language_at("/") == ("zh", "zh-Hans")
    assert language_at("/?lang=PT#lesson?discs=20") == ("pt", "pt-BR")
    expect(page.locator("h2.count")).to_have_text("Move 0 of 1.048.575")


def test_the_arrow_keys_leave_the_language_menu_only_when_it_was_used_by_pointer(page):
    menu = page.locator("#language")
    menu.press("ArrowDown")
    expect(menu).to_have_value(languages()[1])
    expect(menu).to_be_focused()
    menu.dispatch_event("pointerdown")
    choose(page, "zh")
    page.keyboard.press("ArrowUp")
    expect(menu).to_have_value("zh")

import re

import pytest

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import catalogue, languages
from puzzlekiosk.puzzles.catalog import EVERY_GAME
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.puzzle import Level
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.runtime.settings import Settings, read_settings
from puzzlekiosk.tools.printing.label import make_label
from puzzlekiosk.tools.printing.worksheet import make_worksheet
from support.commands import invoke
from support.switches import Switches

# Whatever pokes out of the page or of its own section, or has words too wide for it.
OVERFLOWING = """() => [...document.querySelectorAll(".page :is(p, b, svg, li, figcaption)")]
.filter(element => {
    const inner = element.getBoundingClientRect();
    const outer = element.closest("section, .page").getBoundingClientRect();
    if (element.scrollWidth > element.clientWidth + 1) return true;
    return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1 || inner.top < outer.top - 1;
}).map(element => element.outerHTML.slice(0, 80))"""


def label(settings="", language="en"):
    return make_label(read_settings(settings, "kiosk.toml"), language)


def games(html):
    return re.findall("<h2>(.*?)</h2>", html)


def test_each_game_has_a_goal_a_rule_and_a_question():
    html = label()
    assert games(html) == ["Tower of Hanoi", "8-puzzle", "15-puzzle"]
    assert [html.count(f'class="{part}"') for part in ("goal", "rule", "question")] == [3, 3, 3]
    assert games(label(language="zh")) == ["汉诺塔", "八数码", "十五数码"]


def test_only_the_games_on_offer_are_shown():
    html = label('[kiosk]\ngames = ["8"]')
    assert games(html) == ["8-puzzle"]
    assert "disc" not in html


@pytest.mark.parametrize(
    ("settings", "by_default", "instead"),
    [
        ('[kiosk]\narrows_move = "gap"', "slides a tile", "moves the gap"),
        ("[lamps]\nleft = 13", "any button", "a lit button"),
        ('[buttons]\nhelp = "none"', "Show me how", "Choose a game"),
    ],
)
def test_the_words_follow_the_settings(settings, by_default, instead):
    assert by_default in label()
    assert by_default not in label(settings)
    assert instead in label(settings)


def test_the_pictures_are_the_matrix_s_own():
    def widest(html):
        return max(map(int, re.findall(r'class="matrix" viewBox="\S+ \S+ (\d+)', html)))

    assert widest(label("[display]\nwidth = 16\nheight = 16")) <= 18 < widest(label()) <= 34


def test_the_command_reads_settings_and_writes_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kiosk.toml").write_text('[kiosk]\ngames = ["hanoi"]', encoding="utf-16")
    assert invoke("print", "label", "--config", "kiosk.toml", "--language", "zh").exit_code == 0
    assert games((tmp_path / "label-zh.html").read_text(encoding="utf-8")) == ["汉诺塔"]


@pytest.mark.parametrize("language", languages())
def test_everything_fits_on_the_paper(browser, language):
    cabinets = ["", '[kiosk]\ngames = ["hanoi", "15"]', '[kiosk]\ngames = ["8"]', "[display]\nwidth = 64"]
    cabinets.append('[kiosk]\narrows_move = "gap"\n[lamps]\nleft = 13')
    documents = [(make_worksheet(7, language), 6), *((label(settings, language), 1) for settings in cabinets)]
    with browser.new_page() as page:
        page.emulate_media(media="print")
        for html, pages in documents:
            page.set_content(html)
            assert page.evaluate(OVERFLOWING) == []
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages


def test_a_game_that_the_matrix_cannot_show_is_left_out(monkeypatch):
    monkeypatch.setattr(Slide, "levels_on", lambda *_: [])
    assert games(label()) == ["Tower of Hanoi"]
    with pytest.raises(InputError, match="32x32 matrix can show none"):
        label('[kiosk]\ngames = ["15"]')


def test_a_game_is_pictured_at_a_level_that_the_matrix_can_show(monkeypatch):
    three_discs = label()
    monkeypatch.setattr(Hanoi, "sizes", lambda *_: [1, 2])
    assert games(label()) == games(three_discs)
    assert label() != three_discs


def test_a_new_puzzle_needs_no_words_and_only_one_level(monkeypatch):
    monkeypatch.setattr(Switches, "levels", (Level(1),))
    settings = Settings()
    monkeypatch.setitem(EVERY_GAME, "switches", Switches())
    kiosk = settings.kiosk.model_copy(update={"games": ("hanoi", "8", "15", "switches")})
    html = make_label(settings.model_copy(update={"kiosk": kiosk}), "zh")
    assert games(html) == ["汉诺塔", "八数码", "十五数码", "switches"]
    assert [html.count(f'class="{part}"') for part in ("page", "goal", "rule", "question")] == [2, 4, 3, 3]


def test_words_are_never_taken_for_markup(monkeypatch):
    monkeypatch.setitem(catalogue("en"), "game.hanoi", "<b>Discs & pegs")
    monkeypatch.setitem(catalogue("en"), "sheet.twice", "<b>Twice")
    assert games(label())[0] == "&lt;b&gt;Discs &amp; pegs"
    assert "&lt;b&gt;Twice" in make_worksheet(7, "en")

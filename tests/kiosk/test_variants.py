"""Other shapes and rules on the cabinet."""

from random import Random

import pytest

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import EVERY_GAME, puzzles_with
from puzzlekiosk.puzzles.hanoi.signs import SIGN_COLOUR
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.searchers import answer
from puzzlekiosk.runtime.settings.games import read_games
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from support.kiosk import PANELS, Stand, solver


def offering(*games, **options):
    return Stand(puzzles=puzzles_with(games), games=games, preferences=Preferences(games=games), **options)


def test_the_pointer_chooses_one_of_four_pegs():
    stand = Stand().do("play hanoi 2 pegs 4").wait(5000)
    assert (stand["parameters"], stand["pointer"]) == ({"pegs": 4, "rule": "classic"}, 0)
    assert "left" not in stand["lamps"]
    before = stand.picture.frame.tobytes()
    assert stand.press("right", 500).picture.frame.tobytes() != before
    stand.press("left down right down left down right right right down left left down right right down")
    assert (stand["mode"], stand["moves"], stand["best"], stand["stars"]) == ("won", 3, 3, 3)


def test_a_rule_holds_for_buttons_and_lines():
    stand = Stand().do("play hanoi 2 rule cyclic").press("left right")
    assert (stand["moves"], stand["held"], stand["best"]) == (0, 0, 7)
    assert "no disc goes from B to A" in stand.press("down").say("move B A")


@pytest.mark.parametrize("panel", [(64, 64), (32, 32), (32, 16), (16, 16)], ids=str)
def test_each_rule_has_its_own_sign(panel):
    def sign(rule):
        frame = Stand(panel).do(f"play hanoi 2 rule {rule}").wait(5000).picture.frame
        return {*zip(*(frame == SIGN_COLOUR).all(axis=2).nonzero(), strict=True)}

    classic, adjacent, cyclic = map(sign, ("classic", "adjacent", "cyclic"))
    assert not classic
    assert adjacent != cyclic
    assert min(len(adjacent), len(cyclic)) > 0


def test_games_are_named_as_people_write_them():
    names = ["Hanoi 4", "2 × 3", "3x3", "hanoi_cyclic"]
    assert read_games(names) == ("hanoi-4", "hanoi-cyclic", "2x3", "8")
    with pytest.raises(ValueError, match="10x10"):
        read_games(["11x2"])


def test_the_menu_offers_the_named_games_that_fit():
    stand = offering("hanoi-cyclic", "2x3", "10x10").press("down")
    assert {"left", "right"} == {*stand["lamps"]} - {"help"}
    assert stand.press("right")["parameters"] == {"rows": 2, "columns": 3}
    assert stand.press("home left")["parameters"] == {"pegs": 3, "rule": "cyclic"}
    assert "no room for a 10x10 board" in stand.say("play slide 10x10")


def test_every_game_deals_every_level_that_it_offers():
    random, panel = Random(1), Size(64, 64)
    for puzzle in EVERY_GAME.values():
        for level in puzzle.levels_on(panel):
            problem = puzzle.deal(level, random)
            assert problem.start != problem.goal
            assert puzzle.why_not_shown(problem.start, panel) is None
            assert problem.plan is None or problem.plan.length == level.size


@pytest.mark.parametrize("panel", PANELS[:-1], ids=str)
def test_hints_on_four_pegs_are_shortest_for_all_that_a_panel_shows(panel):
    discs = max(EVERY_GAME["hanoi-4"].sizes(Size(*panel)))
    stand = Stand(panel).do(f"play hanoi {discs} pegs 4")
    for move in ("A B", "A C")[:discs]:
        stand.do(f"move {move}")
    distance = stand["distance"]
    for _ in range(distance):
        stand.follow_hint()
    assert stand["mode"] == "won"


@pytest.mark.skipif(not HAS_CORE, reason=NO_CORE)
def test_a_show_that_has_no_proof_in_time_plays_the_best_answer_so_far():
    stand = Stand(searching=False).do("show slide 5x5")
    quick, better = stand["remaining"], []
    answer(solver(), stand.made(StartSearch)[-1], lambda nodes: nodes < 1_000_000, better.append)
    stand.send(*better)
    stand.wait(6000).do("delay 0")
    for _ in range(200):
        stand.wait(50)
    assert stand["position"] == stand["goal"]
    assert stand["moves"] == len(better[-1].moves) < quick
    assert stand["best"] is None

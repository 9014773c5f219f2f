"""The kiosk always has an answer, and calls it shortest only when that is proved."""

from puzzlekiosk.kiosk.effects import CancelSearch, StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from support.kiosk import Stand, solver

BOARD = "8 6 7/2 5 4/3 0 1"  # 31 moves, the most that there can be


def prove(stand, search):
    stand.send(
        SearchAnswered(search.search_id, solver().solve(search.start, search.goal).tiles, optimal=True)
    )


def test_the_quick_answer_is_replaced_by_the_shortest():
    stand = Stand(searching=False).do(f"play slide {BOARD}")
    assert "not proved" in stand.say("hint")
    assert (stand["best"], stand["optimal"], stand["searching"]) == (None, False, True)
    prove(stand, stand.made(StartSearch)[-1])
    assert (stand["best"], stand["remaining"], stand["optimal"], stand["searching"]) == (31, 31, True, False)
    assert "not proved" not in stand.say("hint")


def test_a_solution_is_reused_while_it_is_followed():
    stand = Stand().do(f"play slide {BOARD}")
    for _ in range(31):
        stand.follow_hint()
    assert (stand["mode"], len(stand.made(StartSearch))) == ("won", 1)


def test_an_answer_for_an_earlier_position_is_ignored():
    stand = Stand(searching=False).do(f"play slide {BOARD}", "move 5")
    prove(stand, stand.made(StartSearch)[0])
    assert (stand["best"], stand["searching"]) == (None, True)
    assert stand.do("home").made(CancelSearch)


def test_help_wins_with_a_dead_solver():
    stand = Stand(searching=False).do("delay 100", "play slide 4x4").press("help help").wait(30_000)
    assert (stand["mode"], stand["best"], stand["optimal"]) == ("won", None, False)


def test_a_show_waits_for_the_proof_but_not_for_ever():
    stand = Stand(searching=False).do(f"show slide {BOARD}")
    assert stand.wait(700)["moves"] == 0
    prove(stand, stand.made(StartSearch)[-1])
    assert stand.wait(31_000)["ended_ms"] == 31_700

    stand.do(f"show slide {BOARD}")
    stand.send(SearchEnded(stand.made(StartSearch)[-1].search_id))
    assert stand["moves"] == 1

    stand.do(f"show slide {BOARD}")
    assert (stand.wait(5000)["moves"], stand["optimal"]) == (1, False)

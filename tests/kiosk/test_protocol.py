import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzlekiosk.kiosk.effects import Quit, SendLine
from puzzlekiosk_hw.pure.protocols import BUTTONS, MAX_LINE_CHARACTERS, LineReceived
from support.kiosk import Stand

EIGHT = [1, 2, 3, 4, 0, 5, 7, 8, 6]


@pytest.mark.parametrize(
    ("line", "position"),
    [
        ("play hanoi", [[3, 2, 1], [], []]),
        ("  PLAY   Hanoi\t2 ", [[2, 1], [], []]),
        ("play hanoi 3/2 1/ goal 2 1/3/", [[3], [2, 1], []]),
        ("play hanoi 2 goal B", [[2, 1], [], []]),
        ("play hanoi goal /4 3 2 1/", [[4, 3, 2, 1], [], []]),
        ("play slide 1 2 3/4 0 5/7 8 6", EIGHT),
        ("play slide 1234x5786 goal gap-first", EIGHT),
        ("ｐｌａｙ　ｓｌｉｄｅ　１，２，３／４，０，５／７，８，６", EIGHT),
        ("play slide [[1, 2, 3], [4, 0, 5], [7, 8, 6]]", EIGHT),
        ("play slide 3x3:1,2,3,4,0,5,7,8,6", EIGHT),
        (r"play slide 1 2 3\n4   5\n7 8 6", EIGHT),
    ],
)
def test_a_game_starts_from_what_was_asked(line, position):
    stand = Stand().do(line)
    assert (stand["mode"], stand["position"], stand["moves"]) == ("play", position, 0)


@pytest.mark.parametrize(
    ("line", "goal"),
    [
        ("play slide", [1, 2, 3, 4, 5, 6, 7, 8, 0]),
        ("play slide 4X4", [*range(1, 16), 0]),
        ("play slide 3×3 goal spiral", [1, 2, 3, 8, 0, 4, 7, 6, 5]),
        ("play slide goal 0123456789ABCDEF", list(range(16))),
    ],
)
def test_a_random_start_can_reach_its_goal(line, goal):
    stand = Stand().do(line, "delay 0")
    assert stand["position"] != stand["goal"] == goal
    assert stand.do("resume")["position"] == goal


def test_the_reply_echoes_the_board_and_the_goal():
    assert Stand().say("show slide 123405786") == "ok slide 1 2 3/4 0 5/7 8 6 goal 1 2 3/4 5 6/7 8 0"


@pytest.mark.parametrize("word", ["play", "show"])
def test_a_start_that_is_the_goal_is_answered_at_once(word):
    stand = Stand(searching=False)
    assert "is the goal already" in stand.say(f"{word} slide 123456780")
    assert (stand["moves"], stand["ended_ms"]) == (0, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya hanoi", "did you mean play?"),
        ("play", "needs a puzzle"),
        ("play chess", "no puzzle 'chess'"),
        ("play hanoi 10", "a 32x32 panel has room for 9 discs, not 10"),
        ("show hanoi 0", "from 1 to 64"),
        ("play hanoi 1 2//", "disc 2 is on the smaller disc 1"),
        ("play slide 11x5", "11x5 board is not supported"),
        ("play slide 1 2 3 4 5 5 7 8 0", "5 is there twice"),
        ("show slide 2 1 3/4 5 6/7 8 0", "impossible"),
        ("play slide 4x4 goal 123456780", "the goal is 3x3"),
        ("play hanoi 2 moves AB", "takes no moves"),
        ("check hanoi 2", "needs a start and moves"),
        ("move A C", "disc 2 cannot go on the smaller disc 1"),
        ("move B A", "peg B is empty"),
        ("move", "move"),
        ("redo", "no move to redo"),
        ("pause", "nothing to pause"),
        ("undo 2", "takes nothing after it"),
        ("press fire", "no button 'fire'"),
        ("delay -1", "from 0 to 60000"),
        ("delay 60001", "from 0 to 60000"),
        ("wait 5", "only for replay"),
        ("quit", "only the simulator"),
        ("x" * (MAX_LINE_CHARACTERS + 1), "longer than 4096"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refused_line_names_the_cause_and_changes_nothing(line, cause):
    stand = Stand().do("play hanoi 3", "move A C", "press left")
    before = stand.status
    reply = stand.say(line)
    assert reply.startswith("error ")
    assert cause in reply
    assert stand.status == before


@pytest.mark.parametrize(
    ("panel", "most"), [((32, 32), 9), ((64, 32), 10), ((32, 16), 5), ((16, 16), 4), ((32, 8), 5)]
)
def test_a_panel_offers_the_discs_that_it_can_show(panel, most):
    stand = Stand(panel).do(f"play hanoi {most}")
    assert stand["offers"]["hanoi"] == list(range(1, most + 1))
    assert f"room for {most} discs" in stand.say(f"show hanoi {most + 1}")


@pytest.mark.parametrize("line", ["", "   ", "# play hanoi"])
def test_empty_lines_and_comments_get_no_reply(line):
    assert Stand().wait(0).send(LineReceived("test", line)) == []


def test_help_names_every_command_in_comment_lines():
    *text, reply = (line.text for line in Stand().do("help").made(SendLine))
    assert reply == "ok"
    assert all(line.startswith("# ") for line in text)
    for word in ["play", "show", "check", "move", "hint", "undo", "redo", "pause", "step", "delay", "hold"]:
        assert word in " ".join(text)


def test_the_simulator_can_be_quit():
    assert Stand(allow_quit=True).do("quit").made(Quit) == [Quit(power_off=False)]


def test_check_judges_moves_and_plays_them_as_written():
    stand = Stand()
    assert "2 more than the shortest, which takes 3" in stand.say("check hanoi 2 moves AC CA AB AC BC")
    assert (stand.wait(5000)["moves"], stand["position"], stand["optimal"]) == (5, [[], [], [2, 1]], False)
    assert "move 2 (A to C) is illegal" in stand.say("check hanoi 2 moves AC AC")
    assert (stand.wait(5000)["moves"], stand["position"]) == (1, [[2], [], [1]])
    assert "not played" in stand.say("check hanoi 20 moves AB")


def test_check_announces_a_boards_shortest_length_when_it_is_proved():
    stand = Stand().do("check slide 123405786 moves 5 6")
    assert SendLine(None, "event checked solved in 2 moves, the shortest possible") in stand.effects


LINES = st.sampled_from(
    [
        *(f"{word} {button}" for word in ("press", "press", "hold", "release") for button in BUTTONS),
        *(
            "play hanoi 2",
            "show hanoi 2",
            "explain hanoi 2",
            "explain slide 123405786",
            "show slide 123405786",
            "play slide 123456078",
            "play slide 123456780",
        ),
        *("check hanoi 1 moves AC CB", "check slide 123456708 moves 8 8 8", "check hanoi 2 moves BA"),
        *("move AB", "move AC", "move BC", "move 7", "move 8", "delay 0", "delay 700", "home", "hint"),
        *["undo", "redo", "pause", "resume", "step", "back"] * 3,
    ]
)


@settings(max_examples=150)
@example([("press home", 0), ("press help", 0)])
@given(st.lists(st.tuples(LINES | st.text(max_size=12), st.sampled_from([0, 0, 30, 800, 4000])), min_size=20))
def test_any_lines_in_any_order_get_one_reply_each(script):
    stand = Stand()
    for line, wait_ms in script:
        before = stand.status
        replies = [
            effect.text
            for effect in stand.send(LineReceived("test", f"{line} "))
            if isinstance(effect, SendLine) and not effect.text.startswith(("#", "event"))
        ]
        assert len(replies) in ((1,) if line[:1].isalnum() else (0, 1))
        if not any(reply.startswith("ok") for reply in replies):
            assert stand.status == before
        assert stand.wait(wait_ms).picture.frame.shape == (32, 32, 3)
    if stand["explaining"]:  # From the menu, a second explanation follows the first.
        stand.wait(60_000)
    assert stand.wait(200_000)["mode"] == "attract"

"""What the engine asks of every puzzle."""

from random import Random

import pytest

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.controls import Controls
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.puzzle import Pose, Scene, Size
from puzzlekiosk_hw.pure.frame import blank_frame
from support.kiosk import PANELS, Stand
from support.switches import Switches

GAMES = {game: puzzle for puzzle in (*PUZZLES, Switches()) for game in puzzle.games}
pytestmark = pytest.mark.parametrize(("game", "puzzle"), GAMES.items(), ids=list(GAMES))


def problems(game, puzzle):
    return [level(Random(seed)) for level in puzzle.games[game] for seed in range(2)]


def at_first_level(game, puzzle, **options):
    return Stand(puzzles=[puzzle], preferences=Preferences(games=(game,)), **options).press("down down")


def test_a_seed_always_deals_the_same_unsolved_problem(game, puzzle):
    for problem, again in zip(problems(game, puzzle), problems(game, puzzle), strict=True):
        assert problem.game == game
        assert problem.start == again.start != problem.goal


def test_a_plan_is_legal_and_as_long_as_it_says(game, puzzle):
    for problem in problems(game, puzzle):
        for plan in filter(None, [problem.plan, puzzle.plan(problem.start, problem.goal)]):
            position, moves = problem.start, list(plan.moves)
            for move in moves:
                assert move in puzzle.legal_moves(position)
                position = puzzle.apply_move(position, move)
            assert (position, len(moves)) == (problem.goal, plan.length)


def test_what_is_written_reads_back(game, puzzle):
    for problem in problems(game, puzzle):
        read = puzzle.read_problem(*map(puzzle.write_position, (problem.start, problem.goal)), Random(0))
        assert (read.game, read.start, read.goal) == (game, problem.start, problem.goal)
        for move in puzzle.legal_moves(problem.start):
            assert puzzle.read_move(puzzle.write_move(move), problem.start) == move
        text = "\n".join(map(puzzle.write_move, puzzle.plan(problem.start, problem.goal).moves))
        assert puzzle.judge(problem.start, problem.goal, text).solved
    with pytest.raises(InputError):
        puzzle.read_problem("nonsense", None, Random(0))


def test_every_legal_move_can_be_made_with_the_buttons(game, puzzle):
    controls = Controls(puzzle, arrows_move_gap=False)
    for problem in problems(game, puzzle):
        for move in puzzle.legal_moves(problem.start):
            pose = Pose(problem.start)
            for button in controls.presses_for(pose, move):
                action = puzzle.press(pose, button)
                pose = Pose(problem.start, action.held)
            assert action.move == move


@pytest.mark.parametrize("panel", PANELS, ids=str)
def test_a_motion_joins_two_different_pictures(game, puzzle, panel):
    def picture(before, after, progress):
        frame = blank_frame(*panel)
        puzzle.draw(frame, Scene(Pose(before), Pose(after), progress, problem.goal))
        return frame.tobytes()

    for problem in problems(game, puzzle):
        if puzzle.why_not_shown(start := problem.start, Size(*panel)):
            continue
        for after in (puzzle.apply_move(start, move) for move in puzzle.legal_moves(start)):
            assert picture(start, after, 0) == picture(start, start, 1)
            assert picture(start, after, 1) == picture(after, after, 1) != picture(start, start, 1)


def test_help_alone_wins_every_level(game, puzzle):
    stand = at_first_level(game, puzzle)
    for level in range(1, len(puzzle.games[game]) + 1):
        assert (stand["mode"], stand["level"]) == ("play", level)
        for _ in range(100):
            if stand.press("help", 900).kiosk.mode == "won":
                break
        assert (stand["mode"], stand["stars"]) == ("won", 1)
        assert stand["moves"] == stand["best"]
        stand.wait(3000).press("down")


@pytest.mark.parametrize("panel", [(32, 32), (16, 16)], ids=str)
def test_a_visitor_who_presses_only_lit_buttons_finds_no_dead_end(game, puzzle, panel):
    stand, random, modes = at_first_level(game, puzzle, panel=panel, searching=False), Random(5), set()
    for _ in range(500):
        before = stand.status
        modes.add(before["mode"])
        lit = [button for button in before["lamps"] if button != "home" or random.random() < 0.1]
        assert before["lamps"]
        if lit:
            stand.press(button := random.choice(lit))
            assert stand.status != before or (button == "help" and before["hint"]), "a lit button did nothing"
        stand.wait(random.choice([200, 700, 3500]))
    assert modes == {"menu", "play", "show", "won"}


def test_undo_redo_and_a_show_work_over_the_protocol(game, puzzle):
    problem = puzzle.games[game][1](Random(0))
    ends = f"{puzzle.name} {puzzle.write_position(problem.start)} goal {puzzle.write_position(problem.goal)}"
    stand = Stand(puzzles=[puzzle]).do(f"play {ends}")
    start, moved = stand["position"], stand.follow_hint()["position"]
    assert stand.do("undo")["position"] == start
    assert stand.do("redo")["position"] == moved != start
    status = stand.do(f"show {ends}").wait(20_000).status
    assert (status["position"], status["moves"]) == (status["goal"], status["best"])

"""What the engine asks of every puzzle."""

from random import Random

import pytest

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.steps import read_move
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.scene import Pose, Scene, Size
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.reading.problems import read_problem
from puzzlekiosk_hw.pure.frame import blank_frame
from support.judging import attempt_at
from support.kiosk import PANELS, Stand
from support.switches import Switches

VARIANTS = (Hanoi(pegs=4), Hanoi(rule="adjacent"), Hanoi(rule="cyclic"))
ON_OFFER = (*PUZZLES, Switches(), *VARIANTS, Slide(2, 2), Slide(2, 3), Slide(4, 2))
ALL = (*ON_OFFER, Slide(3, 4), Slide(5, 5), Slide(2, 10))


def each_of(puzzles):
    return pytest.mark.parametrize("puzzle", puzzles, ids=lambda puzzle: puzzle.game)


def problems(puzzle):
    return [puzzle.deal(level, Random(seed)) for level in puzzle.levels_on(Size(32, 32)) for seed in range(2)]


def at_first_level(puzzle, **options):
    return Stand(puzzles=[puzzle], preferences=Preferences(games=(puzzle.game,)), **options).press(
        "down down"
    )


@each_of(ALL)
def test_a_seed_always_deals_the_same_unsolved_problem(puzzle):
    for problem, again in zip(problems(puzzle), problems(puzzle), strict=True):
        assert problem.puzzle == puzzle
        assert problem.start == again.start != problem.goal


@each_of(ALL)
def test_a_plan_is_legal_and_as_long_as_it_says(puzzle):
    for problem in problems(puzzle):
        for plan in filter(None, [problem.plan, puzzle.plan(problem.start, problem.goal)]):
            position, moves = problem.start, list(plan.moves)
            for move in moves:
                assert move in puzzle.legal_moves(position)
                position = puzzle.apply_move(position, move)
            assert (position, len(moves)) == (problem.goal, plan.length)


@each_of(ALL)
def test_the_strict_notation_reads_back_and_reads_nothing_else(puzzle):
    for problem in problems(puzzle):
        text = puzzle.write_position(problem.start)
        assert puzzle.read_position(text) == problem.start
        with pytest.raises(ValueError):  # noqa: PT011 each puzzle has its own reason
            puzzle.read_position(f"{text} 1")


@each_of(ALL)
def test_what_is_written_reads_back(puzzle):
    for problem in problems(puzzle):
        read = read_problem(puzzle, *map(puzzle.write_position, (problem.start, problem.goal)), Random(0))
        assert (read.puzzle, read.start, read.goal) == (puzzle, problem.start, problem.goal)
        for move in puzzle.legal_moves(problem.start):
            assert read_move(puzzle, puzzle.write_move(move), problem.start) == move
        text = "\n".join(map(puzzle.write_move, puzzle.plan(problem.start, problem.goal).moves))
        assert attempt_at(puzzle, problem.start, problem.goal, text).solved
    with pytest.raises(InputError):
        read_problem(puzzle, "nonsense", None, Random(0))


@each_of(ALL)
def test_every_legal_move_can_be_made_with_the_buttons(puzzle):
    for problem in problems(puzzle):
        for move in puzzle.legal_moves(problem.start):
            pose = Pose(problem.start)
            for button in puzzle.presses_for(pose, move):
                action = puzzle.press(pose, button)
                pose = action.pose_after(pose)
            assert action.move == move


@pytest.mark.parametrize("panel", PANELS, ids=str)
@each_of(ALL)
def test_a_motion_joins_two_different_pictures(puzzle, panel):
    def picture(before, after, progress):
        frame = blank_frame(*panel)
        puzzle.draw(frame, Scene(Pose(before), Pose(after), progress, problem.goal))
        return frame.tobytes()

    for problem in problems(puzzle):
        if puzzle.why_not_shown(start := problem.start, Size(*panel)):
            continue
        for after in (puzzle.apply_move(start, move) for move in puzzle.legal_moves(start)):
            assert picture(start, after, 0) == picture(start, start, 1)
            assert picture(start, after, 1) == picture(after, after, 1) != picture(start, start, 1)


@each_of(ON_OFFER)
def test_help_alone_wins_every_level(puzzle):
    stand = at_first_level(puzzle)
    for level in range(1, len(puzzle.levels_on(Size(32, 32))) + 1):
        assert (stand["mode"], stand["level"]) == ("play", level)
        for _ in range(600):
            if stand.press("help", 900).kiosk.mode == "won":
                break
        assert (stand["mode"], stand["stars"]) == ("won", 1)
        assert stand["moves"] == stand["best"]
        stand.wait(3000).press("down")


@pytest.mark.parametrize("panel", [(32, 32), (16, 16)], ids=str)
@each_of(ON_OFFER)
def test_a_visitor_who_presses_only_lit_buttons_finds_no_dead_end(puzzle, panel):
    stand, random, modes = at_first_level(puzzle, panel=panel, searching=False), Random(5), set()
    dark_ms = 0
    for _ in range(800):
        before = stand.status
        modes.add(before["mode"])
        lit = [button for button in before["lamps"] if button != "home" or random.random() < 0.1]
        # The lamps are dark while an explanation's machine takes its turn.
        dark_ms = 0 if before["lamps"] else dark_ms + 200
        assert before["lamps"] or (before.get("explaining") and dark_ms < 10_000)
        if lit:
            stand.press(button := random.choice(lit))
            assert stand.status != before or (button == "help" and before["hint"]), "a lit button did nothing"
        stand.wait(random.choice([200, 700, 3500]) if before["lamps"] else 200)
    assert modes == {"menu", "play", "show", "won"}


@each_of(ON_OFFER)
def test_undo_redo_and_a_show_work_over_the_protocol(puzzle):
    problem = puzzle.deal(puzzle.levels[1], Random(0))
    ends = problem.line()
    stand = Stand(puzzles=[puzzle]).do(f"play {ends}")
    start, moved = stand["position"], stand.follow_hint()["position"]
    assert stand.do("undo")["position"] == start
    assert stand.do("redo")["position"] == moved != start
    status = stand.do(f"show {ends}").wait(20_000).status
    assert (status["position"], status["moves"]) == (status["goal"], status["best"])

"""Whether a failed run is the program's fault, or comes of how the trial gave it the number of discs."""

from dataclasses import replace

from puzzlekiosk.judging.hanoi.calls import key_in
from puzzlekiosk.judging.hanoi.evidence import height_in
from puzzlekiosk.judging.hanoi.game import Game, game_in
from puzzlekiosk.judging.hanoi.ways import Way
from puzzlekiosk.judging.running.halting import Halt
from puzzlekiosk.judging.running.surroundings import MAX_INPUTS
from puzzlekiosk.judging.running.tracer import Run
from puzzlekiosk.judging.running.values import Key, Thing

EVENTS_OF_A_TOWER = 5000  # enough for the first tower of several, with 8 discs
TALLEST_TRIED = 8


def is_for_input(run: Run) -> bool:
    """Whether the run halted because it wanted more input than a number and Enter."""
    errors: list[type[Exception]] = [ValueError, EOFError] if run.inputs else []
    errors += [KeyError, IndexError, SyntaxError] if run.inputs > 1 else []
    return run.halt is not None and (run.inputs > MAX_INPUTS or run.halt.is_a(*errors))


def drop_our_halt(run: Run, way: Way, discs: int, own: Halt | None) -> None:
    """Forgets a halt that came after the tower had moved, if our number or our input may have caused it."""
    if not (halt := run.halt) or halt.limit == "time":
        return
    game = game_in(replace(run, events=run.events[:EVENTS_OF_A_TOWER], halt=None), discs)
    stack = run.stack_of(run.calls[run.events[-1].call])
    launch = game.calls.launch_of(run.events[game.moves[0].event].call, discs) if game.moves else None
    is_after = bool(game.moves) and all(call is not launch for call in stack)
    is_new = way.kind == "replaced" and game.is_solved and halt != own
    if is_after and (is_for_input(run) or (game.calls.tallest > TALLEST_TRIED if halt.limit else is_new)):
        run.halt, run.events, run.effort = None, run.events[:-1][:EVENTS_OF_A_TOWER], 0


def could_be_ours(way: Way, failed: Game, own: Game | None) -> bool:
    """Whether the way that we gave the number may have caused the failure.

    The program's lists may hold a tower of another height, a table may end at the program's own number,
    or a generator may have been left unfinished.
    """
    run, calls = failed.run, failed.calls
    if is_for_input(run) or height_in(run) not in (None, failed.discs) or calls.has_four_pegs:
        return True
    if way.kind == "replaced" and own and _named_pegs(own) != _named_pegs(failed):
        return True  # We replaced a peg's number, and not the number of discs.
    if run.halt:
        is_beyond = own is not None and own.is_solved and failed.discs > own.discs and way.kind != "typed"
        return is_beyond and way.kind != "set" and run.halt.is_a(LookupError)
    return (
        len(run.calls) > sum(event.kind == "return" for event in run.events)
        and len(run.events) < EVENTS_OF_A_TOWER
    )


def _named_pegs(game: Game) -> list[Key | None]:
    first = game.calls.first
    keys = (key_in(first, name) for name in game.calls.peg_parameters(first))
    return [key for key in keys if not isinstance(key, Thing)]


def has_heard(way: Way, probe: Game, first: Game, failed: Game) -> bool:
    """Whether the program takes our number as its count of discs.

    `probe` was run with a number that no peg has, and `first` with one disc.
    """
    calls, inputs = probe.calls, probe.run.inputs
    if height_in(probe.run) not in (None, probe.discs):
        return False
    # The program's only input may be a pause for Enter, so the number must be seen to change the run.
    differs = len(probe.moves) != len(first.moves) or bool(probe.run.halt) != bool(first.run.halt)
    is_its_input = way.kind == "typed" and way.is_sure and inputs <= 1 and differs
    if not calls.recursive:
        return is_its_input or (way.kind == "replaced" and way.is_sure)
    are_pegs_typed = inputs > 1 and len(calls.given) < 3
    is_counted = probe.discs in map(calls.count_of, calls.opening)
    return bool(failed.calls.recursive) and (is_its_input or is_counted) and not are_pegs_typed


def is_idle(game: Game, others: list[Game]) -> bool:
    """Whether the run made no move, and printed nothing that may be one. The `others` made moves."""
    calls, said = game.calls, (game.run.events[at].call for at, _ in game.evidence.lines)
    recursions = {frozenset(code.name for code in each.calls.recursive) for each in (game, *others)}
    if game.moves or len(recursions) > 1:
        return False
    return not any(not calls.recursive or calls.launch_of(call, game.discs) for call in said)


def goes_wrong_alone(own: Game) -> bool:
    """Whether the unchanged program starts its recursion, but is not seen to solve its tower."""
    if own.run.halt or own.run.inputs > 1 or not own.calls.recursive:
        return False
    is_unread = not own.is_sure and bool(own.evidence.lines) and own.calls.discs is not None
    return height_in(own.run) not in (None, own.discs) or not (own.is_solved or is_unread)

"""Every way to tell what moves a run made, the surest first: what it does outranks what it prints."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlekiosk.judging.hanoi.calls import Calls
from puzzlekiosk.judging.hanoi.lent import lent_move
from puzzlekiosk.judging.hanoi.made import Evidence, Made, keys_in
from puzzlekiosk.judging.hanoi.printed import name_of, printed_moves
from puzzlekiosk.judging.hanoi.words import ends_among
from puzzlekiosk.judging.running.tracer import Call, Code, Run
from puzzlekiosk.judging.running.values import Key, Thing
from puzzlekiosk.reading.hanoi.names import known_orders

Items = list[tuple[int, Any]]  # each with the index of its event


def evidence_in(calls: Calls) -> Iterator[Evidence]:
    yield from _shifts(calls)
    helpers = _helpers_moves(calls)
    lent = [code for code in helpers if code.python.co_filename == lent_move.__code__.co_filename]
    yield from (Evidence("lent", helpers.pop(code)) for code in lent)
    handed, collected = _items(calls)
    for items in handed:
        yield from _as_moves("handed", items, calls)
    named = [code for code in helpers if "mov" in code.name.lower()]
    yield from (Evidence("move", helpers.pop(code)) for code in named)
    lines = {at: event.text for at, event in enumerate(calls.run.events) if event.kind == "print"}
    yield from printed_moves(lines.items(), calls)
    for items in (*handed, *collected):
        if all(isinstance(item, str) for _, item in items):
            yield from printed_moves([(at, line) for at, item in items for line in item.splitlines()], calls)
    for items in collected:
        yield from _as_moves("handed" if calls.recursive else "guessed", items, calls)
    yield from (Evidence("guessed", moves) for moves in helpers.values())


def _shifts(calls: Calls) -> Iterator[Evidence]:
    shifts = [(at, event.data) for at, event in enumerate(calls.run.events) if event.kind == "shift"]
    moves = [
        Made(at, source, target, item if isinstance(item, int) and item >= 0 else None)
        for at, (source, target, item, _) in shifts
    ]
    if moves:
        yield Evidence("lists", moves, height_in(calls.run))


def height_in(run: Run) -> int | None:
    """The tower's height, if it is kept in a list. A base that every peg's list holds is not counted."""
    heights = (event.data.heights for event in run.events if event.kind == "shift")
    return next((source + 2 - target for source, target in heights), None)


def _items(calls: Calls) -> tuple[list[Items], list[Items]]:
    """What outermost calls returned or yielded, and what was added to each list."""
    yielded: dict[int, Items] = defaultdict(list)
    added: dict[Thing, Items] = defaultdict(list)
    returned = []
    for at, event in enumerate(calls.run.events):
        if event.kind == "yield":
            yielded[event.data[0]].append((at, event.data[1]))
        elif event.kind == "addition":
            added[event.data.target].append((at, event.data.item))
        elif event.kind == "return" and event.data and calls.run.calls[event.call].code in calls.shown:
            parts = event.data.values() if isinstance(event.data, dict) else event.data
            lists = [event.data, *(parts if isinstance(event.data, tuple | dict) and len(parts) < 4 else ())]
            returned += [[(at, item) for item in each] for each in lists if isinstance(each, tuple) and each]
            returned += [[(at, event.data)]] if isinstance(event.data, str) else []
    # Moves that were added to a list one by one can be shown where they were made.
    placed = {repr([item for _, item in items]): items for items in added.values()}
    returned = [placed.get(repr([item for _, item in items]), items) for items in returned]
    return [*yielded.values(), *returned], list(added.values())


def _as_moves(kind: Any, items: Items, calls: Calls) -> Iterator[Evidence]:
    """Reads items as moves: two pegs with perhaps a disc before or after them, or a dict of these."""
    rows = [(at, item if isinstance(item, dict) else _by_place(item)) for at, item in items]
    names = list(rows[0][1])
    if not 1 < len(names) < 5 or any(list(row) != names for _, row in rows):
        return
    pairs = [ends_among(names)] if ends_among(names) else [names[-2:], names[:2]][: len(names) - 1]
    readings = []
    for source, target in pairs if len(names) < 4 or len(pairs) == 1 else ():
        disc = [name for name in names if name not in (source, target) and len(names) == 3]
        moves = [Made(at, row[source], row[target], *(row[name] for name in disc)) for at, row in rows]
        if all(isinstance(made.source, Key) and isinstance(made.target, Key) for made in moves):
            readings.append(
                [each if isinstance(each.disc, int) else each._replace(disc=None) for each in moves]
            )
    fitting = [moves for moves in readings if _are_pegs(keys_in(moves), calls.given)]
    yield from (Evidence("guessed", moves) for moves in fitting[1:])
    yield from (Evidence(kind, moves) for moves in fitting[:1])


def _by_place(item: object) -> dict[str, Any]:
    return {str(at): each for at, each in enumerate(item)} if isinstance(item, tuple) else {}


def _are_pegs(keys: Sequence[Key], given: Sequence[Key]) -> bool:
    names = {name_of(key) or "?" for key in keys}
    return len({*keys, *given}) <= 3 or (len(keys) <= 3 and bool(known_orders(names, 3)))


def _helpers_moves(calls: Calls) -> dict[Code, list[Made]]:
    run = calls.run
    # The call that raised made no move.
    failed = run.events[-1].call if run.halt and run.halt.error else None
    found = defaultdict(list)
    for at, event in enumerate(run.events):
        if event.kind == "call" and event.call != failed:
            call = run.calls[event.call]
            if call.code not in calls.shown and (made := _as_move(at, call, calls)):
                found[call.code].append(made)
    return found


def _as_move(at: int, call: Call, calls: Calls) -> Made | None:
    """The move that a helper's call stands for: `move(a, b)`, perhaps with a disc or other arguments."""
    keys = {name: value.key for name, value in call.arguments.items() if value.key is not None}
    caller = calls.run.calls[call.caller or 0]
    numbers = [name for name, key in keys.items() if isinstance(key, int)]
    numbers = (
        numbers if sum(key in calls.given or not isinstance(key, Thing) for key in keys.values()) > 2 else []
    )
    counts = [name for name in numbers if keys[name] == calls.count_of(caller)]
    if len(counts) > 1 and (counter := calls.counter_of(caller)):  # A peg has the same number as the disc.
        is_last = counter == list(caller.arguments)[-1]
        counts = [counter] if counter in counts else counts[::-1] if is_last else counts
    if ends := ends_among(list(keys)):
        counts = [name for name in counts if name not in ends]
    disc = keys.pop(counts[0]) if counts else None
    pegs = {name: key for name, key in keys.items() if key in calls.given}
    if len(pegs) < 2:
        pegs = {name: key for name, key in keys.items() if not isinstance(key, Thing)}
    if len(pegs) < 2 and not ends:
        return None
    source, target = ends or list(pegs)[-2:]
    return Made(at, keys[source], keys[target], disc if isinstance(disc, int) else None)

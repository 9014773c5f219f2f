"""Who comes to the cabinet. All but the pupil use its buttons, with contacts that sometimes bounce."""

from random import Random

from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.shortest import shortest_moves
from puzzlekiosk.puzzles.slide import lookup, rules
from puzzlekiosk.tools.soak.museum import Activity, Museum
from puzzlekiosk.tools.soak.promises import require
from puzzlekiosk_hw.pure.protocols import LAMPS, Button, ButtonChanged, SourceLost

PEG_BUTTONS: tuple[Button, ...] = ("left", "down", "right")
ARROWS: dict[str, Button] = {"U": "up", "D": "down", "L": "left", "R": "right"}
LONGEST_SHOW_MOVES = 1000
LINGER_MS = 15_000  # for a finished game to be admired
HEAT_TEST_MS = 600_000  # for which the staff menu leaves a white picture on
PUPILS_LINES = (
    *("play hanoi", "play hanoi 4", "play slide 3x3", "play slide 4x4", "show hanoi 3", "show hanoi 5"),
    *(
        f"{word} {puzzle.name}"
        for puzzle in PUZZLES
        if puzzle.name not in ("hanoi", "slide")
        for word in ("play", "show")
    ),
    *("play slide 2x3", "play hanoi 5 pegs 4", "play hanoi 3 rule cyclic", "show hanoi 3 rule adjacent"),
    *("show slide 3x3", "show slide 4x4", "move A C", "move B A", "move 5", "hint", "undo", "redo", "pause"),
    *(
        "resume",
        "step",
        "back",
        "home",
        "help",
        "status",
        "delay 10",
        "delay 200",
        "delay 1000",
        "press help",
    ),
    *("hold left", "release left", "check hanoi 2 moves AB AC BC", "explain hanoi", "explain slide"),
)


def crowd(museum: Museum, random: Random) -> Activity:
    while True:
        if museum.status["mode"] != "closed" or random.random() < 0.1:
            [visitor] = random.choices((child, wanderer, expert, pupil, staff), (25, 35, 25, 12, 3))
            museum.tally["visitors"] += 1
            yield from visitor(museum, random)
        if random.random() < 0.4:
            yield random.randint(500, 40_000)  # The next one finds the cabinet as it was left.
        else:
            yield from _await_attract(museum)
            yield random.randint(1000, 300_000)


def child(museum: Museum, random: Random) -> Activity:
    for _ in range(random.randint(10, 150)):
        buttons = random.sample(LAMPS, random.choice((1, 1, 1, 2, 3)))
        for down in (True, False):
            for button in buttons:
                yield from _edge(museum, random, button, down)
            yield random.randint(5, 120)


def wanderer(museum: Museum, random: Random) -> Activity:
    for _ in range(random.randint(1, 15)):
        yield from _press(museum, random, random.choice(museum.status["lamps"] or LAMPS))
        yield random.choice((random.randint(300, 4000), random.randint(300, 60_000)))


def expert(museum: Museum, random: Random) -> Activity:
    for _ in range(random.randint(10, 80)):
        for button in _best_presses(museum, random):
            yield from _press(museum, random, button)
            yield random.randint(150, 900)


def pupil(museum: Museum, random: Random) -> Activity:
    for _ in range(random.randint(1, 25)):
        museum.type_line(random.choice(PUPILS_LINES))
        yield random.randint(0, 5000)
    museum.step(SourceLost("serial"))


def staff(museum: Museum, random: Random) -> Activity:
    yield from _press(museum, random, "staff")
    for _ in range(random.randint(0, 30)):
        yield from _press(museum, random, random.choice(list(ARROWS.values())))
        yield random.randint(100, 1500)


def _best_presses(museum: Museum, random: Random) -> list[Button]:
    status = museum.status
    if status["mode"] != "play" or status["position"] == status["goal"]:
        return [random.choice(PEG_BUTTONS)]
    if status["parameters"] == vars(Hanoi()):
        move = next(shortest_moves(tuple(map(tuple, status["position"])), tuple(map(tuple, status["goal"]))))
        return [PEG_BUTTONS[peg] for peg in move]
    if status["puzzle"] != "slide":
        return ["help"]
    board, goal = tuple(status["position"]), tuple(status["goal"])
    if len(board) == 9 and (tiles := lookup.solve(board, goal).tiles):
        direction = rules.tile_direction(board, tiles[0])
        return [
            ARROWS[direction if museum.settings.kiosk.arrows_move == "tile" else rules.OPPOSITE[direction]]
        ]
    return ["help"]


def _press(museum: Museum, random: Random, button: Button) -> Activity:
    yield from _edge(museum, random, button, True)
    yield random.randint(40, 200)
    yield from _edge(museum, random, button, False)


def _edge(museum: Museum, random: Random, button: Button, down: bool) -> Activity:
    for level in (down, not down, down) if random.random() < 0.1 else (down,):
        museum.step(ButtonChanged("gpio", button, level))
        museum.last_input_ms = museum.clock.now_ms()
        yield random.randint(0, 3)


def _await_attract(museum: Museum) -> Activity:
    """A show may run to its end, so the time allowed counts from the last input or move."""
    times = museum.settings.kiosk
    allowed_ms = max(times.idle_ms + times.countdown_ms, times.staff_ms) + times.proof_wait_ms + LINGER_MS
    first_moves = moves = museum.status["moves"]
    moved_ms = museum.clock.now_ms()
    while (status := museum.status)["mode"] not in ("attract", "closed"):
        if status["moves"] != moves:
            moves, moved_ms = status["moves"], museum.clock.now_ms()
        still_ms = museum.clock.now_ms() - max(moved_ms, museum.last_input_ms) - status["delay_ms"]
        still_ms -= HEAT_TEST_MS if status.get("staff", "").startswith("panel: white") else 0
        in_time = still_ms <= allowed_ms and moves - first_moves <= LONGEST_SHOW_MOVES
        require(in_time, f"attract returns once input stops, but the mode is still {status['mode']}")
        yield 5000

"""What goes wrong in a museum."""

from datetime import datetime, timedelta
from random import Random

from puzzlekiosk.runtime.storage import database, preferences
from puzzlekiosk.tools.soak.museum import STUCK_WITHIN_MS, Activity, Museum
from puzzlekiosk.tools.soak.promises import require
from puzzlekiosk_hw.pure.protocols import BUTTONS, MAX_LINE_CHARACTERS, ButtonChanged

# These figures are copied from the manual, since the program's own constants may be what is wrong.
MINUTE_MS = 60_000
SAVED_WITHIN_MS = 2 * MINUTE_MS
TRIED_AGAIN_WITHIN_MS = 10 * MINUTE_MS
REPLACED_WITHIN_MS = MINUTE_MS


def mishaps(museum: Museum, random: Random) -> Activity:
    """Each kind has its turn before any comes again, so that even a short soak meets them all."""
    kinds = (
        *(stuck_button, serial_noise, dead_solver, stuck_solver, lost_disk),
        *(damaged_file, clock_jump, night, power_cut),
    )
    while True:
        for fault in random.sample(kinds, len(kinds)):
            yield random.randint(0, 4 * MINUTE_MS)
            museum.tally["faults"] += 1
            yield from fault(museum, random)


def stuck_button(museum: Museum, random: Random) -> Activity:
    button = random.choice(BUTTONS)
    museum.step(ButtonChanged("stuck", button, down=True))
    museum.last_input_ms = museum.clock.now_ms()
    yield random.randint(11_000, 15 * MINUTE_MS)
    museum.step(ButtonChanged("stuck", button, down=False))


def serial_noise(museum: Museum, random: Random) -> Activity:
    for _ in range(random.randint(1, 100)):
        noise = random.randbytes(random.choice((3, 20, 200, MAX_LINE_CHARACTERS))).decode(errors="replace")
        museum.type_line("~" + noise.replace("\r", "").replace("\n", ""))
        yield random.randint(0, 3000)


def dead_solver(museum: Museum, random: Random) -> Activity:
    museum.solver.kill()
    yield from (1, REPLACED_WITHIN_MS)
    require(museum.solver.alive, "a dead solver is replaced")


def stuck_solver(museum: Museum, random: Random) -> Activity:
    """Only a long search shows that the solver is stuck, and a visitor may end one, so this starts several.

    `Museum.step` checks that the solver is replaced in time.
    """
    solver = museum.solver
    solver.stuck = True
    for _ in range(20):
        museum.type_line("play slide 4x4")
        yield STUCK_WITHIN_MS + 1
        if not solver.alive:
            break
    solver.stuck = False


def lost_disk(museum: Museum, random: Random) -> Activity:
    """A file stands where the folder was, so that every write fails, even for root."""
    folder = museum.folder
    folder.mkdir(exist_ok=True)
    museum.disk = folder.rename(folder.with_name("away"))
    folder.touch()
    museum.is_mending = True
    museum.type_line("press down")
    yield random.randint(TRIED_AGAIN_WITHIN_MS, 3 * TRIED_AGAIN_WITHIN_MS // 2)
    folder.unlink()
    museum.disk = museum.disk.rename(folder)
    counted = museum.counted.copy()
    yield TRIED_AGAIN_WITHIN_MS
    museum.require_stored(counted, "saved counts survive a broken disk")
    museum.is_mending = False


def damaged_file(museum: Museum, random: Random) -> Activity:
    path = museum.folder / random.choice((database.FILE_NAME, preferences.FILE_NAME))
    junk = random.randbytes(500)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(junk)
    museum.switch_on()
    aside = list(museum.folder.glob(f"{path.name}.damaged-*"))
    require([file.read_bytes() for file in aside] == [junk], "a damaged file is set aside")
    aside[0].unlink()  # as a technician would
    yield 0


def clock_jump(museum: Museum, random: Random) -> Activity:
    clock, before = museum.clock, museum.status
    shift = random.choice(
        (datetime(1970, 1, 2) - clock.wall_time(), timedelta(hours=random.randint(-9999, 9999)))
    )
    clock.set_wall_time(clock.wall_time() + shift, trusted=random.random() < 0.5)
    museum.step()
    if before["mode"] not in ("attract", "closed"):
        require(museum.status == before, "no game notices when the wall clock jumps")
    yield random.randint(MINUTE_MS, 10 * MINUTE_MS)
    clock.set_wall_time(clock.wall_time() - shift)


def night(museum: Museum, random: Random) -> Activity:
    """Closing time comes at once, so that even a short soak meets it. Then the clock loses its battery."""
    clock = museum.clock
    shifts = (timedelta(minutes=minutes) for minutes in range(0, 8 * 24 * 60, 20))
    shift = next((each for each in shifts if not museum.is_open(clock.wall_time() + each)), timedelta())
    clock.set_wall_time(clock.wall_time() + shift)
    for _ in range(100):
        yield 10_000
        if museum.status["mode"] == "closed":
            break
    yield 5000
    museum.draw()
    clock.set_wall_time(clock.wall_time(), trusted=False)
    yield from (1, 5000)
    clock.set_wall_time(clock.wall_time() - shift)


def power_cut(museum: Museum, random: Random) -> Activity:
    """The kiosk gets no warning, and no help with saving."""
    museum.type_line("press down")
    counted = museum.counted.copy()
    yield SAVED_WITHIN_MS + random.randint(0, MINUTE_MS)
    most = museum.counted.copy()
    museum.switch_on()
    museum.require_stored(counted, "saved counts survive a power cut")
    require(museum.stored() <= most, "nothing is counted twice")

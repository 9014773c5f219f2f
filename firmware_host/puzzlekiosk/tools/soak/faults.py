"""What goes wrong in a museum."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random

from puzzlekiosk.runtime import database
from puzzlekiosk.runtime.keeper import SAVE_AFTER_MS
from puzzlekiosk.runtime.solver_process import LONGEST_PAUSE_MS
from puzzlekiosk.tools.soak.museum import Activity, Museum
from puzzlekiosk.tools.soak.promises import require
from puzzlekiosk_hw.pure.protocols import BUTTONS, MAX_LINE_CHARACTERS, ButtonChanged

MINUTE_MS = 60_000


def mishaps(museum: Museum, random: Random) -> Activity:
    """Each kind has its turn before any comes again, so that even a short soak meets them all."""
    kinds = [stuck_button, serial_noise, dead_solver, lost_disk, damaged_file, clock_jump, power_cut]
    while True:
        for fault in random.sample(kinds, len(kinds)):
            yield random.randint(0, 10 * MINUTE_MS)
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
    solver = museum.solver
    if random.random() < 0.5:
        solver.stuck = True  # It is found out by the next search that lasts.
        yield random.randint(MINUTE_MS, 10 * MINUTE_MS)
    solver.kill()
    yield from (1, LONGEST_PAUSE_MS)
    require(museum.solver.alive, "a dead solver is replaced")


def lost_disk(museum: Museum, random: Random) -> Activity:
    """A file stands where the folder was, so that every write fails, even for root."""
    folder = museum.folder
    folder.mkdir(exist_ok=True)
    away = folder.rename(folder.with_name("away"))
    folder.touch()
    yield random.randint(SAVE_AFTER_MS, 2 * SAVE_AFTER_MS)
    folder.unlink()
    away.rename(folder)


def damaged_file(museum: Museum, random: Random) -> Activity:
    museum.keeper.close()
    path = museum.folder / random.choice((database.FILE_NAME, "preferences.json"))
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
    true_time, jump_ms = clock.wall_time(), clock.now_ms()
    wrong_time = random.choice(
        (datetime(1970, 1, 2), true_time + timedelta(hours=random.randint(-9999, 9999)))
    )
    trusted = random.random() < 0.5
    clock.set_wall_time(wrong_time, trusted)
    museum.step()
    if before["mode"] not in ("attract", "closed"):
        require(museum.status == before, "no game notices when the wall clock jumps")
    yield random.randint(MINUTE_MS, 10 * MINUTE_MS)
    require(trusted or museum.status["mode"] != "closed", "it is open when the clock cannot be trusted")
    clock.set_wall_time(true_time + timedelta(milliseconds=clock.now_ms() - jump_ms))


def power_cut(museum: Museum, random: Random) -> Activity:
    """All that was counted up to a save must be there when the power comes back, and nothing twice."""
    museum.keeper.close()
    stored, _ = database.read_totals(museum.folder / database.FILE_NAME)
    tally = museum.tally.copy()
    yield random.randint(0, SAVE_AFTER_MS)
    museum.keeper.close()
    least = museum.tally - tally + Counter(stored)
    yield random.randint(0, SAVE_AFTER_MS)
    most = museum.tally - tally + Counter(stored)
    museum.switch_on()
    for kind, amount in museum.keeper.report().counts.items():
        require(
            least[kind] <= amount <= most[kind],
            f"saved counts survive, but {least[kind]} {kind} became {amount}",
        )

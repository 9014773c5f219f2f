"""Where the panels are, before anything is known of their wiring."""

import numpy as np

from puzzlekiosk.errors import InputError
from puzzlekiosk.tools.setup.questions import Questions, Size
from puzzlekiosk_hw.pure.panels import Panel

SMALLEST_SIDE = 4  # on less, the ends of a line of LEDs cannot be told apart


def ask_tiling(questions: Questions, display: Size, usual: Size) -> list[Panel]:
    """The panels in reading order."""
    width, height = display
    if width % usual[0] or height % usual[1]:
        usual = display
    across, down = questions.size("The top left panel, as it is mounted?", usual, SMALLEST_SIDE, display)
    alike = [Panel(x, y, across, down) for y in range(0, height, down) for x in range(0, width, across)]
    if width % across == height % down == 0 and (len(alike) == 1 or questions.confirm("Are all that size?")):
        return alike

    panels = alike[:1]
    while gap := _first_gap(display, panels):
        room = (gap.width, gap.height)
        if min(room) < SMALLEST_SIDE:
            raise InputError(
                f"those panels leave {gap.width}x{gap.height} LEDs over, which is too narrow for a panel"
            )
        question = f"The panel that starts at column {gap.x + 1}, row {gap.y + 1}?"
        panels.append(Panel(gap.x, gap.y, *questions.size(question, room, SMALLEST_SIDE, room)))
    return panels


def _first_gap(display: Size, panels: list[Panel]) -> Panel | None:
    """The first free place in reading order, as far to the right and down as it goes."""
    width, height = display
    taken = np.zeros((height, width), bool)
    for panel in panels:
        taken[panel.y : panel.y + panel.height, panel.x : panel.x + panel.width] = True
    if taken.all():
        return None
    y, x = map(int, np.argwhere(~taken)[0])
    return Panel(x, y, [*taken[y, x:], True].index(True), height - y)


def sketch(panels: list[Panel]) -> str:
    """The panels' numbers, each at its top left corner."""
    numbers = {(panel.x, panel.y): str(number) for number, panel in enumerate(panels, 1)}
    columns, rows = sorted({panel.x for panel in panels}), sorted({panel.y for panel in panels})
    return "\n".join("".join(f"{numbers.get((x, y), '.'):>5}" for x in columns) for y in rows)

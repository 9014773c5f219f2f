"""The circuit diagrams of wiring.md. Pin numbers come from the defaults, so the two cannot part."""

from itertools import pairwise
from pathlib import Path

import schemdraw
import schemdraw.elements as parts

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.init import REFERENCE_BUZZER_PIN, REFERENCE_LAMPS
from puzzlekiosk_hw.probes.header import header_number

POWER, GROUND, DATA, SIGNAL = "#c62828", "#212121", "#1b7f37", "#1565c0"
PI, CHIP, PANEL, SUPPLY = "#e3f2e1", "#eceff1", "#fff6d9", "#e3edf9"


class Sheet:
    """A drawing on a grid. Wires join only at dots."""

    def __init__(self):
        self.drawing = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(fontsize=12, font="sans-serif", bgcolor="white", lw=1.6, margin=0.9)

    def wire(self, colour, *points, thick=False):
        for start, end in pairwise(points):
            self.drawing.add(parts.Line(lw=3.2 if thick else 1.6).endpoints(start, end).color(colour))

    def part(self, element, start, end):
        self.drawing.add(element.endpoints(start, end))

    def dot(self, colour, *points):
        for point in points:
            self.drawing.add(parts.Dot(radius=0.11).at(point).color(colour))

    def text(self, point, text, align="center", colour=GROUND, size=12):
        label = parts.Label().at((point[0] - 0.15 * (align == "right"), point[1] - 0.1)).theta(0)
        self.drawing.add(
            label.label(text, halign=align, valign="center", color=colour, fontsize=size, ofst=0)
        )

    def box(self, left, bottom, right, top, fill, title):
        outline = parts.Rect(corner1=(left, bottom), corner2=(right, top))
        self.drawing.add(outline.at((0, 0)).theta(0).fill(fill).zorder(0))
        self.text(((left + right) / 2, top - 0.5), title, size=14)

    def save(self, path):
        path.write_bytes(self.drawing.get_imagedata("svg"))


def pin_name(gpio):
    return f"GPIO{gpio}, pin {header_number(gpio)}"


def power(panels, supply_amps, fuse_amps):
    sheet, bottom = Sheet(), -4 * panels + 0.6
    sheet.box(-0.8, -1.6, 3.6, 2, SUPPLY, f"Supply, 5 V {supply_amps} A")
    sheet.text((3.4, 0.4), "+5 V", "right", POWER)
    sheet.text((3.4, -1), "GND", "right")
    sheet.wire(POWER, (3.6, 0.4), (7, 0.4), thick=True)
    sheet.wire(POWER, (7, 3.4), (7, bottom + 3.8), thick=True)
    sheet.wire(GROUND, (3.6, -1), (5.6, -1), (5.6, bottom + 1.8), thick=True)
    sheet.text((5.1, 0.8), "16 AWG" if panels > 1 else "18 AWG")
    sheet.part(parts.Fuse(dots=False), (7, 3.4), (9.4, 3.4))
    sheet.text((8.2, 4), "1 A")
    sheet.wire(POWER, (9.4, 3.4), (10.4, 3.4))
    sheet.text(
        (10.6, 3.4), "fused +5 V: level shifter" + " and lamps" * (panels > 1) + ", 22 AWG", "left", POWER
    )
    sheet.wire(GROUND, (5.6, bottom + 1.8), (5.6, bottom + 0.4), (10.4, bottom + 0.4), thick=True)
    sheet.text((10.6, bottom + 0.4), "common ground, 18 AWG: to the small board's ground terminal", "left")
    for index in range(panels):
        high, low = 0.4 - 4 * index, -1.6 - 4 * index
        sheet.box(15, low - 0.4, 19, high + 0.8, PANEL, f"Panel {index + 1}")
        sheet.part(parts.Fuse(dots=False), (7, high), (9.4, high))
        sheet.wire(POWER, (9.4, high), (15, high), thick=True)
        sheet.wire(GROUND, (5.6, low), (15, low), thick=True)
        sheet.part(parts.Capacitor(polar=True), (14, high), (14, low))
        sheet.dot(POWER, (7, high), (14, high))
        sheet.dot(GROUND, (5.6, low), (14, low))
        sheet.text((8.2, high + 0.6), f"{fuse_amps} A")
        sheet.text((11.2, high + 0.4), "18 AWG")
        sheet.text((13.3, high - 1.1), "1000 µF, 10 V", "right")
        sheet.text((15.2, high), "5V", "left", POWER)
        sheet.text((15.2, low), "GND", "left")
        sheet.text((18.8, high - 0.5), "DIN", "right", DATA)
        sheet.text((18.8, low), "DOUT", "right", DATA)
        if index:
            sheet.wire(DATA, (19, low + 4), (20, low + 4), (20, high - 0.5), (19, high - 0.5))
            sheet.text(
                (20.3, high + 0.75), "data, and an 18 AWG ground:\nno +5 V between panels", "left", DATA
            )
    sheet.wire(DATA, (19, -0.1), (20, -0.1))
    sheet.text((20.3, -0.1), "from the level shifter", "left", DATA)
    return sheet


def data():
    sheet = Sheet()
    sheet.box(0, -7.6, 4.2, 1, PI, "Raspberry Pi")
    sheet.box(10, -6.6, 14.4, 1.8, CHIP, "74AHCT125")
    sheet.box(21, -7.6, 24, 1, PANEL, "Panel 1")
    left = ("1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND")
    right = ("VCC", "4OE", "4A", "4Y", "3OE", "3A", "3Y")
    for row, names in enumerate(zip(left, right, strict=True)):
        sheet.text((10.2, -row), f"({row + 1}) {names[0]}", "left")
        sheet.text((14.2, -row), f"{names[1]} ({14 - row})", "right")
        for name, edge, rail in ((names[0], 10, 9), (names[1], 14.4, 15.4)):
            if name not in ("1A", "VCC") and not name.endswith("Y"):
                sheet.wire(GROUND, (edge, -row), (rail, -row))
                sheet.dot(GROUND, (rail, -row))
    sheet.text((12.2, 0.7), "from above, notch up", size=10)
    sheet.text((4, -1), pin_name(Settings().display.pin), "right", SIGNAL)
    sheet.text((4, -7), "GND, pin 14", "right")
    sheet.wire(SIGNAL, (4.2, -1), (10, -1))
    sheet.part(parts.Resistor(), (6, -1), (6, -7))
    sheet.text((5.4, -4), "10 kΩ", "right")
    sheet.dot(SIGNAL, (6, -1))
    sheet.wire(GROUND, (4.2, -7), (5, -7))
    sheet.wire(GROUND, (5, -7), (21, -7), thick=True)
    sheet.text((19.4, -6.6), "18 AWG")
    sheet.wire(GROUND, (9, 0), (9, -7))
    sheet.wire(GROUND, (15.4, -1), (15.4, -7))
    sheet.wire(DATA, (10, -2), (7.8, -2), (7.8, -8.2), (17.8, -8.2), (17.8, -5), (18.4, -5))
    sheet.part(parts.Resistor(), (18.4, -5), (21, -5))
    sheet.text((19.7, -4.3), "330 Ω")
    sheet.text(
        (12.8, -8.7), "under 1 m, twisted with its ground; the resistor goes at the panel", colour=DATA
    )
    sheet.text((21.2, -5), "DIN", "left", DATA)
    sheet.text((21.2, -7), "GND", "left")
    sheet.wire(POWER, (14.4, 0), (16.8, 0), (16.8, 1.6))
    sheet.text((16.8, 2), "fused +5 V", colour=POWER)
    sheet.part(parts.Capacitor(), (16.8, 0), (16.8, -3))
    sheet.wire(GROUND, (16.8, -3), (16.8, -7))
    sheet.text((17.4, -1.5), "100 nF", "left")
    sheet.dot(POWER, (16.8, 0))
    sheet.wire(GROUND, (5, -7), (5, -8.3), thick=True)
    sheet.text((4, -8.7), "common ground, 18 AWG")
    sheet.dot(GROUND, (5, -7), (6, -7), (9, -7), (15.4, -7), (16.8, -7))
    return sheet


def buttons():
    sheet, pins = Sheet(), Settings().buttons.pins()
    buzzer, ground = -1.3 * len(pins) - 0.5, -1.3 * len(pins) - 2.2
    sheet.box(0, ground - 0.6, 4.2, 1.6, PI, "Raspberry Pi")
    for row, (name, gpio) in enumerate(pins.items()):
        y = -1.3 * row
        sheet.text((4, y), pin_name(gpio), "right", SIGNAL)
        sheet.wire(SIGNAL, (4.2, y), (7.5, y))
        sheet.part(parts.Button(), (7.5, y), (10.5, y))
        sheet.wire(GROUND, (10.5, y), (12, y))
        sheet.text((12.4, y), "staff key, spring return" if name == "staff" else name.upper(), "left")
        sheet.dot(GROUND, (12, y))
    sheet.text((7.6, 0.5), "NO", size=10)
    sheet.text((10.5, 0.5), "COM", size=10)
    sheet.text((4, buzzer), pin_name(REFERENCE_BUZZER_PIN), "right", SIGNAL)
    sheet.wire(SIGNAL, (4.2, buzzer), (5, buzzer))
    sheet.part(parts.Resistor(), (5, buzzer), (8, buzzer))
    sheet.part(parts.Crystal(), (8, buzzer), (11, buzzer))
    sheet.text((6.5, buzzer - 0.7), "330 Ω")
    sheet.text((12.4, buzzer), "passive piezo buzzer", "left")
    sheet.wire(GROUND, (11, buzzer), (12, buzzer))
    sheet.dot(GROUND, (12, buzzer))
    sheet.wire(GROUND, (12, 0), (12, ground), (4.2, ground))
    sheet.text((4, ground), "GND, pin 39", "right")
    return sheet


def lamps():
    sheet, step = Sheet(), 1.3
    ground = -8 * step
    sheet.box(0, ground - 0.6, 4.2, 1.8, PI, "Raspberry Pi")
    sheet.box(7.5, ground - 0.6, 12, 1.8, CHIP, "ULN2803A")
    sheet.text((9.75, 0.7), "from above, notch up", size=10)
    for row in range(9):
        sheet.text((7.7, -step * row), f"({row + 1}) " + (f"IN{row + 1}" if row < 8 else "GND"), "left")
        sheet.text((11.8, -step * row), (f"OUT{row + 1}" if row < 8 else "COM") + f" ({18 - row})", "right")
    for row, (name, gpio) in enumerate(REFERENCE_LAMPS.items()):
        y = -step * row
        sheet.text((4, y), pin_name(gpio), "right", SIGNAL)
        sheet.wire(SIGNAL, (4.2, y), (7.5, y))
        sheet.wire(GROUND, (12, y), (13, y))
        sheet.part(parts.LED(), (15.5, y), (13, y))
        sheet.part(parts.Resistor(), (15.5, y), (18, y))
        sheet.dot(POWER, (18, y))
        sheet.text((18.4, y), name.upper(), "left")
    sheet.wire(POWER, (18, 1.2), (18, -step * (len(REFERENCE_LAMPS) - 1)))
    sheet.text((18, 1.6), "fused +5 V", colour=POWER)
    sheet.text((12.6, -step * 6.6), "Each lamp is a 5 V LED with\nits resistor built in.", "left")
    sheet.text((12.6, ground), "Pins 7, 8 and 10 to 12 stay free.", "left")
    sheet.text((4, ground), "GND, pin 34", "right")
    sheet.wire(GROUND, (4.2, ground), (7.5, ground))
    sheet.wire(GROUND, (5.8, ground), (5.8, ground - 1.1))
    sheet.dot(GROUND, (5.8, ground))
    sheet.text((5.8, ground - 1.5), "common ground")
    return sheet


def tv():
    sheet = Sheet()
    sheet.box(7, -2.4, 12, 1.4, PI, "Raspberry Pi")
    sheet.box(0, -0.6, 4.6, 1.4, SUPPLY, "The Pi's supply")
    sheet.box(17, -0.6, 21.6, 1.4, PANEL, "TV")
    sheet.box(17, -2.4, 21.6, -1, CHIP, "Controller")
    sheet.wire(POWER, (4.6, 0), (7, 0), thick=True)
    for y, name in ((0, "HDMI, next to power"), (-1.7, "USB")):
        sheet.wire(SIGNAL, (12, y), (17, y), thick=True)
        sheet.text((14.5, y + 0.5), name, colour=SIGNAL)
    return sheet


def hub75():
    sheet = Sheet()
    sheet.box(7, -1.6, 13, 2.6, CHIP, "Plain bonnet")
    sheet.box(7, -4.6, 13, -2.6, PI, "Raspberry Pi 5")
    sheet.box(0, -0.6, 4.6, 1.4, SUPPLY, "Supply, 5 V 4 A")
    sheet.box(0, -4.6, 4.6, -2.6, SUPPLY, "The Pi's supply")
    sheet.box(18, -1.6, 23, 2.6, PANEL, "Panel, from behind")
    sheet.box(18, -4.6, 23, -3.2, CHIP, "Controller")
    for y in (0, -3.9):
        sheet.wire(POWER, (4.6, y), (7, y), thick=True)
    sheet.text((7.2, 0), "jack", "left")
    sheet.wire(SIGNAL, (10, -1.6), (10, -2.6), thick=True)
    sheet.text((10.3, -2.1), "on the header", "left", SIGNAL)
    for colour, y, start, wire, end in (
        (DATA, 1.1, "socket", "ribbon", "input  →"),
        (POWER, 0, "terminal +", "red", "+5 V"),
        (GROUND, -1.1, "terminal −", "black", "GND"),
        (SIGNAL, -3.9, "", "USB", ""),
    ):
        sheet.wire(colour, (13, y), (18, y), thick=True)
        for x, above, text, align in (
            (12.9, 0, start, "right"),
            (15.5, 0.45, wire, "center"),
            (18.2, 0, end, "left"),
        ):
            sheet.text((x, y + above), text, align, colour)
    sheet.text(
        (11.5, -5.5), "A triple bonnet has no jack or terminal: red and black go to the 4 A supply itself."
    )
    return sheet


def make(folder: Path) -> None:
    power(panels=4, supply_amps=10, fuse_amps=5).save(folder / "wiring-power.svg")
    power(panels=1, supply_amps=3, fuse_amps=3).save(folder / "wiring-power-classroom.svg")
    tv().save(folder / "wiring-tv.svg")
    hub75().save(folder / "wiring-hub75.svg")
    data().save(folder / "wiring-data.svg")
    buttons().save(folder / "wiring-buttons.svg")
    lamps().save(folder / "wiring-lamps.svg")

"""Where things are, for wiring.md: the pins on the header, and the LEDs on the panels."""

from pathlib import Path

from puzzlekiosk.runtime.settings import Settings, read_settings
from puzzlekiosk.tools.init import settings_text
from puzzlekiosk_hw.probes.header import gpio_at_header

SUPPLY_PINS = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V"}
GROUND_USES = {14: "common ground", 34: "ULN2803A ground", 39: "buttons' ground"}
COLOURS = {
    "display": "#1b7f37",
    "buttons": "#1565c0",
    "lamps": "#b25a00",
    "sound": "#7b1fa2",
    "GND": "#212121",
}
UNUSED = "#8a8a8a"


def svg(width, height, shapes):
    size = f'width="{width}" height="{height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])


def text(x, y, words, colour="#212121", anchor="middle", size=14):
    style = f'fill="{colour}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x}" y="{y + 5}" {style}>{words}</text>'


def header():
    uses = read_settings(settings_text("reference", 10, "neopixel", None), "reference").pins()
    shapes = [
        text(280, 20, "The header from above; pin 1 is at the end with the SD card"),
        '<rect x="246" y="42" width="68" height="608" rx="6" fill="#e3f2e1" stroke="#212121"/>',
    ]
    for number in range(1, 41):
        gpio, on_left = gpio_at_header(number), number % 2
        name = SUPPLY_PINS.get(number, "GND") if gpio is None else f"GPIO{gpio}"
        section, _, key = uses.get(gpio, "").partition(".")
        jobs = {"display": "LED data", "buttons": f"{key} button", "lamps": f"{key} lamp", "sound": "buzzer"}
        job = jobs.get(section) or GROUND_USES.get(number)
        colour = COLOURS[section or name] if job else UNUSED
        x, y, outward = (264, 60 + number // 2 * 30, -1) if on_left else (296, 30 + number // 2 * 30, 1)
        anchor = "end" if on_left else "start"
        shapes += [
            f'<circle cx="{x}" cy="{y}" r="13" fill="{colour if job else "white"}" stroke="{colour}"/>',
            text(x, y, number, "white" if job else UNUSED, size=13),
            text(x + 28 * outward, y, name, colour, anchor),
            *([text(x + 100 * outward, y, job, colour, anchor)] if job else []),
        ]
    return svg(560, 665, shapes)


def panels():
    panel_map, pitch, margin = Settings().panel_map(), 13, 60

    def place(led):
        y, x = divmod(int(panel_map.pixel_of_led[led]), panel_map.width)
        return margin + x * pitch + x // 16 * 50, margin + y * pitch + y // 16 * 40

    shapes = [text(285, 20, "The default chain, seen from the front")]
    for index in range(len(panel_map.panels)):
        points = [place(led) for led in range(256 * index, 256 * (index + 1))]
        (x, y), (last_x, last_y) = points[0], points[-1]
        path = " ".join(f"{x},{y}" for led, (x, y) in enumerate(points) if led % 16 in (0, 15))
        shapes += [
            f'<rect x="{x - 9}" y="{y - 9}" width="213" height="213" fill="#fff6d9" stroke="#212121"/>',
            f'<polyline points="{path}" fill="none" stroke="#9bc7a6" stroke-width="2"/>',
            f'<circle cx="{x}" cy="{y}" r="5" fill="#1b7f37"/>',
            f'<circle cx="{last_x}" cy="{last_y}" r="4" fill="white" stroke="#1b7f37" stroke-width="2"/>',
            text(x - 13, y, "DIN", "#1b7f37", "end", 12),
            text(last_x - 12, last_y, "DOUT", "#1b7f37", "end", 11),
            text(x + 98, y + 115, index + 1, size=64),
        ]
    return svg(560, 520, shapes)


def make(folder: Path) -> None:
    (folder / "wiring-header.svg").write_text(header(), encoding="utf-8")
    (folder / "wiring-panels.svg").write_text(panels(), encoding="utf-8")

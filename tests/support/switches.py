"""A third puzzle, to prove that the engine needs no change for one: turn three lights on."""

from functools import partial
from types import MappingProxyType

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.art.paint import fill
from puzzlekiosk.puzzles.art.palette import DARK_GREY, TEAL, mix
from puzzlekiosk.puzzles.puzzle import Action, Plan, Problem
from puzzlekiosk.puzzles.verdict import play
from puzzlekiosk_hw.pure.protocols import Note

ALL_ON = (1, 1, 1)


def deal(dark, random):
    return Problem(
        "switches", tuple(sorted((0,) * dark + ALL_ON[dark:], key=lambda _: random.random())), ALL_ON
    )


def read_lights(text):
    if len(text := text.strip()) != 3 or set(text) - set("01"):
        raise InputError("write three lights, such as 010")
    return tuple(map(int, text))


class Switches:
    name = "switches"
    games = MappingProxyType({"switches": [partial(deal, dark) for dark in (1, 2, 3)]})
    buttons = ("left", "down", "right")
    directional = searched = False
    press_ms = shown_move_ms = 200

    def legal_moves(self, position):
        return range(3)

    def apply_move(self, position, move):
        return tuple(light ^ (index == move) for index, light in enumerate(position))

    def plan(self, start, goal):
        wrong = [index for index in range(3) if start[index] != goal[index]]
        return Plan(wrong, len(wrong), optimal=True)

    def press(self, pose, button):
        return Action(self.buttons.index(button)) if button in self.buttons else None

    def read_problem(self, start, goal, random):
        return Problem("switches", read_lights(start or "000"), read_lights(goal or "111"))

    def read_move(self, text, position):
        if text.strip() not in ("0", "1", "2"):
            raise InputError("the switches are 0, 1 and 2")
        return int(text)

    def write_move(self, move):
        return str(move)

    def write_position(self, position):
        return "".join(map(str, position))

    def judge(self, start, goal, text):
        moves = [self.read_move(word, start) for word in text.split()]
        return play(
            start, goal, moves, lambda lights, move: (move, self.apply_move(lights, move)), "switches"
        )

    def sizes(self, panel):
        return [3]

    def why_not_shown(self, position, panel):
        return None

    def draw(self, frame, scene):
        pitch = frame.shape[1] // 3
        for index, (was, now) in enumerate(zip(scene.before.position, scene.after.position, strict=True)):
            colour = mix(DARK_GREY, TEAL, was + (now - was) * scene.progress)
            fill(frame, index * pitch, 2, pitch - 1, pitch - 1, colour)
            if index == scene.hint:
                fill(frame, index * pitch, 0, pitch - 1, 1, TEAL)

    def draw_icon(self, frame, game):
        frame[:, ::2] = TEAL

    def sound(self, position, move):
        return Note(880, 50)

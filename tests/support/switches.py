"""A third puzzle, to prove that it is one new piece: turn three lights on."""

from dataclasses import dataclass

from puzzlekiosk.art.paint import fill
from puzzlekiosk.art.palette import DARK_GREY, TEAL, mix
from puzzlekiosk.puzzles.puzzle import Action, Level, Plan, Problem, Puzzle

ALL_ON = (1, 1, 1)


@dataclass(frozen=True)
class Switches(Puzzle):
    name = "switches"
    buttons = ("left", "down", "right")
    levels = (Level(1), Level(2), Level(3))  # how many lights are off

    def deal(self, level, random):
        lights = (0,) * level.size + ALL_ON[level.size :]
        return Problem(self, tuple(sorted(lights, key=lambda _: random.random())), ALL_ON)

    def legal_moves(self, position):
        return range(3)

    def apply_move(self, position, move):
        return tuple(light ^ (index == move) for index, light in enumerate(position))

    def plan(self, start, goal):
        wrong = [index for index in range(3) if start[index] != goal[index]]
        return Plan(wrong, len(wrong), optimal=True)

    def press(self, pose, button):
        return Action(self.buttons.index(button)) if button in self.buttons else None

    def read_position(self, text):
        return tuple("01".index(light) for _, light in zip(ALL_ON, text, strict=True))

    def write_position(self, position):
        return "".join(map(str, position))

    def draw(self, frame, scene):
        pitch = frame.shape[1] // 3
        for index, (was, now) in enumerate(zip(scene.before.position, scene.after.position, strict=True)):
            colour = mix(DARK_GREY, TEAL, was + (now - was) * scene.progress)
            fill(frame, index * pitch, 2, pitch - 1, pitch - 1, colour)
            if index == scene.hint:
                fill(frame, index * pitch, 0, pitch - 1, 1, TEAL)

    def draw_icon(self, frame, theme):
        frame[:, ::2] = TEAL

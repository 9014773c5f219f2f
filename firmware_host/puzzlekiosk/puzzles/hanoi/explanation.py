"""Recursion with no words, from the bottom up: what you have done once, the machine does for you.

You move two discs, and that tower becomes a block. One more disc then takes three steps: the block, the disc,
and the block again. That tower becomes the block in its turn.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import FANFARE, Calls, Film, Moment, Shot, Shots
from puzzlekiosk.puzzles.hanoi import blocks
from puzzlekiosk.puzzles.hanoi.blocks import View
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.recursive import Call, stack_at
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, tower
from puzzlekiosk.puzzles.hanoi.tones import disc_note, peg_note
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

USUAL_DISCS = 6
BUTTON_OF_PEG: tuple[Button, ...] = ("left", "down", "right")
# With nobody playing: the wait for a step's first press, and for its second.
CHOOSE_MS, PLACE_MS = 1300, 700
LIFT_MS, CARRY_MS, BOUNCE_MS = 250, 450, 1900
SUM_MS, GROW_MS, END_MS = 2400, 2000, 7000
# The time for each move of a block, by its number of discs. The discs of a taller block jump, since gliding
# any faster would break the flash rule.
GLIDE_MS = {2: 700, 3: 500}
JUMP_MS = 200
GLARING = 150  # A wide disc also jumps if its red, green and blue are all brighter than this.
MOST_JUMPS = 31  # A taller block shows only some of its moves.
CUE = (Note(0, 120),)

DrawView = Callable[[View, Frame, Moment], None]


def usual_discs(panel: Size) -> int:
    return min(USUAL_DISCS, most_discs(panel))


def explain(discs: int, panel: Size, theme: Theme) -> Film:
    def shots() -> Shots:
        first = min(discs, 2)
        for size in range(first, discs + 1):
            view = View(size, theme, panel)
            if size > first:
                yield _shot(view, GROW_MS, blocks.draw_growing)
            view = yield from _three_steps(view)
            yield replace(_shot(view, SUM_MS, blocks.draw_summing), notes=FANFARE)
        yield _shot(view, END_MS, blocks.draw_end)

    return Film(tower(discs, 0), tower(discs, 2), shots())


def glimpse(panel: Size, theme: Theme) -> Film:
    """For passers-by: just three discs, in three steps."""

    def shots() -> Shots:
        view = yield from _three_steps(View(3, theme, panel), choose_ms=PLACE_MS)
        yield _shot(view, SUM_MS, blocks.draw_summing)

    return Film(tower(3, 0), tower(3, 2), shots())


def _three_steps(view: View, choose_ms: int = CHOOSE_MS) -> Generator[Shot, Any, View]:
    for _ in range(3 if view.discs > 1 else 1):
        step = view.step
        yield _asking(view, step.source, choose_ms)
        view = replace(view, is_chosen=True)
        lifting = _shot(view, LIFT_MS, blocks.draw_lifting)
        yield replace(lifting, gives_way=True, notes=(peg_note(step.source),))
        if (view.discs, view.made) == (2, 1):
            yield replace(_shot(view, BOUNCE_MS, blocks.draw_bouncing), gives_way=True)
        yield _asking(view, step.target, PLACE_MS)
        if view.is_blocks_turn:
            view = yield from _block_moves(view)
        else:
            before, view = view, replace(view, made=view.made + 1, is_chosen=False)
            notes = disc_note(before.moving_disc), peg_note(step.target)
            carrying = _shot(view, CARRY_MS, partial(blocks.draw_moving, before))
            calls = _calls(stack_at(view.discs, view.made))
            yield replace(carrying, gives_way=True, notes=notes, calls=calls)
    return view


def _block_moves(view: View) -> Generator[Shot, Any, View]:
    """The machine moves the block. No press cuts that short, since the block stands for these moves."""
    count, last = view.step.move_count, view.made + view.step.move_count
    stride = -(-count // MOST_JUMPS)
    for made in [*range(view.made + stride, last, stride), last]:
        before, view = replace(view, made=made - 1), replace(view, made=made, is_chosen=made < last)
        is_glaring = before.moving_disc > 1 and min(view.theme.disc(before.moving_disc)) > GLARING
        glides = view.block in GLIDE_MS and not is_glaring
        draw = partial(blocks.draw_moving, before) if glides else partial(blocks.draw_still, None)
        duration_ms = GLIDE_MS.get(view.block, JUMP_MS if stride == 1 else 2 * JUMP_MS)
        notes, calls = (disc_note(before.moving_disc),), _calls(stack_at(view.discs, made))
        yield replace(_shot(view, duration_ms, draw), notes=notes, calls=calls, held=None)
    return view


def _asking(view: View, peg: int, duration_ms: int) -> Shot:
    """The peg's note tells someone who cannot see the lamps which button to press."""
    return replace(
        _shot(view, duration_ms, partial(blocks.draw_still, peg)),
        asks=(BUTTON_OF_PEG[peg],),
        notes=(*CUE, peg_note(peg)),
        touched=lambda point: BUTTON_OF_PEG[point[0] * 3 // view.panel.width],
    )


def _shot(view: View, duration_ms: int, draw: DrawView) -> Shot:
    whole = Call(view.discs)
    stack = () if view.is_done else (whole, view.step) if view.step.discs < view.discs else (whole,)
    return Shot(
        duration_ms,
        view.position,
        partial(draw, view),
        view.made,
        _calls(stack),
        held=view.step.source if view.is_chosen else None,
        goal=tower(view.discs, 2),
    )


def _calls(stack: tuple[Call, ...]) -> Calls:
    return [(call.discs, PEG_NAMES[call.source], PEG_NAMES[call.target]) for call in stack]

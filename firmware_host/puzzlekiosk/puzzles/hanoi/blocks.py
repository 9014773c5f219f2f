"""The explanation of recursion as pixels: the towers, with their block, under the sum of their moves.

block  the tower that was finished last. Its discs, and its number in the sum, stand on the same violet.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import blend, ease_in_out, ease_out, stamp
from puzzlekiosk.art.shapes import arrow, cross
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import Moment, draw_finale
from puzzlekiosk.puzzles.hanoi import sums
from puzzlekiosk.puzzles.hanoi.drawing import bouncing
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.hanoi.recursive import Call
from puzzlekiosk.puzzles.hanoi.rules import Position, tower
from puzzlekiosk.puzzles.hanoi.shortest import position_after
from puzzlekiosk.puzzles.hanoi.towers import DiscSpot, Towers
from puzzlekiosk.puzzles.scene import Pose, Size
from puzzlekiosk_hw.pure.frame import Frame

# Towers up to this height have discs of the same sizes, so that a block looks like the last tower.
ALIKE_UP_TO = 4


@dataclass(frozen=True)
class View:
    """All that there is to see between two moves."""

    discs: int
    theme: Theme
    panel: Size
    made: int = 0
    is_chosen: bool = False  # The visitor has chosen the peg to move from.

    @cached_property
    def position(self) -> Position:
        return position_after(tower(self.discs, 0), tower(self.discs, 2), self.made)

    @property
    def block(self) -> int:
        """How many discs are in the block. The first tower has no block."""
        return self.discs - 1 if self.discs > 2 else 0

    @property
    def is_done(self) -> bool:
        return self.made == Call(self.discs).move_count

    @property
    def step(self) -> Call:
        """Which of the three steps is under way. The move of the largest disc belongs to the whole call."""
        whole = Call(self.discs)
        half = whole.move_count // 2
        return whole.aside if self.made < half else whole if self.made == half else whole.on_top

    @property
    def is_blocks_turn(self) -> bool:
        return self.step.discs == self.block

    @property
    def moving_disc(self) -> int:
        """The disc of the next move. Each disc moves half as often as the next smaller one."""
        return ((self.made + 1) & -(self.made + 1)).bit_length()


class _Stage:
    def __init__(self, view: View, frame: Frame) -> None:
        self.view, self.top = view, sums.height_for(view.panel, view.discs)
        self.frame = frame[self.top :]
        alike = min(ALIKE_UP_TO, most_discs(Size(frame.shape[1], len(self.frame))))
        self.towers = Towers(self.frame, view.theme, max(view.discs, alike))
        self.plan = self.towers.plan
        self.towers.draw_pegs(2)

    def spots(self) -> dict[int, DiscSpot]:
        view = self.view
        is_lifted = view.is_chosen and not view.is_blocks_turn
        return self.towers.spots(Pose(view.position, view.step.source if is_lifted else None))

    def draw_discs(self, spots: dict[int, DiscSpot], block: int | None = None, light: float = 1) -> None:
        """Each disc of the block has its own violet halo, which moves with the disc."""
        for disc in range(1, (self.view.block if block is None else block) + 1):
            self.towers.draw_halo(disc, spots[disc], palette.dimmed(palette.BLOCK, light))
        self.towers.draw_discs(spots)

    def draw_aim(self, pulse: float) -> None:
        """Marks where the chosen disc or block is to go."""
        view, plan, step = self.view, self.plan, self.view.step
        below = sum(disc > step.discs for disc in view.position[step.target])
        x, y = self.towers.spot(step.target, below)
        if not view.is_blocks_turn:
            self.towers.draw_ghost([step.discs], DiscSpot(x, y), 0.55 + 0.15 * pulse)
            return
        spots = {view.block - index: DiscSpot(x, y - index * plan.thickness) for index in range(view.block)}
        for disc, spot in spots.items():
            self.towers.draw_halo(disc, spot, palette.BLOCK_EDGE)
        for disc, spot in spots.items():
            self.towers.draw_disc(disc, spot, palette.BLACK)

    def draw_pointer(self, peg: int, pulse: float) -> None:
        plan = self.plan
        pointer = arrow("down", max(min(plan.base_width // 3, plan.peg_top_y - 1), 1), tip=plan.peg_width)
        x = plan.slots[peg] + plan.peg_offset - len(pointer) + 1
        y = max(plan.peg_top_y - len(pointer) - 1 - round(pulse * plan.scale), 0)
        stamp(self.frame, pointer, x, y, palette.WHITE)


def _begun(view: View, frame: Frame, made: int | None = None) -> _Stage:
    stage = _Stage(view, frame)
    sums.draw_sum(frame[: stage.top], view.theme, view.discs, view.made if made is None else made)
    return stage


def draw_still(peg: int | None, view: View, frame: Frame, moment: Moment) -> None:
    """Nothing moves. An arrow points at `peg`, and bobs once the shot has had to wait for a press."""
    stage = _begun(view, frame)
    if view.is_chosen:
        stage.draw_aim(moment.pulse)
    stage.draw_discs(stage.spots())
    if peg is not None:
        stage.draw_pointer(peg, moment.pulse if moment.share == 1 else 0)


def draw_lifting(view: View, frame: Frame, moment: Moment) -> None:
    stage = _begun(view, frame)
    resting, spots = stage.towers.spots(Pose(view.position)), stage.spots()
    stage.draw_aim(moment.pulse)
    stage.draw_discs(
        {disc: stage.towers.on_the_way(resting[disc], spots[disc], ease_out(moment.share)) for disc in spots}
    )


def draw_bouncing(view: View, frame: Frame, moment: Moment) -> None:
    """Shows the rule: the large disc tries to land on the small one, and bounces back."""
    stage = _begun(view, frame)
    spots, plan = stage.spots(), stage.plan
    spots[2] = bouncing(
        stage.frame * 0, stage.towers, Pose(view.position, 0), 1, moment.share, is_barred=False
    )
    stage.draw_discs(spots)
    if 0.3 < moment.share < 0.75:
        side = max(plan.base_width * 3 // 4 | 1, 3)
        x = plan.slots[1] + (plan.base_width - side) // 2
        stamp(stage.frame, cross(side), x, max(plan.floor_y - 3 * plan.thickness - side, 0), palette.RED)


def draw_moving(before: View, view: View, frame: Frame, moment: Moment) -> None:
    stage, disc = _begun(before, frame, view.made), before.moving_disc
    spots, ends = stage.spots(), stage.towers.spots(Pose(view.position))
    if before.is_blocks_turn:
        stage.draw_aim(moment.pulse)
    gone = ease_in_out(moment.share) if before.is_blocks_turn else ease_out(moment.share)
    stage.draw_discs(spots | {disc: stage.towers.on_the_way(spots[disc], ends[disc], gone)})


def draw_summing(view: View, frame: Frame, moment: Moment) -> None:
    """The sum closes up into one number, and the whole tower becomes the block."""
    stage, closed = _Stage(view, frame), _between(moment.share, 0.3, 0.55)
    sums.draw_closing(frame[: stage.top], view.theme, view.discs, closed)
    stage.draw_discs(stage.spots(), view.discs, closed)
    stage.draw_discs(stage.spots())


def draw_growing(view: View, frame: Frame, moment: Moment) -> None:
    """The block comes back to the start, a new disc grows under it, and its total opens into a sum."""
    stage, grown = _Stage(view, frame), _between(moment.share, 0.4, 0.75)
    sums.draw_sum(frame[: stage.top], view.theme, view.discs, made=0, apart=grown)
    sunk = round(stage.plan.thickness * (1 - grown))
    spots = {disc: DiscSpot(x, y + sunk) for disc, (x, y) in stage.spots().items()}
    stage.draw_discs(spots if grown else {disc: spots[disc] for disc in range(1, view.discs)})
    stage.towers.draw_floor(2)
    if (faded := _between(moment.share, 0, 0.3)) < 1:
        last = frame * 0
        finished = replace(view, discs=view.block, made=Call(view.block).move_count)
        draw_summing(finished, last, moment._replace(share=1))
        blend(frame, last, 1 - faded)


def draw_end(view: View, frame: Frame, moment: Moment) -> None:
    draw_summing(view, frame, moment._replace(share=1))
    draw_finale(frame, moment)


def _between(share: float, first: float, last: float) -> float:
    return ease_in_out(min(max((share - first) / (last - first), 0), 1))

"""A trace of someone's own Tower of Hanoi, with their moves among their calls."""

from collections import Counter

from puzzlekiosk.judging.hanoi.calls import key_in
from puzzlekiosk.judging.hanoi.game import Game
from puzzlekiosk.judging.hanoi.words import ends_among
from puzzlekiosk.judging.running.tracer import Call, Code, Event
from puzzlekiosk.lesson.trace import SourceOf, Trace, TracedMove, Writer
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import apply_move


class TowerWriter(Writer):
    def __init__(self, game: Game, source_of: SourceOf) -> None:
        self._game, pegs = game, game.pegs
        self._names = [pegs.name_of(peg) for peg in pegs.row]
        self._ends = {code: self._ends_of(code) for code in game.calls.shown}
        self.positions = [game.problem.start]  # the start, and the position after each legal move
        super().__init__(game.run, source_of, write_position(game.problem.start))
        call = str(self._calls[game.run.calls.index(game.calls.first)])
        self._add(
            "start",
            None,
            Message(
                "trace.start", call=call, source=pegs.name_of(pegs.start), target=pegs.name_of(pegs.goal)
            ),
        )

    def write(self) -> Trace:
        game, events = self._game, self._run.events
        made_at = Counter(
            made.event for made in game.pegs.moves[: len(game.moves) + (game.stray is not None)]
        )
        illegal = None
        for at, event in enumerate(events):
            is_told = at not in made_at or event.kind == "return"
            if is_told and self._run.calls[event.call].code in game.calls.shown:
                self._add_event(event)
            for _ in range(0 if illegal else made_at[at]):
                if illegal := self._add_move(event):
                    break
            # An illegal move ends the trace, unless the recursion is endless: then the stack must be shown.
            if illegal and not self._is_too_deep:
                break
        findings = [illegal] if illegal else []
        if self._run.halt:
            findings.append(self._add_fault("halt", events[-1], game.why_halted))
            if illegal and not self._is_too_deep:
                self._steps.pop()  # the steps end at the illegal move, not at the halt
        elif not illegal:
            findings.append(game.outcome)
            self._add("end", None, game.outcome, "good" if game.is_solved else "bad")
        goal = write_position(game.problem.goal)
        return Trace(self._code, self._calls, self._steps, self._moves, goal, self._names, findings)

    def _label(self, call: Call) -> tuple[int | None, list[str]]:
        keys = [key_in(call, name) for name in self._ends.get(call.code, ())]
        way = [
            self._game.pegs.name_of(key)
            for key in keys
            if key in self._game.pegs.row or isinstance(key, str | int)
        ]
        return self._game.calls.count_of(call), way

    def _ends_of(self, code: Code) -> list[str]:
        """The parameters for source and target: by their names, or else by the outermost call's own move."""
        calls, events = self._game.calls, self._game.run.events
        names = calls.peg_parameters(calls.of[code][0])
        if named := ends_among(names):
            return named
        makers = [(calls.maker_of(events[made.event].call), made) for made in self._game.moves]
        for maker, made in sorted(
            (each for each in makers if each[0].code is code), key=lambda each: each[0].depth
        )[:1]:
            holders = {key_in(maker, name): name for name in names}
            if made.source != made.target and {made.source, made.target} <= holders.keys():
                return [holders[made.source], holders[made.target]]
        return []

    def _add_move(self, event: Event) -> str | None:
        """Adds the next move. Returns the complaint if the move is illegal."""
        if len(self._moves) == len(self._game.attempt.moves):
            return self._add_fault("illegal", event, self._game.outcome)
        move = self._game.attempt.moves[len(self._moves)]
        disc, source, target = self.positions[-1][move.source][-1], *(self._names[peg] for peg in move)
        self._moves.append(TracedMove(len(self._steps), disc, source, target))
        self.positions.append(apply_move(self.positions[-1], move))
        self._position = write_position(self.positions[-1])
        caption = Message("lesson.step.move", discs=disc, source=source, target=target)
        self._add("move", self._own_place(event), caption)
        return None


def written_moves(game: Game) -> list[str]:
    """Every move, legal or not, written for `check`. Under the classic rule the goal peg is named C."""
    pegs = game.pegs
    spare = next(peg for peg in pegs.row if peg not in (pegs.start, pegs.goal))
    row = [pegs.start, spare, pegs.goal] if game.rule == "classic" else pegs.row
    moves = (
        ("ABC"[row.index(made.source)], "ABC"[row.index(made.target)], game.lettered(made).disc)
        for made in game.moves
    )
    return [
        f"{source} {target}" if disc is None else f"disc {disc} {source} {target}"
        for source, target, disc in moves
    ]

"""A trace of a solver or an estimate for the sliding puzzle. Each call shows the board that it got."""

from collections.abc import Iterable, Mapping

from puzzlekiosk.judging.running import tracer
from puzzlekiosk.judging.running.values import Value
from puzzlekiosk.judging.slide.tries import Tries
from puzzlekiosk.lesson.search_trace import Follower, TracedSearch
from puzzlekiosk.lesson.trace import SourceOf, Trace, TracedMove, Writer
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, legal_moves, shape_of, shaped


class BoardWriter(Writer):
    def __init__(self, run: tracer.Run, source_of: SourceOf, start: Board, goal: Board) -> None:
        self._run, self._start, self._goal = run, start, goal
        self._search: TracedSearch | None = None
        super().__init__(run, source_of, write_board(start))
        self._add("start", None, Message("trace.start.board"))

    def add_calls(self, estimate: str, distances: Mapping[Board, int], follower: Follower | None) -> None:
        """`distances` are the true ones, to be set beside the guesses of the function `estimate`."""
        for event in self._run.events:
            if event.kind not in ("call", "return", "print"):
                continue
            call = self._run.calls[event.call]
            board = self._board_of(call)
            self._position = write_board(board)
            if call.code.name != "move":
                self._add_event(event)
            elif event.kind == "call":
                self._add_try(event, call, board)
            if event.kind == "return" and call.code.name == estimate:
                self._note_guess(event, distances.get(board))
            if follower:
                self._follow(follower, event, board)
        if follower:
            self._search = follower.finish(len(self._steps) - 1, not self._run.halt)

    def add_halt(self, why: str) -> None:
        self._add_fault("halt", self._run.events[-1], why)

    @property
    def has_halted(self) -> bool:
        return self._steps[-1].kind == "halt"

    def add_note(self, caption: str) -> None:
        self._add("note", None, caption)

    def add_solution(self, tiles: Iterable[int]) -> None:
        """The moves must be legal."""
        board, self._position = self._start, write_board(self._start)
        self.add_note(Message("trace.answer"))
        for number, tile in enumerate(tiles, 1):
            board = apply_move(board, tile)
            self._position = write_board(board)
            self._moves.append(TracedMove(len(self._steps), tile, "", ""))
            named = Message("lesson.move.slide", tile=tile)
            self._add("move", None, Message("lesson.check.move", number=number, move=named))

    def add_verdict(self, verdict: str, tone: str) -> None:
        self._add("end", None, verdict, tone)

    def write(self) -> Trace:
        goal, findings = write_board(self._goal), [self._steps[-1].caption]
        return Trace(self._code, self._calls, self._steps, self._moves, goal, [], findings, self._search)

    def _follow(self, follower: Follower, event: tracer.Event, board: Board) -> None:
        code, step = self._run.calls[event.call].code, len(self._steps) - 1
        if event.kind == "return":
            follower.returned(event.call, step)
        elif event.kind == "call" and code.python is Tries.move.__code__:
            follower.moved(step)
        elif event.kind == "call":
            follower.called(event.call, board)

    def _note_guess(self, event: tracer.Event, distance: int | None) -> None:
        self._calls[event.call].discs = int(event.text) if event.text.isdecimal() else None
        if distance is not None:
            compared = Message("trace.guess", guess=event.text or "None", true=distance)
            self._steps[-1] = self._steps[-1]._replace(caption=compared)

    def _add_try(self, event: tracer.Event, call: tracer.Call, board: Board) -> None:
        tiles = [value.key for value in call.arguments.values() if isinstance(value.key, int)]
        if tiles and tiles[0] in legal_moves(board):
            self._position = write_board(apply_move(board, tiles[0]))
            self._add("try", self._own_place(event), Message("trace.try", tile=tiles[0]))

    def _label(self, call: tracer.Call) -> tuple[int | None, list[str]]:
        if call.caller is None:
            return None, []
        before, board = self._board_of(self._run.calls[call.caller]), self._board_of(call)
        tile = before[board.index(GAP)]
        return (tile if tile in legal_moves(before) and apply_move(before, tile) == board else None), []

    def _written(self, name: str, value: Value) -> str:
        board = self._as_board(value)
        return name if name == "goal" and board == self._goal else write_board(board) if board else value.text

    def _board_of(self, call: tracer.Call) -> Board:
        """The call's first argument that is a board, or else its caller's board."""
        board = next(filter(None, map(self._as_board, call.arguments.values())), None)
        return board or (self._start if call.caller is None else self._board_of(self._run.calls[call.caller]))

    def _as_board(self, value: Value) -> Board | None:
        is_board = sorted(value.numbers) == sorted(self._goal)
        return shaped(value.numbers, shape_of(self._goal)) if is_board else None

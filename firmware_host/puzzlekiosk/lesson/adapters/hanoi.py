"""The Tower of Hanoi in the lesson."""

from random import Random
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging import trials
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.running.program import Text
from puzzlekiosk.lesson.adapters.adapter import AdapterWithTasks
from puzzlekiosk.lesson.outcome import Job, Outcome, printed_by
from puzzlekiosk.lesson.routes import RouteStop
from puzzlekiosk.lesson.tower_trace import TowerWriter, written_moves
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.drawing import PEG_OF_BUTTON
from puzzlekiosk.puzzles.hanoi.map import spot_of
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Rule
from puzzlekiosk.puzzles.puzzle import Action, AnyProblem, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk.reading.problems import read_problem
from puzzlekiosk_hw.pure.protocols import Button


class Towers(AdapterWithTasks):
    def problem(self, start: str, goal: str | None, rule: Rule = "classic") -> AnyProblem:
        return read_problem(Hanoi(rule=rule), start, goal or None, Random(0))

    def pose(self, position: Any, lifted: str | None) -> Pose[Any]:
        lift = Hanoi().press_peg(Pose(position), PEG_NAMES.index(lifted)) if lifted else None
        return Pose(position, lift.held if lift else None)

    def action(
        self, puzzle: AnyPuzzle, pose: Pose[Any], peg: str | None, arrow: Button | None
    ) -> Action[Any]:
        pressed = PEG_NAMES.index(peg) if peg else PEG_OF_BUTTON[arrow]
        if action := Hanoi().press_peg(pose, pressed):
            return action
        if pose.held is None:
            raise InputError(Message("rule.emptyPeg", peg=PEG_NAMES[pressed]))
        return Action(Move(pose.held, pressed))

    def stop(self, puzzle: AnyPuzzle, position: Any, move: Any = None) -> RouteStop:
        stop: RouteStop = {"position": puzzle.write_position(position), "spot": spot_of(position)}
        if move:
            source, target = (PEG_NAMES[peg] for peg in move)
            stop["move"] = {"disc": position[move.target][-1], "source": source, "target": target}
        return stop

    def trial(self, job: Job) -> trials.Towers:
        if discs := job.task.get("discs"):
            return trials.Towers(most=discs, is_one=True)
        return trials.Towers(job.task.get("rule", "classic"), job.task["most"], job.task["function"])

    def show(self, job: Job, outcome: Outcome) -> tuple[Marked, Trace]:
        trial = self.trial(job)
        program = Text(job.code, trial.lent(), job.in_time)
        marked, game, usual = trial.run(program, job.report)
        game = game or usual
        assert game, "a program that compiles has a run of its own"
        if usual:
            outcome["start"], outcome["moves"] = str(usual.discs), written_moves(usual)
        writer = TowerWriter(game, program.source_of)
        trace = writer.write()
        outcome["printed"] = printed_by(game.run)
        outcome["spots"] = [spot_of(position) for position in writer.positions]
        return marked, trace

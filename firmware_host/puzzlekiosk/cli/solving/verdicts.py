"""How a verdict is printed, and the exit status that it earns."""

import json
from collections import Counter
from pathlib import Path

import click

from puzzlekiosk.checking import Checker
from puzzlekiosk.cli.main import ANSWER_IS_NO, BAD_INPUT
from puzzlekiosk.cli.solving.progress import ProgressLine
from puzzlekiosk.errors import InputError
from puzzlekiosk.files import STANDARD_INPUT
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.verdict import Verdict, as_dict, grade
from puzzlekiosk.messages import Message
from puzzlekiosk.outputs import Output
from puzzlekiosk.tools import marking

WIDEST_NAME = 40


def status_of(verdict: Verdict, require_shortest: bool) -> int:
    if verdict.error:
        return BAD_INPUT
    if not verdict.solved or (require_shortest and verdict.remarks.is_longer):
        return ANSWER_IS_NO
    return BAD_INPUT if require_shortest and verdict.shortest is None else 0


def report(verdict: Verdict, impossible: str | None, as_json: bool) -> None:
    """Raises InputError if the moves could not be read."""
    if as_json:
        click.echo(json.dumps(as_dict(verdict)))
    if verdict.error:
        raise InputError(verdict.error)
    if impossible:
        click.echo(impossible, err=True)
    elif verdict.shortest is None:
        click.echo("the shortest length could not be proved in time", err=True)
    if as_json:
        return
    problem, attempt = verdict.attempt.problem, verdict.attempt
    write = problem.puzzle.write_position
    lines = {
        "board" if problem.puzzle.name == "slide" else "start": write(problem.start),
        "goal": write(problem.goal),
        "read as": attempt.how,
        "hand-in": attempt.caveat,
        "note": None if impossible else _with_option(verdict),
        "result": attempt.outcome(verdict.shortest),
        "stopped at": None if verdict.solved else write(attempt.end),
    }
    click.echo("\n".join(f"{label}: {text}" for label, text in lines.items() if text))


def report_mark(marked: Marked, as_json: bool, require_shortest: bool) -> int:
    """Prints the mark of a program, and returns the exit status."""
    verdict = _printable(marked.verdict)
    click.echo(json.dumps(vars(marked)) if as_json else f"mark: {marked.mark}\nresult: {verdict}")
    if marked.mark == "unsure":
        return BAD_INPUT
    return 0 if marked and not (require_shortest and marked.mark == "solved") else ANSWER_IS_NO


def _printable(text: str) -> str:
    """A pupil's file name or text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _with_option(verdict: Verdict) -> str | None:
    """The verdict's advice. For a tower on the wrong peg, it names the option that would accept that peg."""
    advice = verdict.remarks.advice
    if isinstance(advice, Message) and "peg" in advice.values and not verdict.attempt.has_roles:
        return f"{advice}; if peg {advice.values['peg']} was meant, give --to {advice.values['peg']}"
    return advice


def mark_folder(checker: Checker, folder: Path, csv_path: str | None, as_json: bool) -> list[Verdict]:
    from rich.cells import cell_len

    to_screen = csv_path == STANDARD_INPUT
    marks = Path(csv_path) if csv_path and not to_screen else None
    paths = marking.files_in(folder, marks)
    output = marks and Output(marks, marking.is_csv_of_marks, paths)
    names = [marking.name_in(folder, path) for path in paths]
    width = min(max(map(cell_len, ["file", *names])), WIDEST_NAME)

    def print_row(name: str, mark: str, moves: object, words: str) -> None:
        click.echo(_printable(f"{name}{' ' * (width - cell_len(name))}  {mark:10}  {moves:>5}  {words}"))

    if not (as_json or to_screen):
        print_row("file", "mark", "moves", "verdict")
    verdicts: list[Verdict] = []
    with ProgressLine() as progress:
        for name, path in zip(names, paths, strict=True):
            progress.show(f"{len(verdicts):,} of {len(paths):,} files marked")
            verdicts.append(verdict := marking.mark(folder, path, checker))
            if as_json:
                caveat = verdict.attempt.caveat
                click.echo(
                    json.dumps({"file": name, **as_dict(verdict), **({"judged": caveat} if caveat else {})})
                )
            elif not to_screen:
                print_row(name, grade(verdict), verdict.moves, str(verdict))
    if csv_path:
        text = marking.as_csv(zip(names, verdicts, strict=True))
        if output:
            output.write(text.encode("utf-8-sig"))  # Excel needs the byte order mark.
        else:
            click.echo(text.encode(), nl=False)
    tally = Counter(map(grade, verdicts))
    click.echo(", ".join(f"{count} {mark}" for mark, count in tally.most_common()), err=True)
    return verdicts

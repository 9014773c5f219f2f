"""The process that works for one lesson page. Long work ends early when the page asks for something else."""

import secrets
import time
from functools import partial

from puzzlekiosk.lesson.answering import Lesson
from puzzlekiosk.lesson.race import Guest
from puzzlekiosk.lesson.replies import Progress
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.lesson.wire import write_reply
from puzzlekiosk.runtime.child import Link
from puzzlekiosk.runtime.lesson_gif import make_gif
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.search.solver import Solver


def serve(link: Link, settings: Settings, own: Trace | Guest | None) -> None:
    def report(progress: Progress) -> bool:
        link.send(write_reply(progress))
        return not link.waiting

    lesson = Lesson(
        clock_s=time.perf_counter,
        options=settings.kiosk_options(),
        make_gif=partial(make_gif, settings),
        search=Solver().search,
        report=report,
        seed=secrets.randbits(64),
        own=own,
    )
    while True:
        link.send(write_reply(lesson.answer(link.receive())))

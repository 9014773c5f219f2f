"""Opens the lesson on what someone's own code did, from inside their program."""

from contextlib import suppress
from urllib.parse import urlencode

from puzzlekiosk.lesson.race import Guest
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.runtime.cabinet import Cabinet
from puzzlekiosk.runtime.lesson_service import LessonService
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_sim.browser import open_in_browser


def open_lesson(own: Trace | Guest, **setup: str) -> None:
    """Returns at Ctrl-C or the page's Quit."""
    settings = Settings()
    with suppress(KeyboardInterrupt), Cabinet(settings) as cabinet:
        server = cabinet.add_page(0, lessons=LessonService(settings, own))
        address = f"{server.url}/#lesson?{urlencode(setup)}"
        print(f"See it at {address}\nCtrl-C here, or Quit there, closes the page.", flush=True)
        open_in_browser(address)
        cabinet.run_as_guest()

"""How a cabinet is doing, for someone who looks after several."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from puzzlekiosk import __version__
from puzzlekiosk.runtime.clock import Clock
from puzzlekiosk.runtime.exhibit import Exhibit
from puzzlekiosk.runtime.storage.batch import CountKey
from puzzlekiosk.runtime.storage.days import day_name
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk_hw.pure.protocols import BUTTONS, LAMPS, Button

# A button is judged on the last week in which the cabinet was used, or on more days if that week was quiet.
JUDGED_DAYS = 7
JUDGED_PRESSES = 200
KINDS = ("games", "wins", "gave_up", "hints", "played_ms", "presses", "faults")


def report(
    name: str | None, fitted: set[Button], exhibit: Exhibit, saver: Saver, clock: Clock
) -> dict[str, object]:
    """Changes nothing, so the server's thread may call it. If `fitted` is empty, every button is judged."""
    day, counts, fault = saver.today(), saver.recent_counts(), saver.last_fault
    today: Counter[str] = Counter()
    for key, amount in counts.items():
        today[key.kind] += amount * (key.day == day)
    suspects = {*exhibit.kiosk.stuck_buttons, *(fitted or set(BUTTONS)).intersection(silent_buttons(counts))}
    return {
        "name": name,
        "version": __version__,
        "uptime_s": clock.now_ms() // 1000,
        "mode": exhibit.kiosk.mode,
        "latest_fault": {"at": day_name(fault.at), "message": fault.message} if fault else None,
        "suspect_buttons": [button for button in BUTTONS if button in suspects],
        "today": {"day": day_name(day), **{kind: today[kind] for kind in KINDS}},
    }


def silent_buttons(counts: Mapping[CountKey, int]) -> list[Button]:
    """Visitors' buttons that have lately had no press while the others have."""
    presses = {
        key: amount for key, amount in counts.items() if key.kind == "presses" and key.subject in LAMPS
    }
    by_day: dict[str, Counter[str]] = defaultdict(Counter)
    for key, amount in presses.items():
        by_day[key.day][key.subject] += amount
    lately: Counter[str] = Counter()
    for days, day in enumerate(sorted(by_day, reverse=True), 1):
        lately += by_day[day]
        if days >= JUDGED_DAYS and lately.total() >= JUDGED_PRESSES:
            break
    return [button for button in LAMPS if not lately[button]] if lately.total() >= JUDGED_PRESSES else []

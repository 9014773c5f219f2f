"""An error in a game: back to attract, a line in the log, and a script that repeats it."""

import json
from dataclasses import field, fields, make_dataclass
from random import Random
from typing import get_args

import pytest

from puzzlekiosk.kiosk.events import HoursChanged, LessonShown, Reported, SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.runtime.storage import recording
from puzzlekiosk_hw.pure.protocols import BUTTONS, ButtonChanged, LineReceived, SourceLost
from support.commands import invoke
from support.exhibits import Rig

LINES = (
    "play slide 4x4",
    "show slide 1 2 3\n4 5 6\n0 7 8",
    "play hanoi 4",
    "hint",
    "delay 300",
    "wait 5",
    "home",
)
LINES += ("hold left", "release left", "quit", "#! draw []", "ｓｔａｔｕｓ\ud800")

START = '#! recording [2, {"seed": 7, "at_ms": 50, "preferences": {"delay_ms": 300}}]'
# As cabinets have stored them. These lines must stay readable.
STORED = {
    START: recording.Start(7, 50, {"delay_ms": 300}),
    '#! skip {"ms": 70000}': recording.Skip(70_000),
    "#! draw {}": recording.Draw(),
    '#! button {"source": "gpio", "button": "up", "down": true, "at_power_up": false}': ButtonChanged(
        "gpio", "up", down=True
    ),
    '#! line {"source": "serial", "text": "hint"}': LineReceived("serial", "hint"),
    '#! lost {"source": "page-1"}': SourceLost("page-1"),
    '#! answer {"search": 3, "moves": [5, 6], "optimal": true}': SearchAnswered(3, (5, 6), True),
    '#! no-answer {"search": 3}': SearchEnded(3),
    '#! lesson {"source": "page-1", "puzzle": "hanoi", "position": [[1], [], []], "goal": [[], [], [1]], '
    '"playable": true, "held": 0}': LessonShown("page-1", "hanoi", ((1,), (), ()), ((), (), (1,)), True, 0),
    '#! open {"open": false}': HoursChanged(False),
    '#! report {"counts": {"wins": 2}, "last_fault": null}': Reported({"wins": 2}, None),
}


def plant_error(monkeypatch, method, when):
    real = getattr(Kiosk, method)

    def faulty(kiosk, *arguments):
        result = real(kiosk, *arguments)
        if when(kiosk.status()):
            raise ZeroDivisionError(json.dumps(kiosk.status()["position"]))
        return result

    monkeypatch.setattr(Kiosk, method, faulty)


@pytest.mark.parametrize("method", ["step", "draw"])
def test_an_error_returns_to_attract_is_logged_and_can_be_replayed(home, monkeypatch, caplog, method):
    monkeypatch.setattr("puzzlekiosk.search.solver.log.disabled", True)  # it warns of a missing C core
    plant_error(monkeypatch, method, lambda status: status["mode"] == "play" and status["moves"] == 1)
    rig = Rig(home, seed=12)
    rig.wait(200_000)
    rig.type("play slide 4x4")
    rig.type("press up" if 0 in rig.status["position"][:4] else "press down")
    rig.wait(7)
    assert rig.status["mode"] == "attract"
    assert len([line for line in rig.lines if line.startswith(("ok", "error"))]) == 2
    rig.wait(100)
    [logged] = caplog.messages
    assert "ZeroDivisionError" in logged

    [script] = (home / "recordings").iterdir()
    assert "Traceback" in script.read_text()
    assert invoke("replay", script).exit_code == 1
    assert caplog.messages == [logged, logged]


def test_a_line_that_meets_an_error_gets_its_reply_and_the_next_is_obeyed(monkeypatch):
    plant_error(monkeypatch, "step", lambda status: status["mode"] == "show")
    rig = Rig()
    rig.type("show hanoi 3")
    assert (rig.status["mode"], rig.lines[-1][:5]) == ("attract", "error")
    rig.win()


def test_an_error_in_telling_the_status_is_survived_too(monkeypatch):
    rig, real = Rig(), Kiosk.status
    rig.type("play hanoi 3")
    monkeypatch.setattr(Kiosk, "status", lambda kiosk: 1 / 0 if kiosk.mode == "play" else real(kiosk))
    assert rig.exhibit.status()["mode"] == "attract"


def random_event(random):
    return random.choices(
        [
            ButtonChanged("gpio", random.choice(BUTTONS), random.random() < 0.4),
            LineReceived(random.choice(("serial", "page-1")), random.choice(LINES)),
            SourceLost(random.choice(("serial", "page-1"))),
            LessonShown("page-1", "hanoi", ((2, 1), (), ()), ((), (), (2, 1))),
        ],
        (20, 8, 2, 1),
    )[0]


@pytest.mark.parametrize("seed", range(12))
def test_a_recording_leads_to_the_same_state(tmp_path, seed):
    random, rig = Random(seed), Rig(seed=seed)
    for _ in range(random.randint(20, 120)):
        rig.wait(random.choices((3, 50, 700, 70_000), (10, 10, 10, 1))[0])
        rig.exhibit.step([random_event(random)])
    script = rig.exhibit.recording.script(rig.clock.now_ms(), "")
    result = invoke("replay", "-", stdin=script + "status")
    # A button that is down as attract begins is recorded as stuck, so its lamp may go out early.
    replayed = json.loads(result.stdout.splitlines()[-1][3:]) | {"lamps": None}
    assert replayed == json.loads(json.dumps(rig.status)) | {"lamps": None}


def test_a_recording_is_bounded_and_says_when_it_is_not_whole():
    kept = recording.Recording(0, 0, Preferences(), [])
    for now_ms in range(1000):
        kept.add(now_ms, LineReceived("serial", "x" * 4000))
    script = kept.script(1000, "")
    assert len(script) < recording.MAX_BYTES + 1000
    assert "may not repeat" in script


@pytest.mark.parametrize("line", STORED, ids=lambda line: line.split()[1])
def test_each_kind_of_entry_is_read_as_it_was_stored(line):
    assert recording.read_entry(line) == STORED[line]
    assert recording.read_entry(recording.write_entry(STORED[line])) == STORED[line]


def test_the_format_holds_every_field_of_every_event():
    stored = {kind: set(attributes.values()) for kind, attributes in recording.KINDS.values()}
    assert stored == {kind: {each.name for each in fields(kind)} for kind in get_args(recording.Entry)}


@pytest.mark.parametrize("values", ['["serial", "hint"]', '{"source": "serial", "text": "hint"}'])
def test_an_event_may_gain_rename_and_reorder_its_fields(monkeypatch, values):
    later = make_dataclass(
        "Later", [("urgent", bool, field(default=False)), ("words", str), ("port", str)], kw_only=True
    )
    monkeypatch.setitem(
        recording.KINDS, "line", (later, {"source": "port", "text": "words", "urgent": "urgent"})
    )
    assert recording.read_entry(f"#! line {values}") == later(port="serial", words="hint")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("#! recording [3, {}]", "newer"),
        ("#! recording [2, {}]", "line 1"),
        ("#! recording [2]", "line 1"),
        ("#! recording {}", "line 1"),
        (f"{START}\n#! open 7", "line 2"),
        (f"{START}\n#! open {{}}", "line 2"),
        (f"{START}\n#! open [true, true]", "line 2"),
        (f'{START}\n#! open {{"open": true, "ajar": true}}', "line 2"),
        ("#! recording [1, 0]", "line 1"),
        ('#! recording [1, 0, 0, {"delay_ms": "x"}]', "first line"),
        ('#! recording [1, 0, 0, {}]\n#! button ["gpio", "sideways", true, false]', "line 2"),
    ],
)
def test_a_damaged_recording_is_refused(script, cause):
    result = invoke("replay", "-", stdin=script)
    assert (result.exit_code, cause in result.stderr) == (2, True)

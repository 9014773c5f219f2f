"""Remakes a release's folder by running that release: python tests/release/make.py RELEASE/.venv/bin/python

Only settings.toml is written by hand. A test that fails on these files has found a broken promise.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path
from random import Random

from puzzlekiosk import __version__

HERE = Path(__file__).absolute().parent
KEPT = HERE / {"0.1.0": "e168db0", "0.2.0": "3d54508"}.get(__version__, __version__)
IS_FIRST = __version__ == "0.1.0"


def private(name):
    """A module under the name that it had in the release."""
    return import_module(f"puzzlekiosk.{name}")


def saver(clock, store):
    return (private("runtime.keeper").Keeper if IS_FIRST else private("runtime.saver").Saver)(clock, store)


def keep(name, answers):
    """One answer a line."""
    lines = (json.dumps(answer, ensure_ascii=False) + "\n" for answer in answers)
    (KEPT / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def changes_only(printed):
    """Each status keeps only what differs from the last one in the same mode."""
    last = {}
    for item in printed:
        if isinstance(item, dict):
            before, last[item["mode"]] = last.get(item["mode"], {}), item
            gone = {"without": sorted(before.keys() - item.keys())} if before.keys() - item.keys() else {}
            changed = {key: item[key] for key in item if key not in before or before[key] != item[key]}
            item = {"mode": item["mode"]} | changed | gone
        yield item


def describe(parameter):
    kind, default = parameter.type, parameter.default
    ends = [getattr(kind, end, None) for end in ("min", "max") if not getattr(kind, f"{end}_open", False)]
    return {
        "is_flag": getattr(parameter, "is_flag", False),
        "required": parameter.required,
        "default": default if type(default) in (str, int, float) else None,
        "takes": [str(value) for value in getattr(kind, "choices", ends) if value is not None],
    }


def random_game(seed):
    """It stops with the game, since the next press would deal a later level."""
    random = Random(seed)
    start = questions.STARTS[seed % len(questions.STARTS)]
    lines = [f"{random.choice(('play', 'play', 'show'))} {start}", "status"]
    while len(lines) < 50 and doors.replay("\n".join(lines))[-1]["mode"] in ("play", "show"):
        lines += [random.choice(questions.VERBS + questions.MOVES[start.split()[0]] * 2), "status"]
    return "; ".join(lines)


def keep_names(home):
    described = (
        (path, {name: describe(each) for name, each in found.items()}) for path, found in doors.parameters()
    )
    keep("flags", described)
    keep("tables", doors.small_tables(home).items())


def keep_answers():
    """The questions are those of the first release, so only its answers are kept."""
    keep(
        "calls", ([arguments, stdin, doors.command(arguments, stdin)] for arguments, stdin in questions.CALLS)
    )
    scripts = questions.SCRIPTS | {f"random game {seed}": random_game(seed) for seed in range(15)}
    keep("protocol", ([name, script, replies(script, "--seed", 7)] for name, script in scripts.items()))
    exported = [f"{name}.{each}" for name in ("hanoi", "slide") for each in private(name).__all__]
    exported += [f"puzzlekiosk.{each}" for each in import_module("puzzlekiosk").__all__]
    expressions = [*(f"{name} is not None" for name in exported), *questions.EXPRESSIONS]
    keep("api", ([expression, doors.evaluate(expression)] for expression in expressions))
    keep("signatures", ([name, doors.signature(name)] for name in questions.SIGNATURES))


def replies(script, *options):
    return list(changes_only(doors.replay(script.replace("; ", "\n"), *options)))


def keep_settings():
    path = KEPT / "settings.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    for section, model in private("runtime.settings").Settings():
        assert section in ("version", "levels") or written[section].keys() == dict(model).keys(), section
    for name, options in {"reference": "", "classroom": "--driver ddp --host wled.local"}.items():
        result = invoke("init", "-", "--build", name, "--supply-amps", 10, *options.split())
        (KEPT / f"init-{name}.toml").write_text(result.stdout, encoding="utf-8")
    script = questions.SETTINGS_SCRIPT
    scripts = {path.name: "show hanoi 2; wait 1000; status" for path in sorted(KEPT.glob("init-*"))}
    scripts[path.name] = script
    keep(
        "settings",
        ([name, script, replies(script, "--config", KEPT / name)] for name, script in scripts.items()),
    )


def keep_stored(home):
    """A fault, a visit with every kind of count, and then staff change every preference."""
    options = private("runtime.settings").Settings().kiosk_options()
    clock = private("runtime.clock").SystemClock()
    keeper = saver(clock, private("runtime.store").Store(home, options))
    keeper.fault("serial: the cable is out")
    keeper.close()
    visit = (
        "play hanoi 2; hint; press left; press down; move A C; move B C; home; press down; press help; home"
    )
    staff = "staff down right down right down right right down home"
    with doors.simulator() as ask:
        for line in [*visit.split("; "), *(f"press {button}" for button in staff.split())]:
            assert ask(line).startswith("ok"), line
    for name in ("preferences.json", "statistics.sqlite"):
        shutil.copy(home / name, KEPT)
    with doors.simulator() as ask:
        keep("staff", doors.staff_menu(ask))
    (KEPT / "statistics.csv").write_text(invoke("stats", "--csv", "-").stdout, encoding="utf-8")


def keep_recording(home):
    """No public door leads to an error, so this one is planted. A status shows what each entry did."""
    events, exhibits = private("kiosk.events"), private("runtime.exhibit")
    settings, clock = (
        private("runtime.settings").Settings(),
        import_module("puzzlekiosk_sim.clock").VirtualClock(5000),
    )
    store = private("runtime.store").Store(home, settings.kiosk_options())
    searcher, keeper = private("tools.replay")._IdleSearcher(), saver(clock, store)
    outputs = exhibits.Outputs(settings.pipeline())
    exhibit = exhibits.Exhibit(settings.kiosk_options(), outputs, clock, searcher, keeper, seed=2024)

    def happen(*items, after_ms=100):
        for item in items:
            exhibit.step([events.LineReceived("serial", item) if isinstance(item, str) else item])
        clock.advance_to(clock.now_ms() + after_ms)
        exhibit.step([events.LineReceived("serial", "status")])

    happen(events.ButtonChanged("gpio", "home", True), events.ButtonChanged("gpio", "home", False))
    happen(events.ButtonChanged("gpio", "right", True), events.ButtonChanged("gpio", "right", False))
    happen("play slide 4x4")
    happen(events.SearchEnded(searcher.search_id))
    happen(f"play slide {questions.NEAR_15}")
    happen(events.SearchAnswered(searcher.search_id, (6, 7, 11, 12), True))
    happen("ｐｌａｙ hanoi 3", events.ButtonChanged("page-2", "left", True, at_power_up=True))
    happen(events.SourceLost("page-2"))
    happen(events.LessonShown("page-1", "slide", (1, 2, 3, 4, 0, 5, 7, 8, 6), (*range(1, 9), 0)))
    happen(
        events.LessonShown("page-1", "hanoi", ((2, 1), (), ()), ((), (), (2, 1)), True, 0), after_ms=90_000
    )
    happen("press staff")
    happen(*["press left"] * 2)
    happen("press left")
    happen(events.HoursChanged(False), "press home", "play hanoi", "home")
    exhibit.kiosk.draw = lambda now_ms: 1 / 0
    exhibit.show()
    keeper.close()
    text = (home / "recordings" / "error-1.txt").read_text(encoding="utf-8")
    text = re.sub(r'File ".*[/\\]', 'File "', text)  # the traceback names this machine's folders
    assert set(re.findall(r"^#! (\S+)", text, re.M)) == set(private("runtime.recording").KINDS)
    (KEPT / "error-1.txt").write_text(text, encoding="utf-8")
    keep("recording", changes_only(doors.replay(text)))


def keep_pupils_work(home):
    """A pupil answers some tasks, one of them from a link, and hands each in. Needs npm and Chromium."""
    assert invoke("site", home / "site").exit_code == 0  # which fetches the Code view's runtime
    shutil.rmtree(KEPT / "hand-ins", ignore_errors=True)
    with browser.running_simulator(home) as simulator, browser.launch_chromium() as chromium:
        page = chromium.new_page(locale="en-GB")
        page.on("dialog", lambda dialog: dialog.accept("Ana María"))
        for link, code in questions.PUPILS_WORK.items():
            page.goto("about:blank")
            page.goto(f"{simulator.url}/#lesson?view=code&{link}")
            page.click(".cm-content")
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(code)
            page.get_by_role("button", name="Run", exact=True).click()
            page.wait_for_selector(".result p[data-tone=good]", timeout=120_000)
            with page.expect_download() as download:
                page.get_by_role("button", name="Hand in").click()
            download.value.save_as(KEPT / "hand-ins" / f"{re.match('task=([a-z]+)', link)[1]}.txt")
        keep("browser", sorted(page.evaluate("Object.entries(localStorage)")))


if __name__ == "__main__" and sys.argv[1:] != ["--inside"]:
    [python] = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPATH": str(HERE.parent), "PUZZLEKIOSK_HOME": folder}
        sys.exit(subprocess.run([python, __file__, "--inside"], env=environment, check=False).returncode)
elif __name__ == "__main__":
    from release import doors, questions
    from support import browser
    from support.commands import invoke

    home = Path(os.environ["PUZZLEKIOSK_HOME"])
    keep_names(home)
    keep_settings()
    keep_stored(home)
    keep_recording(home)
    if IS_FIRST:
        keep_answers()
    else:
        keep_pupils_work(home)

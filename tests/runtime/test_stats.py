import csv
import io
import re

from puzzlekiosk.runtime.storage import database
from puzzlekiosk.runtime.storage.batch import CountKey
from puzzlekiosk.tools.stats import read_statistics, silent_buttons
from puzzlekiosk_hw.pure.protocols import LAMPS
from support.commands import invoke
from support.exhibits import Rig


def add_presses(home, day, buttons, amount):
    counts = {CountKey(f"2030-01-{day:02}", "presses", button, 0): amount for button in buttons}
    database.add(home / database.FILE_NAME, counts, [])


def test_a_days_play_is_shown_as_tables_and_as_csv(home):
    rig = Rig(home)
    rig.win()
    rig.type("play hanoi 3", "press left", "press right")
    rig.wait(5000)
    rig.type("hint")
    rig.wait(120_000)
    rig.saver.fault("[bold]a \x1b[2Jfault")
    rig.saver.close()

    tables = invoke("stats").stdout
    row = next(line for line in tables.splitlines() if "2030-01-07" in line)
    assert re.findall(r"[\d:-]+", row) == ["2030-01-07", "2", "1", "1", "1", "0:00:05", "2", "1"]
    assert "[bold]a  [2Jfault" in tables

    assert invoke("stats", "--csv", home / "out.csv").exit_code == 0
    text = (home / "out.csv").read_text()
    assert text == invoke("stats", "--csv", "-").stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {"day": "2030-01-07", "kind": "gave_up", "subject": "hanoi", "level": "0", "amount": "1"} in rows


def test_visits_and_explanations_are_shown(home):
    rig = Rig(home)
    for length_ms in (4000, 8000):
        rig.type("press home", "press help")
        rig.wait(length_ms)
        rig.type("press home")
        rig.wait(120_000)
    rig.saver.close()

    tables = invoke("stats").stdout
    assert re.search(r"2030-01-07\W+2\W+0:00:12\W+0:00:06", tables)
    assert re.search(r"hanoi\W+2\W+0\W", tables)
    rows = invoke("stats", "--csv", "-").stdout.splitlines()
    assert {"2030-01-07,visits,,0,2", "2030-01-07,visit_ms,,0,12000", "2030-01-07,explained,hanoi,0,2"} < {
        *rows
    }


def test_a_button_that_has_fallen_silent_is_flagged(home):
    add_presses(home, 1, LAMPS, 100)
    for day in range(2, 9):
        assert silent_buttons(read_statistics(home)[0]) == []
        add_presses(home, day, set(LAMPS) - {"up"}, 100)
    assert silent_buttons(read_statistics(home)[0]) == ["up"]
    assert "Check the up button" in invoke("stats").stdout
    assert len(invoke("stats", "--days", 2, "--csv", "-").stdout.splitlines()) == 1 + 2 * 5


def test_a_few_presses_flag_nothing(home):
    add_presses(home, 1, ["left"], 20)
    assert silent_buttons(read_statistics(home)[0]) == []


def test_with_no_counts_it_says_so_and_makes_no_file(home):
    empty = invoke("stats")
    assert "No counts have been saved" in empty.stdout
    assert "when a visit ends, or after 2 minutes" in empty.stderr
    assert not home.exists()


def test_a_damaged_file_is_named_and_left_alone(home):
    home.mkdir()
    (home / database.FILE_NAME).write_text("junk" * 100)
    result = invoke("stats")
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
    assert (home / database.FILE_NAME).read_text() == "junk" * 100

from datetime import datetime

from puzzlekiosk import __version__
from puzzlekiosk.runtime import health
from puzzlekiosk_hw.pure.protocols import ButtonChanged
from support.exhibits import Rig


def test_the_report_has_todays_counts_saved_or_not_the_latest_fault_and_suspect_buttons(home):
    before = Rig(home)
    for day in (6, 7):
        before.clock.set_wall_time(datetime(2030, 1, day, 9))
        before.win()
        before.type(*["press left", "press right", "press home"] * 40)
    before.saver.close()
    rig = Rig(home)
    rig.win()
    rig.exhibit.step([ButtonChanged("gpio", "home", True, at_power_up=True)])
    report = health.report("Gallery 2", {"left", "right", "home", "up"}, rig.exhibit, rig.saver, rig.clock)
    today, fault = report.pop("today"), report.pop("latest_fault")
    assert report == {
        "name": "Gallery 2",
        "version": __version__,
        "uptime_s": 2,
        "mode": "won",
        "suspect_buttons": ["up", "home"],
    }
    assert (today["day"], today["wins"], today["presses"], today["faults"]) == ("2030-01-07", 2, 120, 1)
    assert (fault["at"], "held at power-up" in fault["message"]) == ("2030-01-07 09:00:02", True)

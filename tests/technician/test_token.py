"""No other user of a Pi can read the page's token, in any file, and the service still can."""

import os
import shutil
import sys

import pytest

from puzzlekiosk.kiosk.events import Reported
from puzzlekiosk.runtime.settings import change_settings
from puzzlekiosk.runtime.storage import database
from puzzlekiosk.runtime.storage.failures import recording_failures
from puzzlekiosk.runtime.storage.fallback import choose_settings
from puzzlekiosk.runtime.storage.recording import write_entry
from puzzlekiosk.tools import init
from puzzlekiosk.tools.doctor import examine
from puzzlekiosk.tools.install import tables
from puzzlekiosk.tools.install.service import UNIT_FILE
from puzzlekiosk_hw.probes.accounts import Account, named_account
from support.commands import invoke
from support.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")

TOKEN, SETTINGS = "choose-your-own-words", "/etc/puzzlekiosk.toml"
PAGE = f'\n[page]\ntoken = "{TOKEN}"\n'
STRANGER = Account(54321, frozenset({54321}))


@pytest.fixture(autouse=True)
def usual_umask_and_no_tables(monkeypatch):
    monkeypatch.setattr(tables, "build_tables", lambda *_: True)
    before = os.umask(0o022)
    yield
    os.umask(before)


def exposed(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and STRANGER.may(os.R_OK, path))
    return sorted(path.name for path in files if TOKEN.encode() in path.read_bytes())


def service_may_read(pi):
    unit = dict(line.split("=", 1) for line in pi.read(UNIT_FILE).splitlines() if "=" in line)
    account = named_account(pi.machine, unit["User"], [unit["Group"], *unit["SupplementaryGroups"].split()])
    return account.may(os.R_OK, pi.path(SETTINGS))


def cabinet_of_an_earlier_release(root, board):
    """Only root can give a file to any group, so for another user the service's group is their own."""
    pi = ScratchPi(root, board)
    if os.geteuid():
        pi.write("/etc/group", f"root:x:0:\npuzzlekiosk:x:{os.getegid()}:\n")
        pi.write("/etc/passwd", pi.read("/etc/passwd") + f"puzzlekiosk:x:999:{os.getegid()}::/:/bin/false\n")
    pi.set_up(rest=PAGE)
    assert invoke("install", "--root", root, "--yes").exit_code == 0
    pi.set_up(rest=PAGE)
    os.chown(pi.path(SETTINGS), 1000 if os.geteuid() == 0 else -1, os.getegid())
    for ending in (".old", "~", ".save"):
        pi.write(SETTINGS + ending, pi.read(SETTINGS))
    return pi


def said_of_settings(pi):
    return " ".join(each.message for each in examine(pi.machine, None) if each.check == "settings")


def test_a_token_that_is_typed_into_new_settings_stays_private(tmp_path):
    path = tmp_path / "kiosk.toml"
    invoke("init", path, "--build", "tv")
    path.write_text(path.read_text(encoding="utf-8") + PAGE, encoding="utf-8")
    change_settings(path, {"kiosk": {"name": "Hall"}})
    assert choose_settings(path, tmp_path / "state").confirm() is None
    assert exposed(tmp_path) == []
    path.chmod(0o644)
    invoke("init", path, "--build", "tv", "--force")
    assert (exposed(tmp_path), TOKEN in (tmp_path / "kiosk.toml.old").read_text("utf-8")) == ([], True)


@needs_systemd
@pytest.mark.parametrize("board", ["pi4", "pi5"], ids=["as root", "as its own user"])
def test_an_upgrade_closes_the_settings_and_their_copies_to_all_but_the_service(tmp_path, board):
    pi = cabinet_of_an_earlier_release(tmp_path, board)
    invoke("install", "--root", tmp_path, "--dry-run")
    assert len(exposed(tmp_path)) == 4
    assert "Other users can read the page's token" in said_of_settings(pi)
    assert invoke("install", "--root", tmp_path).exit_code == 0
    assert (exposed(tmp_path), service_may_read(pi)) == ([], True)
    assert "token" not in said_of_settings(pi)


@needs_systemd
def test_the_service_can_read_its_settings_after_each_command_that_writes_them(tmp_path, monkeypatch):
    pi = cabinet_of_an_earlier_release(tmp_path, "pi5")
    monkeypatch.setattr(init, "THIS_MACHINE", pi.machine)
    invoke("install", "--root", tmp_path)
    change_settings(pi.path(SETTINGS), {"kiosk": {"name": "Hall"}})
    assert (exposed(tmp_path), service_may_read(pi)) == ([], True)
    pi.path(SETTINGS).chmod(0o600)
    assert "The service may not read" in said_of_settings(pi)
    pi.path(SETTINGS).unlink()
    invoke("init", pi.path(SETTINGS), "--build", "tv")
    assert (service_may_read(pi), STRANGER.may(os.R_OK, pi.path(SETTINGS))) == (True, False)


def test_a_fault_in_which_an_earlier_release_quoted_the_token_is_wiped_out(home):
    because = f"settings: using the last good ones, because {SETTINGS}:"
    quoting = [
        f"""{because} line 9: cannot read 'token = "{TOKEN}' (Illegal character '\\n')""",
        f"""{because} page: found [{{"token": "{TOKEN}"}}]; allowed: a section""",
    ]
    kept = ("noon", f"{because} page.token: found another kind of text")
    database.add(home / database.FILE_NAME, {}, [*(("noon", each) for each in quoting), kept])
    (home / "recordings").mkdir()
    (home / "recordings/error-1.txt").write_text(write_entry(Reported({}, quoting[0])))
    assert exposed(home) == ["error-1.txt", database.FILE_NAME]
    with recording_failures(home):
        assert (exposed(home), database.read(home / database.FILE_NAME)[1]) == ([], [kept])

"""Broken settings: the service uses the last good ones, but never more current than the file asks for."""

import errno
import os
from contextlib import nullcontext
from pathlib import Path

import pytest
from PIL import Image

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.runtime import service
from puzzlekiosk.runtime.cabinet import Cabinet
from puzzlekiosk.runtime.storage import failures
from puzzlekiosk.runtime.storage.batch import Batch
from puzzlekiosk.runtime.storage.fallback import FILE_NAME, choose_settings
from puzzlekiosk.runtime.storage.store import Store
from support.commands import invoke
from support.pictures import png_that_claims

GOOD = "[display]\nmax_milliamps = 4000\n[buttons]\nup = 4\n"


@pytest.fixture
def config(tmp_path, home):
    path = tmp_path / "kiosk.toml"
    path.write_text(GOOD)
    assert choose_settings(path, home).confirm() is None
    return path


@pytest.mark.parametrize(
    ("broken", "milliamps"),
    [
        (b"\xff\xfe\x00", 4000),
        (b"", 4000),
        (b"[display]\nmax_milliamps = 9000\nbrihgtness = 5\n[buttons]\nup = 20", 4000),
        (b"[display]\nmax_milliamps = 2000\nbrihgtness = 5", 2000),
        (b"[display\nMax_miliamps: '2_000 mA'", 2000),
        (b"display = { fps = 0, max_milliamps = 2000 }", 2000),
        ("[display]\r\nmax_milliamps = 2000\r\nfps = 0".encode("utf-16"), 2000),
        ("[display]\nmax_milliamps ＝ ２０００\nfps = 0".encode("gbk"), 2000),
        (b"[display]\nmax_milliamps = 3,000", 3000),
        (b"[display]\nmax_milliamps = 3.000", 3000),
        (b'[display]\nhost = "campus-2"\nmax_milliamps = 3000\n[page]\ntoken = example-1', 3000),
        (b"[display]\n# max_milliamps = 1500\nfps = 0", 4000),
        *((f"{GOOD}{slip}".encode(), 4000) for slip in ("; example: pin 21", "lamp 12", "[sound]\namp = 5")),
        (GOOD.encode() + b"; max_milliamps = 100", 4000),
        (b"display.max_milliamps 3000 ; 3 amps for 1 panel", 3000),
        (b"[display]\rfps = 0\rmax-milliamps=3000", 3000),
    ],
)
def test_the_last_good_pins_and_the_lower_limit_are_used(config, home, broken, milliamps):
    config.write_bytes(broken)
    choice = choose_settings(config, home)
    assert (choice.settings.display.max_milliamps, choice.settings.buttons.up) == (milliamps, 4)
    assert f"last good ones, because {config}" in choice.confirm()
    assert (home / FILE_NAME).read_text() == GOOD


def test_a_missing_file_is_broken_too(config, home):
    config.unlink()
    assert choose_settings(config, home).settings.display.max_milliamps == 4000


def test_settings_that_the_service_may_not_read_are_broken_too(config, monkeypatch):
    def closed(path, *arguments, **options):
        if path == config:
            raise PermissionError(errno.EACCES, "Permission denied")
        return really_open(path, *arguments, **options)

    def no_leds(cabinet):
        raise InputError(f"got as far as the LEDs, with {cabinet._settings.current_limit()} mA")

    really_open = Path.open
    monkeypatch.setattr(Path, "open", closed)  # Modes do not stop root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr(service, "in_service", lambda: True)
    monkeypatch.setattr(failures, "recording_failures", nullcontext)
    monkeypatch.setattr(Cabinet, "add_leds", no_leds)
    assert "the LEDs, with 4000 mA" in invoke("run", "--config", config).stderr


def test_the_service_shows_its_pictures_through_a_typo_and_runs_on_without_a_lost_one(config, home):
    def pictures():
        choice = choose_settings(config, home)
        return len(choice.settings.kiosk_options().theme.pictures), choice.confirm()

    logo = config.with_name("logo.png")
    Image.new("RGB", (40, 40), "red").save(logo)
    themed = GOOD + '[theme]\npictures = ["logo.png"]\n'
    config.write_text(themed)
    assert pictures() == (1, None)
    config.write_text(themed + "nonsense")
    assert pictures()[0] == 1
    config.write_text(themed)
    logo.unlink()
    count, problem = pictures()
    assert count == 0
    assert "logo.png" in problem


def test_a_picture_that_is_too_large_gives_the_last_good_settings(config, home):
    png_that_claims(config.with_name("huge.png"), 10_000, 10_000)
    config.write_text(GOOD.replace("up = 4", "up = 20") + '[theme]\npictures = ["huge.png"]\n')
    choice = choose_settings(config, home)
    assert choice.settings.buttons.up == 4
    assert "huge.png is too large; the limit is 50 million pixels" in choice.confirm()


def test_a_limit_that_cannot_be_kept_stops_it(config, home):
    config.write_text("[display]\nmax_milliamps = 2 A\n")
    with pytest.raises(InputError, match="cannot keep to its limit"):
        choose_settings(config, home)


def test_by_hand_broken_settings_are_an_error(config):
    config.write_text("[display]\nfps = 0")
    with pytest.raises(InputError, match=r"display\.fps"):
        choose_settings(config, None)


def test_it_never_falls_back_on_the_defaults(config, home):
    config.write_text("nonsense")
    (home / FILE_NAME).write_text("")
    with pytest.raises(InputError, match="no earlier good settings"):
        choose_settings(config, home)


def test_settings_are_remembered_only_once_the_devices_have_started(config, home):
    config.write_text(GOOD.replace("4000", "3000"))
    choice = choose_settings(config, home)
    assert (home / FILE_NAME).read_text() == GOOD
    choice.confirm()
    assert "3000" in (home / FILE_NAME).read_text()


def test_a_damaged_copy_is_set_aside(config, home):
    (home / FILE_NAME).write_text("junk")
    assert "set aside" in choose_settings(config, home).confirm()
    assert (home / f"{FILE_NAME}.damaged-1").read_text() == "junk"


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_copy_that_cannot_be_brought_up_to_date_is_not_used(config, home, monkeypatch):
    monkeypatch.setattr(os, "fsync", full_disk)
    config.write_text(GOOD.replace("4000", "3000"))
    assert "cannot write" in choose_settings(config, home).confirm()
    config.write_text("nonsense")
    with pytest.raises(InputError, match="no earlier good settings"):
        choose_settings(config, home)


def test_on_a_full_disk_a_safe_copy_stays_and_is_rewritten_when_there_is_room(config, home, monkeypatch):
    config.write_text(GOOD + "[kiosk]\ndelay_ms = 500")
    choice = choose_settings(config, home)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "cannot write" in choice.confirm()
    assert (home / FILE_NAME).read_text() == GOOD
    Store(home, Options(), choice.confirm).save(Batch())
    assert (home / FILE_NAME).read_text() == config.read_text()


def test_a_newer_versions_copy_is_left_as_it_is(config, home):
    (home / FILE_NAME).write_text("version = 2")
    assert "newer" in choose_settings(config, home).confirm()
    assert [path.read_text() for path in home.glob("last-good*")] == ["version = 2"]

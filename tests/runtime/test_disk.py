"""The one atomic write. A killed process loses nothing that it has written, so only these see the syncs."""

import os
import sys

import pytest

from puzzlekiosk.disk import replacing, write_atomically
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.runtime.storage.batch import Batch
from puzzlekiosk.runtime.storage.store import Store
from puzzlekiosk.search import table_file

WRITERS = {
    "preferences.json": lambda folder: Store(folder, Options()).save(Batch(preferences=Preferences(10))),
    "recordings/error-1.txt": lambda folder: Store(folder, Options()).save(Batch(recording="# script")),
    "table": lambda folder: table_file.write(folder / "table", lambda: b"entries"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_all_the_data_is_synced_before_the_rename_and_the_folder_after_it(tmp_path, monkeypatch, name):
    path, synced = tmp_path / name, []

    def state(stat):
        return stat.st_ino, stat.st_size

    monkeypatch.setattr(os, "fsync", lambda file: synced.append((state(os.fstat(file)), path.exists())))
    WRITERS[name](tmp_path)
    folder = [] if sys.platform == "win32" else [(state(path.parent.stat()), True)]
    assert synced == [(state(path.stat()), False), *folder]


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "file"
    write_atomically(path, b"old")
    with pytest.raises(TypeError), replacing(path, 0o644) as file:
        file.writelines([b"new", None])
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: b"old"}


def test_the_drafts_that_power_cuts_left_are_removed_and_nothing_else(tmp_path):
    others = {"kiosk[1].toml.draft", ".kiosk1.toml.draft"}
    for name in (".kiosk[1].toml.draft", ".kiosk[1].toml.01ab.draft", *others):
        (tmp_path / name).touch()
    os.utime(tmp_path / ".kiosk[1].toml.01ab.draft", (2e9, 2e9))
    write_atomically(tmp_path / "kiosk[1].toml", b"")
    assert {path.name for path in tmp_path.iterdir()} == {"kiosk[1].toml", *others}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_private_file_is_private_from_its_first_byte(tmp_path):
    with replacing(tmp_path / "file", 0o600) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600

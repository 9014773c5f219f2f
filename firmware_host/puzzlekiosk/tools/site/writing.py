"""Writes the site. A list in its folder says which files are its own, and no other is ever touched."""

import json
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from puzzlekiosk.errors import InputError
from puzzlekiosk.folders import is_stored
from puzzlekiosk.messages import catalogues
from puzzlekiosk.outputs import Output, any_file
from puzzlekiosk.runtime.browser_runtime import runtime_files
from puzzlekiosk.runtime.in_browser.stage import pack_stages
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_sim.site import POLICY, page_files

LIST, VERSION = "puzzlekiosk-site.json", 1
OFFLINE = "offline.js"


def own_files(folder: Path) -> list[str]:
    """The files that an earlier `site` wrote there. Raises InputError if the folder is someone else's."""
    advice = "nothing was changed. Give a new or empty folder"
    if is_stored(folder / "runtime" / LIST):
        raise InputError(f"{folder} is where puzzlekiosk stores its own files; {advice}")
    if not (folder / LIST).is_file():
        # A hidden entry, such as .git, is in no file's way.
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise InputError(f"{folder} holds files that `site` did not write; {advice}")
        return []
    try:
        listed = json.loads((folder / LIST).read_bytes())
    except (ValueError, RecursionError):
        listed = None
    match listed:
        case {"version": int(version)} if version > VERSION:
            raise InputError(f"a newer puzzlekiosk wrote {folder}; {advice}")
        case {"files": list(names)} if all(_is_within(folder, name) for name in names):
            return names
    raise InputError(f"{folder / LIST} is damaged; {advice}")


def site_files(settings: Settings, language: str | None) -> dict[str, bytes]:
    """The simulator's page, with the changes that make it the site's."""
    readers = {**runtime_files(stages=pack_stages(settings)), **page_files(catalogues())}
    files = {name: read() for name, read in readers.items()}

    def change(name: str, usual: str, changed: str) -> None:
        files[name] = files[name].replace(usual.encode(), changed.encode())

    change(
        "index.html",
        '<html lang="en">',
        f'<html lang="en" data-kiosk="worker" data-language="{language or ""}">',
    )
    change(
        "index.html", "<title ", f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n  <title '
    )
    hashes = {
        name: b64encode(sha256(data).digest()).decode() for name, data in files.items() if name != OFFLINE
    }
    change(OFFLINE, "const HASHES = {};", f"const HASHES = {json.dumps(hashes, indent=1)};")
    return files


def write_site(folder: Path, settings: Settings | None = None, language: str | None = None) -> int:
    """Returns the site's size in bytes. The runtime must have been fetched."""
    old, files = own_files(folder), site_files(settings or Settings(), language)
    for name in files.keys() - old:
        if (folder / name).exists() or not _is_within(folder, name):
            raise InputError(
                f"{folder / name} is in the way, and `site` did not write it; nothing was changed"
            )
    # The list is written first, so that a site that was stopped half way can be written again.
    _write_list(folder, {*old, *files})
    for name, data in files.items():
        _write(folder / name, data)
    for name in set(old) - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # The folder still holds other files.
            (folder / name).parent.rmdir()
    _write_list(folder, set(files))
    return sum(map(len, files.values()))


def _write_list(folder: Path, names: set[str]) -> None:
    listed = {"version": VERSION, "files": sorted(names)}
    _write(folder / LIST, json.dumps(listed, indent=1).encode())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Output(path, any_file).write(data)


def _is_within(folder: Path, name: object) -> bool:
    return (
        isinstance(name, str) and "\0" not in name and folder.resolve() in (folder / name).resolve().parents
    )

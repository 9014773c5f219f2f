"""Where things are stored: under `PUZZLEKIOSK_HOME` if it is set, else in the platform's usual folders."""

import os
import re
from pathlib import Path

import platformdirs

HOME_VARIABLE = "PUZZLEKIOSK_HOME"
SERVICE_FOLDER = Path("/var/lib/puzzlekiosk")
# The kiosk's own files, with their journals and damaged copies. The user may keep other files beside them.
_STORED = re.compile(
    r"(statistics\.sqlite|preferences\.json|last-good-settings\.toml|last-crash\.txt|\.crash)([.-].*)?"
    r"|(recordings|tables|runtime)/.*",
    re.IGNORECASE | re.DOTALL,
)


def state_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE)
    # Absolute, because importing lgpio can change the working directory.
    return Path(home).absolute() if home else platformdirs.user_data_path("puzzlekiosk", appauthor=False)


def cache_folder() -> Path:
    """For what can be made or fetched again."""
    if os.environ.get(HOME_VARIABLE):
        return state_folder()
    return platformdirs.user_cache_path("puzzlekiosk", appauthor=False)


def is_stored(path: Path) -> bool:
    """Whether the path is one of the kiosk's own files, even if that does not exist yet."""
    places = {Path(os.path.realpath(path)), Path(os.path.realpath(path.parent), path.name)}
    return any(
        place.is_relative_to(folder) and _STORED.fullmatch(place.relative_to(folder).as_posix())
        for folder in map(os.path.realpath, (state_folder(), cache_folder(), SERVICE_FOLDER))
        for place in places
    )


def tables_folder() -> Path:
    return cache_folder() / "tables"


def service_tables_folder() -> Path | None:
    """The service's tables, which a command that is started by hand on a cabinet may read too."""
    return None if os.environ.get(HOME_VARIABLE) else SERVICE_FOLDER / "tables"

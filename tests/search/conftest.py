import shutil

import pytest

from puzzlekiosk.folders import tables_folder
from puzzlekiosk.search import tables
from puzzlekiosk.search.native import HAS_CORE, NO_CORE


@pytest.fixture(scope="session")
def small_folder(tmp_path_factory):
    if not HAS_CORE:
        pytest.skip(NO_CORE)
    folder = tmp_path_factory.mktemp("tables")
    tables.build("small", folder)
    return folder


@pytest.fixture(scope="session")
def small(small_folder):
    return tables.load(small_folder)


@pytest.fixture
def folder(small_folder, home):
    """This test's own copy of the small tables, in the usual place."""
    return shutil.copytree(small_folder, tables_folder())

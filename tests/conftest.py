import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from puzzlekiosk.folders import HOME_VARIABLE
from support.browser import find_chromium, launch_chromium

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """Keeps the tests out of the user's folders, and lets them share one set of small tables."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("home")
        patch.setenv(HOME_VARIABLE, str(folder))
        yield folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder for everything that this one test stores."""
    folder = tmp_path / "home"
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("playwright")
    if not find_chromium():
        pytest.skip(f"Chromium is not on the PATH of this {sys.platform} machine")
    with launch_chromium() as chromium:
        yield chromium


def pytest_configure(config):
    # Without Python's cache, each of some hundred child processes would compile the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # A whole file goes to one worker, so that its simulator and its page start once. The files keep their
    # order, since xdist's would leave the few slow browser tests for the end.
    if config.getoption("dist", None) == "load":
        config.option.dist, config.option.loadscopereorder = "loadfile", False


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Python takes seconds to start in a browser, so the tests that need it are left for `-m site`."""
    for item in items:
        is_worker = getattr(item, "callspec", None) and item.callspec.params.get("transport") == "worker"
        if is_worker or (item.path.parent.name == "site" and "browser" in item.fixturenames):
            item.add_marker("site")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped, as CI does")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    left_out = reporter and (reporter.stats.get("skipped") or reporter.stats.get("xfailed"))
    if left_out and session.config.getoption("--no-skips"):
        reporter.write_line("\nTests were skipped, and --no-skips allows none.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

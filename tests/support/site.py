"""The static site on a plain web server, and fixtures that run a test against both transports."""

import contextlib
import shutil
import threading
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from puzzlekiosk import PuzzleKioskError
from puzzlekiosk.folders import HOME_VARIABLE
from puzzlekiosk.tools.site.fetching import compile_own_code, fetch_runtime
from puzzlekiosk.tools.site.writing import write_site
from support.browser import running_simulator

SUBFOLDER = "year 9/puzzles"

# For what the transport cannot change, what only a simulator does, and what needs a second page to start.
socket_only = pytest.mark.parametrize("transport", ["socket"], indirect=True)


@contextlib.contextmanager
def plain_host(folder, port=0):
    """It knows nothing of the site. `requests` has all that it was asked."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code="-", size="-"):
            server.requests.append((self.command, self.path, int(code)))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder)) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@dataclass
class Site:
    url: str
    requests: list
    browser: object

    def newest_page(self):
        return self.browser.contexts[-1].pages[0]


@contextlib.contextmanager
def hosted(folder, browser):
    with plain_host(folder.parents[1]) as host:
        yield Site(f"{host.url}/{SUBFOLDER.replace(' ', '%20')}", host.requests, browser)


@contextlib.contextmanager
def with_runtime(config):
    """Gives a home that has the runtime. Pytest's cache keeps it, so only the first run needs the network."""
    home = config.cache.mkdir("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(home))
        try:
            fetch_runtime(print)
            compile_own_code(print)
        except PuzzleKioskError as error:
            pytest.skip(str(error))
        yield home


def simulator_with_runtime(config, home):
    with with_runtime(config) as fetched:
        shutil.copytree(fetched / "runtime", home / "runtime")
    return running_simulator(home)


@pytest.fixture(scope="module")
def site_folder(pytestconfig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / SUBFOLDER
    with with_runtime(pytestconfig):
        write_site(folder)
    return folder


@pytest.fixture(scope="module", params=["socket", "worker"])
def transport(request):
    return request.param


@pytest.fixture(scope="module")
def either_kiosk(transport, request, browser, shared_home, tmp_path_factory):
    """Starts a simulator, or hosts the site, which has no settings."""
    if transport == "worker":
        folder = request.getfixturevalue("site_folder")
        return lambda settings="": hosted(folder, browser)

    def start(settings=""):
        config = tmp_path_factory.mktemp("settings") / "kiosk.toml"
        config.write_text(settings)
        return running_simulator(shared_home, "--config", config)

    return start


@pytest.fixture(scope="module")
def simulator(either_kiosk):
    with either_kiosk() as kiosk:
        yield kiosk

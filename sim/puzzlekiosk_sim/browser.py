"""Shows the page to the person at this computer."""

import os
import sys
import threading
import webbrowser


def open_in_browser(url: str) -> None:
    # With no desktop, `webbrowser` would start a text browser, which only takes over the terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    # Some browsers' launchers return only when the window closes.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

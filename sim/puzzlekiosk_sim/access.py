"""Who may see the page, and who may work the kiosk through it."""

import hmac
import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

from puzzlekiosk_hw.pure.protocols import LAMPS, ButtonChanged, Input, LineReceived

# The only lines that an exhibit's page sends. The match is exact, since the kiosk takes many spellings.
VISITORS_LINE = re.compile(rf"press (?:{'|'.join(LAMPS)})|tap [0-9]+ [0-9]+")


def runs_as_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return host.lower() == "localhost" if address is None else address.is_loopback


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Access:
    def __init__(self, host: str, token: str | None, is_root: bool, is_exhibit: bool = False) -> None:
        self.host = "127.0.0.1" if is_root and not is_loopback(host) else host
        self._token = token
        self.is_exhibit = is_exhibit

    def knows(self, host_header: str) -> bool:
        """False for a foreign name, which another site could point at this machine to pass for the page."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if is_loopback(self.host):
            return is_loopback(name)
        machine = socket.gethostname().lower()
        own_names = ("localhost", self.host.lower(), machine, f"{machine}.local")
        return name in own_names or _as_address(name) is not None

    def admits(self, host_header: str, origin: str | None) -> bool:
        """A browser names the page behind a request in `Origin`; other programs send none."""
        return self.knows(host_header) and (
            origin is None or origin.lower() == f"http://{host_header.lower()}"
        )

    def may_control(self, offered_token: str) -> bool:
        if self._token:
            return hmac.compare_digest(offered_token.encode(), self._token.encode())
        return is_loopback(self.host)

    def allows(self, received: Input) -> bool:
        """An exhibit takes only what a visitor's hands can do: the six lit buttons, and a touch."""
        match received:
            case ButtonChanged(button=button) if button in LAMPS:
                return True
            case LineReceived(text=text) if VISITORS_LINE.fullmatch(text):
                return True
        return not self.is_exhibit

from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from puzzlekiosk_sim.server import PageServer


@click.command("sim")
@click.option("--config", type=click.Path(path_type=Path), help="A settings file, as `init` writes one.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The page's port, or 0 for any.  [default: 8150, or the next free one]",
)
@click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it.")
@click.option("--serial", metavar="PORT", help="Also take the line protocol's commands on this serial port.")
@click.option(
    "--miswire",
    type=int,
    metavar="SEED",
    help="Jumble the panels' wiring by this number, to practise `setup`.",
)
@click.option(
    "--exhibit", is_flag=True, help="For visitors: the page fills the screen, and can only be played."
)
def command(
    config: Path | None,
    port: int | None,
    no_browser: bool,
    serial: str | None,
    miswire: int | None,
    exhibit: bool,
) -> None:
    """Start the simulator: the cabinet as a page in your browser.

    It runs until Ctrl-C. If the settings name the ddp or adalight driver, those LEDs show the picture too.

    \b
    Examples:
      puzzlekiosk sim
      puzzlekiosk sim --exhibit
      puzzlekiosk sim --config kiosk.toml --port 8000 --no-browser
    """
    from urllib.parse import urlsplit

    from puzzlekiosk.runtime.cabinet import Cabinet
    from puzzlekiosk.runtime.page import LARGE_PANEL
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk_sim.ports import PAGE_PORT, at_usual_port

    settings = own = load_settings(config)
    usual, large = own.panel, LARGE_PANEL
    has_leds, port = bool(own.driver().controller), (own.page.port or None) if port is None else port
    # If the page asks for a matrix of another size, the cabinet starts again at the same address.
    for start in count():
        with Cabinet(settings) as cabinet:
            cabinet.stop_on_signals()
            if has_leds:
                settings.insist_on_current_limit(config)
                cabinet.add_leds()
            if url := serial or settings.serial.port:
                cabinet.add_serial(url)
            serve = partial(cabinet.add_page, miswire=miswire, exhibit=exhibit)
            server = at_usual_port(serve, PAGE_PORT) if port is None else serve(port)
            if not has_leds and miswire is None and min(usual) < min(large):
                cabinet.offer_panel(large if settings is own else usual, is_larger=settings is own)
            if start == 0:
                _announce(server, no_browser, exhibit)
            cabinet.run(allow_quit=not exhibit)
        if cabinet.wanted_panel is None:
            return
        settings = own if cabinet.wanted_panel == usual else own.simulating(large)
        port = urlsplit(server.url).port


def _announce(server: "PageServer", no_browser: bool, exhibit: bool) -> None:
    from puzzlekiosk_sim.browser import open_in_browser

    url, control_url = server.url, server.control_url
    if exhibit:
        url, control_url = (each + ("&" if "?" in each else "/?") + "exhibit" for each in (url, control_url))
    click.echo(url)
    click.echo("The simulator is at that address. Ctrl-C stops it.", err=True)
    if control_url != url:
        click.echo(f"To control it, open {control_url}", err=True)
    if not no_browser:
        open_in_browser(control_url)

from pathlib import Path

import click


@click.command("sim")
@click.option("--config", type=click.Path(path_type=Path), help="A settings file.")
@click.option("--port", type=click.IntRange(0, 65535), help="The page's port.  [default: any free one]")
@click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it.")
@click.option("--serial", metavar="PORT", help="Speak the line protocol on this serial port too.")
@click.option("--miswire", type=int, metavar="SEED", help="Wire the panels wrongly, to rehearse `setup`.")
def command(
    config: Path | None, port: int | None, no_browser: bool, serial: str | None, miswire: int | None
) -> None:
    """Start the simulator: the cabinet as a page in your browser.

    If the settings name the ddp or adalight driver, that panel shows the same picture.

    \b
    Examples:
      puzzlekiosk sim
      puzzlekiosk sim --config kiosk.toml --port 8000 --no-browser
    """
    from puzzlekiosk.runtime.cabinet import Cabinet
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk_sim.browser import open_in_browser

    settings = load_settings(config)
    with Cabinet(settings) as cabinet:
        cabinet.stop_on_signals()
        if settings.driver().controller:
            settings.insist_on_current_limit(config)
            cabinet.add_leds()
        if url := serial or settings.serial.port:
            cabinet.add_serial(url)
        server = cabinet.add_page(settings.page.port if port is None else port, miswire)
        click.echo(server.url)
        click.echo("The simulator is at that address. Ctrl-C stops it.", err=True)
        if server.control_url != server.url:
            click.echo(f"To control it, open {server.control_url}", err=True)
        if not no_browser:
            open_in_browser(server.control_url)
        cabinet.run(allow_quit=True)

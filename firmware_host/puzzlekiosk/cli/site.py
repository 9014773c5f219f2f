"""`puzzlekiosk site`: the simulator and the lesson as a static site."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

tell = partial(click.echo, err=True)


@click.command("site")
@click.argument("folder", metavar="DIR", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--serve", is_flag=True, help="Then serve it to the room, until Ctrl-C.")
@click.option("--host", default="0.0.0.0", help="With --serve: the address to listen on.  [default: all]")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="With --serve.")
@click.option("--fetch-only", is_flag=True, help="Write no site: only give the simulator its Code view.")
def command(folder: Path | None, serve: bool, host: str, port: int, fetch_only: bool) -> None:
    """Write the simulator and the lesson as a static site, for pupils with only a browser.

    The first time, it fetches Python for the browser and a code editor, which needs npm and the network.

    \b
    Examples:
      puzzlekiosk site lesson
      puzzlekiosk site lesson --serve
    """
    from puzzlekiosk.runtime.browser_runtime import LICENCES, runtime_folder
    from puzzlekiosk.tools.site.fetching import fetch_runtime
    from puzzlekiosk.tools.site.writing import own_files, write_site

    if fetch_only == bool(folder) or (fetch_only and serve):
        raise click.UsageError("give a folder for the site, or else --fetch-only by itself")
    if folder:
        own_files(folder)  # a refusal should not wait for the network
    fetch_runtime(tell)
    if not folder:
        click.echo(f"The simulator has its Code view. The licences are in {runtime_folder() / LICENCES}")
        return
    size = write_site(folder)
    tell(f"Wrote the site to {folder} ({size / 1e6:.1f} MB). Others' licences are in runtime/{LICENCES}.")
    if serve:
        _serve(folder, host, port)
    else:
        tell("Copy the folder to any web server, or add --serve to serve it to the room.")


def _serve(folder: Path, host: str, port: int) -> None:
    from puzzlekiosk.tools.site.serving import RoomServer

    with suppress(KeyboardInterrupt), RoomServer(folder, host, port) as server:
        if server.host != host:
            tell("This runs as root, so only this computer is served. Run it as an ordinary user.")
        click.echo("\n".join(server.addresses()))
        tell("Pupils on the same network open that address. Ctrl-C stops it.")
        server.serve_forever()

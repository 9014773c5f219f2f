"""`puzzlekiosk site`: the simulator and the lesson as a static site."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from puzzlekiosk.messages import languages

tell = partial(click.echo, err=True)


@click.command("site")
@click.argument("folder", metavar="DIR", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="Take the games, levels and theme from this settings file.",
)
@click.option(
    "--language",
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    help="The language that the site starts in.  [default: the browser's]",
)
@click.option("--serve", is_flag=True, help="Also serve the site on your network, until Ctrl-C.")
@click.option(
    "--host",
    default="0.0.0.0",
    metavar="ADDRESS",
    help="With --serve: the address to listen on.  [default: all]",
)
@click.option(
    "--port",
    default=8000,
    type=click.IntRange(0, 65535),
    show_default=True,
    metavar="N",
    help="With --serve: the port to listen on.",
)
@click.option(
    "--fetch-only", is_flag=True, help="Write no site. Only fetch what the simulator's Code view needs."
)
def command(
    folder: Path | None,
    config: Path | None,
    language: str | None,
    serve: bool,
    host: str,
    port: int,
    fetch_only: bool,
) -> None:
    """Write the simulator and the lesson as a static site, for pupils with only a browser.

    DIR is a new or empty folder, or one that holds an earlier site; any other is refused. The first run
    fetches Python for the browser and a code editor, which needs npm and the network.

    \b
    Examples:
      puzzlekiosk site lesson
      puzzlekiosk site lesson --serve
      puzzlekiosk site tablet --config kiosk.toml --language zh
    """
    from puzzlekiosk.runtime.browser_runtime import LICENCES, runtime_folder
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.site.fetching import compile_own_code, fetch_runtime
    from puzzlekiosk.tools.site.writing import own_files, write_site

    if fetch_only == bool(folder) or (fetch_only and (serve or config or language)):
        raise click.UsageError("give a folder for the site, or else --fetch-only by itself")
    settings = load_settings(config)  # A refusal should not wait for the network.
    if folder:
        own_files(folder)
    fetch_runtime(tell)
    compile_own_code(tell)
    if not folder:
        click.echo(f"The simulator has its Code view. The licences are in {runtime_folder() / LICENCES}")
        return
    size = write_site(folder, settings, language)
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

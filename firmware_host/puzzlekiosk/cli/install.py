"""`puzzlekiosk install`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from puzzlekiosk.errors import InputError
from puzzlekiosk_hw.probes.board import EXAMPLE_REVISIONS, Board

if TYPE_CHECKING:
    from puzzlekiosk.tools.install.plan import InstallPlan
    from puzzlekiosk_hw.probes.machine import Machine


@click.command()
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The settings file for the service.  [default: its present one, or /etc/puzzlekiosk.toml]",
)
@click.option("--dry-run", is_flag=True, help="Show every change, and make none.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before making the changes.")
@click.option("--uninstall", is_flag=True, help="Remove the service. The settings, counts and tables stay.")
@click.option(
    "--tables",
    type=click.Choice(["small", "medium", "large"], case_sensitive=False),
    help="The 15-puzzle tables to build.  [default: the largest that the memory allows]",
)
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default="/",
    help="To practise: treat this folder as the system's root, and change only what is in it.",
)
@click.option(
    "--board",
    type=click.Choice(list(EXAMPLE_REVISIONS), case_sensitive=False),
    help="The board to assume, with --dry-run or --root.",
)
def command(
    config: Path | None,
    dry_run: bool,
    yes: bool,
    uninstall: bool,
    tables: str | None,
    root: Path,
    board: str | None,
) -> None:
    """Make the kiosk start at every boot.

    It sets up the systemd service, its user, udev rules, the boot files and the tables, so it needs Linux
    and sudo. It shows the changes and asks first, and backs up the boot files. Run it again after you
    change the driver, a serial port or the page in the settings.

    \b
    Examples:
      sudo puzzlekiosk install
      puzzlekiosk install --dry-run --board pi4 --config kiosk.toml
      sudo puzzlekiosk install --uninstall
    """
    if sys.platform != "linux":
        raise InputError("install needs Linux with systemd; on this computer, `puzzlekiosk sim` is the way")
    from puzzlekiosk.folders import SERVICE_FOLDER
    from puzzlekiosk.tools.install.plan import plan_uninstall
    from puzzlekiosk.tools.install.tables import build_tables
    from puzzlekiosk.tools.install_refusals import refuse_overlay
    from puzzlekiosk_hw.probes.machine import Machine

    machine = Machine(root)
    for_real = machine.is_live and not dry_run
    if for_real and board:
        raise InputError("--board is for --dry-run and --root; a real install asks the board itself")
    if for_real and os.geteuid() != 0:
        raise InputError("install needs root: put sudo before the command, or look first with --dry-run")
    refuse_overlay(machine)
    plan = plan_uninstall(machine) if uninstall else _plan_install(machine, config, board, for_real)
    click.echo("\n".join(plan.describe(in_full=dry_run)) or "There is nothing to uninstall.")
    if not uninstall:
        click.echo(f"build the 15-puzzle tables in {SERVICE_FOLDER}")
    if dry_run:
        click.echo("This was a dry run: nothing was changed.")
        return
    if plan.changes and not yes:
        _ask_leave()
    plan.carry_out(machine)
    if uninstall:
        if plan.changes:
            click.echo(f"Uninstalled. The settings and {SERVICE_FOLDER} are kept. Reboot to finish.")
        return
    if not build_tables(machine, tables):
        click.echo("The tables were not built. The kiosk works without them; see `doctor`.", err=True)
    click.echo(
        "Installed. Reboot with `sudo reboot`, and the kiosk starts; `sudo puzzlekiosk doctor` checks it."
    )


def _ask_leave() -> None:
    with suppress(click.Abort):
        if click.confirm("Make these changes?", err=True):
            return
    click.echo("\nNothing was changed. In a script, --yes answers the question.", err=True)
    raise click.exceptions.Exit(1)


def _plan_install(
    machine: "Machine", config: Path | None, board: str | None, for_real: bool
) -> "InstallPlan":
    from puzzlekiosk.runtime.settings import SERVICE_SETTINGS, load_settings
    from puzzlekiosk.tools.install.plan import plan_install
    from puzzlekiosk.tools.install.service import installed_settings
    from puzzlekiosk.tools.install_refusals import refuse_unreadable, refuse_what_cannot_work
    from puzzlekiosk.tools.needs import Needs

    path = config.absolute() if config else installed_settings(machine) or SERVICE_SETTINGS
    source = path if config else machine.path(path)
    if not config and not source.exists():
        raise InputError(
            f"there are no settings in {source}; write them with `sudo puzzlekiosk init {source}`"
        )
    needs = Needs(load_settings(source), Board(EXAMPLE_REVISIONS[board]) if board else machine.board())
    refuse_what_cannot_work(machine, needs, path)
    if for_real:
        refuse_unreadable(machine, needs, path)
    return plan_install(machine, needs, path)

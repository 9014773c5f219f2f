from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from puzzlekiosk.runtime.settings import Settings
    from puzzlekiosk_hw.pure.protocols import Display, Input
    from puzzlekiosk_hw.pure.wire import WireFormat

    Opener = Callable[[WireFormat], Display]


@click.command("setup")
@click.option("--config", type=click.Path(path_type=Path), required=True, help="The settings file to change.")
@click.option(
    "--miswire",
    type=int,
    metavar="SEED",
    help="Practise on a simulated matrix, whose wiring this number jumbles.",
)
@click.option(
    "--no-browser", is_flag=True, help="With --miswire: print the page's address, and do not open it."
)
@click.option("--buttons", is_flag=True, help="Find which key of a USB controller is which button, instead.")
def command(config: Path, miswire: int | None, no_browser: bool, buttons: bool) -> None:
    """Find how the panels are wired, and write it to the settings.

    It lights some LEDs, and asks what you see. The brightness and the current limit hold throughout.
    On a cabinet, stop the service first, with `sudo systemctl stop puzzlekiosk`.
    The old settings are kept, with .old after their name.

    \b
    Examples:
      puzzlekiosk setup --config kiosk.toml
      puzzlekiosk setup --config kiosk.toml --buttons
      puzzlekiosk setup --config rehearsal.toml --miswire 7
    """
    import time

    from puzzlekiosk.runtime.settings import Settings, change_settings, load_settings, settings_output
    from puzzlekiosk.tools.setup.chain import Chain
    from puzzlekiosk.tools.setup.interview import find_wiring
    from puzzlekiosk.tools.setup.questions import Questions

    is_real = miswire is None
    settings = load_settings(config) if is_real or config.exists() else Settings()
    settings_output(config)  # A file that cannot be written is refused now, before any answer is typed.
    if buttons:
        change_settings(config, {"usb": _find_buttons(settings)})
        click.echo(f"The buttons are now in {config}.")
        return
    with ExitStack() as stack:
        if miswire is None:
            open_display = _real_leds(stack, settings, config)
        else:
            open_display = _simulated_leds(stack, settings, miswire, no_browser)
            _say(f"The matrix is at that address. Its made-up wiring will replace any in {config}.\n")
        chain = stack.enter_context(closing(Chain(settings, open_display, time.sleep)))
        has_controller = is_real and settings.driver().controller
        changes = find_wiring(settings, chain, Questions(_ask, _say), has_controller)
    change_settings(config, {"display": changes})
    click.echo(f"The wiring is now in {config}.")
    if not is_real:
        _say(f"See the result: puzzlekiosk sim --config {config} --miswire {miswire}")


def _find_buttons(settings: "Settings") -> dict[str, object]:
    import sys

    from puzzlekiosk.folders import state_folder
    from puzzlekiosk.runtime.lock import only_copy
    from puzzlekiosk.tools.setup.buttons import find_buttons

    try:
        with only_copy(state_folder()):
            return find_buttons(settings.usb.ignore, _say)
    finally:
        if sys.platform == "linux" and sys.stdin.isatty():
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)  # Otherwise the shell would get the keys pressed.


def _real_leds(stack: ExitStack, settings: "Settings", config: Path) -> "Opener":
    from puzzlekiosk.errors import InputError
    from puzzlekiosk.folders import state_folder
    from puzzlekiosk.runtime.lock import only_copy

    if not settings.load():
        raise InputError("a screen has no panels to find; for its controller, add --buttons")
    settings.insist_on_current_limit(config)
    stack.enter_context(only_copy(state_folder()))
    unmapped = replace(settings.driver(), chain_order=True)
    return lambda wire_format: unmapped.open(wire_format, _report_fault)


def _simulated_leds(stack: ExitStack, settings: "Settings", seed: int, no_browser: bool) -> "Opener":
    from puzzlekiosk.messages import catalogues
    from puzzlekiosk_sim.browser import open_in_browser
    from puzzlekiosk_sim.miswiring import SimulatedChain, wrong_wiring
    from puzzlekiosk_sim.server import PageServer

    real = wrong_wiring(seed, settings.pipeline().wire_format)
    server = stack.enter_context(closing(PageServer(_report_fault, settings.decoder(), catalogues())))
    server.send_message(None, {"type": "rehearsal"})
    server.show(real.dark)
    click.echo(server.url)
    if not no_browser:
        open_in_browser(server.url)
    return lambda assumed: SimulatedChain(server, assumed, real)


def _report_fault(item: "Input") -> bool:
    from puzzlekiosk_hw.pure.protocols import DeviceFault

    if isinstance(item, DeviceFault):
        _say(f"\n{item.source}: {item.message}")
    return True


def _say(text: str) -> None:
    click.echo(text, err=True)


def _ask(question: str) -> str:
    try:
        return str(click.prompt(question, default="", show_default=False, prompt_suffix=" ", err=True))
    except click.Abort:
        _say("")
        raise KeyboardInterrupt from None

from pathlib import Path

import click


@click.command("run")
@click.option(
    "--config",
    # Click must let an unreadable file through, since the service then uses its last good settings.
    type=click.Path(readable=False, path_type=Path),
    help="The cabinet's settings file, as `init` writes one.  [required]",
)
def command(config: Path | None) -> None:
    """Run the real cabinet: LEDs or a TV, buttons, lamps, buzzer and serial port.

    It runs until Ctrl-C. To have it start at every boot, use `install`. Only one copy can run at a time,
    so stop the service first, with `sudo systemctl stop puzzlekiosk`.

    \b
    Example:
      puzzlekiosk run --config kiosk.toml
    """
    from contextlib import nullcontext

    from puzzlekiosk.errors import InputError
    from puzzlekiosk.folders import state_folder
    from puzzlekiosk.runtime import service
    from puzzlekiosk.runtime.storage.failures import recording_failures

    if config is None:
        raise InputError(
            "run needs --config, a file that gives max_milliamps; `puzzlekiosk init` writes one. "
            "With no cabinet, start the simulator: `puzzlekiosk sim`"
        )
    folder, in_service = state_folder(), service.in_service()
    with recording_failures(folder) if in_service else nullcontext():
        power_off = _run(config, folder, in_service)
    if power_off and in_service:
        raise click.exceptions.Exit(service.POWER_OFF_STATUS)


def _run(config: Path, folder: Path, in_service: bool) -> bool:
    from puzzlekiosk.runtime.cabinet import Cabinet
    from puzzlekiosk.runtime.lock import only_copy
    from puzzlekiosk.runtime.storage import fallback
    from puzzlekiosk_hw.pure.errors import DeviceError
    from puzzlekiosk_hw.pure.protocols import DeviceFault
    from puzzlekiosk_sim.ports import PAGE_PORT, at_usual_port

    choice = fallback.choose_settings(config, folder if in_service else None)
    settings = choice.settings
    with only_copy(folder), Cabinet(settings) as cabinet:
        cabinet.stop_on_signals()
        try:
            cabinet.add_leds()
            if settings.buttons.pins() or settings.lamps.pins() or settings.sound.pin is not None:
                cabinet.add_pins()
            if settings.usb.enabled:
                cabinet.add_usb()
        except DeviceError as error:
            from puzzlekiosk.tools.doctor import explain_failure

            raise DeviceError(f"{error}\n{explain_failure(settings)}".strip()) from error
        if settings.serial.port:
            with cabinet.doing_without("serial"):
                cabinet.add_serial(settings.serial.port)
        if settings.page.enabled:
            with cabinet.doing_without("page"):
                port = settings.page.port
                server = cabinet.add_page(port) if port else at_usual_port(cabinet.add_page, PAGE_PORT)
                click.echo(server.url)
        if problem := choice.confirm():
            cabinet.inbox.put(DeviceFault("settings", problem))
        return cabinet.run(allow_quit=False, after_saving=choice.confirm)

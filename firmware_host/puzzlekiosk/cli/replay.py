from contextlib import ExitStack, closing
from pathlib import Path

import click

_OUTPUT = click.Path(dir_okay=False, path_type=Path)


class _Printer:
    def send_line(self, source: str | None, text: str) -> None:
        print(text)


@click.command("replay")
@click.argument("script")
@click.option("--config", type=click.Path(path_type=Path), help="A settings file.")
@click.option("--seed", type=int, default=0, show_default=True, help="Decides the boards that are dealt.")
@click.option("--wire", type=_OUTPUT, help="Write every frame's bytes, as the LEDs would get them.")
@click.option("--png", type=_OUTPUT, help="Write a picture of the last frame.")
@click.option("--gif", type=_OUTPUT, help="Write an animation of every frame.")
def command(
    script: str, config: Path | None, seed: int, wire: Path | None, png: Path | None, gif: Path | None
) -> None:
    """Run a script of protocol lines on a virtual clock, and print the replies.

    SCRIPT is a file, or - for standard input. The line `wait MS` lets time pass.

    \b
    Example:
      printf 'show hanoi 3\\nwait 8000\\nstatus\\n' | puzzlekiosk replay - --gif hanoi.gif
    """
    from puzzlekiosk.errors import InputError
    from puzzlekiosk.files import read_text
    from puzzlekiosk.runtime.exhibit import Outputs
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.progress_bar import progress_bar
    from puzzlekiosk.tools.replay import Replay
    from puzzlekiosk_sim.recorders import GifRecorder, PngRecorder, RecordingTooLongError, WireRecorder

    refuse_shared_files([Path(script), config], [wire, png, gif])
    settings = load_settings(config)
    outputs = Outputs(settings.pipeline(), ports=[_Printer()])
    replay = Replay(read_text(script), settings, outputs, seed)
    with ExitStack() as files:
        pictures: list[PngRecorder | GifRecorder] = []
        if png:
            pictures.append(files.enter_context(closing(PngRecorder(png, settings.decoder()))))
        if gif:
            pictures.append(
                files.enter_context(closing(GifRecorder(gif, settings.decoder(), settings.display.fps)))
            )
        outputs.displays += pictures
        outputs.lamps += pictures
        if wire:
            recorder = WireRecorder(wire, outputs.pipeline.wire_format)
            outputs.displays.append(files.enter_context(closing(recorder)))
        try:
            with progress_bar("Drawing") as progress:
                replay.run(progress)
        except KeyboardInterrupt:
            if gif:  # Its frames are encoded only when it is closed, which can take long.
                click.echo(f"writing {gif} up to here; Ctrl-C again stops that too", err=True)
            raise
        except RecordingTooLongError as error:
            raise InputError(f"{error}; {gif} has the script up to there") from None
        if pictures and not replay.frames:  # With no `wait` there are no frames, but a picture needs one.
            outputs.displays[:] = pictures
            replay.exhibit.show()
    if replay.exhibit.last_error:
        raise click.exceptions.Exit(1)


def refuse_shared_files(read: list[Path | None], written: list[Path | None]) -> None:
    taken = {path.resolve() for path in read if path}
    for path in filter(None, written):
        if path.resolve() in taken:
            raise click.UsageError(f"{path} is named twice, and would be written over")
        taken.add(path.resolve())

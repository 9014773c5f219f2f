from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

_OUTPUT = click.Path(dir_okay=False, path_type=Path)


class _Printer:
    def send_line(self, source: str | None, text: str) -> None:
        print(text)


@click.command("replay")
@click.argument("script")
@click.option("--config", type=click.Path(path_type=Path), help="The kiosk's settings file.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed deals the same boards.")
@click.option("--wire", type=_OUTPUT, help="Write every frame's bytes, as the LEDs would get them.")
@click.option("--png", type=_OUTPUT, help="Write a picture of the last frame.")
@click.option("--gif", type=_OUTPUT, help="Write an animation of every frame.")
def command(
    script: str, config: Path | None, seed: int, wire: Path | None, png: Path | None, gif: Path | None
) -> None:
    """Run a script of protocol lines on a virtual clock, and print the replies.

    SCRIPT is a file, or - for standard input. The line `wait MS` lets that many milliseconds pass, and
    `help` lists the other lines. SCRIPT may also be the recording of an error, which a cabinet has saved.
    The exit status is 1 if a game hits an error.

    \b
    Example:
      printf 'show hanoi 3\\nwait 8000\\nstatus\\n' | puzzlekiosk replay - --gif hanoi.gif
    """
    from puzzlekiosk.errors import InputError
    from puzzlekiosk.files import read_text
    from puzzlekiosk.outputs import Output, refuse_twice
    from puzzlekiosk.runtime.exhibit import Outputs
    from puzzlekiosk.runtime.progress_bar import progress_bar
    from puzzlekiosk.runtime.settings import load_settings
    from puzzlekiosk.tools.replay import Replay
    from puzzlekiosk_sim import recorders

    refuse_twice(wire, png, gif)
    settings = load_settings(config)
    inputs, decoder = [Path(script), *settings.files(config)], settings.decoder()
    outputs = Outputs(settings.pipeline(), ports=[_Printer()])
    pictures: list[recorders.PngRecorder | recorders.GifRecorder] = []
    if png:
        pictures.append(recorders.PngRecorder(Output(png, recorders.is_png_of_cabinet, inputs), decoder))
    if gif:
        output = Output(gif, recorders.is_gif_of_cabinet, inputs)
        pictures.append(recorders.GifRecorder(output, decoder, settings.display.fps))
    outputs.displays += pictures
    outputs.lamps += pictures
    wire_format = outputs.pipeline.wire_format
    wire_output = wire and Output(wire, partial(recorders.is_wire, wire_format), inputs)
    replay = Replay(read_text(script), settings, outputs, seed)
    with ExitStack() as files:
        if wire_output:
            outputs.displays.append(files.enter_context(recorders.WireRecorder(wire_output, wire_format)))
        try:
            with progress_bar("Drawing") as progress:
                replay.run(progress)
        except recorders.RecordingTooLongError as error:
            raise InputError(f"{error}, and the script has more; nothing was written") from None
        if pictures and not replay.frames:  # With no `wait` there are no frames, but a picture needs one.
            outputs.displays[:] = pictures
            replay.exhibit.show()
        for picture in pictures:
            picture.close()
    if replay.exhibit.last_error:
        raise click.exceptions.Exit(1)

import numpy as np
import pytest
from PIL import Image, ImageSequence

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.wire import WireFormat
from puzzlekiosk_sim import recorders
from puzzlekiosk_sim.leds import MARGIN_PIXELS, MATRIX_PIXELS
from puzzlekiosk_sim.look import draw_cabinet
from puzzlekiosk_sim.recorders import GifRecorder, PngRecorder, RecordingTooLongError, WireRecorder

DECODER = Decoder(8, 8, 100)
PITCH = MATRIX_PIXELS // 8


def one_red_led(led):
    wire = bytearray(192)
    wire[3 * led] = 255
    return bytes(wire)


def record(recorder, frames):
    for wire in frames:
        recorder.show(wire)
    recorder.close()


def red_cells(picture):
    centres = np.asarray(picture.convert("RGB"))[
        MARGIN_PIXELS + PITCH // 2 :: PITCH, MARGIN_PIXELS + PITCH // 2 :: PITCH
    ]
    return [(x, y) for y, x in np.argwhere((centres[:8, :8, 0] > 200) & (centres[:8, :8, 1] < 60))]


def read_gif(path):
    with Image.open(path) as gif:
        return [(each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(gif)]


def test_the_wire_file_has_every_frame_and_nothing_between(tmp_path):
    recorder = WireRecorder(tmp_path / "wire", WireFormat(PanelMap(8, 8), "GRB", 100))
    record(recorder, [one_red_led(0), one_red_led(0), one_red_led(8)])
    wire = (tmp_path / "wire").read_bytes()
    assert (len(wire), list(np.flatnonzero(list(wire)))) == (3 * 192, [1, 192 + 1, 2 * 192 + 3 * 15 + 1])


def test_the_png_is_the_last_frame(tmp_path):
    record(PngRecorder(tmp_path / "last", DECODER), [one_red_led(0), one_red_led(15)])
    with Image.open(tmp_path / "last") as picture:
        assert (picture.format, red_cells(picture)) == ("PNG", [(7, 1)])


def test_a_gif_holds_a_still_picture_as_one(tmp_path):
    record(GifRecorder(tmp_path / "a.gif", DECODER, 30), [one_red_led(0)] * 30 + [one_red_led(3)] * 15)
    pictures = [(red_cells(picture), delay_ms) for picture, delay_ms in read_gif(tmp_path / "a.gif")]
    assert pictures == [([(0, 0)], 1000), ([(3, 0)], 500)]


@pytest.mark.parametrize("fps", [7, 30, 120])
def test_a_gif_keeps_time_at_a_pace_that_browsers_play(tmp_path, fps):
    record(GifRecorder(tmp_path / "a.gif", DECODER, fps), [one_red_led(led % 64) for led in range(fps)])
    delays_ms = [delay_ms for _, delay_ms in read_gif(tmp_path / "a.gif")]
    assert 1000 <= sum(delays_ms) <= 1010
    assert min(delays_ms) >= 20


def test_a_gif_follows_the_lamps_in_true_colours(tmp_path):
    recorder = GifRecorder(tmp_path / "a.gif", DECODER, 10)
    scenes = [
        (one_red_led(1), frozenset({"up"})),
        (one_red_led(1), frozenset({"help"})),
        (bytes(192), frozenset()),
    ]
    for wire, lit in scenes:
        recorder.light(lit)
        recorder.show(wire)
    recorder.close()
    for (picture, _), (wire, lit) in zip(read_gif(tmp_path / "a.gif"), scenes, strict=True):
        errors = np.asarray(picture, int) - np.asarray(draw_cabinet(DECODER.decode(wire), lit))
        assert np.abs(errors).max() <= 16


def test_a_gif_that_grows_too_long_is_refused_and_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr(recorders, "MAX_GIF_FRAMES", 3)
    recorder = GifRecorder(tmp_path / "a.gif", DECODER, 10)
    with pytest.raises(RecordingTooLongError, match="at most 3"):
        record(recorder, map(one_red_led, range(4)))
    recorder.close()
    assert len(read_gif(tmp_path / "a.gif")) == 3

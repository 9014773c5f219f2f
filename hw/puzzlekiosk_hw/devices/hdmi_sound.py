"""The tones on a TV's speakers, through ALSA's own player."""

import contextlib
import subprocess
import threading
from collections.abc import Sequence

import numpy as np

from puzzlekiosk_hw.probes.machine import THIS_MACHINE
from puzzlekiosk_hw.pure.protocols import Note

RATE = 48_000
RETRY_SECONDS = 3.0
_PIECE_BYTES = 1024
_LOUDEST = 12_000
_FADE_SAMPLES = 240  # Without a fade, each note would begin and end with a click.
# With the smallest pipe, a tone is about a tenth of a second late.
_PLAYER = ("aplay", "--quiet", "-t", "raw", "-f", "S16_LE", "-r", str(RATE), "--buffer-time=60000", "-D")


class HdmiSound:
    """Plays silence between tones, since a TV takes longer to wake its speakers than a tone lasts.

    aplay ends when its HDMI socket has no TV, or the TV has no speakers. So each socket is tried in turn.
    """

    def __init__(self) -> None:
        self._samples = b""
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._player: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._serve, name="sound", daemon=True)
        self._thread.start()

    def play(self, notes: Sequence[Note], volume_percent: int) -> None:
        samples = b"".join(_samples_of(note, volume_percent) for note in notes)
        with self._lock:
            self._samples = samples

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            if self._player:
                self._player.kill()
        self._thread.join()

    def _serve(self) -> None:
        while not self._closing.is_set():
            for card in THIS_MACHINE.hdmi_sound_cards():
                with contextlib.suppress(OSError):
                    self._play_on(card)
            self._closing.wait(RETRY_SECONDS)

    def _play_on(self, card: str) -> None:
        # A Pi's HDMI takes only an odd format, which `sysdefault` converts to.
        command = [*_PLAYER, f"sysdefault:CARD={card}"]
        with subprocess.Popen(
            command, bufsize=0, pipesize=4096, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as player:
            assert player.stdin
            with self._lock:
                self._player, self._samples = player, b""
            while not self._closing.is_set():
                with self._lock:
                    piece, self._samples = self._samples[:_PIECE_BYTES], self._samples[_PIECE_BYTES:]
                player.stdin.write(piece.ljust(_PIECE_BYTES, b"\0"))
            player.kill()


def _samples_of(note: Note, volume_percent: int) -> bytes:
    steps = np.arange(RATE * note.duration_ms // 1000)
    fade = np.minimum(1, np.minimum(steps, steps[::-1]) / _FADE_SAMPLES)
    wave = np.sin(2 * np.pi * note.hertz * steps / RATE) * fade * _LOUDEST * volume_percent / 100
    return bytes(wave.astype("<i2").data)

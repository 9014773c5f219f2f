"""The test card, as the reference build shows it."""

from pathlib import Path

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.card import alignment_card
from puzzlekiosk_sim.recorders import PngRecorder


def make(folder: Path) -> None:
    settings = Settings()
    card = alignment_card(settings.display.width, settings.display.height)
    recorder = PngRecorder(folder / "test-card.png", settings.decoder())
    recorder.show(settings.pipeline().render(card, now_ms=0))
    recorder.close()

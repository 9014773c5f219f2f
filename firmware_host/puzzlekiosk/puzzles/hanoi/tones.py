"""A pentatonic scale, so that any order of moves sounds well."""

from puzzlekiosk_hw.pure.protocols import Note

DISC_HERTZ = (1760, 1568, 1319, 1175, 1047, 880, 784, 659, 587, 523, 440, 392)  # the smallest is the highest
PEG_HERTZ = (262, 392, 523, 784)  # rising to the right, as on a piano


def disc_note(disc: int) -> Note:
    return Note(DISC_HERTZ[disc - 1], 70)


def peg_note(peg: int) -> Note:
    return Note(PEG_HERTZ[peg], 130)

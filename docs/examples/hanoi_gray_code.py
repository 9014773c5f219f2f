"""Count in Gray code, where each step changes one bit. That bit is the disc to move."""

from puzzlekiosk import hanoi


def gray(number):
    return number ^ (number >> 1)


def moves(discs):
    peg_of = dict.fromkeys(range(1, discs + 1), 0)
    for step in range(1, 2**discs):
        disc = (gray(step) ^ gray(step - 1)).bit_length()
        # Each disc always goes round the pegs the same way, and its neighbours go the other way.
        source, target = peg_of[disc], (peg_of[disc] + (1 if (discs - disc) % 2 else 2)) % 3
        peg_of[disc] = target
        yield source, target


print(hanoi.show(moves(4), 4))

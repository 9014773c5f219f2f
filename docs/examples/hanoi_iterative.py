"""With no recursion: take the three pairs of pegs in turn, and make the one legal move between them."""

from itertools import cycle

from puzzlekiosk import hanoi


def moves(discs):
    pegs = {"A": list(range(discs, 0, -1)), "B": [], "C": []}
    pairs = cycle(["AC", "AB", "BC"] if discs % 2 else ["AB", "AC", "BC"])
    while len(pegs["C"]) < discs:
        source, target = next(pairs)
        if not pegs[source] or (pegs[target] and pegs[target][-1] < pegs[source][-1]):
            source, target = target, source
        pegs[target].append(pegs[source].pop())
        yield source, target


print(hanoi.show(moves(4), 4))

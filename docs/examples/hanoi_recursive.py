"""To move a tower: move the smaller tower aside, move the large disc, and put the smaller tower on it."""

from puzzlekiosk import hanoi


def moves(discs, source, target, spare):
    if discs > 0:
        yield from moves(discs - 1, source, spare, target)
        yield source, target
        yield from moves(discs - 1, spare, target, source)


print(hanoi.show(moves(4, "A", "C", "B"), 4))

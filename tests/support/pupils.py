"""Towers of Hanoi as pupils write them. Those in RIGHT solve it in the fewest moves, called as shown."""

from enum import Enum
from functools import partial


def sentences(n, from_rod, to_rod, aux_rod):
    if n == 1:
        print("Move disk 1 from rod", from_rod, "to rod", to_rod)
        return
    sentences(n - 1, from_rod, aux_rod, to_rod)
    print("Move disk", n, "from rod", from_rod, "to rod", to_rod)
    sentences(n - 1, aux_rod, to_rod, from_rod)


def arrows(a, b, c, k):
    if k > 0:
        arrows(a, c, b, k - 1)
        print(f"{a} -> {c}")
        arrows(b, a, c, k - 1)


def three_calls(n, a, b, c):
    if n == 1:
        print(a, "-->", c)
    else:
        three_calls(n - 1, a, c, b)
        three_calls(1, a, b, c)
        three_calls(n - 1, b, a, c)


def one_call(n, x, y, z):
    while n:
        one_call(n - 1, x, z, y)
        print(x + y, end=" ")
        n, x, z = n - 1, z, x


def backwards(dest, discs, via, start):
    if discs == 0:
        return 0
    before = backwards(via, discs - 1, dest, start)
    print(f"put disc {discs} onto {dest} from {start}")
    return before + 1 + backwards(dest, discs - 1, start, via)


def two_pegs(n, i, j):
    if n:
        two_pegs(n - 1, i, third(i, j))
        print(n, i, j)
        two_pegs(n - 1, third(i, j), j)


def third(i, j):
    return 6 - i - j


def chinese(n, 起点, 中转, 目标):  # noqa: N803
    if n > 0:
        chinese(n - 1, 起点, 目标, 中转)
        print(f"把{n}号盘从{起点}移到{目标}")
        chinese(n - 1, 中转, 起点, 目标)


def spanish(n, origen, destino, auxiliar):
    if n > 0:
        spanish(n - 1, origen, auxiliar, destino)
        print(f"Llevo el disco {n} desde {origen} hasta {destino}")
        spanish(n - 1, auxiliar, destino, origen)


def no_move_of_its_own(n, a, b, c):
    if n == 0:
        return
    no_move_of_its_own(n - 1, a, c, b)
    move(a, b)  # noqa: F821
    no_move_of_its_own(n - 1, c, b, a)


def with_the_disc(n, a, b, c):
    if n == 0:
        return
    with_the_disc(n - 1, a, c, b)
    move(n, a, b)  # noqa: F821
    with_the_disc(n - 1, c, b, a)


def wrapper(height):
    steps = []

    def note(here, there):
        steps.append((here, there))

    def go(h, here, there, other):
        if h >= 1:
            go(h - 1, here, other, there)
            note(here, there)
            go(h - 1, other, there, here)

    print(f"Solving for {height} discs")
    go(height, "left", "right", "middle")
    return steps


def lists(n, source, helper, target):
    if n > 0:
        lists(n - 1, source, target, helper)
        target.append(source.pop())
        print(source, helper, target)
        lists(n - 1, helper, source, target)


class Game:
    def __init__(self):
        self.pegs = [[3, 2, 1], [], []]

    def move_disk(self, a, b):
        self.pegs[b].append(self.pegs[a].pop())
        print(self.pegs)

    def solve(self, n, a=0, b=2, c=1):
        if n:
            self.solve(n - 1, a, c, b)
            self.move_disk(a, b)
            self.solve(n - 1, c, b, a)


def chatty(n, source, target, spare, depth=0):
    print("  " * depth + f"hanoi({n}, {source}, {target}, {spare})")
    if n:
        chatty(n - 1, source, spare, target, depth + 1)
        print("  " * depth + "Move", source, end=" ")
        print("to", target)
        chatty(n - 1, spare, target, source, depth + 1)


def numbers_as_letters(n, a, b, c):
    if n:
        numbers_as_letters(n - 1, a, c, b)
        print("ABC"[a], "ABC"[b])
        numbers_as_letters(n - 1, c, b, a)


def no_recursion(n):
    for step in range(1, 2**n):
        print((step & step - 1) % 3, ((step | step - 1) + 1) % 3)


Peg = Enum("Peg", "LEFT MIDDLE RIGHT")
WORDS = ("Source", "Auxiliary", "Destination")

# A call with three discs, the pegs from left to right, and the goal.
RIGHT = {
    "sentences": (lambda: (sentences, 3, "A", "C", "B"), "ABC", "C"),
    "to the middle": (lambda: (sentences, 3, "A", "B", "C"), "ABC", "B"),
    "words": (lambda: (sentences, 3, WORDS[0], WORDS[2], WORDS[1]), WORDS, WORDS[2]),
    "any words": (lambda: (backwards, "Rome", 3, "New York", "Oslo"), ("Oslo", "New York", "Rome"), "Rome"),
    "numbers, count last": (lambda: (arrows, 1, 2, 3, 3), "123", "3"),
    "from zero": (lambda: (sentences, 3, 0, 2, 1), "012", "2"),
    "three calls": (lambda: (three_calls, 3, "a", "b", "c"), "abc", "c"),
    "one call": (lambda: (one_call, 3, "X", "Y", "Z"), "XYZ", "Y"),
    "two pegs": (lambda: (two_pegs, 3, 1, 3), "123", "3"),
    "Chinese": (lambda: (chinese, 3, "甲", "乙", "丙"), "甲乙丙", "丙"),
    "Spanish": (lambda: (spanish, 3, "A", "C", "B"), "ABC", "C"),
    "Spanish numbers": (lambda: (spanish, 3, 1, 3, 2), "123", "3"),
    "move": (lambda: (no_move_of_its_own, 3, "A", "C", "B"), "ABC", "C"),
    "move with numbers": (lambda: (with_the_disc, 3, 1, 3, 2), "123", "3"),
    "enum": (lambda: (no_move_of_its_own, 3, Peg.LEFT, Peg.RIGHT, Peg.MIDDLE), Peg.__members__, "RIGHT"),
    "wrapper": (lambda: (wrapper, 3), ("left", "middle", "right"), "right"),
    "lists": (lambda: (lists, 3, [3, 2, 1], [], []), "ABC", "C"),
    "method": (lambda: (Game().solve, 3), "012", "2"),
    "partial": (lambda: (partial(chatty, source="A", target="C", spare="B"), 3), "ABC", "C"),
    "numbers as letters": (lambda: (numbers_as_letters, 3, 0, 2, 1), "ABC", "C"),
    "no recursion": (lambda: (no_recursion, 3), "012", "2"),
}


def swapped(n, source, target, spare):
    if n > 0:
        swapped(n - 1, source, target, spare)
        print(source, "->", target)
        swapped(n - 1, spare, target, source)


def perfect_on_wrong_peg(n, source, target, spare):
    if n > 0:
        perfect_on_wrong_peg(n - 1, source, spare, target)
        print(source, "->", spare)
        perfect_on_wrong_peg(n - 1, target, source, spare)


def unfinished(n, source, target, spare):
    if n > 0:
        sentences(n - 1, source, spare, target)
        print(source, "->", target)


def no_base_case(n, source, target, spare):
    no_base_case(n - 1, source, spare, target)
    print(source, "->", target)
    no_base_case(n - 1, spare, target, source)


def no_fewer(n, source, target, spare):
    if n > 0:
        no_fewer(n, source, spare, target)


def prints_first(n, source, target, spare):
    print(source, "->", target)
    prints_first(n - 1, source, target, spare)


def mistyped(n, source, target, spare):
    if n > 0:
        mistyped(n - 1, source, spare, target)
        announce(n, source, target)
        mistyped(n - 1, spare, target, source)


def announce(n, source, target):
    print("Move disk " + (n if n > 1 else "1") + " from " + source + " to " + target)


def silent(n):
    return 2 * silent(n - 1) + 1 if n else 0


def asks(n):
    input("How many? ")


def spins(n):
    while n:
        n += 1


def repeats(n):
    while n:
        print("still going")


def rambles(n):
    while n:
        print("." * 1000, end="")


def stubborn(n):
    while True:
        try:
            while n:
                n += 1
        except:  # noqa: E722
            pass


def interrupted(n):
    raise KeyboardInterrupt

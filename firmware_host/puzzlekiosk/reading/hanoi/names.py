"""What the pegs are called, and whether those names show an order."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, permutations, takewhile

from puzzlekiosk.reading.printout import outline

PegNames = tuple[str, ...]

UNUSED = "?"  # the name of a peg that no move names

# Letters and digits, in their order from A.
_INITIALS = ("sad", "shd", "sat", "sht", "oad")  # of roles, such as source, helper and target
_ALPHABETS = {
    3: ("abc", "123", "012", "xyz", "lmr", "lcr", "icd", *_INITIALS, "甲乙丙"),
    4: ("abcd", "1234", "0123", "甲乙丙丁"),
}
# These are consecutive letters, but more likely initials, which show no order.
_ROWS_OF_INITIALS = ("cde", "rst", "stu")
_SOURCES = "source src start origin initial origen inicio inicial fuente 起 源 始"
_TARGETS = "target destination dest dst end goal final destino objetivo meta fin 目 终"
# The peg that each word names, counted from the left. A spare is any peg between the ends.
_SPARE, _LAST = 9, -1
_PLACES = {
    word: place
    for place, words in {
        0: f"{_SOURCES} left first one i alpha izquierda izquierdo primera primero uno 左 一",
        _SPARE: "middle mid center centre spare auxiliary aux helper temp temporary tmp via buffer "
        "intermediate centro central medio auxiliar temporal intermedia intermedio 中 辅 临 借 过渡 缓冲",
        _LAST: f"{_TARGETS} right last derecha derecho 右",
        1: "second two ii beta segunda segundo dos 二",
        2: "third three iii gamma tercera tercero tres 三",
        3: "fourth four iv delta cuarta cuarto cuatro 四",
    }.items()
    for word in words.split()
}
_ROLES = {*_SOURCES.split(), *_TARGETS.split(), "from", "to"}
_PREPOSITIONS = {"from": 0, "with": _SPARE, "using": _SPARE, "to": _LAST}  # as in `fromPole`
LETTER = "a-zß-ʯͰ-֏ऀ-ॿḀ-῿가-힣"  # of the scripts that put spaces between words
_POINTED = re.compile(r"(?:([^\W\d]+) ?(?:-+>|→)|.*\bfrom ([^\W\d]+) to) ?([^\W\d]+)\W*")
_WORDS = re.compile(r"[^\s!-@[-`{-~]+|.")
_CHARACTERS = re.compile(f"[{LETTER}]+|.")


def usual_names(pegs: int) -> list[PegNames]:
    """The sets of peg names to try first. The empty set stands for numbered pegs."""
    letters = [tuple(each) for each in _ALPHABETS[pegs] if not each.isdecimal()]
    return [
        tuple("abcd"),  # with D even on three pegs, so that a move to D gets a clear error
        (),
        *letters[1:],
        tuple(word for word in _PLACES if word.isascii() or word in "左中右"),
    ]


def varying_names(lines: Sequence[str], pegs: int) -> Iterator[PegNames]:
    """Guesses sets of peg names from the words in which the lines most often differ."""
    clauses = lines if len(lines) > 2 else [each for line in lines for each in re.split("[,;]", line)[:100]]
    masked = Counter(map(outline, clauses))
    votes: Counter[str] = Counter()
    for pieces in (_WORDS, _CHARACTERS):
        for pair in combinations((pieces.findall(line) for line, _ in masked.most_common(16)), 2):
            start = _shared(*pair)
            end = _shared(*(line[start:][::-1] for line in pair))
            names = ["".join(line[start : len(line) - end]).strip() for line in pair]
            if (start or end) and all(map(_is_name, names)):
                votes.update(names)
            elif pieces is _WORDS and len(pair[0]) == len(pair[1]):  # A line may name all three pegs.
                differing = (words for words in zip(*pair, strict=True) if words[0] != words[1])
                votes.update(
                    word for words in differing for word in words if _is_name(word) and len(word) < 12
                )
    # Where two lines differ in both pegs, the difference spans both names and is no name itself.
    whole = [name for name in votes if sum(other in name for other in votes if len(other) > 1) < 3]
    found = sorted(whole, key=lambda name: (-votes[name], len(name)))
    yield from combinations(found[: pegs + 3], pegs)
    # In many languages a name has one ending for "from" and another for "to".
    words = [name for name in found if " " not in name][: 2 * pegs]
    stems = {
        max((one[: _shared(one, other)] for other in words if other != one), key=len) for one in words[1:]
    }
    if len(stems) == pegs and "" not in stems:
        yield tuple(sorted(stems))


def pointed_names(lines: Sequence[str], pegs: int) -> PegNames:
    """The names around an arrow, or after "from" and "to", for a text with too few lines to compare."""
    found = [pair for line in lines if (pair := _POINTED.fullmatch(line))]
    names = {name for pair in found for name in pair.groups() if name}
    return tuple(sorted(names)) if len(found) >= min(len(lines), 2) and 1 < len(names) <= pegs else ()


def _is_name(text: str) -> bool:
    return (
        bool(re.fullmatch(r"[^!-@[-`{-~←-⇿]{1,30}", text))
        and text.isprintable()
        and text == text.strip()
        and text.count(" ") < 2
    )


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def known_orders(names: Collection[str], pegs: int) -> list[PegNames]:
    """Each order of the pegs from A on that the names show, with unused pegs. Empty if they show none."""
    fitting = [tuple(each) for each in _ALPHABETS[pegs] if set(names) <= set(each)]
    if set(names) <= set("abcd"):
        return [each for each in fitting if each[0] == "a"]
    if fitting:
        return [each for each in fitting if each[0].isdecimal()] or fitting[:1]
    if len(names) > pegs:
        return []
    if all(name.lstrip("-").isdecimal() for name in names):
        ordered = sorted(names, key=int)
        is_even = len({int(right) - int(left) for left, right in pairwise(ordered)}) == 1
        return [tuple(ordered)] if is_even and len(names) == pegs else []
    ordered = sorted(names)
    cores = _cores(ordered)
    if len(names) == pegs and all(len(core) == 1 for core in cores) and ord(cores[-1]) - ord(cores[0]) < pegs:
        return [] if "".join(cores) in _ROWS_OF_INITIALS else [tuple(ordered)]
    orders = possible_orders(names, pegs)
    return orders if len(orders) == 1 else []


def possible_orders(names: Collection[str], pegs: int) -> list[PegNames]:
    """The orders that put each known word, such as `left`, in its place. Every order if none does."""
    ordered = sorted(names)
    places = {name: _place(core, pegs) for name, core in zip(ordered, _cores(ordered), strict=True)}
    if sum(len(name) == 1 and name.isascii() for name in names) > 1:
        places = dict.fromkeys(names, range(pegs))  # Among other letters, I is no Roman numeral.
    every = list(dict.fromkeys(permutations([*ordered, *[UNUSED] * (pegs - len(names))])))
    return [each for each in every if all(each.index(name) in places[name] for name in names)] or every


def _cores(names: Sequence[str]) -> list[str]:
    """The names without the prefix and suffix that they share: `pega` and `pegb` give `a` and `b`."""
    start, end = (_shared(min(each), max(each)) for each in (names, [name[::-1] for name in names]))
    return [name if name in _PLACES else name[start : len(name) - end] or name for name in names]


def are_roles(order: PegNames) -> bool:
    """Whether the names are roles, such as source and target, which follow the start and the goal."""
    return "".join(order) in _INITIALS or any(_ROLES & {*_words_in(core)} for core in _cores(order))


def _words_in(name: str) -> list[str]:
    return [*name.split(), *(word for word in _PLACES if not word.isascii() and word in name)]


def _place(name: str, pegs: int) -> Sequence[int]:
    place = next((_PLACES[word] for word in _words_in(name) if word in _PLACES), _PREPOSITIONS.get(name))
    return range(pegs) if place is None else range(1, pegs - 1) if place == _SPARE else [place % pegs]

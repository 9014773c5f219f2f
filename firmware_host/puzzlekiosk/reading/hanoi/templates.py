"""A program prints its moves from a template or two. What stays the same is wording, and what varies is
pegs, discs and counters.

A line is cut at each name and number. Lines with the same wording between the cuts share a template, and
their values stand in columns, which show what each cut is.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from puzzlekiosk.reading.hanoi.names import LETTER, PegNames, pointed_names, usual_names, varying_names

Row = tuple[str, ...]
Columns = tuple[int, int]  # of the source and the target

# The kinds of cut. `disk 2` is a disc, `1 disk` only a number, and `2 disks` a tower.
PEG, NUMBER, DISC, TOWER = "p", "n", "d", "t"
ARTICLE = "ɑ"  # stands for an `a` that is no peg, and looks like one in a message
_DISC_WORD = "(?:disco|dis[ck]|ring|plate)"
_DISC = (
    rf"(?:{_DISC_WORD}|(?<![0-9号个圆])圆?盘子?)[\s'\":=[(_]{{0,4}}"
    r"(?:no\.? ?|number |of size )?([0-9]{1,99})"
    r"|(?:(?<=第)|(?<=第 )|(?<![0-9])(?![0-9]+ ?个))([0-9]{1,9}) ?[号个]? ?圆?盘(?![0-9])"
)
_COUNT = rf"([0-9]{{1,9}}) ?(?:个|{_DISC_WORD}s\b|{_DISC_WORD}\b(?!\W*[0-9]))"
_NUMBER = r"(?<![\w>-])-[0-9]{1,99}|[0-9]{1,99}(?:\.[0-9]+)?"
# Only words that give a direction matter. The others in _PLAIN are so usual that they tell nothing.
_FROM = r"\b(?:from|desde)\b|\b(?:source|src|start)\W? ?[:=]|[从由]"
_TO = r"\b(?:to|onto|on|into|hacia|hasta)\b|\b(?:target|dest|destination|end)\W? ?[:=]|[到至向>→⇒⟶➔➡]"
_PLAIN = re.compile(
    rf"{_FROM}|{_TO}|\b(?:moved?|step|dis[ck]|peg|rod|pole|column|top|one|the|and|then|ok|{ARTICLE})\b"
    r"|[把移将第动柱个盘子_]|<[-=]|[^\w<\u0900-\u0dff]"
)
_BACKWARD = re.compile(r"<[-=]+(?!.*>)|←|^<$")
_SHORT_CHARACTERS = 200
_BARE_NUMBERS = re.compile(r"[][()0-9\s,;'\"]*")


class Template(NamedTuple):
    # The kind of each cut, as one letter.
    kinds: str
    wording: tuple[str, ...]  # before each cut, and after the last

    @property
    def own_words(self) -> list[str]:
        return _PLAIN.sub(" ", " ".join(self.wording)).split()

    def part(self, start: int, end: int) -> "Template":
        if end - start == len(self.kinds):
            return self
        first, *others = self.wording[start:end]
        return Template(self.kinds[start:end], (re.sub(r"^(?:.*[:=])?\W*", "", first), *others, ""))

    def pointed(self, first: int, second: int) -> Columns | None:
        """The two columns as source and target, if words such as "from" and "to" or an arrow tell."""
        before, between = " ".join(self.wording[: first + 1]), " ".join(self.wording[first + 1 : second + 1])
        if _BACKWARD.search(between) or (re.search(_FROM, between) and not re.search(_FROM, before)):
            return second, first
        # In `on B (was on A)`, the second "on" does not lead to a target.
        is_to = re.search(_TO, between) and not re.search(f"(?:{_TO})$", self.wording[first])
        return (first, second) if is_to or re.search(_FROM, before) else None

    def joins(self, first: int, second: int) -> bool:
        """Whether "to" leads from the first column to the second: from A to C in `from A via B to C`."""
        sources = [at for at in range(second) if self.kinds[at] == PEG and re.search(_FROM, self.wording[at])]
        return first == (sources or [second - 1])[-1] and bool(re.search(_TO, self.wording[second]))


Part = tuple[Template, Row]  # one move's share of a line


class Cutter:
    """Cuts lines into templates and values, for one set of peg names. No names means numbered pegs."""

    def __init__(self, names: PegNames, pegs: int) -> None:
        self.names, self.pegs = names, pegs
        self.is_usual = names in usual_names(pegs)
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        # A name may have an ending, as in `A'dan`, `A에서` and `левого`. But `at` is a word, not peg A.
        may_inflect = not self.is_usual and all(len(name) > 2 or not name.isascii() for name in names)
        ending = f"[{LETTER}]*" if may_inflect else "(?:'[a-zß-ʯ]+|[가-힣]+)?"
        # In `Start: A`, the word is a label, and in `aux2` it is half of a name.
        ending += r"(?! ?[:=] ?\w)" if "start" in names else ""
        ending += "(?![0-9])" if "aux" in names else ""
        self._cuts = re.compile(
            rf"{_DISC}|{_COUNT}|({_NUMBER})(?:(?:st|nd|rd|th)\b)?"
            rf"|(?<![{LETTER}])({choices}){ending}(?![{LETTER}])"
        )
        letters = (
            "".join(names[:pegs]) if names[:1] in (("a",), ("x",)) and max(map(len, names)) == 1 else "\0"
        )
        self._joined = re.compile(rf"(?<![{LETTER}])(?:peg|rod|tower)?([{letters}]+)(?![{LETTER}])")
        self._cut_short = lru_cache(maxsize=1024)(self._cut)

    def cut(self, line: str) -> list[Part]:
        """One part for each move on the line, or a single part if it has no more than one."""
        return self._cut_short(line) if len(line) <= _SHORT_CHARACTERS else self._cut(line)

    def _cut(self, line: str) -> list[Part]:
        pieces = self._cuts.split(self._parted(re.sub(r"\ba (?=dis[ck]|ring)", "", line)))
        cuts = list(zip(*(pieces[group::6] for group in range(1, 6)), strict=True))
        whole = Template(
            "".join(map(self._kind, cuts)), tuple(" ".join(each.split()) for each in pieces[::6])
        )
        values = [next(filter(None, groups)) for groups in cuts]
        parts = (
            (whole.part(*span), tuple(values[slice(*span)])) for span in pairwise([0, *self._ends(whole)])
        )
        shared: dict[Part, Part] = {}
        return [shared.setdefault(part, part) for part in parts]

    def _kind(self, groups: tuple[str | None, ...]) -> str:
        *_, count, number, name = groups
        if count:
            return NUMBER if count == "1" else TOWER
        return PEG if name or (number and not self.names) else NUMBER if number else DISC

    def _parted(self, line: str) -> str:
        """Separates pegs that are written together, as in `AC` and `13`. But `01 03` is just two pegs."""
        if self.names:
            return self._joined.sub(lambda letters: f" {' '.join(letters[1])} ", line)
        numbers = re.findall(_NUMBER, line)
        if len(numbers) == 2 and all(len(each) > 1 and each[0] == "0" for each in numbers):
            return re.sub(r"\b0+(?=[0-9])", "", line)
        are_pairs = all(len(each) == 2 and max(each) <= str(self.pegs) for each in numbers)
        return (
            re.sub("([0-9])([0-9])", r"\1·\2", line) if are_pairs and _BARE_NUMBERS.fullmatch(line) else line
        )

    def _ends(self, whole: Template) -> Sequence[int]:
        """The cut at which each move on a line ends: where the template repeats, or after two pegs."""
        kinds, wording = whole
        if not self.names and len(kinds) < 6 and len(set(wording[1:-1])) < 2:
            return [len(kinds)]  # more likely one row of a table, or a call's arguments
        for size in range(2, min(len(kinds) // 2, 6) + 1):
            left_over = kinds[len(kinds) // size * size :]  # The last move may be cut short.
            repeats = kinds[size:] == kinds[:-size] and left_over.count(PEG) < 2 <= kinds[:size].count(PEG)
            if repeats and all(len(set(wording[at:-1:size])) == 1 for at in range(1, size)):
                return [*range(size, len(kinds), size), len(kinds)]
        pegs = [at for at, kind in enumerate(kinds) if kind == PEG]
        ends = [at + 1 for at in pegs[1::2]]
        if len(pegs) % 2 or len(pegs) < 4 or DISC in kinds[ends[-1] :]:
            return [len(kinds)]
        for start, first, end in zip([0, *ends], pegs[::2], ends, strict=False):
            part = whole.part(start, end)
            is_bare = not (part.own_words or re.search(r"[\w:=]", wording[first + 1].replace("=>", "")))
            if not (is_bare or part.pointed(first - start, end - start - 1)):
                return [len(kinds)]
        return ends

    def rows_by_template(self, lines: Iterable[str]) -> dict[Template, list[Row]]:
        rows = defaultdict(list)
        for line in lines:
            for template, row in self.cut(line):
                rows[template].append(row)
        return rows

    def columns_of(self, template: Template, rows: Sequence[Row]) -> list[Columns]:
        """The pairs of columns that best fit the pegs. A column that never changes is more likely a word."""
        values = {at: {row[at] for row in rows} for at, kind in enumerate(template.kinds) if kind == PEG}
        varying = sum(len(each) > 1 for each in values.values())
        merits: dict[Columns, tuple[int, ...]] = {}
        for pair in combinations(values if len(values) <= 6 else (), 2):
            first, second = pair
            is_joined = template.joins(first, second)
            names = values[first] | values[second]
            changing = (len(values[first]) > 1) + (len(values[second]) > 1)
            moves = sum(row[first] != row[second] for row in rows)
            if not self.names:
                are_usual = names <= set("01234"[: self.pegs + 1])
                fits = are_usual or (len(rows) > 2 and len(names) <= self.pegs + is_joined)
                has_discs = len(rows) > 6 and any(are_discs(rows, at) for at in pair)
                if (fits or len(values) == 2) and not has_discs:
                    merits[pair] = (is_joined, fits, moves, are_usual + changing * (len(rows) > 2))
            elif is_joined or (varying < 3 and (len(values) == 2 or len(rows) > 1)):
                merits[pair] = (is_joined, changing, moves)
        return [pair for pair in reversed(merits) if merits[pair] == max(merits.values())]

    def merit(self, lines: Sequence[str]) -> tuple[int, int, int, int]:
        """A score for these names: whether moves differ, how many, how many kinds, and few templates."""
        moves, templates = [], 0
        for template, rows in self.rows_by_template(lines).items():
            for first, second in self.columns_of(template, rows)[:1]:
                pairs = [(row[first], row[second]) for row in rows if row[first] != row[second]]
                names = {name for pair in pairs for name in pair}
                if len(names) <= self.pegs + 1 and (
                    self.names or len(pairs) > 2 or max(names, default="") < "5"
                ):
                    moves += pairs
                    templates += 1
        return len(set(moves)) > 1, len(moves), len(set(moves)), -templates if moves else templates


def cutters_for(lines: Sequence[str], pegs: int) -> list[Cutter]:
    """A cutter for each set of peg names that finds moves in the lines, the best first."""
    opening = [line[:500] for line in lines[:100]]
    # Making a cutter takes longer than reading a short text, so only names that occur in it are tried.
    words = set(re.findall(r"[a-z]+|\S", " ".join(set(opening))))
    words |= {letter for word in words if re.fullmatch("(?:peg|rod|tower)?[xyz]+", word) for letter in word}
    first, *others = usual_names(pegs)
    tried = (names for names in others if len(words.intersection(names or "0123456789")) > bool(names))
    merits = {
        cutter: cutter.merit(opening) for cutter in (_usual_cutter(names, pegs) for names in (first, *tried))
    }
    best = max(merits, key=merits.__getitem__)
    # Counters and discs may pass for moves between numbered pegs, so a weak result tries other names too.
    if merits[best][2] < 3 or (not best.names and 2 * merits[best][1] <= len(opening)):
        for cutter in (Cutter(names, pegs) for names in varying_names(opening, pegs)):
            merits |= {cutter: merit} if (merit := cutter.merit(opening))[2] > 2 else {}
    if not any(merit[1] for merit in merits.values()) and (names := pointed_names(opening, pegs)):
        return [Cutter(names, pegs)]
    best, *rivals = sorted(merits, key=merits.__getitem__, reverse=True)
    return [best, *(each for each in rivals if merits[each][1])]


@cache
def _usual_cutter(names: PegNames, pegs: int) -> Cutter:
    return Cutter(names, pegs)


def are_discs(rows: Sequence[Row], column: int) -> bool:
    """Whether the column has discs as a solution does, with the smallest every other move: 1, 2, 1, 3."""
    values = [row[column] for row in rows[:7]]
    return may_be_discs(rows, column) and len(set(values[::2])) == 1 and values[0] not in values[1::2]


def may_be_discs(rows: Sequence[Row], column: int) -> bool:
    """Whether the column may hold discs: it begins with two neighbours, and neither counts nor cycles."""
    if len(rows) < 3 or not all(row[column].isdecimal() and len(row[column]) < 3 for row in rows[:7]):
        return False
    values = [int(row[column]) for row in rows[:7]]
    goes_round = (len(values) > 3 and values[2:] == values[:-2]) or (
        len(values) > 4 and values[3:] == values[:-3]
    )
    return abs(values[1] - values[0]) == 1 and len(set(values)) < len(values) and not goes_round

"""A program prints its moves from a template or two. What stays the same is wording, and what varies is
pegs, discs and counters.

A line is cut at each name and number. Lines with the same wording between the cuts share a template, and
their values stand in columns, which show what each cut is.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from puzzlekiosk.messages import Message
from puzzlekiosk.reading.hanoi.names import LETTER, Names, usual_name, usual_names

Row = tuple[str, ...]
Columns = tuple[int, int]  # of the source and the target

PEG, NUMBER, DISC = "p", "n", "d"
_DISC = (
    r"(?:dis[ck]|ring|plate|(?<![0-9号个圆])圆?盘子?)"
    r"[\s'\":=#[(_]{0,4}(?:no\.? ?|number |of size )?([0-9]{1,99})"
    r"|(?<![0-9])([0-9]{1,99}) ?[号个]? ?圆?盘(?![0-9])"
)
_NUMBER = r"(?<![\w>-])-[0-9]+|[0-9]+(?:\.[0-9]+)?"
# The only words that matter are those that give a direction. The rest here may stand in any line.
_FROM, _TO = r"\bfrom\b|source=|[从由]", r"\b(?:to|onto|on|into)\b|target=|[到至向>→⇒⟶➔➡]"
_PLAIN = re.compile(
    rf"{_FROM}|{_TO}|\b(?:moved?|step|dis[ck]|peg|rod|pole|column|top|one|the|and|then|ok)\b"
    r"|[把移将第动柱个盘子_]|<[-=]|[^\w<\u0900-\u0dff]"
)
_BACKWARD = re.compile(r"<[-=]+(?!.*>)|←|^<$")


class WrittenMove(NamedTuple):
    """Pegs are as written, because which is which depends on the other moves."""

    source: str
    target: str
    disc: int | None = None
    after_a_number: bool = False  # as in `7 1 3`

    def __str__(self) -> str:
        return Message("pegs.step", source=self.source, target=self.target)


class Template(NamedTuple):
    kinds: str
    wording: tuple[str, ...]  # before each cut, and after the last

    @property
    def own_words(self) -> list[str]:
        return _PLAIN.sub(" ", " ".join(self.wording)).split()

    def part(self, start: int, end: int) -> "Template":
        is_whole = end - start == len(self.kinds)
        return self if is_whole else Template(self.kinds[start:end], (*self.wording[start:end], ""))

    def pointed(self, first: int, second: int) -> Columns | None:
        """The two in the order that the wording gives, if it does."""
        before, between = " ".join(self.wording[: first + 1]), " ".join(self.wording[first + 1 : second + 1])
        if _BACKWARD.search(between) or (re.search(_TO, before) and re.search(_FROM, between)):
            return second, first
        return (first, second) if re.search(_TO, between) or re.search(_FROM, before) else None


class Cutter:
    def __init__(self, names: Names, pegs: int) -> None:
        self.names = names or tuple("01234"[: pegs + 1])
        self.by_number = not names
        self._is_usual = names in usual_names(pegs)
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        choices = f"(?!source=[^>]|target=[^>])(?:{choices})"
        self._cuts = re.compile(rf"{_DISC}|({_NUMBER})|(?<![{LETTER}])({choices})(?![{LETTER}])")
        letters = "".join(names) if names[:1] in (("a",), ("x",)) and max(map(len, names)) == 1 else "\0"
        self._joined = re.compile(rf"(?<![{LETTER}])(?:peg|rod|tower)?([{letters}]+)(?![{LETTER}])")
        self._pair = re.compile(f"[0-{pegs}]{{2}}")
        self.cut = lru_cache(maxsize=4096)(self._cut)

    def _cut(self, line: str) -> list[tuple[Template, Row]]:
        """A line may hold many moves."""
        pieces = self._cuts.split(self._parted(re.sub(r"\ba (?=dis[ck]|ring)", "", line)))
        wording = [" ".join(each.split()) for each in pieces[::5]]
        cuts = list(zip(*(pieces[group::5] for group in range(1, 5)), strict=True))
        of_number = PEG if self.by_number else NUMBER
        kinds = "".join(PEG if name else of_number if number else DISC for *_, number, name in cuts)
        values = [next(filter(None, groups)) for groups in cuts]
        whole = Template(kinds, tuple(wording))
        return [
            (whole.part(*span), tuple(values[slice(*span)])) for span in pairwise([0, *self._ends(whole)])
        ]

    def _parted(self, line: str) -> str:
        """`AC` and `13` are two pegs each, and `01 03` is two in all."""
        if not self.by_number:
            return self._joined.sub(lambda letters: f" {' '.join(letters[1])} ", line)
        numbers = re.findall(_NUMBER, line)
        if len(numbers) == 2 and all(len(each) > 1 and each[0] == "0" for each in numbers):
            return re.sub(r"\b0+(?=[0-9])", "", line)
        is_bare = len(numbers) > 1 or not Template("", (self._pair.sub("", line),)).own_words
        are_pairs = is_bare and all(map(self._pair.fullmatch, numbers))
        return re.sub("([0-9])([0-9])", r"\1 \2", line) if are_pairs else line

    def _ends(self, whole: Template) -> Sequence[int]:
        """Of each move on a line: where its template begins again, or else after every second peg."""
        kinds, wording = whole
        for size in range(2, min(len(kinds) // 2, 6) + 1):
            left_over = kinds[len(kinds) // size * size :]  # of a last move that is cut short
            repeats = kinds[size:] == kinds[:-size] and left_over.count(PEG) < 2 <= kinds[:size].count(PEG)
            if repeats and all(len(set(wording[at:-1:size])) == 1 for at in range(1, size)):
                return [*range(size, len(kinds), size), len(kinds)]
        pegs = [at for at, kind in enumerate(kinds) if kind == PEG]
        ends = [at + 1 for at in pegs[1::2]]
        if len(pegs) % 2 or len(pegs) < 4 or DISC in kinds[ends[-1] :]:
            return [len(kinds)]
        for start, first, end in zip([0, *ends], pegs[::2], ends, strict=False):
            part = whole.part(start, end)
            is_bare = not (part.own_words or re.search(r"\w", wording[first + 1]))
            if not (is_bare or part.pointed(first - start, end - start - 1)):
                return [len(kinds)]
        return ends

    def rows_by_template(self, lines: Iterable[str]) -> dict[Template, list[Row]]:
        rows = defaultdict(list)
        for line in lines:
            for template, row in self.cut(line):
                rows[template].append(row)
        return rows

    def is_move(self, row: Row, columns: Columns) -> bool:
        source, target = (row[column] for column in columns)
        return source != target and source in self.names and target in self.names

    def written(self, row: Row, columns: Columns, disc: int | None) -> WrittenMove:
        source, target = (usual_name(row[at]) if self._is_usual else row[at] for at in columns)
        is_triple = len(row) == 3 and columns == (1, 2) and all(map(str.isdecimal, row))
        return WrittenMove(source, target, None if disc is None else int(float(row[disc][:99])), is_triple)

    def columns_of(self, template: Template, rows: Sequence[Row]) -> list[Columns]:
        """Where the pegs may be, the likeliest first. A column that never changes is more likely a word."""
        varies = {
            at: len({row[at] for row in rows}) > 1 for at, kind in enumerate(template.kinds) if kind == PEG
        }
        # `a` may be a word as well as a peg. A name that was found by its varying may not.
        most = 2 if not self._is_usual else 6 if len(rows) > 1 else 3
        if len(varies) > most or (sum(varies.values()) > 2 and not self.by_number):
            return []
        merits = {}
        for pair in combinations(varies, 2):
            changing, moves = varies[pair[0]] + varies[pair[1]], sum(self.is_move(row, pair) for row in rows)
            is_joined = pair[1] == pair[0] + 1 and bool(re.search(_TO, template.wording[pair[1]]))
            merits[pair] = (
                (is_joined, moves, changing * (len(rows) > 2))
                if self.by_number
                else (changing, is_joined, moves)
            )
        return [pair for pair in reversed(merits) if merits[pair] == max(merits.values())]

    def merit(self, lines: Sequence[str]) -> tuple[int, int, int, int]:
        """Whether these names make moves that differ, how many, how many kinds, and of how few templates."""
        moves, templates = [], 0
        for template, rows in self.rows_by_template(lines).items():
            for columns in self.columns_of(template, rows)[:1]:
                moves += [(row[columns[0]], row[columns[1]]) for row in rows if self.is_move(row, columns)]
                templates += 1
        return len(set(moves)) > 1, len(moves), len(set(moves)), -templates if moves else templates


def disc_column(template: Template, rows: Sequence[Row], pegs: Columns) -> int | None:
    """With no word for it, it is known by the smallest disc, which makes every other move."""
    if DISC in template.kinds:
        return template.kinds.index(DISC)
    for at in sorted(set(range(len(template.kinds))) - set(pegs)):
        column = [row[at] for row in rows[:7]]
        if (
            set(column[::2]) == {"1"}
            and column[1:3] == ["2", "1"]
            and all(row[at].isdecimal() for row in rows)
        ):
            return at
    return None

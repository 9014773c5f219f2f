"""Sorts a text's lines, by one set of names for the pegs, into moves, lines that may be moves, and the rest.

sure     a move: it has two pegs, with a direction or no other words. Failing that, its template recurs.
trusted  a sure line whose template recurs, or has no words of its own
end      a line with two pegs, above or below the trusted ones, whose template occurs only once. It is seldom
         a move: the smallest disc makes the first, the last and every other move, so its template recurs.
vague    any other line with two pegs, such as `Move 2 discs from A to B`
way      the pair of a template's columns that holds the source and the target
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice, pairwise
from operator import eq
from typing import NamedTuple

from puzzlekiosk.reading.hanoi.templates import DISC, PEG, TOWER, Columns, Cutter, Row, Template, may_be_discs
from puzzlekiosk.reading.printout import Printout, is_like
from puzzlekiosk.reading.proposals import Doubt

Choices = Mapping[Template, Columns]

_SAMPLED = 1000  # lines, and rows of a template
_COMPARED = 100  # of the lines that are left out, at each end
_CAPTION = re.compile(r":$|\\|hanoi|汉诺塔")  # a heading, a shell's prompt, or a title
_HALF_A_MOVE = re.compile(r"(?!.*(?:\ball\b|tower|dis[ck]s|所有|全部)).*(?:\bto|->|→|到) ?\w+\W*")
_EITHER_WAY = re.compile(r"\b(?:between|entre)\b|之间")
_DISC_AND_WAY = re.compile(r"\D*[0-9]+\W+(?:left|right|(?:anti|counter)?-?clockwise)\W*")


class Written(NamedTuple):
    """A move with its pegs' names as written, since which peg is which depends on the other moves."""

    source: str
    target: str
    disc: int | None = None
    is_named: bool = True  # A word such as "disc" shows that the number is a disc.


class Sheet:
    def __init__(self, printout: Printout, cutter: Cutter) -> None:
        self.printout, self.cutter = printout, cutter
        self._counts = Counter(printout.lines)
        self._parts = {line: cutter.cut(line) for line in self._counts}
        self._learn()
        with_pegs = [
            line for line, parts in self._parts.items() if all(self._ways[each] for each, _ in parts)
        ]
        sure = [line for line in with_pegs if self._is_sure(line)]
        self.trusted = {line for line in sure if self._is_trusted(line)}
        self._wordings = set(map(self.template_of, self.trusted))
        inner = [at for at, line in enumerate(printout.lines) if line in self.trusted] or [0, -1]
        self._amid = set(printout.lines[inner[0] : inner[-1]]) if self.trusted else set(self._counts)
        self.ends = [
            line
            for line in with_pegs
            if line not in self._amid
            and line not in self.trusted
            and self._times[self.template_of(line)] == 1
            and not (DISC in self.template_of(line).kinds and self._is_sure(line))
        ]
        self.sure = {line for line in sure if line in self.trusted or not self._is_title(line)} - {*self.ends}
        self.vague = {line for line in with_pegs if line not in self.sure and line not in self.ends}

    def template_of(self, line: str) -> Template:
        return self._parts[line][0][0]

    def written(self, lines: Collection[str], choices: Choices) -> dict[str, tuple[Written, ...]]:
        made: dict[tuple[Template, Row], Written] = {}
        for template, row in {part for line in lines for part in self._parts[line]}:
            source, target = choices.get(template) or self._ways[template][0]
            at = self._disc_column(template, (source, target))
            disc = int(row[at][:99]) if at is not None and row[at].isdecimal() else None
            made[template, row] = Written(row[source], row[target], disc, DISC in template.kinds)
        return {line: tuple(made[part] for part in self._parts[line]) for line in lines}

    def other_choices(self, lines: Collection[str]) -> Iterator[tuple[Choices, str | None]]:
        """Other columns that the wording allows for the source and the target, each with its doubt."""
        first_lines = {self.template_of(line): line for line in reversed(self._counts) if line in lines}
        turned = {}
        for template, line in islice(first_lines.items(), _COMPARED):
            for way in self._ways[template][1:]:
                yield {template: way}, None
            if template.own_words and not template.pointed(*sorted(way := self._ways[template][0])):
                turned[template] = way[::-1], self.printout.about(line, "pegs.unsure")
        if turned:
            yield {each: way for each, (way, _) in turned.items()}, next(reversed(turned.values()))[1]
        for template, (way, doubt) in islice(turned.items(), 4 if len(turned) > 1 else 0):
            yield {template: way}, doubt

    def left_out(
        self, lines: Collection[str], moves: list[Written], rival: Cutter | None
    ) -> list[str | None]:
        """Two doubts about the other lines: the first that looks like a move, and the first that may be."""
        models = list(islice((line for line in self._counts if line in lines), 10))
        others = [line for line in self._counts if line not in lines]
        compared = dict.fromkeys([*others[:_COMPARED], *others[-_COMPARED:]])
        likely = (line for line in compared if self._looks_like_a_move(line, models, moves, rival))
        maybe = (line for line in others if self._may_be_a_move(line, moves))
        return [next(map(self._why_unread, each), None) for each in (likely, maybe)]

    def doubts(self) -> Iterator[Doubt]:
        """Reasons why the sure lines may have been misread, so that they may pass but not fail."""
        lines = [line for line in self._counts if line in self.sure]
        for line in lines[:_COMPARED]:
            (template, _), *others = self._parts[line]
            ways, rows = self._ways[template], self._rows[template]
            is_prompt = others and template != others[-1][0] and self._times[template] > 1
            ways_differ = len({tuple((row[a], row[b]) for row in rows) for a, b in ways}) > 1
            if not self.trusted or is_prompt or _EITHER_WAY.search(line):
                yield Doubt(self.printout.about(line, "pegs.maybe"))
            elif ways_differ or self._has_third(template):
                yield Doubt(self.printout.about(line, "pegs.columns"))
        # Misread text mostly fails at its first move. So only plainly written moves may be failed there.
        template, written = self.template_of(lines[0]), self.written(lines[:_COMPARED], {})
        stays = any(move.source == move.target for move in chain(*written.values())) and len(lines) > 1
        is_plain = template.pointed(*sorted(self._ways[template][0])) or self.cutter.names[:1] == ("a",)
        if not (is_plain and self.cutter.is_usual) or stays:
            yield Doubt(self.printout.about(lines[0], "pegs.atOnce"), only_at_once=True)

    def _has_third(self, template: Template) -> bool:
        """Whether another column, which nothing explains, could be the source or the target."""
        rows, way = self._rows[template], self._ways[template][0]
        if template.joins(*sorted(way)) and (template.kinds.index(PEG) in way or not self.cutter.names):
            return False
        names = {row[at] for row in rows for at in way}
        others = (at for at, kind in enumerate(template.kinds) if kind == PEG and at not in way)
        columns = ((at, {row[at] for row in rows}) for at in others)
        return any(len(each) > 1 and each <= names and not may_be_discs(rows, at) for at, each in columns)

    def with_values(self) -> list[str]:
        """The lines that say more than a label such as `Step 4` does."""
        rich = {
            line
            for line, [(each, _), *_] in self._parts.items()
            if each.kinds[1:]
            or DISC in each.kinds
            or len(line) > 16
            or (each.own_words[1:] and self._times[each] > 1)
        }
        return [line for line in self.printout.lines if line in rich]

    def why_none(self) -> str | None:
        """For a text with no sure moves: why the first line that nearly is a move was not read."""
        for line, [(template, _), *_] in islice(self._parts.items(), _COMPARED):
            is_near = self.cutter.names and template.kinds.count(PEG) > 1 and not _CAPTION.search(line)
            if is_near or line in self.vague or _DISC_AND_WAY.fullmatch(line):
                return self._why_unread(line)
        return None

    def _learn(self) -> None:
        sample = self.printout.lines[:_SAMPLED]
        later = self._counts.keys() - sample
        self._rows: dict[Template, list[Row]] = defaultdict(list)
        for line in chain(sample, (line for line in self._counts if line in later)):
            for template, row in self._parts[line]:
                if len(self._rows[template]) < _SAMPLED:
                    self._rows[template].append(row)
        self._times: Counter[Template] = Counter()
        for line, parts in self._parts.items():
            for template, _ in parts:
                self._times[template] += self._counts[line]
        self._ways = {
            template: [template.pointed(*pair) or pair for pair in self.cutter.columns_of(template, rows)]
            for template, rows in self._rows.items()
        }
        self._clear = set(filter(self._is_clear, self._rows))
        self._has_clear = any(self._times[each] > 1 for each in self._clear)

    def _is_clear(self, template: Template) -> bool:
        if not (ways := self._ways[template]) or TOWER in template.kinds:
            return False
        pegs = [at for at, kind in enumerate(template.kinds) if kind == PEG]
        varying = sum(len({row[at] for row in self._rows[template]}) > 1 for at in pegs)
        if template.pointed(*sorted(ways[0])):
            return varying < 3 or not self.cutter.names
        return len(pegs) == 2 and not template.own_words

    def _is_sure(self, line: str) -> bool:
        template = self.template_of(line)
        if template in self._clear or self._parts[line][1:]:
            return True
        has_two = template.kinds.count(PEG) == 2 and bool(self.cutter.names)
        return not self._has_clear and TOWER not in template.kinds and (has_two or self._times[template] > 1)

    def _is_trusted(self, line: str) -> bool:
        template = self.template_of(line)
        if line.isdecimal() and self._times[template] == 1:
            return False  # `31` may be the number of moves
        return self._times[template] > 1 or not template.own_words or bool(self._parts[line][1:])

    def _is_title(self, line: str) -> bool:
        return bool(_CAPTION.search(line)) and not self.trusted

    def _disc_column(self, template: Template, pegs: Columns) -> int | None:
        if DISC in template.kinds:
            return template.kinds.index(DISC)
        # If several templates share the moves, each has only some discs, so their pattern shows nothing.
        is_alone = self._wordings <= {template}
        rows = self._rows[template][:7]
        others = (at for at in range(len(template.kinds)) if at not in pegs and is_alone)
        return next((at for at in others if may_be_discs(rows, at) and not _is_spare(rows, pegs, at)), None)

    def _looks_like_a_move(
        self, line: str, models: list[str], moves: list[Written], rival: Cutter | None
    ) -> bool:
        template, row = self._parts[line][0]
        used = {name for move in moves[:_SAMPLED] for name in move[:2]}
        names = [
            value for kind, value in zip(template.kinds, row, strict=True) if kind == PEG and value in used
        ]
        is_once = self._times[template] == 1
        if "error!" in line or (self._parts[line][1:] and self._ways[template]):
            return True
        if line.isdecimal() or (self._ways[template] and not is_once):
            return False
        if DISC in template.kinds and (not self.trusted or (is_once and len(names) > 1)):
            return True
        if line not in self._amid and (_CAPTION.search(line) or TOWER in template.kinds or len({*names}) > 2):
            return False
        # A line that names just the start and the goal only states the task.
        if line in self.ends and len(names) > 1:
            return names != [moves[0].source, moves[-1].target]
        if is_once and ((line in self._amid and len(names) > 1) or _is_move_by(rival, line)):
            return True
        is_slip = any(name in line for name in used) and any(
            _shape(each).startswith(_shape(line)) for each in models
        )
        return (is_slip and is_once) or is_like(line, models)

    def _may_be_a_move(self, line: str, moves: list[Written]) -> bool:
        template = self.template_of(line)
        if line in self._amid or (line in self.vague and self._times[template] > 1):
            return not self._is_label(line, moves)
        return template.kinds.count(PEG) == 1 and bool(self.cutter.names and _HALF_A_MOVE.fullmatch(line))

    def _is_label(self, line: str, moves: list[Written]) -> bool:
        """Whether such a line comes with every move, as `Step 4` does, and so is no move itself."""
        template = self.template_of(line)
        times, ways, pegs = self._times[template], self._ways[template], template.kinds.count(PEG)
        is_half = DISC in template.kinds or (pegs == 1 and bool(self.cutter.names))
        if is_half or TOWER in template.kinds or any(template.pointed(*sorted(way)) for way in ways):
            return False
        # A line with two pegs is a label if it announces each move.
        if ways and pegs < 3 + (not self.cutter.names):
            pairs = ({row[at] for at in ways[0]} for row in self._rows[template])
            return times == len(moves) and all(map(eq, pairs, ({*move[:2]} for move in moves)))
        has_values = bool(template.kinds)
        return (
            times > 1
            and times >= len(moves)
            and (has_values or times == len(moves))
            and not is_one_disc(moves)
        )

    def _why_unread(self, line: str) -> str:
        if _DISC_AND_WAY.fullmatch(line):
            return self.printout.about(line, "pegs.discAndWay")
        has_pegs = self._ways[self.template_of(line)]
        return self.printout.about(line, "pegs.maybe" if has_pegs else "moves.unreadable")


def is_one_disc(moves: list[Written]) -> bool:
    """Whether one disc makes all the moves. Such moves are always legal, so they prove nothing."""
    return len(moves) > 1 and all(one.target == other.source for one, other in pairwise(moves))


def _is_spare(rows: list[Row], pegs: Columns, column: int) -> bool:
    """Whether the column always has the third peg, as in `1 to 3 using 2`."""
    names = {row[at] for row in rows for at in pegs}
    return all({row[column]} == names - {row[at] for at in pegs} for row in rows)


def _is_move_by(cutter: Cutter | None, line: str) -> bool:
    return bool(cutter and cutter.merit([line])[1] and not cutter.cut(line)[0][0].own_words)


def _shape(line: str) -> str:
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", line[:200]))

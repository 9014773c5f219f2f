"""Positions as text: the one reader behind the commands, the serial port and the page."""

import re
from collections.abc import Sequence
from typing import TypeVar

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.notation import checked_position, refusal, write_position
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, RULES, Position, Rule, disc_count, tower
from puzzlekiosk.reading.text import INNERMOST_LIST, numbered_lines, plain, unescaped, unwrapped

MAX_POSITION_CHARACTERS = 10_000
SEVERAL_PEGS = re.compile(r"[/|;,:\t\n[({]|\\n|[0-9]\s+[0-9]|[a-d]柱?\W*[0-9]")

Peg = TypeVar("Peg")

_LETTERS = PEG_NAMES.lower()
_NUMBER = r"\+?([0-9]{1,20})(?:\.0*)?"
_DISCS = re.compile(rf"['\"]?(?:n\s*=\s*)?{_NUMBER}\s*(?:dis[ck]s?|[个层]?盘?子?)['\"]?")
_PEG = r"(?:(?:peg|rod|tower|pole|柱子?)[ _]?)"
_LONE_PEG = re.compile(rf"{_PEG}?([a-d])柱?")
_PEG_LABEL = re.compile(
    rf"(?<![a-z])(?:{_PEG}?([a-d])柱?(?![a-z])|{_PEG}([0-4])|(?<![0-9])([0-4])(?= *:)) *[:=|]?"
)
_PEG_NAME = re.compile(rf"{_PEG}?([a-d0-4])柱? *[:=|]?")
_LABEL = re.compile(r"\s*(?:start|goal|from|to|position|state|pegs|towers) *(?:[:=] *\n?|\n)")
_NOTHING = re.compile(r"[-_.x*0]|-+|empty|none|null|[空无∅]")


def checked_rule(pegs: object, rule: object) -> Rule:
    if str(pegs) not in ("3", "4"):
        raise InputError(Message("position.pegs", text=quoted(str(pegs))))
    if not (known := next((each for each in RULES if each == plain(str(rule))), None)):
        raise InputError(Message("position.rule", text=quoted(str(rule)), typed=RULES))
    if known != "classic" and str(pegs) == "4":
        raise InputError(Message("position.variant"))
    return known


def read_discs(text: str) -> int:
    found = _DISCS.fullmatch(plain(text).strip())
    if not found or not 1 <= int(found[1]) <= MAX_DISCS:
        raise InputError(Message("position.discs", limit=MAX_DISCS, text=quoted(text)))
    return int(found[1])


def read_position(text: str, discs: int | None = None, pegs: int = 3) -> Position:
    """If the number of discs is known, the position must have as many, and a peg's name means a tower."""
    if len(text) > MAX_POSITION_CHARACTERS:
        raise InputError(Message("position.tooLong", limit=numeral(MAX_POSITION_CHARACTERS)))
    lines = (line for _, line in numbered_lines(unwrapped(plain(unescaped(text)))))
    tidy = "\n".join(line.partition("#")[0] for line in lines if not line.lstrip().startswith("#"))
    tidy = re.sub("['\"]", "", tidy)
    tidy = re.sub("(?<=[0-9])-(?=[0-9])", " ", tidy)
    if label := _LABEL.match(tidy):
        tidy = tidy[label.end() :]
    if peg := _LONE_PEG.fullmatch(tidy.strip()):
        if peg[1] not in _LETTERS[:pegs]:
            raise InputError(Message("pegs.noD"))
        if discs is None:
            raise InputError(Message("position.towerOf", peg=peg[1].upper()))
        return tower(discs, _LETTERS.index(peg[1]), pegs)
    if discs is not None and re.fullmatch("[0-4]|left|middle|right", tidy.strip()):
        raise InputError(Message("position.pegName", text=quoted(text)))
    stacks = _labelled_pegs(tidy, pegs) or _pegs_in_order(tidy, pegs)
    position = checked_position(_unpacked([disc_words(stack) for stack in stacks]))
    if discs is not None and disc_count(position) != discs:
        written, count = write_position(position), disc_count(position)
        raise InputError(Message("position.otherCount", position=written, count=count, wanted=discs))
    return position


def read_towers(start: str, goal: str | None, pegs: int = 3) -> tuple[Position, Position]:
    """The start and the goal. Only this function decides whether `start` is a count or a position."""
    tidy = plain(start).strip()
    if not _DISCS.fullmatch(tidy):
        try:
            return read_ends(None, start, goal, pegs)
        except InputError:
            if SEVERAL_PEGS.search(tidy):  # Text with only one peg is more likely a mistyped number.
                raise
    return read_ends(read_discs(start), None, goal, pegs)


def read_ends(
    discs: int | None, start: str | None, goal: str | None, pegs: int = 3
) -> tuple[Position, Position]:
    """A start and a goal from whatever is given. By default they are a tower on A and one on the last peg."""
    for text in (start, goal):
        if discs is None and text is not None and not _LONE_PEG.fullmatch(plain(text).strip()):
            discs = disc_count(read_position(text, pegs=pegs))
    if discs is None:
        raise InputError(Message("position.none"))
    first = read_position("A" if start is None else start, discs, pegs)
    return first, read_position(PEG_NAMES[pegs - 1] if goal is None else goal, discs, pegs)


def _labelled_pegs(text: str, count: int) -> list[str]:
    """`A: 3  B: 2 1`, in any order. A peg that is not named is empty."""
    labels = list(_PEG_LABEL.finditer(text))
    if not labels or re.search("[0-9]", text[: labels[0].start()]):
        return []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    named = [(label[0], text[label.end() : end]) for label, end in zip(labels, ends, strict=True)]
    pegs = in_peg_order(named, count)
    *others, last = (peg for _, peg in named)
    if others and not re.search("[0-9\n]", "".join(others)) and re.match("[^0-9]*\n[^0-9]*[0-9]", last):
        raise refusal("position.columns")
    return pegs


def in_peg_order(named: Sequence[tuple[str, Peg]], count: int) -> list[Peg | str]:
    """The pegs' contents, put in order by their names. A peg that is not named is empty text."""
    pegs = {label and label[1]: peg for name, peg in named for label in [_PEG_NAME.fullmatch(name)]}
    alphabets = [names[:count] for names in (_LETTERS, "1234", "0123") if set(pegs) <= set(names[:count])]
    if len(alphabets) != 1 or len(pegs) < len(named):
        raise InputError(Message("position.labels"))
    return [pegs.get(name, "") for name in alphabets[0]]


def _pegs_in_order(text: str, count: int) -> list[str]:
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    lists = INNERMOST_LIST.findall(text)
    if len(lists) > 1 and not re.search("[0-9]", INNERMOST_LIST.sub("", text)):
        pegs = lists
    elif len(filled) == 1 and (separator := next((sign for sign in "/|;,\t" if sign in text), None)):
        pegs = filled[0].split(separator)
        if separator in ";,\t" and all(re.fullmatch(rf"\W*[1-{count}]\W*", peg) for peg in pegs):
            raise refusal("position.pegOrPegs", text=quoted(text))
    else:
        pegs = filled if len(filled) == count else lines
        if "|" in text or (
            all(re.fullmatch(rf"\D*[1-{count}]\D*", peg) for peg in pegs) and len(filled) == count
        ):
            raise refusal("position.linesOrDrawing", text=quoted(text))
    if len(pegs) != count:
        raise wrong_count(text, count)
    return pegs


def wrong_count(text: str, pegs: int) -> InputError:
    if pegs == 3:
        return refusal("position.notThree", text=quoted(text))
    return InputError(Message("position.notFour", text=quoted(text)))


def disc_words(peg: str) -> list[str]:
    words = re.findall(r"[^][(){}\s,;|/]+", peg)
    if len(words) == 1 and _NOTHING.fullmatch(words[0]):
        return []
    numbers = [re.fullmatch(_NUMBER, word) for word in words]
    for word, number in zip(words, numbers, strict=True):
        if not number:
            raise refusal("position.notDisc", text=quoted(word))
    return [number[1] for number in numbers if number]


def _unpacked(pegs: list[list[str]]) -> list[list[int]]:
    """Reads `3/21/` as three discs. With at most one number a peg, there can be no disc 21."""
    packed = all(len(peg) < 2 and not "".join(peg).startswith("0") for peg in pegs)
    return [list(map(int, "".join(peg) if packed else peg)) for peg in pegs]

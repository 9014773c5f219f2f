"""What may be wrong with a text as a whole, for either puzzle: rich text, a traceback, a prompt, and `#`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.reading.printout import NUMBER_SIGN, form
from puzzlekiosk.reading.proposals import Doubt, Proposals, alternatives, long_shots
from puzzlekiosk.reading.text import check_size, on_line, plain, with_new_lines

Reader = Callable[[str], Proposals]

_RICH_TEXT = re.compile(r"\s*(?:\{\\rtf|<!doctype|<html|<\?xml)", re.IGNORECASE)
# Python's, which ends with the error, and Java's, which begins with it.
_TRACEBACK = re.compile(
    r"""(?:Traceback\ \(most\ recent|File\ ".{1,999}",\ line\ [0-9]).*\n?(?:[ \t].*\n?)*(.*)
      | (Exception\ in\ thread\ .*)(?:\n[ \t].*)*""",
    re.VERBOSE,
)
_SIGNS_THAT_COUNT = 3
# `#1` is a number, and no comment, after a word such as "disk" or at the start of a line.
_SURELY_A_NUMBER = re.compile(r"^[^#\n]*(?:dis[ck]|move|step|tile|peg|from) ?#[0-9]|^ *#1\b", re.I | re.M)
_NO_PROMPT = re.compile("#|(?:hanoi|汉诺塔)\\W*$")
_QUESTION = re.compile(r"\b(?:enter|input|type|introdu|ingres)|输入|\?|^\W*>$")
_PROMPT_END = re.compile("[:?：？]|(?<![-=])[>=](?![>=])")
_COMPARED_LINES = 60


def whole_text(text: str, read: Reader) -> Proposals:
    """The proposals of `read` for each way to take the text. Raises InputError if there is no way."""
    check_size(text)
    text = with_new_lines(text)
    if _RICH_TEXT.match(text):
        raise InputError(Message("text.rich"))
    read = partial(_with_either_hash, partial(_with_or_without_prompt, partial(_refusal_as_doubt, read)))
    may_have_crashed = any(word in text for word in ("Traceback (", '", line ', "in thread"))
    if not (crash := may_have_crashed and _TRACEBACK.search(text)):
        yield from read(text)
        return
    line, error = _line_at(text, crash.start()), quoted(crash[1] or crash[2] or "")
    yield Doubt(on_line(line, Message("moves.crash", text=error)))
    for each in long_shots(read(_TRACEBACK.sub(lambda block: "\n" * block[0].count("\n"), text))):
        yield replace(each, how=Message("read.crash", reading=each.how, line=line, text=error))


def _with_either_hash(read: Reader, text: str) -> Proposals:
    """Reads `#1` both as a number and as a comment. The number comes first if the text has many."""
    if not (sign := NUMBER_SIGN.search(text)):
        yield from read(text)
        return
    signed, signs = NUMBER_SIGN.subn(" ", text)
    doubt = on_line(_line_at(text, sign.start()), Message("moves.hash"))
    if signs >= min(_SIGNS_THAT_COUNT, text.strip().count("\n") + 1) or _SURELY_A_NUMBER.search(text):
        yield from read(signed)
        yield from long_shots(read(text), doubt if "\n" in text.strip() else None)
    else:
        yield from read(text)
        yield from alternatives(read(signed), doubt)


def _with_or_without_prompt(read: Reader, text: str) -> Proposals:
    """Reads the text with and without a prompt. Typed input is not echoed, so a move may share its line."""
    if not (prompt := max(_prompts(text), default=None)):
        yield from read(text)
        return
    above, below = text[: prompt.start], text[prompt.end :]
    line = quoted(text[prompt.start : prompt.end])
    doubt = on_line(_line_at(text, prompt.start), Message("pegs.maybe", text=line))
    if prompt.is_like_the_rest:
        yield from read(above + prompt.rest + below)
        yield from alternatives(read(above + below), doubt)
    else:  # A lone number after a prompt is more likely the typed input, or a count, than a move.
        is_repeated = below.split(maxsplit=1)[:1] == prompt.rest.split()
        yield from alternatives(read(text), doubt) if is_repeated else read(text)
        yield from alternatives(read(above + prompt.rest + below), None if prompt.is_asked else doubt)


class _Prompt(NamedTuple):
    # False if only a number follows the prompt.
    is_like_the_rest: bool
    start: int
    end: int
    # What follows the prompt on its line.
    rest: str
    # The prompt is worded as a question, or as a request for input.
    is_asked: bool


def _prompts(text: str) -> Iterator[_Prompt]:
    """Early lines that may begin with a prompt: a question, or text before the first of many like lines."""
    lines = list(islice(re.finditer(".+", text), _COMPARED_LINES))
    if not any(_PROMPT_END.search(line[0]) for line in lines):
        return
    forms = [form(plain(line[0][:200])) for line in lines]
    for at, line in enumerate(lines):
        for end in _PROMPT_END.finditer(line[0][:200] if forms.count(forms[at]) == 1 else ""):
            question, rest = plain(line[0][: end.end()]), line[0][end.end() :]
            is_asked, own = bool(_QUESTION.search(question)), form(plain(rest[:200]))
            is_first = own in forms[at:] and own not in forms[:at]
            if re.search(r"\w", rest) and not _NO_PROMPT.search(question) and (is_asked or is_first):
                yield _Prompt(not rest.strip().isdecimal(), *line.span(), rest, is_asked)
                break


def _refusal_as_doubt(read: Reader, text: str) -> Proposals:
    try:
        yield from read(text)
    except InputError as error:
        yield Doubt(reason(error))


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1

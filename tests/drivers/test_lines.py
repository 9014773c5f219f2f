import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekiosk_hw.pure.lines import LineSplitter
from puzzlekiosk_hw.pure.protocols import MAX_LINE_CHARACTERS


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (b"a\rb\nc\r\nd\r\0e", ["a", "b", "c", "d"]),
        (b"a\n\nb\r\r\n", ["a", "", "b", ""]),
        (b"\bmoo\bve\t77\x7f\r", ["move 7"]),
        (b"wrong\x15also\x03home\r", ["home"]),
        (b"ho\x1b[A\x1bOP\x1b[1;5C\x1b[3~me\r", ["home"]),
        (b"\x1bhome\x1b[\rundo\r", ["home", "undo"]),
        (b"move 1\xff2\x01\r", ["move 1\ufffd2\ufffd"]),
        (b"\xe6\xb1\rhome\r", ["\ufffd", "home"]),
        ("\ufeff汉诺塔\b\n".encode(), ["汉诺"]),
    ],
)
def test_lines_as_terminals_and_boards_send_them(data, lines):
    assert LineSplitter().feed(data).lines == lines


def test_the_echo_rubs_out_what_was_erased_and_no_more():
    assert LineSplitter().feed("\ba汉\b\b\bb\r\n".encode()).echo == "a汉" + 3 * "\b \b" + "b\r\n"


def test_an_endless_line_is_cut_and_cannot_be_shortened_into_a_command():
    splitter = LineSplitter()
    assert splitter.feed(b"home" + b" " * 100_000 + b"\b" * 10).lines == []
    assert splitter.feed(b"\nundo\n").lines == ["home".ljust(MAX_LINE_CHARACTERS + 1), "undo"]


@given(st.lists(st.binary(max_size=6) | st.sampled_from([b"\r", b"\n", b"\x1b", b"[", b"\b", b"\xe6\xb1"])))
def test_it_makes_no_difference_where_the_reads_end(pieces):
    splitter = LineSplitter()
    typed = [splitter.feed(piece) for piece in pieces]
    whole = LineSplitter().feed(b"".join(pieces))
    assert [line for each in typed for line in each.lines] == whole.lines
    assert "".join(each.echo for each in typed) == whole.echo
    assert "\x1b" not in whole.echo

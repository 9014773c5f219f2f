import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import tower
from puzzlekiosk.reading.hanoi.positions import read_discs, read_ends, read_position


@pytest.mark.parametrize(
    "text",
    [
        "4 1//3 2",
        "4,1 / / 3,2",
        "41//32",
        "4 1/-/3 2",
        "4 1/0/3 2",
        "4 1||3 2",
        "4,1;;3,2",
        "4 1,,3 2",
        "'4 1//3 2'",
        "04 01//03 02",
        "4.0 1.0//3.0 2.0",
        "４，１／空／３，２",
        "【４、１】【】【３、２】",
        "[[4, 1], [], [3, 2]]",
        "((4, 1), (), (3, 2))",
        "pegs = {{4,1},{},{3,2}};",
        "[array([4, 1]), array([]), array([3, 2])]",
        "4 1\n\n3 2",
        "4 1\r\n-\r\n3 2\r\n",
        "# start\n4 1\n\n3 2 # C\n",
        "4 1\\n\\n3 2",
        "\n4 1//3 2\n\n",
        "A: 4 1  B:  C: 3 2",
        "C=32, A=41",
        "A: [4, 1]\nB: []\nC: [3, 2]",
        "{'A': [4, 1], 'B': [], 'C': [3, 2]}",
        "Peg 1: 4 1\nPeg 2: empty\nPeg 3: 3 2",
        "{0: [4, 1], 1: [], 2: [3, 2]}",
        "A柱：4，1；B柱：空；C柱：3，2",
        "A,4,1\nB,,\nC,3,2",
        "4,1\n,\n3,2",
        "start: 4 1//3 2",
        "Position\n4-1//3-2",
    ],
)
def test_each_kind_of_position(text):
    assert read_position(text) == ((4, 1), (), (3, 2))


@given(st.lists(st.integers(0, 2), min_size=1, max_size=64))
def test_any_position_reads_back_the_same(peg_of_disc):
    discs = range(len(peg_of_disc), 0, -1)
    position = tuple(tuple(disc for disc in discs if peg_of_disc[disc - 1] == peg) for peg in range(3))
    lettered = dict(zip("ABC", map(list, position), strict=True))
    for text in (
        write_position(position),
        write_position(position).replace("/", "\n") + "\n",
        position,
        lettered,
    ):
        if sorted(peg_of_disc) != [0, 1, 2] or "\n" not in text:  # three lines of one disc could be a tower
            assert read_position(str(text)) == position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/1 2/", "disc 2 is on the smaller disc 1 on peg B"),
        ("123//", "from the bottom up"),
        ("3 2/2 1/", "2 is there twice"),
        ("4 3/1/", "2 is missing"),
        ("2 1 0//", "there is no disc 0"),
        ("3/2 1", "does not show three pegs"),
        ("3/2/1/", "does not show three pegs"),
        ("3 2 1", "does not show three pegs"),
        ("3,2,1", "one peg's discs or a disc on each peg"),
        ("1\n2\n3", "a peg on each line or a drawing"),
        ("| 1 |\n3 2 |\n4 | |", "a peg on each line or a drawing"),
        ("A,B,C\n3,2,\n,1,", "drawn as columns"),
        ("1: 2 1, 2: 3", "A, B and C"),
        ("A: 2 A: 1", "once each"),
        ("3/two 1/", "'two' is not a disc"),
        ("3 2 -1//", "'-1' is not a disc"),
        ("//", "no discs"),
        ("65 1//", "at most 64"),
        ("B", "needs a number of discs"),
        pytest.param("1 " * 10_000, "the limit is 10,000", id="long"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        read_position(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("text", ["5", " 05 ", "５", "5.0", "5 discs", "n=5", "5层"])
def test_a_number_of_discs(text):
    assert read_discs(text) == 5


@pytest.mark.parametrize("text", ["0", "65", "-3", "2.5", "five", "", "9" * 30])
def test_a_number_of_discs_out_of_range(text):
    with pytest.raises(InputError, match="from 1 to 64"):
        read_discs(text)


def test_start_and_goal_fill_each_other_in():
    assert read_ends(3, None, None) == (tower(3, 0), tower(3, 2))
    assert read_ends(None, "b", "2/1/") == (tower(2, 1), ((2,), (1,), ()))
    with pytest.raises(InputError, match="has 2 discs, not 3"):
        read_ends(None, "3/2 1/", "2/1/")

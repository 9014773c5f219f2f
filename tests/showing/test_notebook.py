"""In a real Jupyter kernel."""

import base64
import io
import re

import pytest
from jupyter_client.manager import run_kernel
from PIL import Image


@pytest.fixture(scope="module")
def cell(shared_home):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # not the user's own kernels and history
            patch.setenv(name, str(shared_home / name))
        with run_kernel() as kernel:

            def run(code):
                """The HTML of each output, and of each change to one."""
                heard = []
                reply = kernel.execute_interactive(code, output_hook=heard.append, timeout=120)
                assert reply["content"]["status"] == "ok", reply["content"]
                assert [each["content"] for each in heard if each["msg_type"] == "stream"] == []
                return [each["content"]["data"]["text/html"] for each in heard if "data" in each["content"]]

            run("from puzzlekiosk import hanoi, slide")
            yield run


def frames_in(html):
    [data] = re.findall(r"data:image/gif;base64,([^\"]+)", html)
    with Image.open(io.BytesIO(base64.b64decode(data))) as gif:
        return gif.n_frames


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("hanoi.solve(2)", "3 moves, the shortest possible"),
        ("slide.solve('1 2 3/4 0 5/7 8 6')", "2 moves, the shortest possible"),
        ("hanoi.check(['AC', 'AC'], 2)", "move 2 (A to C) is illegal"),
    ],
)
def test_a_solution_and_a_verdict_display_as_an_animation(cell, code, words):
    [html] = cell(code)
    assert (frames_in(html) > 5, words in html) == (True, True)


def test_show_draws_in_the_cell_once(cell):
    *animations, verdict = cell("hanoi.show(iter(['AB', 'AC', 'BC']), 2)")
    assert frames_in(animations[-1]) > frames_in(animations[0])
    assert ("<img" in verdict, "solved in 3 moves" in verdict) == (False, True)


@pytest.mark.parametrize(("discs", "words"), [(7, "only the first 100 moves"), (64, "there is no picture")])
def test_a_long_solution_says_what_is_left_out(cell, discs, words):
    assert words in cell(f"hanoi.solve({discs})")[0]


def test_a_pupils_text_stays_text(cell):
    [html] = cell("hanoi.check([('<script>', 1, 2)], 2)")
    assert ("<script" in html, "&lt;script" in html) == (False, True)

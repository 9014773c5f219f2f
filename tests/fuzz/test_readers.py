"""The fuzz targets on seeded mutations of their samples: quick enough for every run of the tests."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.fuzz_targets import SAMPLES

ODDITIES = [
    "",
    "\0",
    "\n",
    "-1",
    "0",
    "65",
    "9" * 5000,
    "²",
    "٣",
    "1e9",
    "nan",
    "[" * 1100,
    "\x1b[",
    '"',
    "\\",
]


@st.composite
def mutations(draw, samples):
    words = sorted({word for sample in samples for word in re.findall(r"\w+|\W", sample)})
    parts = [part.encode() for part in re.findall(r"\w+|\W", draw(st.sampled_from(samples)))]
    replacements = (st.sampled_from(words) | st.sampled_from(ODDITIES)).map(str.encode) | st.binary(
        max_size=3
    )
    for _ in range(draw(st.integers(0, 4))):
        parts[draw(st.integers(0, len(parts) - 1))] = draw(replacements)
    return b"".join(parts)


@pytest.mark.parametrize("target", SAMPLES)
@settings(max_examples=100)
@given(data=st.data())
def test_no_input_breaks_a_reader(target, data):
    target(data.draw(mutations(SAMPLES[target])))

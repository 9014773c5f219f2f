"""One lesson page for all the tests of a file, since each new one takes seconds to start."""

import pytest

from support.browser import page_opener
from support.lesson import CLIPBOARD, Teacher

AS_NEW = """async language => {
  document.activeElement.blur();
  localStorage.clear();
  (await import("./texts.js")).setLanguage(language);
  const { keep } = await import("./lesson/kept.js");
  for (const key of Object.keys(sessionStorage)) {
    const [, names] = key.match(/^puzzlekiosk.lesson.\\d+:(.*)/s) ?? [];
    if (names) keep(null, ...JSON.parse(names));
  }
}"""


@pytest.fixture(scope="module")
def classroom(browser, simulator):
    errors = []
    with page_opener(browser, errors) as open_one:
        page = open_one(f"{simulator.url}/#lesson", permissions=CLIPBOARD)
        yield Teacher(page).arrive(), errors


@pytest.fixture
def begin(classroom):
    """`begin(view, **setup)` gives the teacher, with nothing left of the last test's work."""
    teacher, errors = classroom

    def begin(view, language="en", size=(1024, 768), motion="reduce", **setup):
        teacher.page.set_viewport_size({"width": size[0], "height": size[1]})
        teacher.page.emulate_media(reduced_motion=motion)
        teacher.page.evaluate(AS_NEW, language)
        teacher.begin(view, **setup)
        return teacher

    yield begin
    faults, errors[:] = errors[:], []
    assert not faults, faults

"""Drives the lesson in a page, as a teacher would."""

from urllib.parse import urlencode

# The search of this board to depth 200 would outlast the universe.
ENDLESS = {"start": "15 14 3 7/11 10 6 2/12 9 5 4/13 8 1 0", "goal": "gap-first", "depth": 200}

# What a view must never do: scroll, spill out of a panel, or have text too small for the back row.
LAYOUT_FAULTS = """smallest => {
  const boxes = "#lesson, #lesson :is(.panel, .caption, .code li, .stack li, td, th, .stepper input)";
  const shown = [...document.querySelectorAll(boxes)];
  const spills = shown.filter(e => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 4);
  const small = [...document.querySelectorAll("#lesson *:not(svg *, .path .tile, figure .tile)")].filter(
    e => e.checkVisibility() && [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE)
      && parseFloat(getComputedStyle(e).fontSize) < smallest);
  return [...spills, ...small].map(e => `${e.tagName}.${e.className}: ${e.textContent.slice(0, 30)}`);
}"""


class Teacher:
    def __init__(self, page):
        self.page = page
        self.caption = page.locator("#lesson .caption")

    def open(self, view, **setup):
        """Follows a link, and returns once the page has read it."""
        self.page.evaluate(
            "hash => { history.replaceState(null, '', hash); dispatchEvent(new Event('hashchange')); }",
            "#lesson?" + urlencode({"view": view, **setup}),
        )
        self.settle()

    def settle(self):
        self.page.wait_for_selector("#lesson > .stage[aria-busy=false]", state="attached")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def control(self, name, role="button"):
        return self.page.get_by_role(role, name=name, exact=True)

    def click(self, name):
        self.control(name).click()
        self.settle()

    def find(self, selector):
        return self.page.locator(f"#lesson {selector}").filter(visible=True)

    def texts(self, selector):
        return self.find(selector).all_text_contents()

"""Someone works and wanders in two tabs. Whatever they come back to is as they left it."""

import re
from random import Random

import pytest

from support.browser import page_opener
from support.lesson import CLIPBOARD, CODE_VIEW_NOISE, Teacher
from support.site import simulator_with_runtime
from support.waiting import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

# What each view shows of someone's work.
WORK = {
    "Recursion": ":is(h2.count, .stack code)",
    "Play": ":is(.moves li, .score dd)",
    "Backtracking": ":is(.steps, .solutions li)",
    "Race": "td",
    "Board": "textarea",
    "Check": ":is(textarea, .verdict)",
    "Code": ":is(.cm-line, .result p)",
}
# Python takes seconds to start, and would do so after each reload though nothing more is run.
NO_MORE_PYTHON = "if (window !== top) window.Worker = class { postMessage() {} };"
EXAMPLES = ("2×3", "3×3, easy")
TASKS = ("1. One disc", "2. Two discs", "3. Three discs")
LINKED_TASK = TASKS[1]  # its code is the teacher's


def marks(text):
    """Each thing that is typed has one of its own."""
    return set(re.findall(r"mark\d+", str(text)))


class Tab(Teacher):
    def __init__(self, page, random, drafts):
        super().__init__(page)
        self.random, self.drafts = random, drafts
        self.view, self.example, self.task = "Code", EXAMPLES[1], LINKED_TASK
        self.left = {}  # what was last seen in each place
        self.own_boards, self.has_run = set(), False

    @property
    def place(self):
        chosen = {
            "Race": self.example,
            "Backtracking": self.example,
            "Board": self.example,
            "Code": self.task,
        }
        return self.view, chosen.get(self.view)

    def seen(self):
        return self.find(WORK[self.view]).evaluate_all("all => all.map(e => e.value || e.textContent)")

    def look(self):
        if self.view == "Code" and self.task in self.drafts:
            expect(self.find(".cm-content")).to_have_text(self.drafts[self.task], use_inner_text=True)
        assert self.seen() == self.left.setdefault(self.place, self.seen()), self.place
        wait_until(lambda: marks(self.page.evaluate("location.href")) <= marks(self.seen()))

    def go(self, view):
        self.view = view
        self.click(view)

    def go_to_example(self, example):
        if self.view not in ("Backtracking", "Race", "Board"):
            self.go("Race")
        self.choose("Board", example)
        if example != self.example:
            self.leave_board()
        self.example = example

    def leave_board(self):
        """A search starts again on another board, and that board takes the place of what is typed."""
        self.left = {
            place: seen for place, seen in self.left.items() if place[0] not in ("Backtracking", "Board")
        }

    def go_to_task(self, task):
        self.go("Code")
        self.choose("Task", task)
        self.task = task

    def work(self, mark, other_tab):
        match self.view:
            case "Recursion" | "Backtracking":
                self.press(*["PageDown"] * self.random.randint(1, 3))
            case "Play":
                self.press(*self.random.choice(["ab", "acab", "abbc"]))
            case "Race":
                self.press("PageDown")
            case "Board":
                self.make_own_board()
                self.find(".start textarea").fill(f"1 2 {mark}")
                self.press("Enter")
            case "Check":
                self.find("textarea").fill(f"AC AB # {mark}")
                self.press("PageDown")
            case "Code":
                self.drafts[self.task] = f"move('A', 'C')  # {mark}"
                self.write(self.drafts[self.task])
                other_tab.left.pop(self.place, None)
                if not self.has_run:  # once, since Python takes seconds to start
                    self.has_run = True
                    self.control("Run").click()
                    expect(self.find(".result p")).to_contain_text(re.compile("[Ss]olved"))
                    self.page.add_init_script(NO_MORE_PYTHON)
        self.left[self.place] = self.seen()

    def make_own_board(self):
        for cell in self.random.sample(range(5), 2):
            self.find(".start .tile").nth(cell).click()
        self.settle()
        self.own_boards.add(self.find(".start .board").get_attribute("aria-label"))
        self.choose("Board", self.example)
        self.leave_board()

    def look_everywhere(self):
        # The example in use comes first, since another takes the place of a search.
        for view, chosen in sorted(self.left, key=lambda place: place[1] in set(EXAMPLES) - {self.example}):
            if chosen in TASKS:
                self.go_to_task(chosen)
            elif chosen and chosen != self.example:
                self.go_to_example(chosen)
            self.go(view)
            self.look()

    def boards_on_offer(self):
        self.go("Board")
        for label in self.control("Board", "combobox").locator("option").all_text_contents():
            self.choose("Board", label)
            yield self.find(".start .board").get_attribute("aria-label")


@pytest.fixture
def tabs(browser, pytestconfig, tmp_path):
    errors, random, drafts = [], Random(28), {}
    with simulator_with_runtime(pytestconfig, tmp_path) as kiosk, page_opener(browser, errors) as open_one:
        link = f"{kiosk.url}/#lesson?view=code&task=two&code=%23+from+the+teacher"
        first = open_one(link, permissions=CLIPBOARD, reduced_motion="reduce")
        (second := first.context.new_page()).goto(link)
        yield [Tab(page, random, drafts).arrive() for page in (first, second)]
    assert [error for error in errors if not re.search(CODE_VIEW_NOISE, error)] == []


def test_nothing_typed_or_computed_goes_and_none_of_it_gets_into_another_views_link(tabs):
    (tab, other), random = tabs, tabs[0].random
    deeds = [("work", view) for view in [*WORK, "Code", "Code"] * 3] + [
        ("view", view) for view in [*WORK] * 2
    ]
    deeds += [("task", task) for task in TASKS * 2] + [("example", example) for example in EXAMPLES * 2]
    deeds += [("tab", None)] * 6 + [("reload", None)] * 3 + [("link", None)] * 6
    random.shuffle(deeds)
    for number, (deed, choice) in enumerate(deeds):
        match deed:
            case "view":
                tab.go(choice)
            case "work":
                tab.go(choice)
                tab.look()
                tab.work(f"mark{number}", other)
            case "task":
                tab.go_to_task(choice)
            case "example":
                tab.go_to_example(choice)
            case "tab":
                tab, other = other, tab
                tab.page.bring_to_front()
            case "reload":
                tab.reload()
            case "link":
                assert marks(tab.link()) <= marks(tab.seen())
        tab.look()

    for tab in tabs:
        tab.page.bring_to_front()
        tab.reload()
        tab.look_everywhere()
        assert tab.own_boards <= set(tab.boards_on_offer())

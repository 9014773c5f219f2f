"""What the calls of a run say about the discs and the pegs.

key     what the program calls a peg: "left", 2 or a list
helper  a function that leads to no recursion, such as `move`
shown   the functions that are no helpers
launch  the call that sets one tower moving
given   the keys of the pegs that the opening calls were given
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from types import CodeType

from puzzlekiosk.judging.hanoi.words import ends_among, is_count
from puzzlekiosk.judging.running.tracer import PROGRAM, Call, Code, Run
from puzzlekiosk.judging.running.values import Key, Thing


class Calls:
    def __init__(self, run: Run, sample: Sequence[str] = ()) -> None:
        """`sample` is what a larger run printed."""
        self.run, self.sample = run, sample
        self.of: dict[Code, list[Call]] = defaultdict(list)
        self._above: list[frozenset[Code]] = []  # the functions in each call's stack
        for call in run.calls:
            self.of[call.code].append(call)
            caller = call.caller
            self._above.append(
                frozenset() if caller is None else self._above[caller] | {run.calls[caller].code}
            )
        self.recursive = {code for code in self.of if _names_itself(code.python)}
        self.recursive |= {
            call.code for call, above in zip(run.calls, self._above, strict=True) if call.code in above
        }
        leading = self.recursive or _leading(run)
        self.shown = {run.calls[0].code, *leading}.union(
            *{above for call, above in zip(run.calls, self._above, strict=True) if call.code in leading}
        )
        self._counters = {code: self._counter(code) for code in self.of}
        # The opening calls lead to the recursion. One of them has the discs and the pegs as arguments.
        starts = [self.of[code][0] for code in self.of if code in leading] or run.calls[:1]
        self.opening = run.stack_of(max(starts, key=lambda call: len(self.peg_parameters(call)) > 1))
        self.first = max(self.opening, key=lambda call: len(self.peg_parameters(call)))
        names = self.peg_parameters(self.first)
        held = (key_in(call, name) for call in self.of[self.first.code] for name in names)
        self.given = [key for key in dict.fromkeys(held) if key is not None][:3]

    @property
    def discs(self) -> int | None:
        """The number of discs that the opening calls were given."""
        named = [call for call in self.opening if is_count(self.counter_of(call) or "")]
        counts = (self.count_of(call) for call in (*named, self.first, *self.opening))
        return next((count for count in counts if count is not None), None)

    @property
    def tallest(self) -> int:
        """The height of the tallest tower that the program asks for."""
        outer = (
            call for call, above in zip(self.run.calls, self._above, strict=True) if call.code not in above
        )
        return max((self.count_of(call) or 0 for call in outer if call.code in self.shown), default=0)

    @property
    def launched(self) -> list[str]:
        """The recursive functions with pegs that were called from outside any recursion, in order."""
        outer = (
            call
            for call, above in zip(self.run.calls, self._above, strict=True)
            if call.code in self.recursive and not above & self.recursive
        )
        return list(dict.fromkeys(call.code.name for call in outer if self.peg_parameters(call)))

    @property
    def has_four_pegs(self) -> bool:
        keys = [value.key for value in self.first.arguments.values()]
        return len({key for key in keys if isinstance(key, str) and len(key) == 1}) > 3

    def ends_for(self, discs: int) -> list[Key]:
        """The start and the goal, if parameters' names tell. Calls for other heights have other ends."""
        for call in (call for call in self.opening if self.count_of(call) in (None, discs)):
            keys = [key_in(call, name) for name in ends_among(self.peg_parameters(call))]
            if keys and None not in keys:
                return [key for key in keys if key is not None]
        return []

    def counter_of(self, call: Call) -> str | None:
        """The parameter that counts the discs."""
        return self._counters[call.code]

    def count_of(self, call: Call) -> int | None:
        count = key_in(call, self.counter_of(call))
        return count if isinstance(count, int) else None

    def peg_parameters(self, call: Call) -> list[str]:
        names = [name for name in call.arguments if name != self.counter_of(call)]
        for kind, fewest in ((str, 2), (Thing, 3), (int, 2)):
            if len(found := [name for name in names if isinstance(key_in(call, name), kind)]) >= fewest:
                return found[:3]
        return []

    def launch_of(self, index: int, discs: int) -> Call | None:
        """The outermost recursive call in this call's stack, or else the outermost given so many discs."""
        stack = self.run.stack_of(self.run.calls[index])
        counted = (call for call in stack if call.code in self.shown and (self.count_of(call) or 0) >= discs)
        return next((call for call in stack if call.code in self.recursive), None) or next(counted, None)

    def maker_of(self, index: int) -> Call:
        """The innermost call in this call's stack that is no helper."""
        call = self.run.calls[index]
        while call.code not in self.shown and call.caller is not None:
            call = self.run.calls[call.caller]
        return call

    def _counter(self, code: Code) -> str | None:
        """The parameter that counts discs. Pegs may be numbers too, so its name or its fall by one tells."""
        calls = self.of[code][:500]
        numbers = [name for name, value in calls[0].arguments.items() if isinstance(value.key, int)]
        falls = Counter(
            name
            for call in calls[1:]
            for name in numbers
            if isinstance(key := key_in(call, name), int)
            and key + 1 == key_in(self.run.calls[call.caller or 0], name)
        )
        if len(numbers) == 2 == len(calls[0].arguments) and code not in self.recursive:
            numbers = list(filter(is_count, numbers))  # Two numbers alone are probably two pegs.
        return max(numbers, key=lambda name: (is_count(name), falls[name]), default=None)


def key_in(call: Call, name: str | None) -> Key | None:
    return call.arguments[name].key if name in call.arguments else None


def _names_itself(code: CodeType) -> bool:
    """Whether the function names itself, which shows recursion even in a run with one disc."""
    is_method = code.co_varnames[:1] == ("self",)
    is_named = code.co_name in (*code.co_names, *code.co_freevars)
    # Few parameters suggest a namesake, such as a `push` that calls another `push`.
    return is_named and code.co_argcount - is_method > 2


def _leading(run: Run) -> set[Code]:
    """For a whole program with no recursion: the functions that it calls, and any that call others."""
    if run.calls[0].code.name != PROGRAM:
        return set()
    callers = [run.calls[call.caller] for call in run.calls if call.caller]
    called = [call for call in run.calls if call.caller == 0]
    return {call.code for call in (*callers, *called) if call.code.name != "move"}

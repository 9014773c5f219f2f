"""The verdict that Python programs get."""

from dataclasses import dataclass, field

from puzzlekiosk.judging import verdict


@dataclass(frozen=True)
class Verdict(verdict.Verdict):
    """What came of someone's moves. It is true if they are legal and end at the goal, and prints as words."""

    # The notebook's cell has shown the moves already.
    was_shown: bool = field(default=False, repr=False, compare=False)

    def _repr_html_(self) -> str:
        from puzzlekiosk.showing import notebook  # imported late, since it imports the whole kiosk

        return notebook.verdict_html(self, self.was_shown)


def drawn(plain: verdict.Verdict, was_shown: bool = False) -> Verdict:
    return Verdict(**vars(plain), was_shown=was_shown)

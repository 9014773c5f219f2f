"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the fraction done. The bar appears at the first call.

    If standard error is not a terminal, only the title is printed.
    """
    console = Console(stderr=True)
    # Results printed meanwhile go above the bar, but only if they are meant for the terminal too.
    bar = Progress(console=console, transient=True, refresh_per_second=4, redirect_stdout=sys.stdout.isatty())
    task = bar.add_task(title, total=1, start=False)

    def show(fraction: float) -> None:
        if not bar.tasks[0].started:
            bar.start_task(task)
            if console.is_terminal:
                shown.enter_context(bar)
            else:
                console.print(f"{title}...", markup=False, highlight=False)
        bar.update(task, completed=fraction)

    with ExitStack() as shown:
        yield show

"""What several commands show in the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

LONG_RUN = 12  # documents or photographs: a shorter run shows no progress bar


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal, once a run turns out to be long."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if total >= LONG_RUN and sys.stderr.isatty():
                bar = bar or stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
                bar.update(done - bar.pos)

        yield advance

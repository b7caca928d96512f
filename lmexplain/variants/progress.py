"""Shows how far a long run has come."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
FEWEST_WORTH_SHOWING = 20


def with_progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """The bar goes to standard error, and only if that is a terminal."""
    if len(items) < FEWEST_WORTH_SHOWING or not sys.stderr.isatty():
        yield from items
        return
    from typer import progressbar

    with progressbar(items, label=doing, file=sys.stderr, show_pos=True) as bar:
        yield from bar

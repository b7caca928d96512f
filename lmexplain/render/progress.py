"""Shows how far a long run has come."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
SECONDS_BEFORE_PROGRESS = 1.0


class Progress:
    """One line on a terminal's standard error, which appears only when a run is long and is then wiped."""

    def __init__(self, doing: str) -> None:
        self.doing, self.started, self.shown = doing, time.monotonic(), ""

    def __call__(self, share: float) -> None:
        if time.monotonic() - self.started < SECONDS_BEFORE_PROGRESS or not sys.stderr.isatty():
            return
        line = f"{self.doing}: {share:.0%}" if share < 1 else " " * len(self.shown)
        if line != self.shown:
            print(line, end="\r", file=sys.stderr, flush=True)
            self.shown = line


def with_progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    progress = Progress(doing)
    try:
        for done, item in enumerate(items):
            progress(done / len(items))
            yield item
    finally:
        progress(1)

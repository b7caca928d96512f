"""What one block of a lesson contributes to each sheet."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lmexplain.api.result import Result
from lmexplain.document import Block

Sheet = Literal["questions", "key", "solutions"]
# A quantity of one model on one data set.
Fact: TypeAlias = tuple[tuple[str, str], str]


@dataclass(frozen=True)
class View:
    """One sheet in the making."""

    sheet: Sheet
    # What this sheet must not give away.
    secrets: frozenset[Fact] = frozenset()
    # The steps and notes that it has already shown.
    shown: set[Hashable] = field(default_factory=set)


Content = Callable[[View], Sequence[Block]]


def nothing(view: View) -> Sequence[Block]:
    return ()


@dataclass(frozen=True)
class Piece:
    """As teaching material it shows `working`. As a question it shows `givens`, then `answers` or `working`."""

    working: Content
    givens: Content = nothing
    # Where there is none, the key shows the working.
    answers: Content | None = None
    # The catalogue's names of the quantities that it asks for, and what marks them.
    asked: tuple[str, ...] = ()
    result: Result | None = None
    # What asking it makes secret, and whether showing it would give a secret away.
    settles: frozenset[Fact] = frozenset()
    gives_away: Callable[[frozenset[Fact]], bool] = lambda secrets: False

"""A quantity, and the names of the members of its family: `se_b{j}` stands for se_b0, se_b1, …"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lmexplain.shape import ALWAYS, Condition, Indices

# `column` has a value in every row; `model` is a set of columns that can be fitted.
Kind = Literal["real", "count", "probability", "column", "matrix", "model"]
Limits = tuple[int | None, int | None]

ANY: Limits = (None, None)
NOT_NEGATIVE: Limits = (0, None)
SHARE: Limits = (0, 1)
CORRELATION: Limits = (-1, 1)

EVERY_ROW = 0
PLACEHOLDER = re.compile(r"\{(\w+)\}")
# j and i count columns, t terms, a prediction points, c reduced models from the largest, o rows.
_INDEX_PATTERNS = {
    "j": r"(?P<j>0|[1-9]\d{0,5})",
    "i": r"(?P<i>0|[1-9]\d{0,5})",
    "t": r"(?P<t>[1-9]\d{0,5})",
    "a": r"(?:_(?P<a>[2-9]|[1-9]\d{1,5}))?",
    "c": r"(?:_(?P<c>[2-9]|[1-9]\d{1,5}))?",
    "o": r"(?:s|(?P<o>[1-9]\d{0,11}))",
}
_UNWRITTEN = {"a": 1, "c": 1, "o": EVERY_ROW}
_PAIR = re.compile(r"x(\d+)_x(\d+)$")


def name_of(pattern: str, at: Indices) -> str:
    """One member's name. The first point or comparison has no suffix, and a pair is in rising order."""

    def written(match: re.Match[str]) -> str:
        letter, index = match[1], at[match[1]]
        if letter in "ac":
            return "" if index == 1 else f"_{index}"
        return "s" if letter == "o" and index == EVERY_ROW else str(index)

    name = PLACEHOLDER.sub(written, pattern)
    return _PAIR.sub(lambda pair: "x{}_x{}".format(*sorted(map(int, pair.groups()))), name)


@dataclass(frozen=True, eq=False)
class Quantity:
    """`symbol` is a spelling (typeset/spelling.py); the prose fields are wording (lessons/wording.py)."""

    pattern: str
    symbol: str
    title: str
    topic: str
    # The heading of its step. Neighbouring steps with the same question share one heading.
    question: str = ""
    meaning: str = ""
    kind: Kind = "real"
    limits: Limits = ANY
    # Its name when there is one predictor.
    short: str = ""
    # Why dividing by it is undefined when it is zero.
    if_zero: str = ""
    exists: Condition = ALWAYS
    # When its topic shows it although nothing else needs it.
    routine: Condition = ALWAYS
    # Whether j may be 0.
    of_intercept: bool = False

    @cached_property
    def letters(self) -> tuple[str, ...]:
        return tuple(PLACEHOLDER.findall(self.pattern))

    @cached_property
    def key(self) -> str:
        """The family's name in docs and notation files: `se_bj`, `ss_termj`, `fit`."""
        return PLACEHOLDER.sub(lambda m: {"a": "", "c": "", "t": "j", "o": "N"}.get(m[1], m[1]), self.pattern)

    @cached_property
    def _members(self) -> re.Pattern[str]:
        return re.compile(PLACEHOLDER.sub(lambda match: _INDEX_PATTERNS[match[1]], self.pattern), re.ASCII)

    def indices_in(self, name: str) -> dict[str, int] | None:
        """The indices that make `name` a member of this family, if it is one."""
        if not self.letters:
            return {} if name == self.pattern else None
        if not name.startswith(self.pattern.partition("{")[0]) or not (match := self._members.fullmatch(name)):
            return None
        return {letter: int(text) if text else _UNWRITTEN[letter] for letter, text in match.groupdict().items()}

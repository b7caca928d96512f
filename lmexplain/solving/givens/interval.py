"""Arithmetic on ranges. A result may be too wide, but never leaves out a value that is possible."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from flint import arb, arb_mat
from sympy import Abs

from lmexplain import operations
from lmexplain.solving.distributions import LOOKUPS
from lmexplain.solving.evaluate import Arithmetic

# Shares of a value that are allowed for the error of doubles, and of the distributions' routines.
SLACK, LOOKUP_SLACK = 1e-12, 1e-8
TINY = 1e-300


@dataclass(slots=True)
class Interval:
    low: float
    high: float

    def __mul__(self, other: Interval) -> Interval:
        ends = [a * b if a and b else 0.0 for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(ends), max(ends))

    def __pow__(self, power: int) -> Interval:
        if power < 0:
            return self._reciprocal() ** -power
        base = self if power % 2 else abs(self)
        return Interval(base.low**power, base.high**power)

    def __abs__(self) -> Interval:
        return Interval(max(self.low, -self.high, 0.0), max(-self.low, self.high))

    def __and__(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def __or__(self, other: Interval) -> Interval:
        return Interval(min(self.low, other.low), max(self.high, other.high))

    def __bool__(self) -> bool:
        return self.low <= self.high

    @property
    def width(self) -> float:
        return self.high - self.low

    def padded(self, share: float = SLACK) -> Interval:
        low, high = self.low, self.high
        return Interval(low * (1 - math.copysign(share, low)), high * (1 + math.copysign(share, high)))

    def whole(self) -> Interval:
        """From the first whole number in it to the last."""
        low = float(math.ceil(self.low)) if math.isfinite(self.low) else self.low
        return Interval(low, float(math.floor(self.high)) if math.isfinite(self.high) else self.high)

    def _reciprocal(self) -> Interval:
        if self.low == self.high == 0:
            raise ZeroDivisionError
        if self.low < 0 < self.high:
            return EVERYTHING
        return Interval(1 / self.high if self.high else -math.inf, 1 / self.low if self.low else math.inf)


EVERYTHING = Interval(-math.inf, math.inf)
NOTHING = Interval(math.inf, -math.inf)


class ImpossibleError(ArithmeticError):
    """No value in the range has a result."""


def correlation_ranges(pairs: Iterable[Interval], size: int) -> arb_mat:
    """A matrix of ranges, from those above its diagonal, row by row."""
    matrix, cells = arb_mat(size, size), iter(pairs)
    for i in range(size):
        matrix[i, i] = 1
        for j in range(i + 1, size):
            cell = next(cells)
            matrix[i, j] = matrix[j, i] = arb(cell.low).union(arb(cell.high))
    return matrix


def _entry(matrix: arb_mat, row: Interval, column: Interval) -> Interval:
    cell = matrix[int(row.low) - 1, int(column.low) - 1]
    return Interval(float(cell.lower()), float(cell.upper())) if cell.is_finite() else EVERYTHING


def _sum(terms: list[Interval]) -> Interval:
    low = high = 0.0
    for term in terms:
        low += term.low - abs(term.low) * 1e-15
        high += term.high + abs(term.high) * 1e-15
    return EVERYTHING if math.isnan(low) or math.isnan(high) else Interval(low, high)


def _root(square: Interval) -> Interval:
    if square.high < 0:
        raise ImpossibleError
    return Interval(math.sqrt(max(square.low, 0.0)), math.sqrt(square.high))


def _lookup(kind: type) -> Callable[..., Interval]:
    """Each look-up only rises or only falls with its first argument, so its two ends are enough."""
    is_quantile, is_f = (issubclass(kind, operations.Quantile), kind in (operations.FAbove, operations.FQuantile))
    lowest = 0.0 if is_f else -math.inf

    def at(value: float, df: list[float]) -> float:
        if not is_quantile:
            return float(LOOKUPS[kind](max(value, lowest), *df))
        return math.inf if value >= 1 else lowest if value <= 0 else float(LOOKUPS[kind](value, *df))

    def look_up(first: Interval, *df: Interval) -> Interval:
        if any(each.width for each in df):
            return EVERYTHING
        low, high = sorted(at(end, [each.low for each in df]) for end in (first.low, first.high))
        return Interval(low - TINY, high + TINY).padded(LOOKUP_SLACK)

    return look_up


RANGES = Arithmetic(
    lambda number: Interval(float(number), float(number)),
    _sum,
    _root,
    {
        Abs: abs,
        operations.Inverted: lambda matrix: matrix.inv(),
        operations.Entry: _entry,
        **{kind: _lookup(kind) for kind in LOOKUPS},
    },
)

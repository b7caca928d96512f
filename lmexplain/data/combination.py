"""Stand-ins for whole columns in formulas. They keep weights, so their totals never touch the rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq

from lmexplain.data.cross_products import from_flint, to_flint
from lmexplain.data.exact import Floats
from lmexplain.data.matrix import VECTOR, Matrix
from lmexplain.data.products import CONSTANT, Products, Weights
from lmexplain.precision import without_noise


@dataclass(frozen=True, eq=False)
class Combination:
    """A weighted sum of columns, such as x − x̄ or b₀ + b₁x."""

    products: Products
    weights: Weights

    def __add__(self, other: Combination | Fraction) -> Combination:
        added = other.weights if isinstance(other, Combination) else {CONSTANT: to_flint(other)}
        weights = dict(self.weights)
        for position, weight in added.items():
            weights[position] = weights.get(position, 0) + weight
        return Combination(self.products, weights)

    __radd__ = __add__

    def __mul__(self, other: Combination | Fraction) -> Combination | Product:
        if isinstance(other, Combination):
            return Product(self, other)
        times = to_flint(other)
        return Combination(self.products, {position: weight * times for position, weight in self.weights.items()})

    __rmul__ = __mul__

    def __pow__(self, power: int) -> Product:
        if power != 2:
            raise NotImplementedError("cross-products reach only the second power")
        return Product(self, self)

    def total(self) -> Fraction:
        return Product(self, Combination(self.products, {CONSTANT: fmpq(1)})).total()

    def at(self, rows: Sequence[int]) -> list[Fraction]:
        terms = [
            [weight * value for value in self.products.columns[position].at(rows)]
            for position, weight in ((p, from_flint(w)) for p, w in self.weights.items())
        ]
        return [
            without_noise(sum(row, Fraction(0)), list(row))
            for row in zip([Fraction(0)] * len(rows), *terms, strict=True)
        ]

    def floats(self, rows: slice) -> Floats:
        total = np.zeros(rows.stop - rows.start)
        for position, weight in self.weights.items():
            total += float(weight) * self.products.columns[position].floats(rows)
        return total


@dataclass(frozen=True, eq=False)
class Product:
    left: Combination
    right: Combination

    def total(self) -> Fraction:
        totals, right = self.left.products.totals, self.right.weights.items()
        terms = [weight * totals[i][j] * other for i, weight in self.left.weights.items() for j, other in right]
        largest = max(map(abs, terms), default=fmpq(0))
        return without_noise(from_flint(sum(terms, fmpq(0))), [from_flint(largest)])


@dataclass(frozen=True, eq=False)
class Columns:
    """The matrix X of a model, or the column y. `numbers` label the columns at `positions`."""

    products: Products
    positions: tuple[int, ...]
    numbers: tuple[int, ...] = VECTOR

    def transposed(self) -> Columns:
        """Only XᵀZ can be had from cross-products, so that is what `@` gives."""
        return self

    def __matmul__(self, other: Columns) -> Matrix:
        return Matrix(self.products.block(self.positions, other.positions), self.numbers, other.numbers)

    def residual_sum(self) -> Fraction:
        return self.products.residual_sum(self.positions)

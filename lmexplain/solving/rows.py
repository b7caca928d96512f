"""The columns of a row table. They come from the summands of the formulas that the table serves."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from sympy import Expr, postorder_traversal

from lmexplain import catalogue
from lmexplain.data.combination import Combination
from lmexplain.formula import names_in
from lmexplain.operations import RowSum
from lmexplain.solving.evaluate import EXACT, compiled
from lmexplain.solving.working import Working
from lmexplain.step import Step


def summands(steps: Iterable[Step]) -> list[Expr]:
    return [step.equation.expression.args[0] for step in steps if isinstance(step.equation.expression, RowSum)]


def ingredients(expressions: Sequence[Expr]) -> tuple[list[Expr], list[Expr]]:
    """The plain columns and the differences that these are made from, in the catalogue's order."""
    nodes = list(dict.fromkeys(node for expression in expressions for node in postorder_traversal(expression)))
    plain = [node for node in nodes if node.is_Symbol and catalogue.member(node.name).quantity.kind == "column"]
    plain.sort(key=lambda node: catalogue.QUANTITIES.index(catalogue.member(node.name).quantity))
    return plain, [node for node in nodes if node.is_Add]


class RowValues:
    """Exact values in a few chosen rows, and totals over all of them."""

    def __init__(self, working: Working, rows: Sequence[int]) -> None:
        self.working, self.rows = working, rows
        self._cells: dict[Expr, list[Fraction]] = {}

    def cells(self, expression: Expr) -> list[Fraction]:
        if expression not in self._cells:
            whole = self._whole(expression)
            if isinstance(whole, Combination):
                self._cells[expression] = whole.at(self.rows)
            else:
                left, right = (self.cells(factor) for factor in _factors(expression))
                self._cells[expression] = [a * b for a, b in zip(left, right, strict=True)]
        return self._cells[expression]

    def total(self, expression: Expr) -> Fraction:
        total: Fraction = self._whole(expression).total()
        return total

    def _whole(self, expression: Expr) -> Any:
        return compiled(expression, EXACT)({name: self.working[name] for name in names_in(expression)})


def _factors(product: Expr) -> tuple[Expr, ...]:
    return (product.base, product.base) if product.is_Pow else tuple(product.args)

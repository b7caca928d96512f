"""Turns a SymPy expression into a function of named values, in any kind of arithmetic."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from sympy import Abs, Expr

from lmexplain import operations
from lmexplain.precision import as_float, root, without_noise
from lmexplain.solving.distributions import LOOKUPS

Calculation = Callable[[Mapping[str, Any]], Any]


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """What Python's own operators do not settle. Where no value exists, each raises ArithmeticError."""

    number: Callable[[Fraction], Any]
    add: Callable[[list[Any]], Any]
    root: Callable[[Any], Any]
    functions: Mapping[type, Callable[..., Any]]


@lru_cache(1 << 14)
def compiled(expression: Expr, arithmetic: Arithmetic) -> Calculation:
    if expression.is_Symbol:
        return operator.itemgetter(expression.name)
    if expression.is_Rational:
        constant = arithmetic.number(Fraction(int(expression.p), int(expression.q)))
        return lambda values: constant
    if expression.is_Pow:
        return _power(compiled(expression.base, arithmetic), expression.exp, arithmetic)
    parts = [compiled(argument, arithmetic) for argument in expression.args]
    if expression.is_Add:
        return lambda values: arithmetic.add([part(values) for part in parts])
    if expression.is_Mul:
        return lambda values: reduce(operator.mul, [part(values) for part in parts])
    function = arithmetic.functions[type(expression)]
    return lambda values: function(*[part(values) for part in parts])


def _power(base: Calculation, exponent: Expr, arithmetic: Arithmetic) -> Calculation:
    whole = int(exponent.p)
    if exponent.q == 1:
        return lambda values: base(values) ** whole
    if exponent.q != 2:
        raise NotImplementedError(f"a power of {exponent}")
    return lambda values: arithmetic.root(base(values)) ** whole


def _plain_sum(terms: list[Any]) -> Any:
    return reduce(operator.add, terms)


def _exact_sum(terms: list[Any]) -> Any:
    total = _plain_sum(terms)
    return without_noise(total, terms) if type(total) is Fraction else total


def _exact_lookup(lookup: Callable[..., float]) -> Callable[..., Fraction]:
    return lambda *arguments: Fraction(lookup(*map(as_float, arguments)))


def _dot(*matrices: Any) -> Any:
    """A row times a column is a number."""
    product = reduce(operator.matmul, matrices)
    return product.entry() if product.is_number else product


def _float_root(value: Any) -> Any:
    if isinstance(value, float) and value < 0:
        raise ArithmeticError("the square root of a negative number")
    return value**0.5


EXACT = Arithmetic(
    Fraction,
    _exact_sum,
    root,
    {
        Abs: abs,
        operations.RowSum: operator.methodcaller("total"),
        operations.ResidualSum: operator.methodcaller("residual_sum"),
        operations.Dot: _dot,
        operations.Transposed: operator.methodcaller("transposed"),
        operations.Inverted: operator.methodcaller("inverted"),
        operations.Entry: lambda matrix, *at: matrix.entry(*map(int, at)),
        **{kind: _exact_lookup(lookup) for kind, lookup in LOOKUPS.items()},
    },
)
# For floats and NumPy arrays, where many evaluations matter more than the last digits.
FLOAT = Arithmetic(float, _plain_sum, _float_root, {Abs: abs, **LOOKUPS})

"""Works one equation, and says in words why it has no value when it has none."""

from collections.abc import Mapping

from lmexplain import catalogue
from lmexplain.formula import Equation
from lmexplain.solving.evaluate import EXACT, compiled
from lmexplain.step import Step, Undefined, Value


def work(equation: Equation, known: Mapping[str, Value]) -> Step:
    operands = {name: known[name] for name in equation.inputs}
    for operand in operands.values():
        if isinstance(operand, Undefined):
            return Step(equation, operands, operand)
    try:
        return Step(equation, operands, compiled(equation.expression, EXACT)(operands))
    except ArithmeticError as error:
        return Step(equation, operands, Undefined(_reason(error, operands, known)))


def _reason(error: ArithmeticError, operands: Mapping[str, Value], known: Mapping[str, Value]) -> str:
    # The zero may be spelt out in the formula, as n − k − 1 or 1 − R².
    for name, value in (*operands.items(), *((name, known.get(name)) for name in ("df_residual", "ss_residual"))):
        if value == 0 and (reason := catalogue.member(name).quantity.if_zero):
            return reason
    return "its formula divides by zero here" if isinstance(error, ZeroDivisionError) else f"it needs {error}"

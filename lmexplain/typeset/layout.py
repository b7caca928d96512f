"""Lays a SymPy expression out in the shape in which it was written, with symbols or numbers at its leaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sympy import Abs, Expr, Integer, Mul, Pow

from lmexplain import operations
from lmexplain.maths import (
    MINUS,
    PLUS,
    TIMES,
    Accent,
    Fenced,
    Grid,
    Letter,
    Node,
    Number,
    Operator,
    Over,
    Root,
    Row,
    Scripts,
    Sigma,
    Word,
    row,
)

Leaf = Callable[[str], Node]
COMMA, SEMICOLON, SLASH = Operator(","), Operator(";"), Operator("/")


def layout(expression: Expr, leaf: Leaf, *, numeric: bool = False) -> Node:
    """With `numeric`, every product has its sign, since 2 3 would read as 23."""
    return _Layout(leaf, numeric).of(expression)


@dataclass(frozen=True)
class _Layout:
    leaf: Leaf
    numeric: bool

    def of(self, node: Expr) -> Node:
        if node.is_Symbol:
            return self.leaf(node.name)
        if node.is_Integer:
            return Number(str(node.p))
        if (positive := _negated(node)) is not None:
            return row(MINUS, self._operand(positive))
        if node.is_Add:
            return self._sum(node.args)
        if node.is_Mul or node.is_Rational or (node.is_Pow and node.exp.is_Rational and node.exp.p < 0):
            return self._quotient(Mul.make_args(node))
        if node.is_Pow:
            return self._power(node)
        return self._operation(node)

    def _operand(self, node: Expr) -> Node:
        """Bracketed if it is a sum, or negative."""
        shown = self.of(node)
        return Fenced(shown) if node.is_Add or _is_negative(shown) else shown

    def _sum(self, terms: Sequence[Expr]) -> Node:
        first, *rest = terms
        items = [self._operand(first) if first.is_Symbol else self.of(first)]
        for term in rest:
            positive = _negated(term)
            items += [PLUS, self._operand(term)] if positive is None else [MINUS, self._operand(positive)]
        return row(*items)

    def _quotient(self, factors: Sequence[Expr]) -> Node:
        top, bottom = [], []
        for factor in factors:
            if factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
                bottom.append(factor.base if factor.exp == -1 else Pow(factor.base, -factor.exp, evaluate=False))
            elif factor.is_Rational and factor.q != 1:
                if factor.p != 1:
                    top.append(Integer(factor.p))
                bottom.append(Integer(factor.q))
            else:
                top.append(factor)
        if not bottom:
            return self._product(top)
        return Over(_on_one_line(self._product(top)), _on_one_line(self._product(bottom)))

    def _product(self, factors: Sequence[Expr]) -> Node:
        if len(factors) <= 1:
            shown = self.of(factors[0]) if factors else Number("1")
            return Fenced(shown) if factors and factors[0].is_Symbol and _is_negative(shown) else shown
        items: list[Node] = []
        for shown in map(self._operand, factors):
            if items and (self.numeric or not _needs_no_sign(items[-1], shown)):
                items.append(TIMES)
            items.append(shown)
        return row(*items)

    def _power(self, node: Expr) -> Node:
        base = self.of(node.base)
        if node.exp.is_Rational and (node.exp.p, node.exp.q) == (1, 2):
            return Root(base)
        return raised(base, self.of(node.exp))

    def _operation(self, node: Expr) -> Node:
        parts = [self.of(argument) for argument in node.args]
        match node:
            case Abs():
                return Fenced(parts[0], "||")
            case operations.RowSum() | operations.SlopeSum() | operations.TermSum() | operations.ExtraTermSum():
                return Sigma(self._operand(node.args[0]))
            case operations.Tail():
                distribution = row(Letter(node.letter), Fenced(_joined(parts[1:], COMMA)))
                return row(Letter("P"), Fenced(row(distribution, Operator(node.side), parts[0])))
            case operations.Quantile():
                return row(Letter(node.letter), Fenced(row(parts[0], SEMICOLON, _joined(parts[1:], COMMA))))
            case operations.Dot():
                return row(*(Fenced(part) if isinstance(part, Row) else part for part in parts))
            case operations.Transposed():
                if isinstance(parts[0], Grid):
                    return Grid(tuple(zip(*parts[0].rows, strict=True)))
                return raised(parts[0], Word("T"))
            case operations.Inverted():
                return raised(parts[0], Number("-1"))
            case operations.Entry():
                return Scripts(Fenced(parts[0], "[]"), sub=_joined(parts[1:], COMMA))
            case operations.ResidualSum():
                fitted = Scripts(Accent(Letter("y"), "hat"), sub=parts[0])
                return Sigma(raised(row(Letter("y"), MINUS, fitted), Number("2")))
        return row(Word(type(node).__name__), Fenced(_joined(parts, COMMA)))


def _on_one_line(node: Node) -> Node:
    """A fraction inside a fraction is written with a slash, as in (R²/k) over ((1 − R²)/(n − k − 1))."""
    if not isinstance(node, Over):
        return node
    top_has_signs = isinstance(node.top, Row) and any(isinstance(item, Operator) for item in node.top.items)
    is_one_thing = not isinstance(node.bottom, Row) or _is_named_value(node.bottom)
    return row(
        Fenced(node.top) if top_has_signs else node.top, SLASH, node.bottom if is_one_thing else Fenced(node.bottom)
    )


def _is_named_value(node: Node) -> bool:
    """SE(b₁) or df_residual(reduced), which is one value and no product."""
    match node:
        case Row((Word() | Scripts(Word()), Fenced())):
            return True
    return False


def raised(base: Node, power: Node) -> Node:
    if isinstance(base, Scripts) and base.sup is None:
        return replace(base, sup=power)
    is_call = isinstance(base, Row) and len(base.items) == 2 and isinstance(base.items[1], Fenced)
    is_call = is_call and isinstance(base, Row) and isinstance(base.items[0], Letter | Word)
    is_atom = is_call or (isinstance(base, Letter | Word | Number | Accent | Fenced | Grid) and not _is_negative(base))
    return Scripts(base if is_atom else Fenced(base), sup=power)


def _negated(node: Expr) -> Expr | None:
    """What follows the minus sign, if it is written with one."""
    if node.is_Rational:
        return -node if node.p < 0 else None
    if not (node.is_Mul and node.args[0].is_Rational and node.args[0].p < 0):
        return None
    first, *rest = node.args
    return Mul(*([] if first == -1 else [-first]), *rest, evaluate=False)


def _is_negative(node: Node) -> bool:
    if isinstance(node, Row) and node.items:
        return _is_negative(node.items[0])
    return node == MINUS or (isinstance(node, Number) and node.text.startswith("-"))


def _needs_no_sign(left: Node, right: Node) -> bool:
    """b₁x̄, s√n and (x − x̄)(y − ȳ) read well without one. Words do not."""
    if isinstance(left, Fenced) and isinstance(right, Fenced):
        return True
    return (_is_letter(left) and isinstance(right, Root)) or (
        (_is_letter(left) or isinstance(left, Number)) and _is_letter(right)
    )


def _is_letter(node: Node) -> bool:
    if isinstance(node, Scripts):
        return _is_letter(node.base) and node.sup is None and (node.sub is None or isinstance(node.sub, Number))
    return isinstance(node, Letter | Accent)


def _joined(parts: Sequence[Node], sign: Operator) -> Node:
    return row(*[item for part in parts for item in (sign, part)][1:])

"""Mathematics as it is laid out on a page. Every output format prints this one small tree."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Letter:
    """One Latin or Greek letter, set in italics: x, n, β."""

    text: str


@dataclass(frozen=True, slots=True)
class Word:
    """Upright text: SS, residual, log, or a user's variable name. It may hold any character."""

    text: str


@dataclass(frozen=True, slots=True)
class Number:
    """Digits, with an optional leading `-` and a decimal point or comma."""

    text: str


@dataclass(frozen=True, slots=True)
class Operator:
    """One sign, as Unicode: + − × = < ≤ ≠ ± | , * … and so on. First in a row, − is a negation."""

    text: str


@dataclass(frozen=True, slots=True)
class Row:
    """Items side by side. With no operator between them they are multiplied or applied."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Over:
    """A built-up fraction. A one-line format adds the brackets that it needs."""

    top: Node
    bottom: Node


@dataclass(frozen=True, slots=True)
class Root:
    body: Node


@dataclass(frozen=True, slots=True)
class Scripts:
    base: Node
    sub: Node | None = None
    sup: Node | None = None


@dataclass(frozen=True, slots=True)
class Accent:
    base: Node
    mark: Literal["bar", "hat"]


@dataclass(frozen=True, slots=True)
class Fenced:
    body: Node
    fences: Literal["()", "[]", "||"] = "()"


@dataclass(frozen=True, slots=True)
class Sigma:
    """A summation sign and what it sums."""

    body: Node
    lower: Node | None = None
    upper: Node | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    """A matrix, in square brackets."""

    rows: tuple[tuple[Node, ...], ...]


Node: TypeAlias = Letter | Word | Number | Operator | Row | Over | Root | Scripts | Accent | Fenced | Sigma | Grid

PLUS, MINUS, TIMES, EQUALS = map(Operator, "+−×=")


def row(*items: Node) -> Node:
    """Items side by side, with nested rows opened out."""
    flat = tuple(part for item in items for part in (item.items if isinstance(item, Row) else (item,)))
    return flat[0] if len(flat) == 1 else Row(flat)


def number(text: str) -> Node:
    """A printed number; `5.64e-5` becomes 5.64 × 10⁻⁵."""
    digits, _, exponent = text.partition("e")
    if not exponent:
        return Number(text)
    return Row((Number(digits), TIMES, Scripts(Number("10"), sup=Number(str(int(exponent))))))

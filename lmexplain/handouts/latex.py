"""Reads a lecturer's LaTeX mathematics into our own layout, so that every format can set it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Literal
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from lmexplain.document import Chain, Line
from lmexplain.errors import InputError, quote
from lmexplain.maths import (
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
from lmexplain.typeset.spelling import NOTHING

LONGEST, DEEPEST = 4000, 30
_ACCENTS: dict[str, Literal["bar", "hat"]] = {
    **dict.fromkeys("ˆ^\u0302", "hat"),
    **dict.fromkeys("¯‾\u0304\u0305\u0332", "bar"),
}
_FENCES: dict[str, Literal["()", "[]", "||"]] = {")": "()", "]": "[]", "|": "||"}
_SIGNS = {"∗": "*", "∣": "|", "⋅": "·"}
_RELATIONS = frozenset("=<>≤≥≠≈∼")
_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^"}


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML()


def read_inline(latex: str) -> Node:
    return _sequence(_mathml(latex))


def read_display(latex: str) -> tuple[Chain, ...]:
    """One chain, or those of an `aligned` environment."""
    root = _mathml(latex)
    if len(root) != 1 or root[0].tag != "mtable":
        return (_chain(_sequence(root)),)
    chains: list[Chain] = []
    for line in root[0]:
        chain = _chain(row(*map(_sequence, line)))
        if chains and chain.left == NOTHING:
            chain = Chain(chains[-1].left, chains.pop().lines + chain.lines)
        chains.append(chain)
    return tuple(chains)


def _mathml(latex: str) -> Element:
    depths = [0]
    for brace in re.findall("[{}]", latex[:LONGEST]):
        depths.append(depths[-1] + (1 if brace == "{" else -1))
    if len(latex) > LONGEST or max(depths) > DEEPEST:
        raise InputError(f"A formula can have {LONGEST:,} characters and nest {DEEPEST} deep. Split {quote(latex)}.")
    try:
        mathml = _converter().convert_with_local_state(latex, displaystyle=False)
    except LatexError as error:
        cause = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip().splitlines()[0].removeprefix("Error: ")
        raise InputError(f"The formula {quote(latex)} cannot be read. {cause} For a dollar sign, write \\$.") from None
    return fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;|[\x00-\x08\x0b-\x1f]", "", mathml))


def _chain(whole: Node) -> Chain:
    items = whole.items if isinstance(whole, Row) else (whole,)
    for place, item in enumerate(items):
        if isinstance(item, Operator) and item.text in _RELATIONS:
            return Chain(row(*items[:place]), (Line(row(*items[place + 1 :]), item.text),))
    return Chain(whole, ())


def _sequence(elements: Iterable[Element]) -> Node:
    """MathML has brackets as loose signs and SS as two letters. Here they become fences and words."""
    items: list[Node] = []
    for node in map(_node, elements):
        for item in node.items if isinstance(node, Row) else (node,):
            base = item.base if isinstance(item, Scripts) else item
            if merged := _closed(items, base) or _capitals(items, base):
                items.append(replace(item, base=merged) if isinstance(item, Scripts) else merged)
            else:
                items.append(item)
    return row(*_summed(items))


def _closed(items: list[Node], sign: Node) -> Node | None:
    """If this sign closes a bracket, takes the bracket and its contents off `items`."""
    if not isinstance(sign, Operator) or (fences := _FENCES.get(sign.text)) is None:
        return None
    openers = [i for i, item in enumerate(items) if isinstance(item, Operator) and item.text in ("(", "[", fences[0])]
    if not openers or items[openers[-1]] != Operator(fences[0]):
        return None
    body = row(*_summed(items[openers[-1] + 1 :]))
    del items[openers[-1] :]
    return body if isinstance(body, Grid) else Fenced(body, fences)


def _capitals(items: list[Node], letter: Node) -> Node | None:
    if not items or not isinstance(letter, Letter) or not isinstance(last := items[-1], Letter | Word):
        return None
    if not re.fullmatch("SS[TREM]?O?|MS[TREM]?|SE|SD|CI|df", last.text + letter.text):
        return None
    items.pop()
    return Word(last.text + letter.text)


def _summed(items: list[Node]) -> list[Node]:
    """A summation sign takes the next item as what it sums."""
    result: list[Node] = []
    for item in reversed(items):
        scripts = item if isinstance(item, Scripts) else Scripts(item)
        is_sum = scripts.base == Operator("∑") and result and not isinstance(result[-1], Operator)
        result.append(Sigma(result.pop(), scripts.sub, scripts.sup) if is_sum else item)
    return result[::-1]


def _node(element: Element) -> Node:
    text = unicodedata.normalize("NFKC", element.text or "") if element.tag != "mo" else element.text or ""
    parts = [] if element.tag in ("mrow", "mtable", "msqrt") else [_sequence([child]) for child in element]
    match element.tag:
        case "mi" if text == "⊤":
            return Word("T")
        case "mi" if len(text) == 1 and text.isalpha() and not element.get("mathvariant"):
            return Letter(text)
        case "mi" | "mtext":
            return Word(text.strip()) if text.strip() else NOTHING
        case "mn":
            return Number(text)
        case "mo":
            return Operator(_SIGNS.get(text, text)) if text else NOTHING
        case "mfrac":
            return Over(*parts)
        case "msqrt":
            return Root(_sequence(element))
        case "mover" if mark := _ACCENTS.get(element[1].text or ""):
            return Accent(parts[0], mark)
        case "mtable" if len({len(line) for line in element}) == 1:
            return Grid(tuple(tuple(map(_sequence, line)) for line in element))
        case "mrow" | "mstyle" | "mspace" | "mpadded":
            return _sequence(element)
        case tag if tag in _SCRIPTS:
            scripts = dict(zip(_SCRIPTS[tag], parts[1:], strict=True))
            return Scripts(parts[0], scripts.get("_"), scripts.get("^"))
    raise InputError(
        "This formula has something that handouts cannot set. They can set fractions, square roots, sums, "
        "subscripts, powers, \\bar, \\hat, \\text, matrices and aligned lines."
    )

"""Mathematics as MathML Core, which every current browser sets by itself."""

from functools import lru_cache
from html import escape

from lmexplain import maths as m
from lmexplain.render.ems import is_tall
from lmexplain.render.signs import clean, digits, needs_space, role

# A browser would space a sign by its place in the markup, and a broken line changes that place.
SPACES = {"relation": (0.28, 0.28), "binary": (0.22, 0.22), "comma": (0, 0.17), "dots": (0.1, 0.1)}
MARKS = {"bar": "¯", "hat": "ˆ"}


@lru_cache(4096)
def mathml(node: m.Node, script: bool = False) -> str:  # noqa: C901
    """Always one element. In a `script`, signs have no space round them."""
    match node:
        case m.Letter(text):
            return f"<mi>{escape(text)}</mi>"
        case m.Word(text):
            return f"<mtext>{escape(clean(text).replace(' ', chr(0xA0)))}</mtext>"
        case m.Number(text):
            return f"<mn>{escape(digits(text))}</mn>"
        case m.Operator(text):
            return _sign(text)
        case m.Row(items):
            parts = []
            for index, item in enumerate(items):
                if isinstance(item, m.Operator):
                    kind = role(items, index) or ""
                    parts.append(_sign(item.text, *SPACES.get(kind, ()) if kind == "comma" or not script else ()))
                    continue
                if index and needs_space(items[index - 1], item):
                    parts.append('<mspace width="0.2em"></mspace>')
                parts.append(mathml(item, script))
            return f"<mrow>{''.join(parts)}</mrow>"
        case m.Over(top, bottom):
            return f"<mfrac>{mathml(top, script)}{mathml(bottom, script)}</mfrac>"
        case m.Root(body):
            return f"<msqrt>{mathml(body, script)}</msqrt>"
        case m.Scripts(base, sub, sup):
            return _attached(mathml(base, script), sub=sub, sup=sup)
        case m.Accent(m.Letter() as base, mark):
            return f'<mover accent="true">{mathml(base)}<mo stretchy="false">{MARKS[mark]}</mo></mover>'
        case m.Accent(base, mark):
            # Browsers do not widen a mark reliably, so the style sheet draws it.
            return f'<mover accent="true" class="lx-{mark}">{mathml(base, script)}<mo>{MARKS[mark]}</mo></mover>'
        case m.Fenced(body, fences):
            return _fenced(mathml(body, script), fences, is_tall(body))
        case m.Sigma(body, lower, upper):
            sign = _attached('<mo lspace="0">∑</mo>', under=lower, over=upper)
            return f"<mrow>{sign}{mathml(body, script)}</mrow>"
        case m.Grid(rows):
            lines = ("".join(f"<mtd>{mathml(cell)}</mtd>" for cell in cells) for cells in rows)
            return _fenced(f"<mtable>{''.join(f'<mtr>{line}</mtr>' for line in lines)}</mtable>", "[]", True)


def _sign(text: str, before: float = 0, after: float = 0) -> str:
    shown = escape(clean(text).replace("*", "∗"))
    return f'<mo stretchy="false" lspace="{before}em" rspace="{after}em">{shown}</mo>'


def _fenced(body: str, fences: str, tall: bool) -> str:
    opening, closing = (f'<mo stretchy="{str(tall).lower()}">{fence}</mo>' for fence in fences)
    return f"<mrow>{opening}{body}{closing}</mrow>"


def _attached(base: str, **scripts: m.Node | None) -> str:
    """The names of the scripts that are present spell the element: msub, msubsup, munderover."""
    present = {place: mathml(node, script=True) for place, node in scripts.items() if node}
    tag = "m" + "".join(present)
    return f"<{tag}>{base}{''.join(present.values())}</{tag}>" if present else base

"""What kind of column a name in R's output stands for, so that its coefficient is read correctly."""

import re
from typing import cast

from lmexplain.labels import Part, Regressor, Transform

_CALL = re.compile(r"(\w+)\((.+)\)(.*)")
_TRANSFORMS = ("log", "log2", "log10", "scale")


def regressor(name: str, variables: list[str]) -> Regressor:
    """`variables` are those of the model's formula. A dummy is one of them with a level stuck on."""
    return Regressor(tuple(_part(text, variables) for text in name.split(":")))


def _part(text: str, variables: list[str]) -> Part:
    call = _CALL.fullmatch(text)
    if call and call[1] in _TRANSFORMS and call[2].isidentifier():
        return Part(text, (call[2],), cast(Transform, call[1]))
    if call and call[1] not in ("factor", "C"):
        inner = call[2] if call[1] == "I" else text
        return Part(inner, tuple(dict.fromkeys(re.findall(r"[^\W\d][\w.]*", call[2]))), "other")
    factor = max((variable for variable in variables if text.startswith(variable)), key=len, default="")
    if factor and factor != text:
        return Part(factor, (factor,), level=text.removeprefix(factor), reference="the reference level")
    return Part(text, (text,))

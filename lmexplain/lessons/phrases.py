"""Small pieces of English."""

import re
from collections.abc import Iterable

from lmexplain.document import Inline, Styled, Text


def joined(items: Iterable[Text], last: str = " and ", between: str = ", ") -> Text:
    every = list(items)
    separators = [*[between] * (len(every) - 2), last, ""][-len(every) :]
    return tuple(
        part for item, after in zip(every, separators, strict=False) for part in (*item, after) if part
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def singular(unit: str) -> str:
    """`hour` for `hours`. Abbreviations such as ms stay as they are."""
    first, space, rest = unit.partition(" ")
    if re.fullmatch(r"[a-z]{2,}[^sui]s", first):
        first = re.sub(r"(?<=ch|sh)es$|s$", "", first)
    return first + space + rest


def capitalized(text: Text) -> Text:
    """A symbol keeps its case: a sentence may start with p-value or t statistic."""
    first = text[0] if text else ""
    if isinstance(first, str) and re.match("[pt][- ]", first):
        return text
    return (first[0].upper() + first[1:], *text[1:]) if isinstance(first, str) and first else text


def strong(*text: Inline) -> Styled:
    return Styled("strong", text)


def emphasis(*text: Inline) -> Styled:
    return Styled("emphasis", text)


def code(text: str) -> Styled:
    return Styled("code", (text,))

"""The choices about a page that are not part of its content."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Page:
    """`width`, `colour` and `ascii` are for text. A `fragment` goes inside somebody else's page.

    `quarto` asks for pandoc's Markdown instead of GitHub's, as a `.qmd` ending does.
    """

    width: int = 80
    colour: bool = False
    ascii: bool = False
    fragment: bool = False
    paper: Literal["a4", "letter"] = "a4"
    quarto: bool = False

"""The command `solve`."""

from typing import Annotated, Any

import typer

import lmexplain
from lmexplain.cli.options import FIND, METHOD, NAMES, OUTPUT, STYLE, option, with_options
from lmexplain.cli.output import take_output

GIVENS_HELP = (
    "NAME=VALUE for each known quantity. Or a file of them, of a table with blanks, or of pasted R output; "
    "- is standard input."
)
GIVENS = [
    option("outcome", str, "Which named variable is the outcome.", metavar="NAME", panel="Givens"),
    option("exact", bool, "The givens are exact, not rounded.", panel="Givens"),
]


@with_options(FIND, GIVENS, METHOD, NAMES, STYLE, OUTPUT)
def solve(
    givens: Annotated[
        list[str], typer.Argument(help=GIVENS_HELP, metavar="NAME=VALUE ...", show_default=False)
    ],
    **options: Any,
) -> None:
    """Work out what follows from the numbers that a question gives.

    Example: lmexplain solve n=20 k=1 r2=0.60 --find f
    """
    take_output(options).send(lmexplain.solve(givens, **options))

"""The command `glossary`."""

from typing import Annotated, Any

import typer

import lmexplain
from lmexplain.cli.options import OUTPUT, STYLE, with_options
from lmexplain.cli.output import take_output


@with_options(STYLE, OUTPUT)
def glossary(
    name: Annotated[str | None, typer.Argument(help="A quantity, a topic, or all.", metavar="[NAME]")] = None,
    **options: Any,
) -> None:
    """List the quantities, or show the formulas of one.

    Example: lmexplain glossary adj_r2
    """
    take_output(options).send(lmexplain.glossary(name, **options))

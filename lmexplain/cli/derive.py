"""The command `derive`."""

from typing import Annotated, Any

import typer

import lmexplain
from lmexplain.cli.explain import MODEL_HELP
from lmexplain.cli.options import FILE, MODEL, OUTPUT, STYLE, option, with_options
from lmexplain.cli.output import take_output

NAME_HELP = "A proof, or a quantity such as b1."
DATA_HELP = "Data on which to work out both sides."
LIST = [option("list", bool, "Name the proofs.")]
ON_DATA = [each for each in MODEL if each.name in ("at", "reduced", "reference")]


@with_options(LIST, ON_DATA, FILE, STYLE, OUTPUT)
def derive(
    name: Annotated[str | None, typer.Argument(help=NAME_HELP, metavar="[NAME]", show_default=False)] = None,
    data: Annotated[str | None, typer.Argument(help=DATA_HELP, metavar="[DATA]", show_default=False)] = None,
    model: Annotated[
        str | None, typer.Argument(help=MODEL_HELP, metavar="[MODEL]", show_default=False)
    ] = None,
    **options: Any,
) -> None:
    """Show where a formula comes from, line by line.

    Example: lmexplain derive b1
    """
    take_output(options).send(lmexplain.derive(name, data, model, **options))

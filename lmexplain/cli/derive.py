"""The command `derive`."""

from typing import Any

import lmexplain
from lmexplain.cli.command import argument, command, option
from lmexplain.cli.explain import MODEL_HELP
from lmexplain.cli.options import FILE, MODEL, OUTPUT, STYLE
from lmexplain.cli.output import take_output

NAME_HELP = "A proof, or a quantity such as b1."
DATA_HELP = "Data on which to work out both sides."
LIST = [option("list", bool, "Name the proofs.")]
ON_DATA = [each for each in MODEL if each.name in ("at", "reduced", "reference")]


@command(
    argument("name", NAME_HELP, "[NAME]"),
    argument("data", DATA_HELP, "[DATA]"),
    argument("model", MODEL_HELP, "[MODEL]"),
    LIST,
    ON_DATA,
    FILE,
    STYLE,
    OUTPUT,
)
def derive(name: str | None, data: str | None, model: str | None, **options: Any) -> None:
    """Show where a formula comes from, line by line.

    Example: lmexplain derive b1
    """
    take_output(options).send(lmexplain.derive(name, data, model, **options))

"""The commands `explain` and `demo`."""

from typing import Any

import lmexplain
from lmexplain.cli.command import argument, command
from lmexplain.cli.options import FILE, FIND, METHOD, MODEL, NAMES, OUTPUT, RULES_OF_THUMB, SIMULATE, STYLE
from lmexplain.cli.output import take_output

DATA_FILE = "A CSV, text, Excel, OpenDocument, SPSS or Stata file"
DATA_HELP = f"{DATA_FILE}, or - for standard input."
MODEL_HELP = 'In R\'s notation and in quotes, such as "score ~ hours + group".'


@command(
    argument("data", DATA_HELP, "DATA"),
    argument("model", MODEL_HELP, "MODEL"),
    FIND,
    MODEL,
    METHOD,
    SIMULATE,
    FILE,
    NAMES,
    STYLE,
    RULES_OF_THUMB,
    OUTPUT,
)
def explain(data: str, model: str, **options: Any) -> None:
    """Work a regression from a data file, step by step.

    Example: lmexplain explain study.csv "score ~ hours" --at hours=5
    """
    take_output(options).send(lmexplain.explain(data, model, **options))


@command(FIND, METHOD, STYLE, RULES_OF_THUMB, OUTPUT)
def demo(**options: Any) -> None:
    """Show a worked solution on simulated data that comes with lmexplain.

    Example: lmexplain demo --find b1
    """
    take_output(options).send(lmexplain.demo(**options))

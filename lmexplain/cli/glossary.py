"""The command `glossary`."""

from typing import Any

import lmexplain
from lmexplain.cli.command import argument, command
from lmexplain.cli.options import OUTPUT, STYLE
from lmexplain.cli.output import take_output


@command(argument("name", 'A quantity, a topic, words such as "standard error", or all.', "[NAME]"), STYLE, OUTPUT)
def glossary(name: str | None, **options: Any) -> None:
    """List the quantities, or show the formulas of one.

    Example: lmexplain glossary adj_r2
    """
    take_output(options).send(lmexplain.glossary(name, **options))

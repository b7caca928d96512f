"""The commands `handout` and `starter`."""

import shlex
from typing import Annotated, Any

import typer

import lmexplain
from lmexplain.cli.explain import DATA_HELP, MODEL_HELP
from lmexplain.cli.options import FILE, NAMES, OUTPUT, STYLE, option, with_options
from lmexplain.cli.output import take_output

SHEET = [option("sheet", str, "questions, key or solutions (the default).", metavar="SHEET")]


@with_options(SHEET, STYLE, OUTPUT)
def handout(
    lesson: Annotated[str, typer.Argument(help="A lesson file in Markdown.", metavar="LESSON.md")],
    **options: Any,
) -> None:
    """Build the questions, the key or the full solutions from a lesson file.

    Example: lmexplain handout lesson.md --sheet questions -o week3.pdf
    """
    take_output(options).send(lmexplain.handout(lesson, **options))


@with_options(FILE, NAMES)
def starter(
    data: Annotated[str, typer.Argument(help=DATA_HELP.partition(", or -")[0] + ".", metavar="DATA")],
    model: Annotated[str, typer.Argument(help=MODEL_HELP, metavar="MODEL")],
    output: Annotated[
        str, typer.Option("--output", "-o", help="The new lesson file.", metavar="FILE")
    ] = "lesson.md",
    **options: Any,
) -> None:
    """Write a first lesson file for your own data.

    Example: lmexplain starter study.csv "score ~ hours" -o lesson.md
    """
    path = shlex.quote(str(lmexplain.starter(data, model, output, **options)))
    print(f"Wrote {path}. Edit it, then run: lmexplain handout {path} --sheet questions -o questions.pdf")

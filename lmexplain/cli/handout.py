"""The commands `handout` and `starter`."""

import shlex
from typing import Any

import lmexplain
from lmexplain.cli.command import argument, command, option
from lmexplain.cli.explain import DATA_FILE, MODEL_HELP
from lmexplain.cli.options import FILE, NAMES, OUTPUT, STYLE
from lmexplain.cli.output import take_output, tell

SHEET = [option("sheet", str, "questions, key or solutions (the default).", metavar="SHEET")]


@command(argument("lesson", "A lesson file in Markdown.", "LESSON.md"), SHEET, STYLE, OUTPUT)
def handout(lesson: str, **options: Any) -> None:
    """Build the questions, the key or the full solutions from a lesson file.

    Example: lmexplain handout lesson.md --sheet questions -o week3.pdf
    """
    output = take_output(options)
    sheet = lmexplain.handout(lesson, **options)
    tell(sheet.notes)
    output.send(sheet)


@command(
    argument("data", f"{DATA_FILE}.", "DATA"),
    argument("model", MODEL_HELP, "MODEL"),
    [option("output", str, "The new lesson file (lesson.md).", "--output", "-o", metavar="FILE")],
    FILE,
    NAMES,
)
def starter(data: str, model: str, output: str = "lesson.md", **options: Any) -> None:
    """Write a first lesson file for your own data.

    Example: lmexplain starter study.csv "score ~ hours" -o lesson.md
    """
    path = shlex.quote(str(lmexplain.starter(data, model, output, **options)))
    print(f"Wrote {path}. Edit it, then run: lmexplain handout {path} --sheet questions -o questions.pdf")

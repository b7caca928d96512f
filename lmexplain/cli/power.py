"""The command `power`."""

from typing import Any

import lmexplain
from lmexplain.cli.command import argument, command, option
from lmexplain.cli.explain import MODEL_HELP
from lmexplain.cli.options import FILE, FIND, METHOD, MODEL, NAMES, OUTPUT, STYLE
from lmexplain.cli.output import take_output

SLOPE = [
    option(name, str, help, metavar=metavar, panel="A slope")
    for name, metavar, help in (
        ("slope", "B", "The true slope to detect."),
        ("sigma", "S", "The standard deviation of the errors."),
        ("x", "1,2,3", "The x values of the design."),
        ("per_level", "M", "The number of cases at each x value."),
        ("spread", "W", "Stretch the x values by this factor."),
        ("sd_x", "S", "The standard deviation of x, with --n, in place of --x."),
    )
]
F_TEST = [
    option(name, str, help, metavar=metavar, panel="An F test")
    for name, metavar, help in (
        ("f2", "F", "Cohen's f squared."),
        ("r2", "R", "The model's true R squared, in place of --f2."),
        ("r2_reduced", "R", "The smaller model's true R squared, for a partial F."),
        ("k", "K", "The number of slopes in the whole model."),
        ("tested", "Q", "How many of those slopes a partial F tests."),
        ("n", "N", "The number of cases."),
    )
]
AIM = [
    option("target", str, "Find the smallest sample, or effect, that has this power.", metavar="0.8"),
    option("simulate", str, "Also simulate this many studies.", metavar="RUNS"),
    option("seed", str, "The simulation's seed (1).", metavar="N"),
]
TEST = [each for each in (*METHOD, *MODEL) if each.name in ("level", "null", "alternative", "reduced", "reference")]


@command(
    argument("data", "Pilot data.", "[DATA]"),
    argument("model", MODEL_HELP, "[MODEL]"),
    AIM,
    FIND,
    SLOPE,
    F_TEST,
    TEST,
    FILE,
    NAMES,
    STYLE,
    OUTPUT,
)
def power(data: str | None, model: str | None, **options: Any) -> None:
    """Work out the power of a planned study, or the sample that it needs.

    A list (2,5,10) or a range (0:1:0.1) of effects, sigmas, sizes or spreads gives a table.

    Example: lmexplain power --slope 0.5 --sigma 3 --x 1,2,3,4 --target 0.8
    """
    take_output(options).send(lmexplain.power(data, model, **options))

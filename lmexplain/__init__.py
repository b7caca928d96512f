"""Shows the working behind linear regression.

>>> import lmexplain as lx
>>> lx.explain({"x": [1, 2, 3, 4], "y": [2, 3, 5, 6]}, "y ~ x")["b1"]
1.4
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lmexplain.errors import InputError

if TYPE_CHECKING:
    from lmexplain.api.check import check
    from lmexplain.api.derive import derive
    from lmexplain.api.explain import Solution, demo, explain
    from lmexplain.api.glossary import glossary
    from lmexplain.api.power import power
    from lmexplain.api.result import Result
    from lmexplain.api.solve import solve
    from lmexplain.handouts.handout import handout
    from lmexplain.handouts.starter import starter
    from lmexplain.variants.exercises import exercises

__all__ = [
    "InputError",
    "Result",
    "Solution",
    "check",
    "demo",
    "derive",
    "exercises",
    "explain",
    "glossary",
    "handout",
    "power",
    "solve",
    "starter",
]

# Each is imported when it is first used, so that `--help` does not wait for SymPy.
_HOMES = {
    "Result": "api.result",
    "Solution": "api.explain",
    "demo": "api.explain",
    "exercises": "variants.exercises",
    "handout": "handouts.handout",
    "starter": "handouts.starter",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'lmexplain' has no attribute {name!r}")
        return getattr(import_module(f"lmexplain.{_HOMES.get(name, f'api.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__

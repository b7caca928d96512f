"""Shows the working behind linear regression.

>>> import lmexplain as lx
>>> lx.explain({"x": [1, 2, 3, 4], "y": [2, 3, 5, 6]}, "y ~ x")["b1"]
1.4
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lmexplain.errors import InputError

if TYPE_CHECKING:
    from lmexplain.api.explain import Solution, demo, explain
    from lmexplain.api.result import Result

__all__ = ["InputError", "Result", "Solution", "demo", "explain"]

# Each is imported when it is first used, so that `--help` does not wait for SymPy.
_HOMES = {"Result": "result", "Solution": "explain", "demo": "explain"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'lmexplain' has no attribute {name!r}")
        return getattr(import_module(f"lmexplain.api.{_HOMES.get(name, name)}"), name)


def __dir__() -> list[str]:
    return __all__

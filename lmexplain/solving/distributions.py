"""Tail areas and quantiles. Small tails are found directly, never as 1 − cdf."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from lmexplain import operations


def _checked(lookup: Callable[..., Any]) -> Callable[..., Any]:
    """Arrays pass through, with NaN where there is no value."""

    def look_up(*arguments: Any) -> Any:
        found = lookup(*arguments)
        if isinstance(found, np.ndarray):
            return found
        if not np.isfinite(found):
            raise ArithmeticError("a value that the distribution does not have")
        return float(found)

    return look_up


LOOKUPS: dict[type, Callable[..., Any]] = {
    operations.TAbove: _checked(lambda t, df: special.stdtr(df, -t)),
    operations.TBelow: _checked(lambda t, df: special.stdtr(df, t)),
    operations.FAbove: _checked(lambda f, top, bottom: special.fdtrc(top, bottom, f)),
    operations.NoncentralFAbove: _checked(
        lambda f, top, bottom, shift: 1 - special.ncfdtr(top, bottom, shift, f)
    ),
    operations.TQuantile: _checked(lambda below, df: special.stdtrit(df, below)),
    operations.FQuantile: _checked(lambda below, top, bottom: special.fdtri(top, bottom, below)),
}

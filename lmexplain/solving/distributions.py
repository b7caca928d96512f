"""Tail areas and quantiles. Small tails are found directly, never as 1 − cdf."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from lmexplain import operations

# Beyond these, SciPy's series are slow or fail, and the limiting forms are as accurate.
HUGE_SHIFT, TINY_SHIFT, HUGE_T = 3e4, 1e-8, 300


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


def _t_above(t: Any, df: Any, shift: Any = None) -> Any:
    """With `shift`, of the noncentral t, and then `t` is positive."""
    if shift is None:
        return special.stdtr(df, -t)
    t, df, shift = np.broadcast_arrays(*map(np.float64, (t, df, shift)))
    found = np.full(t.shape, np.nan)
    usual = (shift >= 0) & (shift < HUGE_SHIFT) & (t < HUGE_T)
    found[usual] = special.nctdtr(df[usual], -shift[usual], -t[usual])
    rest = np.isnan(found)
    t, df, shift = t[rest], df[rest], shift[rest]
    # The square of t is F, so the two tails of t add up to the one tail of F.
    far_tail = np.array(list(map(_t_above_by_integral, t, df, -np.abs(shift))))
    found[rest] = np.where(shift < 0, far_tail, _noncentral_f_above(t**2, 1, df, shift**2) - far_tail)
    return found[()]


def _t_above_by_integral(t: float, df: float, shift: float) -> float:
    """SciPy finds this tail as 1 − cdf. Here it is P(Z + shift > t·S), averaged over the logarithm of S."""
    if special.ndtr(shift) == 0:
        return 0.0
    reach = 12 / np.sqrt(df)
    logs = np.linspace(-40 / df - reach, min(reach, 4), 2000)
    weights = np.exp(df * (logs - np.expm1(2 * logs) / 2))
    return float(np.average(special.ndtr(shift - t * np.exp(logs)), weights=weights))


def _noncentral_f_above(f: Any, top: Any, bottom: Any, shift: Any) -> Any:
    with np.errstate(all="ignore"):
        found = 1 - special.ncfdtr(top, bottom, np.minimum(shift, HUGE_SHIFT**2), f)
        # So strong a signal leaves only the estimate of the error variance to chance.
        strong = special.chdtr(bottom, bottom * np.divide(shift + top, top * f))
    # A weak one gives the noncentral F's Poisson mixture only two terms that count.
    central = special.fdtrc(top, bottom, f)
    weak = central + shift / 2 * (special.fdtrc(top + 2, bottom, f * top / (top + 2)) - central)
    found = np.where((shift > HUGE_SHIFT**2) | np.isnan(found), strong, found)
    return np.where(shift < TINY_SHIFT, weak, np.maximum(found, central))[()]


LOOKUPS: dict[type, Callable[..., Any]] = {
    operations.TAbove: _checked(_t_above),
    operations.TBelow: _checked(lambda t, df, *shift: _t_above(-t, df, *(-each for each in shift))),
    operations.FAbove: _checked(lambda f, top, bottom: special.fdtrc(top, bottom, f)),
    operations.NoncentralFAbove: _checked(_noncentral_f_above),
    operations.TQuantile: _checked(lambda below, df: special.stdtrit(df, below)),
    operations.FQuantile: _checked(lambda below, top, bottom: special.fdtri(top, bottom, below)),
}

"""Counts the digits that lmexplain and statsmodels get right on NIST's reference data sets.

    python tests/benchmarks/accuracy.py FOLDER

FOLDER holds the sets as CSV files, and certified.json: for each set its file, formula, residual_sd, r2 and F,
and lists b and se where NIST certifies them.
"""

import json
import math
import sys
import warnings
from decimal import Decimal
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf

import lmexplain as lx

CERTIFIED_DIGITS = 15


def digits(found, certified):
    """The log relative error, or the log absolute error where the certified value is zero."""
    error = abs(Decimal(float(found)) - certified) / (abs(certified) or 1)
    return 0 if error.is_nan() else min(max(-math.log10(error or 1e-99), 0), CERTIFIED_DIGITS)


def fewest_digits(folder, case):
    ours = lx.explain(folder / case["file"], case["formula"], find="n")
    fit = smf.ols(case["formula"].replace("^", "**").replace("factor", "C"), pd.read_csv(folder / case["file"])).fit()
    rows = [
        (case["residual_sd"], "sigma", fit.mse_resid**0.5),
        (case["r2"], "r2", fit.rsquared),
        (case["F"], "f", fit.fvalue),
    ]
    for stem, certified, theirs in (("b", case["b"], fit.params), ("se_b", case["se"], fit.bse)):
        names = (f"{stem}{j}" for j in ours.analysis.study.shape.columns)
        rows += zip(certified or (), names, theirs, strict=False)
    rows = [(Decimal(certified), name, theirs) for certified, name, theirs in rows if certified != "Infinity"]
    return min(digits(ours[name], true) for true, name, _ in rows), min(
        digits(theirs, true) for true, _, theirs in rows
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    print("| Set | lmexplain | statsmodels |\n|---|--:|--:|")
    for name, case in json.loads((folder / "certified.json").read_text()).items():
        print("| {} | {:.1f} | {:.1f} |".format(name, *fewest_digits(folder, case)))

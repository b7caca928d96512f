"""Screens every row for leverage and influence, in floating point. Rows that are shown are reworked exactly."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lmexplain import catalogue
from lmexplain.data.combination import Combination
from lmexplain.data.exact import Floats, blocks
from lmexplain.solving.evaluate import FLOAT, compiled
from lmexplain.solving.study import Study

# A balanced design can sit exactly on a cut-off, and rounding must not push it over.
JUST_OVER = 1 + 1e-9


@dataclass(frozen=True)
class Cases:
    """The arrays have NaN where a value is undefined. Rows are numbered as in the user's table."""

    fitted: Floats
    residuals: Floats
    leverages: Floats
    standardized: Floats
    # Those past a cut-off, the most influential first.
    flagged: list[int]
    flagged_count: int
    most_influential: int | None


def examine(study: Study, most_listed: int = 100) -> Cases:
    sample, working = study.sample, study.working
    fitted, residuals = (_floats(study, working[name]) for name in ("fit_rows", "residual_rows"))
    leverages = _leverages(study)
    row = sample.row_number(0)
    values = {
        **{name: _float(working[name]) for name in ("sigma", "parameters")},
        f"residual_row{row}": residuals,
        # A case that fits itself exactly has no standardized residual.
        f"leverage_row{row}": np.where(leverages * JUST_OVER < 1, leverages, np.nan),
    }
    with np.errstate(all="ignore"):
        for name in (f"std_residual_row{row}", f"cooks_row{row}"):
            found = compiled(next(catalogue.equations_for(name, study.shape)).expression, FLOAT)(values)
            values[name] = np.where(np.isfinite(found), found, np.nan)
    standardized, cooks = np.asarray(values[f"std_residual_row{row}"]), np.asarray(values[f"cooks_row{row}"])
    measures = {"leverage": leverages, "std_residual": abs(standardized), "cooks": cooks}
    over = np.logical_or.reduce([m > _float(working[f"{name}_cutoff"]) * JUST_OVER for name, m in measures.items()])
    flagged = np.flatnonzero(over)
    # Rounded, so that rows which tie keep their order on every machine.
    influence = np.nan_to_num(cooks, nan=np.inf).astype(np.float32)
    flagged = flagged[np.argsort(-influence[flagged], kind="stable")]
    worst = None if np.isnan(cooks).all() else sample.row_number(int(np.nanargmax(cooks.astype(np.float32))))
    numbers = [sample.row_number(int(index)) for index in flagged[:most_listed]]
    return Cases(fitted, residuals, leverages, standardized, numbers, len(flagged), worst)


def _leverages(study: Study) -> Floats:
    """xᵀ(XᵀX)⁻¹x, as a sum of squares over orthogonal columns so that it keeps its digits."""
    products, kept, whitening = study.sample.products, study.sample.kept, study.sample.whitening
    leverages = np.empty(products.n)
    for rows in blocks(products.n):
        orthogonal = whitening @ np.array([products.columns[j].floats(rows) for j in kept])
        leverages[rows] = np.einsum("ij,ij->j", orthogonal, orthogonal)
    return leverages


def _floats(study: Study, column: object) -> Floats:
    assert isinstance(column, Combination)
    return np.concatenate([column.floats(rows) for rows in blocks(study.sample.frame.n)])


def _float(value: object) -> float:
    return float(value) if isinstance(value, Fraction) else np.nan

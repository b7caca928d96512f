"""NumPy and Arrow arrays as doubles and codes."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LARGEST_EXACT_POWER_OF_TEN = 22


def as_doubles(values: NDArray[Any]) -> NDArray[np.float64]:
    """Doubles come through uncopied. A float32 becomes the short decimal that it stands for."""
    if values.dtype.kind != "f" or values.dtype.itemsize >= 8:
        return np.asarray(values, dtype=np.float64)
    doubles = values.astype(np.float64)
    rows = np.flatnonzero(np.isfinite(doubles) & (doubles != 0))
    if values.dtype.itemsize == 4:
        # Printing is the definition, and rounding to 6, 7, 8 then 9 digits is its quick equivalent.
        for digits in range(6, 10):
            places = digits - 1 - np.floor(np.log10(np.abs(doubles[rows])))
            scale = 10.0 ** np.clip(places, 0, LARGEST_EXACT_POWER_OF_TEN)
            short = np.rint(doubles[rows] * scale) / scale
            found = (short.astype(np.float32) == values[rows]) & (places >= 0) & (places <= 12)
            doubles[rows[found]] = short[found]
            rows = rows[~found]
    doubles[rows] = values[rows].astype(str).astype(np.float64)
    return doubles


def from_arrow(array: Any, dtype: DTypeLike, null: float) -> NDArray[Any]:
    """A flat Arrow array, read from its buffers because its own `to_numpy` imports pandas."""
    if not len(array):
        return np.empty(0, dtype)
    validity, data = array.buffers()
    rows = slice(array.offset, array.offset + len(array))
    values = np.frombuffer(data, dtype, count=rows.stop)[rows]
    if not array.null_count:
        return values
    valid = np.unpackbits(np.frombuffer(validity, np.uint8), bitorder="little")[rows]
    return np.where(valid, values, null)

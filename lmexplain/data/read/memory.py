"""Tables that are already in memory: dicts, and pandas, polars and Arrow tables.

Their libraries are never imported here: whoever made the table has done that.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmexplain.data.read.arrays import as_doubles, from_arrow
from lmexplain.data.read.cells import Cells, as_cell, as_text
from lmexplain.data.read.columns import Context, from_cells, from_floats
from lmexplain.data.read.levels import categories
from lmexplain.data.read.spelling import tidy
from lmexplain.data.table import Column, DataTable, ReadOptions
from lmexplain.errors import InputError, quote

SOURCE = "the data"


def read_memory(data: Any, options: ReadOptions) -> DataTable:
    names, column_at = _columns_of(data)
    if not names:
        raise InputError("The data is empty: it has no columns.")
    context = Context(SOURCE, lambda row: f"row {row + 1}", decimal=options.decimal)

    def read(positions: Sequence[int], as_categories: frozenset[int]) -> list[Column]:
        columns = [_sized(names[p], column_at(p)) for p in positions]
        _check_rows([names[p] for p in positions], columns)
        return [
            from_values(names[p], values, p in as_categories, context)
            for p, values in zip(positions, columns, strict=True)
        ]

    return DataTable(SOURCE, names, read, context.locate, notes=context.notes)


def _library(value: object) -> str:
    """Which library a value comes from, even when it is of a subclass."""
    homes = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((home for home in homes if home in ("pandas", "polars", "pyarrow")), "")


def _columns_of(data: Any) -> tuple[tuple[str, ...], Callable[[int], Any]]:
    def named(keys: Iterable[object]) -> tuple[str, ...]:
        return tuple(tidy(str(key)) for key in keys)

    library = _library(data)
    if isinstance(data, Mapping):
        return named(data), list(data.values()).__getitem__
    if library == "pandas" and getattr(data, "ndim", 0) == 2:
        return named(data.columns), lambda p: data.iloc[:, p]
    if library == "polars" and hasattr(type(data), "collect"):
        return _columns_of(data.collect())
    if library == "polars" and hasattr(data, "to_series"):
        return named(data.columns), data.to_series
    if library == "pyarrow" and hasattr(data, "column_names"):
        return named(data.column_names), data.column
    if isinstance(data, np.ndarray) and data.dtype.names:
        return _columns_of({name: data[name] for name in data.dtype.names})
    raise InputError(
        f"The data is of type {quote(type(data).__name__)}, which is not a table. Give a file's path, "
        "a dict such as {'x': [1, 2, 3], 'y': [2, 4, 5]}, or a pandas, polars or Arrow table."
    )


def _sized(name: str, values: Any) -> Any:
    is_flat = getattr(values, "ndim", 1) == 1 and hasattr(values, "__len__")
    if not is_flat or isinstance(values, str | bytes | Mapping | Set):
        raise InputError(f"Column {quote(name)} is {quote(values)}. Give a flat list or array of its values.")
    return values


def _check_rows(names: list[str], columns: list[Any]) -> None:
    for name, values in zip(names, columns, strict=True):
        if len(values) != len(columns[0]):
            raise InputError(
                f"Column {quote(name)} has {len(values)} values but {quote(names[0])} has {len(columns[0])}. "
                "Give every column one value for each row, with None where it is missing."
            )
    if columns and not len(columns[0]):
        raise InputError("The data is empty: it has no rows.")
    series = [
        (n, c.index) for n, c in zip(names, columns, strict=True) if _library(c) == "pandas" and hasattr(c, "iloc")
    ]
    for name, index in series[1:]:
        if not index.equals(series[0][1]):
            raise InputError(
                f"The Series {quote(series[0][0])} and {quote(name)} have different indexes, so their "
                "rows may not match. Put them in one DataFrame to pair them by index, or give lists."
            )


class _Groups(NamedTuple):
    """A categorical column: each row's index into `labels`, with −1 for missing."""

    codes: NDArray[np.integer]
    labels: list[object]
    is_ordered: bool


_Unpacked = NDArray[Any] | Cells | _Groups


def from_values(name: str, values: Any, as_categories: bool, context: Context) -> Column:
    """A list, an array or a library's column."""
    unpack = {"pandas": _from_pandas, "polars": _from_polars, "pyarrow": _from_arrow}
    plain = unpack.get(_library(values), _from_python)(values)
    if isinstance(plain, np.ndarray):
        return from_floats(name, as_doubles(plain), as_categories, context)
    if isinstance(plain, Cells):
        return from_cells(name, plain, as_categories, context)
    if not plain.is_ordered:
        return from_cells(name, _decoded(plain.codes, plain.labels), True, context)
    labels = [as_text(label) or None for label in plain.labels]
    return categories(plain.codes, labels, filter(None, labels))


def _from_python(values: Any) -> _Unpacked:
    if isinstance(values, np.ndarray):
        if values.dtype.kind in "fiu":
            mask = getattr(values, "mask", None)
            return values if mask is None else np.where(mask, np.nan, as_doubles(np.asarray(values)))
        if values.dtype.kind in "bU":
            values = values.tolist()
    kinds = set(map(type, values))
    if kinds <= {float, int, np.float64, np.int64, type(None)}:
        with suppress(OverflowError):
            return np.array(values, dtype=np.float64)
    if any(issubclass(kind, list | tuple | dict | set | np.ndarray) for kind in kinds) and not hasattr(values, "mask"):
        raise InputError("A column of the data has lists inside it. Give a flat list, with one value for each row.")
    return Cells(values if kinds == {str} else map(as_cell, values))


def _from_pandas(series: Any) -> _Unpacked:
    if series.dtype.name == "category":
        coded = getattr(series, "array", series)
        # pandas sorts the categories unless it was told their order.
        is_ordered = coded.ordered or not coded.categories.is_monotonic_increasing
        return _Groups(coded.codes, list(coded.categories), is_ordered)
    if series.dtype.kind in "fiu":
        if isinstance(series.dtype, np.dtype):
            return np.asarray(series)
        is_single = series.dtype.kind == "f" and getattr(series.dtype, "itemsize", 8) == 4
        return np.asarray(series.to_numpy(np.float32 if is_single else np.float64, na_value=np.nan))
    if series.dtype == object:
        return _from_python(series.tolist())
    codes, labels = series.factorize()
    return _decoded(codes, list(labels))


def _from_polars(series: Any) -> _Unpacked:
    if series.dtype.is_float() or series.dtype.is_integer():
        return np.asarray(series.to_numpy())
    if series.dtype.is_object():
        return _from_python(series.to_list())
    return _from_arrow(series.to_arrow())


def _from_arrow(array: Any) -> _Unpacked:
    from pyarrow import types

    if hasattr(array, "chunks"):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    kind = array.type
    if types.is_floating(kind) or types.is_integer(kind):
        letter = "f" if types.is_floating(kind) else "i" if types.is_signed_integer(kind) else "u"
        return from_arrow(array, f"{letter}{kind.bit_width // 8}", np.nan)
    if types.is_string(kind) or types.is_large_string(kind) or types.is_boolean(kind):
        array = array.dictionary_encode()
    if not types.is_dictionary(array.type):
        return _from_python(array.to_pylist())
    codes, labels = from_arrow(array.indices.cast("int32"), np.int32, -1), array.dictionary.to_pylist()
    return _Groups(codes, labels, kind.ordered) if types.is_dictionary(kind) else _decoded(codes, labels)


def _decoded(codes: NDArray[np.integer], labels: list[object]) -> Cells:
    used, picks = np.unique(codes, return_inverse=True)
    cells = Cells()
    cells.add((as_cell(labels[code]) if code >= 0 else "" for code in used.tolist()), picks)
    return cells

"""SPSS and Stata files, with their variable labels and value labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyreadstat

from lmexplain.data.read.cells import as_text
from lmexplain.data.read.columns import Context
from lmexplain.data.read.memory import from_values
from lmexplain.data.read.source import GB, Source
from lmexplain.data.read.spelling import number_label, tidy
from lmexplain.data.table import Categories, Column, DataTable, Numbers, ReadOptions, TextTable
from lmexplain.errors import InputError, listed

LARGEST_FILE = 1 * GB
LABELS_SHOWN = 4


class LabelledFile:
    def __init__(self, source: Source, program: str, options: ReadOptions) -> None:
        source.check_size(LARGEST_FILE)
        self._source, self._program = source, program
        _, self._about = self._load(metadataonly=True)
        self._names = tuple(self._about.column_names)
        self._context = Context(source.name, lambda row: f"row {row + 1}", decimal=options.decimal)

    def table(self) -> DataTable:
        labels = {name: tidy(label) for name, label in self._about.column_names_to_labels.items() if label}
        context = self._context
        return DataTable(context.source, self._names, self._read, context.locate, labels, context.notes)

    def text_table(self) -> TextTable:
        columns = [[as_text(value) for value in values] for values in self._load()[0].values()]
        return TextTable(self._source.name, self._names, tuple(zip(*columns, strict=True)), self._context.locate)

    def _load(self, **choices: Any) -> tuple[dict[str, list[Any]], Any]:
        """Values that the file declares missing come as None."""
        reader: Any = pyreadstat.read_sav if self._program == "SPSS" else pyreadstat.read_dta
        with self._source.open() as file:
            try:
                values, about = reader(file, output_format="dict", **choices)
            except Exception:  # a damaged file fails in the parser, the decoder or the calendar
                raise InputError(
                    f"Cannot read {self._source.name}: it is damaged, or is not a data file of "
                    f"{self._program}. Save it again, or export it as CSV."
                ) from None
        return values, about

    def _read(self, positions: Sequence[int], as_categories: frozenset[int]) -> list[Column]:
        values, _ = self._load(usecols=list({self._names[p] for p in positions}))
        if not any(values.values()):
            raise InputError(f"There is no data in {self._source.name}: it is empty, with no rows.")
        return [self._column(self._names[p], values[self._names[p]], p in as_categories) for p in positions]

    def _column(self, name: str, values: Any, as_categories: bool) -> Column:
        if self._about.readstat_variable_types[name] == "float" and all(isinstance(v, float | None) for v in values):
            values = np.array(values, dtype=np.float32)
        labels = {as_text(k): tidy(v) for k, v in self._about.variable_value_labels.get(name, {}).items()}
        column = from_values(name, values, as_categories, self._context)
        if isinstance(column, Categories):
            levels = tuple(labels.get(level) or level for level in column.levels)
            # Two codes may share a label, and they stay two groups.
            return Categories(column.codes, levels) if len(set(levels)) == len(levels) else column
        if labels:
            self._note_codes(name, column, labels)
        return column

    def _note_codes(self, name: str, column: Numbers, labels: dict[str, str]) -> None:
        used = [code for code in map(number_label, np.unique(column.values).tolist()) if code in labels]
        if used:
            pairs = [f"{code} = {labels[code]}" for code in used[:LABELS_SHOWN]]
            shown = listed([*pairs, "so on"] if len(used) > LABELS_SHOWN else pairs)
            self._context.note(
                f"{name} has value labels ({shown}), and its codes were used as numbers, as "
                f"{self._program} uses them. To compare its groups, write factor({name}) in the model."
            )

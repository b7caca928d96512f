"""Read a user's table from a file, a dict or a data frame."""

import csv
import os
from pathlib import Path

from lmexplain.data.read.memory import read_memory
from lmexplain.data.table import DataTable, ReadOptions


def read_table(data: object, options: ReadOptions = ReadOptions()) -> DataTable:  # noqa: B008
    if isinstance(data, str | os.PathLike):
        header, *rows = csv.reader(Path(data).read_text(encoding="utf-8-sig").splitlines())
        data = dict(zip(header, zip(*rows, strict=False), strict=False))
    return read_memory(data, options)

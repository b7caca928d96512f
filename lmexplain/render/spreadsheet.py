"""Rows of text and numbers as CSV or a workbook. Text stays text: no cell is ever a formula."""

import csv
import io
from collections.abc import Mapping, Sequence

from lmexplain.render.signs import clean

Rows = Sequence[Sequence[str | float | None]]
ENDINGS = (".csv", ".xlsx")
WIDEST_COLUMN = 400
_STARTS_FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Rows) -> bytes:
    """With the byte-order mark that Excel needs in order to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(sheets: Mapping[str, Rows]) -> bytes:
    """The first row of each sheet is its header."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(r, c, clean(cell), None if r else bold)
                    elif cell is not None:
                        sheet.write_number(r, c, cell)
            sheet.freeze_panes(1, 1)
            sheet.autofit(WIDEST_COLUMN)
    return content.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe leads."""
    text = clean(cell)
    return f"'{text}" if text.lstrip().startswith(_STARTS_FORMULA) else text

"""Which rows under the header are data."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lmexplain.data.read import totals
from lmexplain.data.read.header import Layout
from lmexplain.data.read.rows import SPACES, WIDE_SPACES, Row
from lmexplain.data.read.spelling import SPREADSHEET_ERROR, is_number, is_word, looks_numeric
from lmexplain.errors import InputError, quote

_NOTE = re.compile(
    r"(data )?(sources?|notes?|quelle|fuente)\s*:|n ?= ?\d|\*+ ?[a-z]|©|\(?\d+ rows", re.IGNORECASE
)


@dataclass(frozen=True)
class Body:
    layout: Layout
    source: str
    unit: str
    separator: str | None
    note: Callable[[str], None]

    def data_rows(self, rows: list[Row], is_first: bool, is_last: bool) -> list[Row]:
        """The data among these rows, each with a cell for every column. What else is left out is noted."""
        rows = self._without_asides(rows, is_first)
        if is_last:
            rows = self._without_notes(rows)
            rows = self._without_totals(rows, is_whole=is_first)
        return [self._fitted(row) for row in rows]

    def typed_rows(self, rows: list[Row]) -> list[Row]:
        """For a form that was filled in, where a Total row, a lone name and a short row all count."""
        rows = self._without_asides(rows, is_first=False)
        while rows and _NOTE.match(" ".join(rows[-1].filled)):
            rows.pop()
        return [self._fitted(row, may_be_short=True) for row in rows]

    def _left_out(self, rows: list[Row], what: str) -> None:
        if rows:
            lines = f" {rows[0].line}" if len(rows) == 1 else f"s {rows[0].line} to {rows[-1].line}"
            self.note(f"Left out {self.unit}{lines} of {self.source} as {what}: {self._shown(rows[0])}.")

    def _shown(self, row: Row) -> str:
        return quote((self.separator if self.separator in (",", ";") else " ").join(row.cells).strip(",; "))

    def _without_asides(self, rows: list[Row], is_first: bool) -> list[Row]:
        header, kept = self.layout.header, []
        repeated = header.cells[self.layout.has_row_names :]
        for row in rows:
            if row.line <= header.line or row.is_empty:
                continue
            if row.cells == repeated:
                self.note(f"Left out the repeats of the header in {self.source}.")
            elif row.cells[0].startswith("#") and self._is_comment(row):
                self.note(f"Left out the {self.unit}s of {self.source} that start with #, as comments.")
            elif is_first and row == self.layout.units:
                self._left_out([row], "units or descriptions")
            else:
                kept.append(row)
        return kept

    def _is_comment(self, row: Row) -> bool:
        """#DIV/0! is a cell, and so is #12 where the first column holds labels."""
        first = row.cells[0]
        if SPREADSHEET_ERROR.match(first):
            return False
        is_full = len(row.cells) >= len(self.layout.header.cells) and len(row.filled) > 1
        if row.quoted or self.separator is None:
            return not is_full
        return not is_full or first[1:2] in ("", " ", "#") or 0 in self.layout.numeric

    def _without_notes(self, rows: list[Row]) -> list[Row]:
        end = len(rows)
        for i in range(len(rows) - 1, 0, -1):
            row, filled = rows[i], rows[i].filled
            is_prose = is_word(filled[0]) and (
                not any(map(looks_numeric, filled))
                if self._fits(row)
                else 2 * sum(map(is_number, filled)) < len(filled)
            )
            is_lone = len(filled) == 1 and len(self.layout.positions) > 1 and is_word(filled[0])
            is_marked = _NOTE.match(" ".join(filled)) and not (filled[0] == "*" and self._fits(row))
            if is_marked or (self.layout.numeric and is_lone and end == i + 1):
                end = i
            elif not (is_prose and self.layout.numeric):
                break
            elif row.line > rows[i - 1].line + 1 or (
                end == i + 1 and not self._fits(row) and not any(map(looks_numeric, filled))
            ):
                end = i
        self._left_out(rows[end:], "notes under the data")
        return rows[:end]

    def _without_totals(self, rows: list[Row], is_whole: bool) -> list[Row]:
        start, doubtful = totals.summary_start(rows, self.layout, is_whole)
        if doubtful:
            raise InputError(
                f"{self.unit.capitalize()} {doubtful.line} of {self.source}, {self._shown(doubtful)}, is labelled as "
                "a summary, but the rows above do not give its numbers. Delete it or, if it is data, relabel it."
            )
        self._left_out(rows[start:], "a summary of the rows above")
        rows = rows[:start]
        if is_whole and (lines := {row.line for row in totals.subtotals(rows, self.layout)}):
            self.note(f"Left out the subtotals in {self.source}, from {self.unit} {min(lines)} on.")
            return [row for row in rows if row.line not in lines]
        return rows

    def _fits(self, row: Row, may_be_short: bool = False) -> bool:
        """A row may differ from the header only by empty cells beyond the last name."""
        names = self.layout.header.cells
        if len(row.cells) == len(names):
            return True
        named = max(p for p, name in enumerate(names, 1) if name)
        return (may_be_short or len(row.cells) >= named) and not any(row.cells[named:])

    def _fitted(self, row: Row, may_be_short: bool = False) -> Row:
        header = self.layout.header
        if len(row.cells) == len(header.cells):
            return row
        if self._fits(row, may_be_short):
            return row._replace(cells=(row.cells + [""] * len(header.cells))[: len(header.cells)])
        if self.separator in (SPACES, WIDE_SPACES):
            fix = "Write NA for a missing cell, and put quotation marks round a name or cell that holds a space."
        elif len(row.cells) < len(header.cells):
            fix = "Give each missing cell its separator, or write NA."
        else:
            fix = 'Name every column, and put quotation marks round a cell that holds the separator, such as "1,5".'
        expected = f"the header on line {header.line} has" if header.line else "most lines have"
        raise InputError(
            f"Line {row.line} of {self.source}, {self._shown(row)}, has {len(row.cells)} "
            f"cell{'s' * (len(row.cells) > 1)}, but {expected} {len(header.cells)}. {fix} "
            "If the separator or header was mistaken, give --separator or --header-row."
        )

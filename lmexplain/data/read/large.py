"""Large text files, read block by block so that memory holds little but the columns asked for.

pyarrow takes the blocks that are plain. A block with anything else in it, and the first and last,
go through the same rules as a small file, so pyarrow never decides what a cell or a row means.
"""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import pyarrow
import pyarrow.csv
from numpy.typing import NDArray

from lmexplain.data.read import spelling
from lmexplain.data.read.arrays import from_arrow
from lmexplain.data.read.cells import Cells
from lmexplain.data.read.grid import Grid
from lmexplain.data.read.rows import SPACES, WIDE_SPACES, Row, split_lines, split_rows
from lmexplain.data.read.source import Source
from lmexplain.data.table import ReadOptions

BLOCK_BYTES = 1 << 19
TAIL_BYTES = 8_000
LONGEST_CELL_IN_LINES = 200
WORKERS = min(os.cpu_count() or 1, 4)
_NO_MARK = "\x01"  # as the decimal mark, it lets only whole numbers through


class Parsed(NamedTuple):
    line_count: int
    offsets: range | NDArray[np.intp]  # of each row's line within the block
    doubles: dict[int, NDArray[np.float64]]
    coded: dict[int, tuple[list[str], NDArray[np.int32]]]


def read_lines(file: BinaryIO, count: int) -> bytes:
    """About `count` bytes, up to the end of a line that is outside quotation marks."""
    block = file.read(count) + file.readline()
    if b'"' in block and _count(block, '"') % 2:
        for _ in range(LONGEST_CELL_IN_LINES):
            block += (line := file.readline())
            if line.count(b'"') % 2:
                break
    return block


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


class LargeGrid(Grid):
    def __init__(
        self, file: Source, head: bytes, rows: list[Row], options: ReadOptions, separator: str
    ) -> None:
        super().__init__(file.name, rows, options, separator)
        self._file, self._delimiter = file, separator
        self._head_bytes, self._head_lines = len(head), len(head.splitlines())

    def gather(self, columns: dict[int, Cells], as_text: frozenset[int]) -> None:
        head = self.body.data_rows(self.rows, is_first=True, is_last=False)
        self.add_rows(head, columns)
        marks = {p: self._mark_of([row.cells[p] for row in head]) for p in columns if p not in as_text}
        mark = next(filter(None, marks.values()), "")
        numeric = {p for p, own in marks.items() if own is not None and (own == mark or not own)}
        # A column whose mark is still open takes that of its neighbours only if the small-file rule would.
        if mark and self.context.mark_for(f"1{mark}234") != mark and not self.context.decimal:
            numeric = {p for p in numeric if marks[p]}
        parser = _BlockParser(self, self._file, self._delimiter, numeric, set(columns) - numeric, mark)
        line = self._head_lines + 1
        with self._file.open() as file:
            for block, parsed in self._parse_ahead(file, parser):
                if parsed is None:
                    line = self._add_by_rule(block, line, columns, is_last=False)
                    continue
                for position, values in parsed.doubles.items():
                    columns[position].add_doubles(values, mark)
                for position, (distinct, picks) in parsed.coded.items():
                    columns[position].add(distinct, picks)
                self.lines.append(_shifted(parsed.offsets, line))
                line += parsed.line_count
            self._add_by_rule(file.read(), line, columns, is_last=True)

    def _mark_of(self, cells: list[str]) -> str | None:
        """The decimal mark of plain numbers, "" while it is open, and None for any other column."""
        readings = [spelling.read_number(cell) for cell in set(cells) - spelling.MISSING]
        numbers = [r for r in readings if r and not r.symbol]
        is_grouped = sum(bool(_GROUPED.search(cell)) for cell in cells) > 0
        if 2 * len(numbers) <= len(readings) > 0 or is_grouped:
            return None
        shown = spelling.marks_shown(numbers)
        mark = self.context.decimal or (shown.pop() if len(shown) == 1 else None)
        if mark is None and self.context.mark_for("1.234") == ".":
            mark = "."
        other = "," if mark == "." else "." if mark else ".,"
        return None if any(c in cell for cell in cells for c in other) else mark or ""

    def _parse_ahead(self, file: BinaryIO, parser: "_BlockParser") -> Iterator[tuple[bytes, Parsed | None]]:
        file.seek(self._head_bytes)
        end = self._file.size - max(TAIL_BYTES, self._head_bytes // 2)
        waiting: deque[tuple[bytes, Future[Parsed | None]]] = deque()
        with ThreadPoolExecutor(WORKERS) as pool:
            while True:
                while len(waiting) <= WORKERS and file.tell() < end:
                    block = read_lines(file, min(BLOCK_BYTES, end - file.tell()))
                    end = end if block else 0  # the file has shrunk
                    waiting.append((block, pool.submit(parser.parse, block)))
                if not waiting:
                    return
                block, future = waiting.popleft()
                yield block, future.result()

    def _add_by_rule(self, block: bytes, line: int, columns: dict[int, Cells], is_last: bool) -> int:
        lines = split_lines(self._file.decode(block))
        rows = split_rows(lines, self._delimiter, self.source, line)
        self.add_rows(self.body.data_rows(rows, is_first=False, is_last=is_last), columns)
        return line + len(lines)


_GROUPED = re.compile(r"\d[ '’\xa0\u202f]\d|−")


def _shifted(offsets: range | NDArray[np.intp], line: int) -> Sequence[int]:
    return range(line, line + len(offsets)) if isinstance(offsets, range) else (offsets + line).data


class _BlockParser:
    """Parses a block with pyarrow, or gives None when the rules for rows and cells must look at it."""

    def __init__(
        self, grid: Grid, file: Source, separator: str, numeric: set[int], text: set[int], mark: str
    ) -> None:
        self.file, self.separator, self.numeric, self.text = file, separator, numeric, text
        self.names = grid.layout.header.cells
        self.width = max(len(self.names), len(grid.rows[-1].cells))
        self.extra = list(range(len(self.names), self.width))  # after a separator that ends each row
        self.empty_row = re.compile(rb"^[ \t\"%s]+\r?$" % re.escape(separator.encode()), re.MULTILINE)
        words = pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
        types = {
            str(p): pyarrow.float64() if p in numeric else words
            for p in [*numeric, *text, *self.extra] or [0]
        }
        self.options: dict[str, Any] = {
            "read_options": pyarrow.csv.ReadOptions(
                column_names=list(map(str, range(self.width))), use_threads=False, block_size=1 << 30
            ),
            "parse_options": pyarrow.csv.ParseOptions(delimiter=separator[0]),
            "convert_options": pyarrow.csv.ConvertOptions(
                column_types=types,
                include_columns=list(types),
                null_values=list(spelling.MISSING),
                decimal_point=mark or _NO_MARK,
            ),
        }

    def parse(self, block: bytes) -> Parsed | None:
        plain = self._plain(block)
        if plain is None:
            return None
        try:
            table = pyarrow.csv.read_csv(pyarrow.py_buffer(plain), **self.options)
        except pyarrow.ArrowInvalid:
            return None
        line_count = _count(plain, "\n")
        offsets = range(line_count) if table.num_rows == line_count else _filled_lines(plain)
        if len(offsets) != table.num_rows or table.column(0).num_chunks != 1:
            return None
        parsed = Parsed(line_count, offsets, {}, {})
        may_have_empty_row = True
        for position in self.numeric:
            array = table.column(str(position)).chunk(0)
            values = parsed.doubles[position] = from_arrow(array, np.float64, np.nan)
            if np.count_nonzero(np.isfinite(values)) + array.null_count != len(values):
                return None
            may_have_empty_row &= array.null_count > 0
        for position in [*self.text, *self.extra]:
            array = table.column(str(position)).chunk(0)
            distinct = array.dictionary.to_pylist()
            if not self._is_plain_text(position, distinct):
                return None
            if position in self.text:
                parsed.coded[position] = distinct, from_arrow(array.indices, np.int32, 0)
        return None if may_have_empty_row and self._has_empty_row(plain, parsed) else parsed

    def _plain(self, block: bytes) -> bytes | None:
        if b"#" in block and re.search(rb"(?:^|\n)\s*#", block):
            return None
        if not block.isascii():
            block = self.file.decode(block).encode()
        if self.separator == WIDE_SPACES:
            return None
        if self.separator == SPACES and any(gap in block for gap in (b"  ", b"\t", b" \n", b" \r", b"\n ")):
            return b"\n".join([b" ".join(line.split()) for line in block.splitlines()]) + b"\n"
        return block

    def _is_plain_text(self, position: int, distinct: list[str]) -> bool:
        if position in self.extra:
            return not "".join(distinct).strip()
        cells = set(map(str.strip, distinct))
        return (
            self.names[position] not in cells - {""}
            and '"' not in "".join(cells)
            and "---" not in "".join(cells)
        )

    def _has_empty_row(self, block: bytes, parsed: Parsed) -> bool:
        lacks_all = np.ones(len(parsed.offsets), dtype=bool)
        for values in parsed.doubles.values():
            lacks_all &= np.isnan(values)
        return bool(lacks_all.any() and self.empty_row.search(block))


def _filled_lines(block: bytes) -> NDArray[np.intp]:
    data = np.frombuffer(block, np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    return np.flatnonzero(np.diff(ends, prepend=-1) > 1 + (data[ends - 1] == ord("\r")))

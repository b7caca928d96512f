"""Rows that summarise the data and are no part of it."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

from lmexplain.data.read.header import Layout
from lmexplain.data.read.rows import Row
from lmexplain.data.read.spelling import MARKS, is_word, read_number, tidy

_TOTAL = r"((grand|sub)[- ]?)?totals?|sums?|Σ|summe|gesamt|totaal|totale|somme|suma"
_MEAN = r"means?|averages?|avg|mittelwert|moyenne"
_OTHER = r"median|min(imum)?|max(imum)?|count|n|s\.?d|se|st(an)?d(ard)?[. ]*(dev\w*|err\w*)?|stdev|var(iance)?"
_MAYBE = re.compile(rf"({_TOTAL}|{_MEAN}|{_OTHER})[.:]?|({_TOTAL}|{_MEAN})\W.*|.* total", re.IGNORECASE)
# Words that hardly ever name a single case, as Max or average may.
_SURELY = re.compile(rf"({_TOTAL}|means?):?", re.IGNORECASE)
_SUBTOTAL = re.compile(rf"({_TOTAL})(\W.*)?|.* total", re.IGNORECASE)
# With fewer rows than this above it, a row that equals their sums could do so by chance.
FEWEST_ROWS_FOR_UNLABELLED = 6


def _label(row: Row) -> tuple[int, str]:
    return next(((p, cell) for p, cell in enumerate(row.cells[:3]) if cell[:1].isalpha() and is_word(cell)), (0, ""))


def summary_start(rows: list[Row], layout: Layout, is_whole: bool) -> tuple[int, Row | None]:
    """Where the summary rows at the foot start, and any row that is labelled as one but does not add up.

    `is_whole` says that `rows` are all the rows, so that sums can be checked.
    """
    start = len(rows)
    while start > 1 and _MAYBE.fullmatch(_label(rows[start - 1])[1]):
        start -= 1
    for i in range(start, len(rows)):
        position, label = _label(rows[i])
        if position in layout.numeric:
            return i, None
        if any(row.cells[position : position + 1] == [label] for row in rows[:i]):
            continue
        is_sure = bool(_SURELY.fullmatch(label))
        above = [row for row in rows[:i] if not _SUBTOTAL.fullmatch(_label(row)[1])]
        if _agrees(rows[i], above, layout, any if is_sure else all, or_mean=True) or (is_sure and not is_whole):
            return i, None
        if is_sure:
            return len(rows), rows[i]
    return len(rows) - (is_whole and _is_unlabelled_total(rows, layout)), None


def subtotals(rows: list[Row], layout: Layout) -> Iterator[Row]:
    """Rows labelled as totals that add up the rows since the last one, or all the others."""
    labelled = [i for i, row in enumerate(rows) if _SUBTOTAL.fullmatch(_label(row)[1])]
    for before, i in zip([-1, *labelled], labelled, strict=False):
        groups = [rows[before + 1 : i], *([rows[:i] + rows[i + 1 :]] if len(labelled) == 1 else [])]
        if any(_agrees(rows[i], group, layout, all) for group in groups):
            yield rows[i]


def may_have_summaries(rows: list[Row], layout: Layout) -> bool:
    """A quick look at the first and last rows of a large table, to see if it is worth adding up."""
    has_label = any(_SUBTOTAL.fullmatch(_label(row)[1]) for row in rows)
    return has_label or bool(_MAYBE.fullmatch(_label(rows[-1])[1])) or _towers(rows, layout)


def _towers(rows: list[Row], layout: Layout) -> bool:
    """Whether the last row outweighs the few before it, as a row of sums must."""
    outweighs = []
    for p in layout.numeric:
        *above, last = (_size(row.cells[p]) if p < len(row.cells) else 0 for row in rows[-5:])
        if last:
            outweighs.append(last >= 0.99 * sum(above))
    return 0 < len(outweighs) <= 2 * sum(outweighs)


def _is_unlabelled_total(rows: list[Row], layout: Layout) -> bool:
    if len(rows) < 4 or not _towers(rows, layout):
        return False
    *above, last = rows
    if any(map(is_word, last.cells)) or len(last.filled) < 2:
        return False
    blanks = [p for p, cell in enumerate(last.cells) if not cell]
    lacks_label = any(all(row.cells[p : p + 1] != [""] for row in above) for p in blanks)
    is_telling = lacks_label or len(above) >= FEWEST_ROWS_FOR_UNLABELLED
    return is_telling and _agrees(last, above, layout, all, exact=True)


def _agrees(
    row: Row,
    group: list[Row],
    layout: Layout,
    enough: Callable[[Iterable[bool]], bool],
    or_mean: bool = False,
    exact: bool = False,
) -> bool:
    """Whether the numbers of this row are the sums (or means) of the group's, to the digits shown."""
    cells = [(p, tidy(cell)) for p, cell in enumerate(row.cells) if p in layout.numeric and read_number(tidy(cell))]

    def matches(position: int, cell: str, mark: str) -> bool:
        stated = _value(cell, mark)
        if stated is None:
            return False
        column = (_value(r.cells[position], mark) for r in group if position < len(r.cells))
        values = [value for value in column if value is not None]
        rounding = 1e-9 if exact else 0.5001 * 10.0 ** -len(cell.partition(mark)[2])
        truths = [sum(values), sum(values) / len(values)][: 1 + or_mean] if len(values) > 1 else []
        return any(math.isclose(stated, truth, abs_tol=rounding) for truth in truths)

    return bool(cells) and enough(any(matches(p, cell, mark) for mark in MARKS) for p, cell in cells)


def _size(cell: str) -> float:
    return abs(_value(cell, ".") or _value(cell, ",") or 0)


def _value(cell: str, mark: str) -> float | None:
    reading = read_number(tidy(cell))
    return reading and reading.under(mark)

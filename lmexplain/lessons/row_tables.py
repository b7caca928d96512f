"""Tables with a row for each case, and the totals that the formulas take from them."""

from collections.abc import Sequence

from sympy import Expr, Symbol

from lmexplain.document import Chain, Line, Table, Text
from lmexplain.lessons.chains import chain
from lmexplain.lessons.lesson import Lesson
from lmexplain.maths import PLUS, Fenced, Node, Operator, row
from lmexplain.precision import show_in_full
from lmexplain.solving.rows import RowValues, ingredients, summands
from lmexplain.step import Step
from lmexplain.typeset.layout import layout

ALL_ROWS_UP_TO = {False: 25, True: 2000}
FIRST_ROWS, LAST_ROWS = 5, 3
MOST_COLUMNS = 12
TERMS_WRITTEN_OUT = 8
GAP: Text = ("…",)


def shown_rows(lesson: Lesson) -> list[int]:
    n = lesson.study.sample.frame.n
    return (
        list(range(n)) if n <= ALL_ROWS_UP_TO[lesson.context.full] else [*range(FIRST_ROWS), *range(n - LAST_ROWS, n)]
    )


def row_table(lesson: Lesson, columns: Sequence[Expr], caption: Text = (), *, totals: bool = True) -> Table:
    """Long tables show their ends. The totals are always those of every row, unrounded."""
    context, sample = lesson.context, lesson.study.sample
    rows = shown_rows(lesson)
    values = RowValues(lesson.study.working, rows)
    printed = [context.cells(values.cells(column), [values.total(column)] if totals else []) for column in columns]
    lines: list[tuple[Text, ...]] = list(zip(*printed, strict=True))
    footer = ((("Total",), *lines.pop()),) if totals else ()
    lines = [((f"{sample.row_number(index)}",), *line) for index, line in zip(rows, lines, strict=True)]
    note: Text = ()
    if len(rows) < sample.frame.n:
        lines.insert(FIRST_ROWS, (GAP,) * (len(columns) + 1))
        ending = "; the totals are of them all." if totals else "."
        note = (f"{len(rows)} of the {sample.frame.n:,} rows are shown{ending}",)
    elif totals and not all(context.shows_exactly(values.cells(column)) for column in columns):
        note = ("The totals are of the unrounded values, so they can differ slightly from the sums of the cells.",)
    header = (("Row",), *((layout(column, context.symbols.__getitem__),) for column in columns))
    return Table(header, tuple(lines), "r" * len(header), footer, caption, note)


def table_for(lesson: Lesson, steps: Sequence[Step]) -> list[Table]:
    """The table whose column totals these steps are, if there is one that fits a page."""
    summed = summands(steps)
    plain, differences = ingredients(summed)
    if any(step.name == "ss_residual" for step in steps):
        # Of the three deviations only the residual is worth a column of its own.
        predictors = [Symbol(f"x{j}_rows") for j in lesson.study.shape.slopes if lesson.study.shape.k == 1]
        plain, differences = [*predictors, *plain], differences[-1:]
    worked = [column for column in summed if column not in plain]
    choices = ([*plain, *differences, *worked], [*plain, *worked], worked)
    fitting = [columns for columns in choices if len(columns) <= MOST_COLUMNS]
    return [row_table(lesson, fitting[0])] if worked and fitting else []


def written_out(lesson: Lesson, step: Step) -> Chain:
    """`Σx = 1 + 1 + 2 + … + 4 = 47`, for the total of a plain column."""
    context, n = lesson.context, lesson.study.sample.frame.n
    plain = chain(context, step)
    if not (summed := summands([step])) or not summed[0].is_Symbol:
        return plain
    rows = range(n) if n <= TERMS_WRITTEN_OUT else [0, 1, 2, n - 1]
    shown = [
        show_in_full(value, context.style.digits) for value in RowValues(lesson.study.working, rows).cells(summed[0])
    ]
    terms: list[Node] = [Fenced(context.digits(s.text)) if s.value < 0 else context.digits(s.text) for s in shown]
    if n > TERMS_WRITTEN_OUT or not all(s.exact for s in shown):
        terms[min(3, n - 1) : -1] = [Operator("…")]
    added = row(*[item for term in terms for item in (PLUS, term)][1:])
    return Chain(plain.left, (*plain.lines[:-1], Line(added), plain.lines[-1]))

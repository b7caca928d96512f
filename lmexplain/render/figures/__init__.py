"""Draws a chart as a picture."""

from io import BytesIO
from typing import Literal

from lmexplain.chart import Chart

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
MARKERS = ("o", "s", "^", "D")
DASHES = ("-", "--", "-.", ":")
# Without these, each picture would carry the time it was drawn.
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def draw(chart: Chart, kind: Literal["svg", "pdf", "png"]) -> bytes:
    """A picture at its natural size, at most 6.3 inches wide. A PNG records its resolution."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.hashsalt": "lmexplain", "text.parse_math": False, "font.size": 9}):
        figure = Figure(figsize=(4.8 if len(chart.panels) == 1 else 6.3, 3), layout="constrained")
        for index, panel in enumerate(chart.panels, 1):
            axes = figure.add_subplot(1, len(chart.panels), index)
            axes.set(xlabel=panel.x_label, ylabel=panel.y_label, title=panel.title)
            axes.spines[["top", "right"]].set_visible(False)
            for marks in panel.layers:
                series = marks.series % len(COLOURS)
                style = (MARKERS if marks.kind == "points" else DASHES)[series]
                axes.plot(marks.x, marks.y, style, color=COLOURS[series], label=marks.label)
            if any(marks.label for marks in panel.layers):
                axes.legend(frameon=False)
        picture = BytesIO()
        figure.savefig(picture, format=kind, dpi=200, metadata=UNDATED[kind])
    return picture.getvalue()

"""What a figure shows, as marks at coordinates. Lessons build it and a renderer draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Coordinates = Sequence[float]


@dataclass(frozen=True)
class Marks:
    """`series` picks a colour together with a marker or dash, so that greyscale loses nothing."""

    kind: Literal["points", "line"]
    x: Coordinates
    y: Coordinates
    series: int = 0
    label: str = ""


@dataclass(frozen=True)
class Panel:
    x_label: str
    y_label: str
    layers: tuple[Marks, ...]
    title: str = ""


@dataclass(frozen=True)
class Chart:
    panels: tuple[Panel, ...]

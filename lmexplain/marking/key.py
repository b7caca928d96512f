"""The answers to expect for a quantity, as ranges, for a quiz that can only compare numbers."""

from dataclasses import dataclass

import numpy as np

from lmexplain.marking.diagnosis import Suspect, likeliest_first
from lmexplain.marking.mark import Diagnosis
from lmexplain.marking.marker import Marker
from lmexplain.marking.ranges import Range, three_digit_range, whole_range


@dataclass(frozen=True)
class Mistaken:
    """The value that a mistake leads to, and the answers that round from it."""

    diagnosis: Diagnosis
    value: float
    range: Range


def honest_range(marker: Marker, name: str) -> Range:
    """Every answer of three or more digits that the right method gives, carrying three or more."""
    with np.errstate(all="ignore"):
        return whole_range(*marker.base.tracks(name))


def mistaken_values(marker: Marker, name: str, *, carrying: bool = False) -> list[Mistaken]:
    """Each mistake's value by its likeliest route, from this quantity's own step back.

    A range is the value to three digits, give or take one in the last. `carrying` works out what
    rounding on the way does to each instead, which takes a few times longer.
    """
    likeliest: dict[str, Suspect] = {}
    with np.errstate(all="ignore"):
        for suspect in likeliest_first(marker.detective.usual_suspects(name)):
            likeliest.setdefault(suspect.id, suspect)
        range_of = whole_range if carrying else three_digit_range
        return [
            Mistaken(each.diagnosis, each.track.value, range_of(each.track)) for each in likeliest.values()
        ]

"""How far rounding along the way can move a result."""

import math
from typing import NamedTuple

import numpy as np

from lmexplain.marking import habits
from lmexplain.marking.answer import FEWEST_DIGITS, Answer
from lmexplain.marking.habits import Flags, Floats
from lmexplain.marking.tracks import Track

# Four carried digits count wherever they lead. Three can ruin a difference, so they count only this near.
TRUSTED_CARRY, THREE_DIGIT_REACH = 4, 0.08
# With a step's inputs written to four or more digits, there is room for one three-digit rounding inside it.
INSIDE_ONE_STEP = 0.005
# The imaginary class is a sample, so a real student may land a little outside its range.
MARGIN = 0.15
# A range wider than this share of its value would catch too many wrong answers by chance.
WIDEST_DIAGNOSIS = {FEWEST_DIGITS: 0.02, TRUSTED_CARRY: 0.0012}
_ROUND_PROPERLY = habits.STEADY | habits.MIXED


class Range(NamedTuple):
    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high


def digits_shown(track: Track) -> int:
    """The digits that the student is seen to carry into this step, or 0 if some input is not written."""
    shown = []
    for derivation in track.derivations:
        carried = [each for each in derivation.inputs if not each.is_exact]
        if carried and all(each.written for each in carried):
            rounded = [t.written for t in carried if t.written and (t.causes or t.written.value != t.value)]
            shown.append(min((answer.digits for answer in rounded), default=habits.EVERY_DIGIT))
    return min(shown, default=0)


def rounding_range(results: Floats, centre: float, shown: int = 0) -> Range:
    """Where the right method lands, for a student who carries three or more digits."""
    low, high = _hull(results, max(shown, TRUSTED_CARRY) <= habits.DIGITS, centre)
    reach = abs(centre) * (INSIDE_ONE_STEP if shown >= TRUSTED_CARRY else THREE_DIGIT_REACH)
    return _with_margin(_hull(results, (results >= low - reach) & (results <= high + reach), centre))


def could_round_to(track: Track, answer: Answer) -> bool:
    shown = digits_shown(track)
    for results in track.results():
        low, high = rounding_range(results, track.value, shown)
        if answer.reaches(low, high) or answer.cuts_short(low) or answer.cuts_short(high):
            return True
        if shown < TRUSTED_CARRY and answer.digits >= FEWEST_DIGITS and answer.stands_for(results).any():
            return True
    return False


def points_to(track: Track, answer: Answer) -> bool:
    """As `could_round_to`, but strict enough that a match is evidence of this track and not of luck."""
    digits = min(max(answer.digits, FEWEST_DIGITS), TRUSTED_CARRY)
    for results in track.results():
        if answer.stands_for(results[habits.STEADY]).any():
            return True
        low, high = _hull(results, _ROUND_PROPERLY & (digits <= habits.DIGITS), track.value)
        if high - low <= WIDEST_DIAGNOSIS[digits] * abs(track.value) and answer.reaches(low, high):
            return True
    return False


def whole_range(track: Track) -> Range:
    """By any of its derivations, and with the result itself rounded to three or more digits."""
    results = track.results()
    if not track.is_exact:
        results += [habits.carried(each, habits.DIGITS < habits.EVERY_DIGIT) for each in results]
    ranges = [rounding_range(each, track.value) for each in results]
    return Range(min(each.low for each in ranges), max(each.high for each in ranges))


def three_digit_range(track: Track) -> Range:
    """Its value to three significant digits, give or take one in the last."""
    if track.is_exact or not track.value:
        return Range(track.value, track.value)
    reach = 1.5 * 10.0 ** (math.floor(math.log10(abs(track.value))) - FEWEST_DIGITS + 1)
    return Range(track.value - reach, track.value + reach)


def _hull(results: Floats, who: Flags, centre: float) -> Range:
    kept = results[who & np.isfinite(results)]
    return Range(float(kept.min(initial=centre)), float(kept.max(initial=centre)))


def _with_margin(found: Range) -> Range:
    margin = MARGIN * (found.high - found.low) / 2
    return Range(found.low - margin, found.high + margin)

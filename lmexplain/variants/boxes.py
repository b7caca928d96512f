"""What a quiz needs to know about each answer box, so that it has only to compare numbers."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from lmexplain import catalogue
from lmexplain.api.markable import Expected, Markable, markable
from lmexplain.api.result import Result
from lmexplain.document import Text
from lmexplain.marking.answer import FEWEST_DIGITS, PRINTS_AS_ZERO, read_answer
from lmexplain.marking.marker import Marker
from lmexplain.marking.routes import Routes, Way
from lmexplain.precision import MOST_DIGITS, exponent, fixed, show
from lmexplain.variants.draws import Draws

# Each choice as it is printed, and what it stands for.
Options: TypeAlias = Sequence[tuple[str, Expected]]

MOST_MISTAKES = 12
UNEXPLAINED = "No common mistake gives this. Check each number that you put in, and keep at least three digits."


class _ShownRoutes(Routes):
    """Only the route of the worked solution. Following each mistake along every route is ten times slower."""

    def ways(self, name: str, written: Container[str] = ()) -> list[Way]:
        return super().ways(name, written)[:1]


class Boxes:
    def __init__(self, result: Result) -> None:
        self.problem = problem = markable(result)
        self.on_route = Markable(result, problem.context, problem.names, problem.known)
        self.on_route.marker = Marker(_ShownRoutes(problem.context.shape, problem.known, problem.context.steps))

    def __getitem__(self, name: str) -> "Box":
        return Box(self, name, self.problem.names.public(name))


@dataclass(frozen=True)
class Box:
    boxes: Boxes
    name: str
    label: str

    @property
    def title(self) -> Text:
        return self.boxes.problem.feedback.title(self.name)

    @property
    def is_p(self) -> bool:
        return catalogue.member(self.name).quantity.kind == "probability"

    @cached_property
    def right(self) -> Expected:
        """A result that rounding can move may also be out by one in its fourth digit."""
        right = self.boxes.problem.right_answer(self.label)
        if right.low == right.high or not right.value:
            return right
        unit = 10.0 ** (exponent(_decimal(right.value)) - FEWEST_DIGITS)
        return replace(right, low=min(right.low, right.value - unit), high=max(right.high, right.value + unit))

    @cached_property
    def short_answers(self) -> list[str]:
        """Shorter roundings that `check` accepts, but that fall outside the range."""
        value, right = _decimal(self.right.value), self.right
        if not value:
            return []
        # Two significant digits or, for a p-value, the decimals that software and journals give.
        places = (2, 3, 4) if self.is_p else (max(FEWEST_DIGITS - 2 - exponent(value), 0),)
        texts = dict.fromkeys(fixed(value, min(each, MOST_DIGITS), trim=True).text for each in places)
        found = {
            float(text): text for text in texts if read_answer(self.name, self.label, text).stands_for(right.value)
        }
        if self.is_p and right.value < PRINTS_AS_ZERO:
            found[0] = "0"
        return [text for number, text in found.items() if not right.low <= number <= right.high]

    @cached_property
    def mistakes(self) -> list[Expected]:
        """The likeliest first."""
        return self.apart_from(self.right.low, self.right.high)

    def apart_from(self, low: float, high: float) -> list[Expected]:
        """The mistakes that no answer in this range could be taken for, nor a likelier mistake."""
        kept: list[Expected] = []
        for each in self.boxes.on_route.wrong_answers(self.label):
            is_apart = each.high < low or each.low > high
            is_right = any(each.low <= float(text) <= each.high for text in self.short_answers)
            if is_apart and not is_right and not any(k.low <= each.value <= k.high for k in kept):
                kept.append(each)
        return kept[:MOST_MISTAKES]

    def choices(self, count: int, draws: Draws) -> Options:
        """The right answer among the likeliest mistakes, shuffled. Empty if no mistake is known."""
        style, expected = self.boxes.problem.context.style, [self.right, *self.mistakes]
        if len(expected) < count:
            for each in self.boxes.problem.wrong_answers(self.label):
                if not any(known.low <= each.value <= known.high for known in expected):
                    expected.append(each)
        options: dict[str, Expected] = {}
        for each in expected:
            text = show(_decimal(each.value), style.digits).text
            options.setdefault(text.replace(".", ",") if style.decimal_comma else text, each)
        return draws.shuffled(list(options.items())[:count]) if len(options) > 1 else ()


def _decimal(value: float) -> Fraction:
    """Without the noise in a float's last digits."""
    return Fraction(f"{value:.12g}")

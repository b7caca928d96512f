"""What a coefficient means, in the user's own variables."""

from lmexplain.document import Text
from lmexplain.labels import Part, Regressor
from lmexplain.lessons.context import Context
from lmexplain.lessons.phrases import capitalized, emphasis, joined, singular
from lmexplain.maths import Node

_MULTIPLES = {"log": "e times as large (about 2.7 times)", "log2": "twice as large", "log10": "ten times as large"}


def coefficient_name(context: Context, j: int | None) -> Text:
    if not j:
        return ("coefficient of predictor j" if j is None else "intercept",)
    if context.shape.k == 1 and _is_line(context, j):
        return ("slope",)
    return "slope of " if _is_line(context, j) else "coefficient of ", context.called(context.column(j))


def outcome_amount(context: Context, number: Node) -> Text:
    unit = context.unit(context.labels.outcome)
    return (number, unit if unit == "%" else f" {unit}") if unit else (number,)


def rate(context: Context, number: Node, j: int) -> Text:
    """A coefficient's number with its units, where both variables have them."""
    amount = outcome_amount(context, number)
    if not j or any(part.level is not None or part.binary for part in context.column(j).parts):
        return amount if not j or len(context.column(j).parts) == 1 else (number,)
    per = context.unit(context.column(j))
    return (*amount, f" per {singular(per)}") if per and len(amount) > 1 else (number,)


def reading(context: Context, j: int, size: Node, sign: int) -> Text:
    """`size` is the coefficient without its sign."""
    y = context.called(context.labels.outcome)
    amount = outcome_amount(context, size)
    value = ("−", *amount) if sign < 0 else amount
    if j == 0:
        return _intercept(context, value)
    parts = context.column(j).parts
    change: Text = (*amount, " higher" if sign > 0 else " lower") if sign else ("no different",)
    if is_on_a_curve(context, j):
        return _curve(context, context.column(j), sign)
    if len(parts) > 1:
        return _interaction(context, parts, (size,), sign)
    (part,) = parts
    if part.level is not None and part.reference is None:
        rest = " and every other predictor is at its baseline" if _others(context, part) else ""
        return "Where ", *_is(context, part, part.level), rest, ", the predicted ", y, " is ", *value, "."
    return (
        *capitalized(_contrast(context, part)),
        ", the predicted ",
        y,
        " is ",
        *change,
        *_baseline(part),
        *_holding(context, parts),
        ".",
    )


def standardized_reading(context: Context, j: int, size: Node, sign: int) -> Text:
    column = context.column(j)
    if not _is_line(context, j) or _partners(context, column.parts):
        return ()
    change: Text = (size, " standard deviations ", "higher" if sign > 0 else "lower") if sign else ("no different",)
    return (
        "Where ",
        context.called(column),
        " is one standard deviation higher, the predicted ",
        context.called(context.labels.outcome),
        " is ",
        *change,
        *_holding(context, column.parts),
        ".",
    )


def is_entangled(context: Context, j: int) -> bool:
    """Whether another column is made from the same variable, so that this one cannot change alone."""
    return is_on_a_curve(context, j) or bool(_partners(context, context.column(j).parts))


def conditions(context: Context, j: int) -> Text:
    """What a test of this coefficient holds fixed."""
    if j == 0 or context.shape.k == 1:
        return ()
    if baseline := _at_baseline(context, _partners(context, context.column(j).parts)):
        return " where ", *baseline
    return (" once the other predictors are allowed for",)


def is_on_a_curve(context: Context, j: int) -> bool:
    return j != 0 and any(_shares_a_curve(context, part) for part in context.column(j).parts)


def _parts(context: Context) -> list[Part]:
    return [part for j in context.shape.slopes for part in context.column(j).parts]


def _is_line(context: Context, j: int) -> bool:
    parts = context.column(j).parts
    return len(parts) == 1 and parts[0].level is None and not _shares_a_curve(context, parts[0])


def _shares_a_curve(context: Context, part: Part) -> bool:
    return any(other.text != part.text and set(other.sources) & set(part.sources) for other in _parts(context))


def _others(context: Context, *parts: Part) -> bool:
    return any(other.text not in {part.text for part in parts} for other in _parts(context))


def _is(context: Context, part: Part, level: str) -> Text:
    return emphasis(context.labels.titles.get(part.text, part.text)), f" is {level}"


def _contrast(context: Context, part: Part) -> Text:
    """The change in one variable that a coefficient is about."""
    if part.level is not None or part.binary:
        return "where ", *_is(context, part, part.level or "1")
    name = emphasis(context.labels.titles.get(part.sources[0], part.sources[0])) if part.sources else ""
    if part.transform in _MULTIPLES:
        return "where ", name, f" is {_MULTIPLES[part.transform]}"
    if part.transform == "scale":
        return "for each extra standard deviation of ", name
    unit = {"": "unit", "%": "percentage point"}.get(context.unit(part)) or singular(context.unit(part))
    if singular(context.title(part)) == unit:
        return (f"for each extra {unit}",)
    return f"for each extra {unit} of ", context.called(part)


def _baseline(part: Part) -> Text:
    return (f" than where it is {part.reference or 0}",) if part.level is not None or part.binary else ()


def _partners(context: Context, parts: tuple[Part, ...]) -> list[Part]:
    """The variables that these interact with, so that their coefficient holds only at those baselines."""
    own = {part.text for part in parts}
    columns = (context.column(j).parts for j in context.shape.slopes)
    wider = (column for column in columns if own < {part.text for part in column})
    return list({part.text: part for column in wider for part in column if part.text not in own}.values())


def _at_baseline(context: Context, parts: list[Part]) -> Text:
    return joined(
        _is(context, part, part.reference) if part.reference else (context.called(part), " is 0")
        for part in parts
        if part.level is None or part.reference
    )


def _holding(context: Context, parts: tuple[Part, ...]) -> Text:
    partners = _partners(context, parts)
    where = (", provided that ", *baseline) if (baseline := _at_baseline(context, partners)) else ()
    unknown = not context.shape.complete
    return (*where, ", other predictors being equal") if unknown or _others(context, *parts, *partners) else where


def _intercept(context: Context, value: Text) -> Text:
    y = context.called(context.labels.outcome)
    parts = list({part.text: part for part in _parts(context)}.values())
    if context.shape.k == 0:
        return "With no predictors, the best prediction of ", y, " is its mean, ", *value, "."
    where = _at_baseline(context, parts)
    if len(parts) > 3 or not context.shape.complete:
        has_factor = any(part.reference for part in parts)
        where = ("every predictor is 0 or at its reference level" if has_factor else "every predictor is 0",)
    beyond = " That is outside the data, so the intercept only sets the height of the fit."
    return (
        "Where ",
        *where,
        ", the predicted ",
        y,
        " is ",
        *value,
        ".",
        beyond * any(not p.reaches_zero for p in parts),
    )


def _curve(context: Context, column: Regressor, sign: int) -> Text:
    name = context.called(column)
    (part, *more) = column.parts
    family = {other.text for other in _parts(context) if other.sources == part.sources}
    if not more and sign and family == {part.sources[0], f"{part.sources[0]}^2"} and part.text.endswith("^2"):
        bend = "positive, so the curve bends upwards" if sign > 0 else "negative, so the curve bends downwards"
        return "The coefficient of ", name, f" is {bend}."
    return ("The coefficient of ", name, " cannot be read alone, because another column changes whenever it does.")


def _interaction(context: Context, parts: tuple[Part, ...], size: Text, sign: int) -> Text:
    if len(parts) > 2:
        first = Regressor(parts[:-1])
        return ("The interaction ", context.called(first), " itself changes with ", context.called(parts[-1]), ".")
    first_part, second = sorted(parts, key=lambda p: (p.level is not None and p.reference is None, p.level is not None))
    if first_part.level is not None and first_part.reference is None:
        where = joined(_is(context, part, part.level or "") for part in parts)
        return "This coefficient is added to the prediction where ", *where, "."
    effect: Text = ("the slope of ", context.called(first_part))
    if first_part.level is not None:
        effect = ("the gap between ", context.called(first_part), f" and the reference level {first_part.reference}")
    change: Text = (*size, " higher" if sign > 0 else " lower") if sign else ("no different",)
    if second.level is not None and second.reference is None:
        return *capitalized(_contrast(context, second)), ", ", *effect, " is ", "−" if sign < 0 else "", *size, "."
    return (
        *capitalized(_contrast(context, second)),
        ", ",
        *effect,
        " is ",
        *change,
        *_baseline(second),
        *_holding(context, parts),
        ".",
    )

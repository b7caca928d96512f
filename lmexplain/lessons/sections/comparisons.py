"""Term-by-term tests and nested models."""

from collections.abc import Iterator, Sequence

from lmexplain import catalogue
from lmexplain.document import Block, Chain, Equations, Line, Paragraph, Table, Text
from lmexplain.labels import Regressor, plain
from lmexplain.lessons.conclusions import partial_f_test, rejects
from lmexplain.lessons.equation import INTERCEPT, signed_sum
from lmexplain.lessons.lesson import Lesson
from lmexplain.lessons.phrases import code, counted, joined
from lmexplain.lessons.stages import MOST_ALIKE
from lmexplain.lessons.tables import table_of, term_table
from lmexplain.lessons.wording import MOST_TERMS_NAMED, say, term_title
from lmexplain.maths import Accent, Letter, Scripts
from lmexplain.quantity import name_of
from lmexplain.step import Step
from lmexplain.typeset.spelling import spell

_RULES = {
    1: "Terms enter in the order written, and each is adjusted for those before it. Another order would give "
    "other rows, unless the predictors are uncorrelated.",
    2: "Each term is adjusted for all the others, except interactions that contain it. Order does not matter.",
    3: "Each term is adjusted for all the others, interactions included. Factors are coded to sum to zero for "
    "this, so that a main effect is an unweighted average over the other factors' levels.",
}


def two_models(lesson: Lesson, steps: Sequence[Step]) -> Block:
    """The residual sums of squares come from refitting, so they are tabulated and not worked."""
    context, labels = lesson.context, lesson.labels
    numbers = list(dict.fromkeys(catalogue.member(step.name).at["t"] for step in steps))
    rows = [
        (
            (spell(f"X_{t}"), " = ", term_title(context, labels.terms[t - 1])),
            (context.symbols.term_model(t, including=False),),
            context.cell(f"ss_without_term{t}"),
            (context.symbols.term_model(t, including=True),),
            context.cell(f"ss_with_term{t}"),
        )
        for t in numbers
    ]
    residual = (context.symbols["ss_residual"],)
    header = (("Term",), ("Terms before",), residual, ("Terms after",), residual)
    fitted = " Each model is fitted to the same rows, in the same way as the whole one."
    blocks: list[Block] = [Paragraph((_RULES[context.shape.ss_type] + fitted,)), Table(header, tuple(rows), "llrlr")]
    return lesson.stages.stage(lesson.stages.title(steps), blocks)


def terms_closing(lesson: Lesson) -> Iterator[Block]:
    context, labels = lesson.context, lesson.labels
    if not context.shape.terms:
        return
    yield term_table(context)
    if context.shape.terms > MOST_ALIKE and not context.full:
        return

    def line(t: int) -> tuple[Text, ...]:
        given = [(term_title(context, labels.terms[other - 1]),) for other in labels.given[t - 1]]
        beyond = joined(given) if len(given) <= MOST_TERMS_NAMED else (counted(len(given), "other term"),)
        ending = (" add to ", *beyond, "?") if beyond else (" help on its own?",)
        asks = ("Does ", term_title(context, labels.terms[t - 1]), *ending)
        found = "Evidence that it does" if rejects(context, f"p_term{t}") else "Not enough evidence"
        return (asks, context.cell(f"p_term{t}"), (found if context.has(f"p_term{t}") else "No test is possible",))

    header = (("What each row tests",), (context.symbols["p_f"],), say(context, "At {#alpha} = {alpha}"))
    yield Table(header, tuple(map(line, range(1, context.shape.terms + 1))), "lrl")


def reduced_model(lesson: Lesson, c: int) -> Iterator[Block]:
    """Where its residual sum of squares comes from."""
    context, sample = lesson.context, lesson.study.sample
    reduced = sample.reduced[c - 1]
    size = counted(len(reduced.names), "coefficient")
    yield Paragraph(("Fit ", code(reduced.model.written_out), f" to the same rows, in the same way. It has {size}:"))
    if weights := sample.coefficients_of(reduced):
        columns: list[Regressor] = [
            plain(name) if p else INTERCEPT for p, name in zip(weights, reduced.names, strict=True)
        ]
        right = signed_sum(context, zip(weights.values(), columns, strict=True))
        left = Scripts(Accent(Letter("y"), "hat"), sub=context.symbols[name_of("model_reduced{c}", {"c": c})])
        yield Equations((Chain(left, (Line(right),)),))


def comparison_closing(lesson: Lesson, c: int) -> Iterator[Block]:
    def named(stem: str) -> str:
        return name_of(stem + "{c}", {"c": c})

    if "nested" in lesson.topics:
        if c == 1 and lesson.study.shape.extra_terms and lesson.study.shape.ss_type == 1:
            yield from lesson.second_route(
                "Second route: what do the sequential rows of the extra terms add up to?",
                [("ss_extra_from_terms", "ss_extra"), ("df_extra_from_terms", "df_extra")],
                Paragraph(("The extra terms came last, so their rows add up to the same gain, and give the same F.",)),
            )
        elif c == 1 and lesson.shows_steps:
            yield Paragraph(
                (
                    "Adding up rows of the sequential table would give the same gain if the extra terms were the "
                    "last ones in the model. Write them last to see that route too.",
                )
            )
        yield from lesson.second_route(
            "Another route: do the two values of R squared give the same F?", [("f_change_from_r2", named("f_change"))]
        )
    if named("p_change") in lesson.worked:
        yield from partial_f_test(lesson.context, c)


def nested_closing(lesson: Lesson) -> Iterator[Block]:
    context, count = lesson.context, lesson.study.shape.comparisons
    if not count:
        return
    sample = lesson.study.sample
    texts = [model.written_out for model in (sample.model, *(reduced.model for reduced in sample.reduced))]
    titles = [f"{count - c}" if count > 1 else ("Full", "Reduced")[c] for c in range(count + 1)]

    def line(c: int) -> tuple[Text, list[str]]:
        own = name_of("_reduced{c}", {"c": c}) if c else ""
        changes = ("delta_r2", "f_change", "p_change")
        gains = [name_of(stem + "{c}", {"c": c + 1}) for stem in changes]
        return (titles[c],), [f"ss_residual{own}", f"df_residual{own}", f"r2{own}", *gains]

    header = [("Model",), *((context.symbols[name],) for name in line(0)[1])]
    order = range(count, -1, -1)
    key = joined(((f"{titles[c]}: ", code(texts[c])) for c in order), "; ", "; ")
    caption = ("Each model against the one before",) if count > 1 else ("The two models compared",)
    yield table_of(context, caption, header, map(line, order), note=(*key, "."))

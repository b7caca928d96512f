"""The blocks that call for steps, a figure, a proof, a problem, a power analysis or a marking."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from lmexplain.api.check import check_result
from lmexplain.api.explain import Solution
from lmexplain.api.options import pairs_of, split_names
from lmexplain.api.power import PowerOptions, power
from lmexplain.api.solve import Problem, solve
from lmexplain.document import Block, Figure, Heading, Note, Paragraph, Styled
from lmexplain.errors import InputError, quote, suggestion
from lmexplain.handouts.piece import Fact, Piece, View
from lmexplain.handouts.scene import ANALYSIS, METHOD, STYLE, Scene
from lmexplain.handouts.settings import Settings
from lmexplain.lessons import conclusions
from lmexplain.lessons.context import Context
from lmexplain.lessons.figures import FIGURES
from lmexplain.lessons.notes import about_the_data
from lmexplain.lessons.solution import body
from lmexplain.lessons.tables import LEGEND_HEADING, values_table
from lmexplain.step import names_in

POWER = tuple(key for key in PowerOptions.__annotations__ if key not in ANALYSIS)


def steps(scene: Scene, settings: Settings) -> Piece:
    """Leaves out the steps and notes that the sheet has already shown."""
    solution = Solution(scene.analysis, split_names(settings.texts("find")))
    lesson, context = solution.lesson, solution.lesson.context
    repeat, figures = settings.flag("repeat"), settings.flag("figures")
    asked = tuple(name for name in lesson.wanted if context.has(name))
    identities = {
        step.name: (scene.subject, step.name, step.equation.formula.id, context.value(step.name))
        for step in lesson.route
    }

    def working(view: View) -> Sequence[Block]:
        done = {name for name, identity in identities.items() if identity in view.shown and not repeat}
        notes = [text for text in about_the_data(lesson) if text not in view.shown]
        view.shown.update(notes, identities.values() if lesson.shows_steps else ())
        blocks = embedded(body(replace(lesson, done=frozenset(done - set(lesson.asked)))), figures)
        return [*map(Note, notes), *(blocks or answers(view))]

    def answers(view: View) -> Sequence[Block]:
        own = replace(context, known={name: context.known[name] for name in ("alpha", *names_in(lesson.route))})
        return [values_table(context, asked), *tests(own, asked)]

    shown = facts(scene, lesson.worked)
    return Piece(
        working,
        answers=answers if asked else None,
        asked=asked,
        result=solution,
        settles=facts(scene, asked),
        gives_away=lambda secrets: bool(secrets & shown),
    )


def tests(context: Context, asked: Sequence[str]) -> Iterator[Block]:
    """A key gives the conclusion of each test whose p-value is asked for."""
    if "p_f" in asked:
        yield from conclusions.f_test(context)
    if any(name.startswith("p_b") for name in asked):
        yield from conclusions.t_tests(context)
    if "p_change" in asked:
        yield from conclusions.partial_f_test(context, 1)


def figure(scene: Scene, settings: Settings) -> Piece:
    if (name := settings.text("name").casefold()) not in FIGURES:
        raise settings.error("name", f"There is no figure {quote(name)}. {suggestion(name, FIGURES)}")
    if not (figures := list(FIGURES[name](Solution(scene.analysis, []).lesson))):
        raise InputError(
            f"The figure {quote(name)} does not apply to {quote(scene.settings.text('model'))} with these settings."
        )
    return Piece(lambda view: figures, gives_away=lambda secrets: is_asked_about(scene, secrets))


def proof(scene: Scene, settings: Settings) -> Piece:
    from lmexplain.api.derive import derive

    on_data = settings.flag("on_data")
    if on_data:
        scene.analysis  # noqa: B018 (its errors name their own lines)
    data = (scene.data, scene.settings.text("model")) if on_data else ()
    keys = (*STYLE, "labels", "units", "sheet", "separator", "decimal", "header_row") if on_data else STYLE
    blocks = embedded(derive(settings.text("name"), *data, **scene.options(keys)).blocks())
    return Piece(lambda view: blocks, gives_away=lambda secrets: on_data and is_asked_about(scene, secrets))


def problem(scene: Scene, settings: Settings) -> Piece:
    given, borrowed = givens(scene, settings)
    solved = solved_from(scene, given, split_names(settings.texts("find")), borrowed)
    worked = [step.name for step in solved.route(solved.context.steps) if solved.context.has(step.name)]
    listed = (solved.names.resolve(name).name for name in solved)
    asked = tuple(name for name in dict.fromkeys(listed) if name in worked)
    shown = facts(scene, [*solved.typed, *solved.context.steps]) if borrowed else frozenset()
    return Piece(
        lambda view: embedded(solved.blocks(givens="ask" not in settings, notes=False), settings.flag("figures")),
        givens=lambda view: [] if view.sheet == "key" else [values_table(solved.context, solved.typed)],
        answers=lambda view: [values_table(solved.context, asked), *tests(solved.context, asked)],
        asked=asked,
        result=solved,
        settles=facts(scene, asked) if borrowed else frozenset(),
        gives_away=lambda secrets: bool(secrets & shown),
    )


def power_analysis(scene: Scene, settings: Settings) -> Piece:
    pilot = settings.flag("pilot")
    inherited = (*STYLE, "level", "alternative", *(("labels", "units", "reduced") if pilot else ()))
    options = scene.options(inherited) | Scene(scene.shared, settings).options(("simulate", "seed"))
    options |= settings.only(POWER).values
    data = (scene.data, scene.settings.text("model")) if pilot else ()
    result = power(*data, **options)
    blocks = embedded(result.blocks(), settings.flag("figures", default=True))
    return Piece(
        lambda view: blocks, result=result, gives_away=lambda secrets: pilot and is_asked_about(scene, secrets)
    )


def marking(scene: Scene, settings: Settings) -> Piece:
    given, borrowed = givens(scene, settings)
    against = solved_from(scene, given, [], borrowed) if given else Solution(scene.analysis, [])
    answers = pairs_of(settings.values.get("answer"), "'answer'")
    blocks = embedded(check_result(against, answers, hint=settings.flag("hint")).document.blocks)
    return Piece(
        lambda view: blocks, gives_away=lambda secrets: (borrowed or not given) and is_asked_about(scene, secrets)
    )


def givens(scene: Scene, settings: Settings) -> tuple[dict[str, str], bool]:
    """A bare name takes its value from the lesson's data, as it would be printed. Also says if any did."""
    texts = settings.texts("given")
    given = pairs_of([text for text in texts if "=" in text], "'given'")
    bare = split_names(text for text in texts if "=" not in text)
    if bare:
        lesson = Solution(scene.analysis, bare).lesson
        for name in lesson.asked:
            if not isinstance(value := lesson.study.working[name], Fraction):
                raise settings.error("given", f"{quote(name)} is undefined for this data, so it cannot be given.")
            given[scene.analysis.names.public(name)] = lesson.context.printed(name, value) or "<1e-300"
    return given, bool(bare)


def solved_from(scene: Scene, given: dict[str, str], find: list[str], about_the_scene: bool) -> Problem:
    """Refuses a problem that its givens do not settle, so that no sheet can set one."""

    def is_own(key: str) -> bool:
        return scene.settings.lines.get(key, 0) > scene.settings.line

    method = [key for key in METHOD if about_the_scene or key != "null" or is_own(key)]
    words = _words(scene) if about_the_scene else scene.options(key for key in ("labels", "units") if is_own(key))
    solved = solve(given, find=find or None, **scene.options((*STYLE, *method)), **words)
    if solved.status:
        raise InputError(
            f"This cannot be solved from what the sheet prints. {' '.join(solved.notes)} Add it to 'given:'."
        )
    return solved


def _words(scene: Scene) -> dict[str, dict[str, str]]:
    """The lesson's names and units, for a problem whose variables are just y and x1, x2, …"""
    context = Solution(scene.analysis, ["n"]).lesson.context
    columns = {"y": context.labels.outcome} | {f"x{j}": c for j, c in context.labels.columns.items() if j < 10}
    return {
        "labels": {name: context.title(column) for name, column in columns.items()},
        "units": {name: context.unit(column) for name, column in columns.items()},
    }


def embedded(blocks: Iterable[Block], figures: bool = True) -> list[Block]:
    """The lecturer writes the headings, so ours go or become lead-ins, and calls for any legend."""
    kept: list[Block] = []
    for block in takewhile(lambda block: block != LEGEND_HEADING, blocks):
        if isinstance(block, Heading):
            if block.level > 1:
                kept.append(Paragraph((Styled("strong", block.text),)))
        elif figures or not isinstance(block, Figure):
            kept.append(block)
    return kept


def facts(scene: Scene, names: Iterable[str]) -> frozenset[Fact]:
    return frozenset((scene.subject, name) for name in names)


def is_asked_about(scene: Scene, secrets: frozenset[Fact]) -> bool:
    return any(subject == scene.subject for subject, _ in secrets)

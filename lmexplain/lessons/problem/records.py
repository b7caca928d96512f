"""The steps as JSON holds them."""

from collections.abc import Mapping
from dataclasses import replace

from lmexplain.lessons.chains import as_record
from lmexplain.lessons.problem.worked import Worked
from lmexplain.maths import Word
from lmexplain.typeset.calculator import calculator_line
from lmexplain.typeset.layout import layout

Record = dict[str, str | None]


def step_records(worked: Worked, asked: Mapping[str, list[str]]) -> list[Record]:
    """`asked` has the names under which quantities were asked for. A given among them is its own step."""
    derivation = worked.derivation
    context = replace(worked.context, steps=derivation.steps)
    records: list[Record] = [
        {"quantity": typed, "formula": "given", "substitution": text, "result": text}
        for name, text in context.givens.items()
        for typed in asked.get(name, ())
    ]
    for step in worked.route:
        public = {name: worked.names.public(name) for name in (step.name, *step.operands)}
        record = as_record(context, derivation.unrounded.get(step.name, step), "", public)
        if step.name in derivation.unrounded and (count := context.value(step.name)) is not None:
            record["result"] = str(count)
        if step.source:
            right = layout(step.source.expression, lambda name: Word(worked.names.public(name)), numeric=True)
            record["rearranged_from"] = (
                f"{worked.names.public(step.source.target)} = {calculator_line(right)}"
            )
        records += [record | {"quantity": name} for name in asked.get(step.name, [public[step.name]])]
    return records

"""Multiple choice on paper: each answer among the values that mistakes lead to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import TypeAlias

from lmexplain.api.markable import Expected
from lmexplain.document import Block, Document, Room, Stage, Table, Text
from lmexplain.handouts.piece import Sheet
from lmexplain.maths import number
from lmexplain.variants.boxes import Box, Boxes
from lmexplain.variants.draws import Draws
from lmexplain.variants.markup import question_number
from lmexplain.variants.variant import Task, Variant

Options: TypeAlias = Sequence[tuple[str, Expected]]


def options_in(variant: Variant, task: Task, count: int) -> Iterator[tuple[Box, Options]]:
    """The same in every format, and when the letters are marked."""
    for box in map(Boxes(task.result).__getitem__, task.asked):
        yield box, box.choices(count, Draws(variant.fingerprint, task.number, box.name)) if count else ()


def with_choices(document: Document, variant: Variant, count: int, sheet: Sheet) -> Document:
    tasks, blocks = {task.number: task for task in variant.tasks}, list[Block]()
    for block in document.blocks:
        if isinstance(block, Stage) and (task := tasks.get(question_number(block))):
            rows = [(box, options) for box, options in options_in(variant, task, count) if options]
            table = [_choices(rows) if sheet == "questions" else _letters(rows)] if rows else []
            room = [each for each in block.blocks if isinstance(each, Room)]
            block = replace(block, blocks=(*(b for b in block.blocks if b not in room), *table, *room))
        blocks.append(block)
    return replace(document, blocks=tuple(blocks))


def _choices(rows: Sequence[tuple[Box, Options]]) -> Table:
    width = max(len(options) for _, options in rows)
    lines = [
        (_symbol(box), *((number(text),) for text, _ in options), *[()] * (width - len(options)))
        for box, options in rows
    ]
    header = (("Quantity",), *((letter,) for letter in ascii_uppercase[:width]))
    return Table(header, tuple(lines), "l" + "r" * width, caption=("Choose one in each row",))


def _letters(rows: Sequence[tuple[Box, Options]]) -> Table:
    lines = [
        (_symbol(box), (letter,))
        for box, options in rows
        for letter, (_, option) in zip(ascii_uppercase, options, strict=False)
        if not option.mistake
    ]
    return Table((("Quantity",), ("Right choice",)), tuple(lines), "ll")


def _symbol(box: Box) -> Text:
    return (box.boxes.problem.context.symbols[box.name],)

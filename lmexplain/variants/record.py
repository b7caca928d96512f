"""The file from which `check` makes a class's variants again, so that no option can be mistyped."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lmexplain.api.options import check_names
from lmexplain.errors import InputError, quote
from lmexplain.typeset.notation import PRESETS

if TYPE_CHECKING:
    from lmexplain.variants.exercise_set import Exercises

RECORD, FORMAT, LARGEST_FILE = "exercises.json", 1, 5_000_000


@dataclass(frozen=True)
class Record:
    """Paths are relative to its folder. `fingerprints` go by name, and show if a variant has changed."""

    format: int
    lesson: str | None
    options: dict[str, Any]
    has_roster: bool
    fingerprints: dict[str, str]

    def to_bytes(self) -> bytes:
        return (json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n").encode()


def record_of(made: Exercises, folder: Path) -> Record:
    options = {name: v if isinstance(v, int) else str(v) for name, v in sorted(made.recipe.items())}
    if _has_notation_file(options):
        options["notation"] = _relative(Path(str(options["notation"])), folder)
    fingerprints = {variant.name: variant.fingerprint for variant in made.variants}
    return Record(
        FORMAT,
        _relative(made.lesson, folder) if made.lesson else None,
        options,
        made.has_roster,
        fingerprints,
    )


def read_record(path: Path) -> Record:
    advice = f"Give the {RECORD} that 'lmexplain exercises --folder' wrote."
    if not path.is_file():
        raise InputError(f"There is no file {quote(path)}. {advice}")
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(LARGEST_FILE))
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"format": int(format)} if format > FORMAT:
            raise InputError(f"{quote(path)} is from a later release. Upgrade lmexplain.")
        case {
            "format": int(format),
            "lesson": str() | None as lesson,
            "options": dict(options),
            "has_roster": bool(has_roster),
            "fingerprints": dict(fingerprints),
        }:
            return Record(format, lesson, options, has_roster, fingerprints)
    raise InputError(f"{quote(path)} is not a record of exercises. {advice}")


def load_exercises(path: str | os.PathLike[str]) -> Exercises:
    """Makes the variants again from a folder that `exercises` wrote, or from the record in it."""
    from lmexplain.variants.exercises import ExerciseOptions, exercises

    path = Path(path, RECORD) if Path(path).is_dir() else Path(path)
    record = read_record(path)
    options, names = dict(record.options), list(record.fingerprints)
    check_names(options, ExerciseOptions)
    if _has_notation_file(options):
        options["notation"] = path.parent / str(options["notation"])
    options |= {"roster": names} if record.has_roster else {"count": len(names)}
    made = exercises(path.parent / record.lesson if record.lesson else None, **options)
    for variant in made.variants:
        if record.fingerprints.get(variant.name) != variant.fingerprint:
            raise InputError(
                f"The problem for {quote(variant.name)} no longer comes out as it did when {quote(path)} was "
                "written. Put the lesson, its data and that file back as they were."
            )
    made.inputs = [*made.inputs, path]
    return made


def _has_notation_file(options: dict[str, Any]) -> bool:
    return str(options.get("notation", "plain")).casefold() not in PRESETS


def _relative(path: Path, folder: Path) -> str:
    path, folder = path.resolve(), folder.resolve()
    # On Windows, no relative path leads to another drive.
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()

"""The command line. It loads the rest of the package only once a command runs."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from lmexplain.errors import InputError

# Each command, and the file in this folder that holds it.
COMMANDS = {
    "demo": "explain",
    "explain": "explain",
    "solve": "solve",
    "check": "check",
    "derive": "derive",
    "power": "power",
    "handout": "handout",
    "starter": "handout",
    "exercises": "exercises",
    "glossary": "glossary",
}
BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lmexplain {version('lmexplain')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Shows the working behind linear regression. Start with: lmexplain demo"""


def build_app() -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, home in COMMANDS.items():
        app.command(name)(getattr(import_module(f"lmexplain.cli.{home}"), name))
    return app


def run(arguments: list[str] | None = None) -> int:
    """The exit status."""
    try:
        build_app()(arguments, prog_name="lmexplain")
    except SystemExit as finished:
        return int(finished.code or 0)
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("There is not enough memory for this. Use fewer rows or columns.")
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        return _fail(f"{error.filename or 'The output'} could not be used: {error.strerror or error}.")
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _fail(message: str) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    # Importing SymPy makes many objects and no garbage, so collecting that often only costs time.
    gc.set_threshold(200_000)
    status = run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # Every file is closed by now, and tearing the interpreter down would add a tenth of a second.
    os._exit(status)

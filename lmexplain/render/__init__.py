"""Prints a document in any format. A format's module is imported only when it is used."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lmexplain.errors import InputError, listed, quote, suggestion
from lmexplain.render.page import Page

if TYPE_CHECKING:
    from lmexplain.document import Document

__all__ = ["FORMATS", "Page", "format_for", "render", "save"]

FORMATS = ("text", "markdown", "latex", "html", "pdf", "docx", "json")
ENDINGS = {
    ".txt": "text",
    ".md": "markdown",
    ".qmd": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".json": "json",
}


def format_for(path: str | Path) -> str:
    """The format that a file's ending implies."""
    if found := ENDINGS.get(Path(path).suffix.lower()):
        return found
    raise InputError(
        f"The ending of {quote(Path(path).name or path)} does not name a format. "
        f"End it with {listed(ENDINGS, 'or')}, or give --format."
    )


def render(document: Document, format: str, page: Page = Page()) -> bytes:  # noqa: B008
    """The document as one piece. Markdown and LaTeX leave out figures, which need files."""
    return _print(document, format, page, None)[0]


def save(
    document: Document,
    path: str | Path,
    format: str | None = None,
    page: Page = Page(),  # noqa: B008
    protect: Iterable[Path] = (),
) -> None:
    """Write the document, and any figure files beside it, completely or not at all."""
    from lmexplain.render.files import is_stream, write_files

    path = Path(path)
    stream = is_stream(path)
    format = format or ("text" if stream and not path.suffix else format_for(path))
    page = replace(page, quarto=page.quarto or path.suffix.lower() == ".qmd")
    content, beside = _print(document, format, page, None if stream else path.stem)
    write_files({**{path.parent / name: picture for name, picture in beside.items()}, path: content}, protect)


def _print(document: Document, format: str, page: Page, stem: str | None) -> tuple[bytes, dict[str, bytes]]:
    """The content, and by name the files that belong beside a file called `stem`."""
    if format == "json":
        raise InputError("JSON holds a result's values, and this is only a page. Choose another format.")
    if format not in FORMATS:
        raise InputError(f"There is no format {quote(format)}. {suggestion(format, FORMATS)}")
    module = import_module(f"{__name__}.{format}")
    if format not in ("markdown", "latex"):
        return module.write(document, page), {}
    from lmexplain.render.pictures import Pictures

    pictures = Pictures(stem)
    return module.write(document, page, pictures), pictures.files

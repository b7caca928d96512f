"""The examples in the docs run, and the generated pages are current."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import lmexplain as lx
from lmexplain.cli import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w+)([^\n]*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return [match.groups()[1:] for match in BLOCK.finditer(page.read_text(encoding="utf-8"))]


def commands(text):
    lines = (line.removeprefix("$ ") for line in text.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("lmexplain ")]


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "reference.md"], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    for example in (ROOT / "lmexplain" / "examples").glob("*.csv"):
        shutil.copy(example, tmp_path)
    shutil.copytree(ROOT / "walkthroughs", tmp_path / "walkthroughs")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, details, text in blocks(page):
        if named := re.search(r"file=(\S+)", details):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif language == "python" and "excerpt" not in details:
            exec(text, names)
        elif language in ("console", "sh"):
            for arguments in commands(text):
                # Status 1 is an answer marked wrong, or a quantity that the givens leave open.
                assert run(arguments) in (0, 1), (arguments, capsys.readouterr().err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_excerpt_is_real():
    (excerpt,) = (text for language, _, text in blocks(ROOT / "README.md") if language == "text")
    assert excerpt in lx.demo().render()


def test_the_reference_is_current():
    """To renew it: lmexplain glossary all -o docs/reference.md"""
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == lx.glossary("all").render("markdown")

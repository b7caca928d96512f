import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lmexplain.errors import InputError
from lmexplain.render import format_for, render, save
from lmexplain.render.files import write_files
from tests.render.sample import NAMES, SOLUTION

posix = pytest.mark.skipif(os.name != "posix", reason="needs devices and links")


def test_the_ending_names_the_format():
    assert [format_for(name) for name in ("a.TXT", "a.b.qmd", Path("a.json"))] == ["text", "markdown", "json"]
    with pytest.raises(InputError, match=r"'a\.doc'.*\.docx"):
        format_for("a.doc")
    with pytest.raises(InputError, match="Did you mean 'latex'"):
        render(NAMES, "late")


@pytest.mark.parametrize(("name", "picture"), [("a.md", "a-1-scatter.svg"), ("a.tex", "a-1-scatter.pdf")])
def test_figures_go_beside_the_file(tmp_path, name, picture):
    save(SOLUTION, tmp_path / name)
    assert {path.name for path in tmp_path.iterdir()} == {name, picture}
    assert picture in (tmp_path / name).read_text("utf-8")
    assert b"Figure 1" not in render(SOLUTION, format_for(name))


def test_awkward_file_names_get_plain_and_distinct_figures(tmp_path):
    for name in ("解答 #1.md", "問題 #1.md"):
        save(SOLUTION, tmp_path / name)
    assert [path.name.isascii() for path in tmp_path.glob("*.svg")] == [True, True]


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(errno.ENOSPC, "full"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failure_leaves_everything_as_it_was(tmp_path, monkeypatch, failure, raised):
    (tmp_path / "a").write_bytes(b"earlier")
    synced = []

    def fail_on_the_second(descriptor):
        synced.append(descriptor)
        if len(synced) == 2:
            raise failure

    monkeypatch.setattr(os, "fsync", fail_on_the_second)
    with pytest.raises(raised):
        write_files({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"earlier"}


@pytest.mark.parametrize(
    ("name", "cause"), [("no/a.txt", "does not exist"), (".", "is a folder"), ("a" * 300, "Cannot write")]
)
def test_a_bad_place_is_explained(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        save(NAMES, tmp_path / name, "text")
    assert not list(tmp_path.iterdir())


@posix
def test_an_input_is_never_overwritten_even_through_a_link(tmp_path):
    data, link = tmp_path / "data.txt", tmp_path / "link.txt"
    data.write_text("x,y")
    link.symlink_to(data)
    with pytest.raises(InputError, match="is an input"):
        save(NAMES, link, protect=[data])
    assert data.read_text() == "x,y"


@posix
def test_links_and_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_files({link: b"new"})
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix
def test_standard_output_is_written_to_and_not_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"before ")
    code = "from lmexplain.render.files import *; write_files({Path('/dev/stdout'): b'x'})"
    with log.open("ab") as output:
        subprocess.run([sys.executable, "-c", code], stdout=output, check=True)
    assert log.read_bytes() == b"before x"

from lmexplain.render import progress


def test_a_loop_shows_its_share_and_then_wipes_the_line(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_PROGRESS", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert list(progress.with_progress("ab", "Writing")) == ["a", "b"]
    assert capsys.readouterr().err == "Writing: 0%\rWriting: 50%\r" + " " * len("Writing: 50%") + "\r"


def test_a_short_loop_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_PROGRESS", float("inf"))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert list(progress.with_progress("ab", "Writing")) == ["a", "b"]
    assert capsys.readouterr().err == ""

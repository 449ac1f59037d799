"""The environment that `scripts/run` and `scripts/test` set up."""

import subprocess
import venv

from scripts import environment


def test_an_environment_that_the_user_made_keeps_what_is_in_it(tmp_path, monkeypatch):
    python = tmp_path / environment.PYTHON.relative_to(environment.ENVIRONMENT)
    venv.create(tmp_path)
    (tmp_path / "mine.txt").write_text("kept")
    calls = []
    monkeypatch.setattr(environment, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(environment, "PYTHON", python)
    monkeypatch.setattr(subprocess, "call", lambda words, **_: calls.append(words[2]))  # no test downloads
    environment.prepare("")
    environment.prepare("")
    assert (calls, (tmp_path / "mine.txt").read_text()) == (["ensurepip", "pip"], "kept")

import io
import json

from roundkeeper.cli import importing
from tests.formats.tool_samples import CYPHER, PATHFINDER


def imported(paths, capsys):
    whole = importing.import_files(paths, campaign=None, library=False, as_json=True)
    return whole, capsys.readouterr()


def test_a_folder_is_read_at_any_depth_without_its_pictures_and_hidden_files(tmp_path, capsys):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "witch.dat").write_bytes(PATHFINDER["portfolio"])
    (tmp_path / "hounds.db").write_text(CYPHER)
    (tmp_path / "map.png").write_bytes(b"\x89PNG\x00")
    (tmp_path / ".DS_Store").write_bytes(b"\x00")

    whole, printed = imported([tmp_path], capsys)

    creatures = json.loads(printed.out)
    assert (whole, printed.err) == (True, "")
    assert [each["name"] for each in creatures] == ["Fen Witch", "Mire Hound", "Mire Hound"]
    assert [creatures[1][key] for key in ("level", "health", "damage", "armor")] == [4, 15, 5, 1]


def test_an_empty_folder_is_refused(tmp_path, capsys):
    whole, printed = imported([tmp_path], capsys)
    assert (whole, printed.err) == (False, f"{tmp_path}: the folder holds no file to read\n")


def test_commands_for_pathfinder_creatures_say_why_they_skip_a_cypher_opponent(tmp_path, capsys):
    (tmp_path / "hounds.db").write_text(CYPHER)
    assert importing.read_files([tmp_path]) == ([], False)
    assert "Mire Hound is a Cypher opponent" in capsys.readouterr().err


def test_a_terminal_that_is_kept_waiting_sees_a_progress_bar(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (tmp_path / "marsh.csv").write_bytes(PATHFINDER["csv"])
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(importing, "_PATIENCE", -1)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())

    importing.read_files([tmp_path])

    assert "Reading" in terminal.getvalue() and "100%" in terminal.getvalue()

"""Exit statuses, and what goes to which stream."""

import errno
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from roundkeeper.cli.main import app, main

GUARD = Path(__file__).parent.parent / "creatures" / "guard.txt"
SCRIPT = "# Two blows\nadd Zoë ac 15 hp 20\n\ndamage zoë 3\ndamage orc 1\ndamage zoë 4\n"


def roundkeeper(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def replies(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_a_script_stops_at_its_first_refusal():
    run = roundkeeper("play", "--json", typed=SCRIPT)
    assert [(each["line"], each["ok"]) for each in replies(run)] == [(2, True), (4, True), (5, False)]
    assert run.stderr.startswith('line 5: "orc" is not a creature')
    assert run.exit_code == 1


def test_keep_going_goes_on_and_still_exits_with_1():
    run = roundkeeper("play", "--json", "--keep-going", typed=SCRIPT)
    assert (replies(run)[-1]["state"]["creatures"]["zoë"]["hp"], run.exit_code) == (13, 1)


@pytest.mark.parametrize("from_file", [True, False])
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_script_is_read_however_an_editor_saved_it(tmp_path, encoding, line_end, from_file):
    saved = SCRIPT.replace("\n", line_end).encode(encoding)
    (tmp_path / "fight.rk").write_bytes(saved)
    run = roundkeeper("play", tmp_path / "fight.rk" if from_file else "-", "--json", "--keep-going", typed=saved)
    last = replies(run)[-1]
    assert (last["line"], last["state"]["creatures"]["zoë"]["hp"]) == (6, 13)


def test_paths_are_relative_to_the_script(tmp_path):
    (tmp_path / "my guard.txt").write_bytes(GUARD.read_bytes())
    (tmp_path / "fight.rk").write_text('add "my guard.txt" as g\ntemp g 5\nshow')
    run = roundkeeper("play", tmp_path / "fight.rk")
    assert (run.exit_code, run.stderr) == (0, "")
    assert "20/20, +5 temp" in run.stdout


def test_a_seed_makes_generated_dice_repeat():
    first, again, other = (roundkeeper("play", "--seed", seed, typed="roll 50d100").stdout for seed in (1, 1, 2))
    assert first == again != other


def test_an_imported_creature_is_added_by_name(tmp_path):
    imported = roundkeeper("import", GUARD, "--campaign", tmp_path / "game", "--json")
    assert [each["name"] for each in json.loads(imported.stdout)] == ["Toll Guard"]
    run = roundkeeper("play", "--campaign", tmp_path / "game", "--json", typed="add toll guard as g")
    assert replies(run)[0]["state"]["creatures"]["g"]["hp"] == 20


def test_one_bad_file_does_not_stop_an_import(tmp_path):
    run = roundkeeper("import", tmp_path / "gone.txt", GUARD, "--json")
    assert (len(json.loads(run.stdout)), run.exit_code) == (1, 1)
    assert "gone.txt: no such file" in run.stderr


def test_roll_and_odds_print_json_alone():
    assert json.loads(roundkeeper("roll", "-1d1+3", "--times", 2, "--json").stdout)["totals"] == [2, 2]
    assert json.loads(roundkeeper("odds", "d2", "--json").stdout)["chances"] == {"1": "1/2", "2": "1/2"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["roll", "1d6x2"], "two meanings"),
        (["odds", "1d1!"], "never stop"),
        (["play", "no-such-script.rk"], "no such file"),
        (["play", GUARD.parent], "a folder"),
        (["play", "--campaign", GUARD], "not a Roundkeeper campaign"),
        (["play", "--campaign", GUARD / "game"], "cannot be opened"),
        (["import", GUARD, "--campaign", GUARD], "not a Roundkeeper campaign"),
    ],
)
def test_refused_input_exits_with_1_and_a_message_alone(arguments, message):
    run = roundkeeper(*arguments, "--json", typed="")
    assert (run.exit_code, run.stdout) == (1, "")
    assert message in run.stderr


@pytest.mark.parametrize(
    "arguments",
    [["dance"], ["roll"], ["roll", "d6", "--times", "0"], ["odds"], ["import"], ["play", "--seed", "x"]],
)
def test_wrong_usage_exits_with_2(arguments):
    run = roundkeeper(*arguments)
    assert (run.exit_code, run.stdout) == (2, "")


def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    (tmp_path / "long.rk").write_text("help\n" * 2000)
    command = [sys.executable, "-m", "roundkeeper", "play", "--json", str(tmp_path / "long.rk")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as player:
        player.stdout.readline()
        player.stdout.close()
        assert b"Traceback" not in player.stderr.read()


def test_a_full_disk_under_the_output_gives_a_message(monkeypatch):
    class FullDisk(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "argv", ["roundkeeper", "roll", "d6"])
    monkeypatch.setattr(sys, "stdout", FullDisk())
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    with pytest.raises(SystemExit, match="No space left on device"):
        main()


def test_output_that_is_sent_to_a_file_is_utf_8_whatever_the_code_page(monkeypatch):
    file = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "argv", ["roundkeeper", "campaign", "new", "Тень"])
    monkeypatch.setattr(sys, "stdout", file)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    with pytest.raises(SystemExit):
        main()
    file.flush()
    assert "Тень.roundkeeper".encode() in file.buffer.getvalue()


def test_a_fault_in_a_subcommand_gives_a_message(monkeypatch):
    monkeypatch.setattr("roundkeeper.cli.dice.print_odds", lambda *given: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["roundkeeper", "odds", "d6"])
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    with pytest.raises(SystemExit, match=r"Roundkeeper failed \(ZeroDivisionError"):
        main()


def test_faulty_homebrew_is_named_once_and_a_hidden_file_never(data_folder):
    (data_folder / "homebrew").mkdir()
    for name in ("fens.toml", "._fens.toml"):
        (data_folder / "homebrew" / name).write_bytes(b"\0\5\x16\7")
    assert CliRunner().invoke(app, ["npc", "warrior", "1"]).stderr.count("fens.toml") == 1

import subprocess
import sys


def launched(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "roundkeeper", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_plain_roll_does_not_wait_for_typer():
    done = launched("roll", "2d1+3")
    assert (done.returncode, done.stdout) == (0, "2d1 (1, 1) + 3 = 5\n")
    assert "typer" not in done.stderr


def test_bad_dice_in_a_plain_roll_are_still_refused_in_words():
    done = launched("roll", "1d6x2")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    assert "explode" in done.stderr

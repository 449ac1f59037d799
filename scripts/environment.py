"""Make the checkout's own environment in .venv, if it is missing or out of date, and run a module in it.

Usage: python scripts/environment.py run|test|dev [ARGUMENT...]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# For each task: the extras that it needs, and the module that it runs.
TASKS = {
    "run": ("", ["roundkeeper", "serve"]),
    "test": ("[dev]", ["pytest", "-n", "auto", "--dist", "worksteal"]),
    "dev": ("[dev]", []),
}


def has_pip() -> bool:
    return PYTHON.exists() and subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0


def make_environment() -> None:
    """Never by clearing the folder: the user may have made it, and installed other things there."""
    if PYTHON.exists():
        subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
        return
    for link in PYTHON.parent.glob("python*"):
        if not link.exists():  # it led to a Python that is gone
            link.unlink()
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")


def prepare(extras: str) -> None:
    pins = ROOT / "constraints.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + pins.read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in (wanted + extras, wanted + "[dev]"):
        return
    print("Setting up .venv. This needs the internet once, and takes a minute or two.", file=sys.stderr)
    if not has_pip():
        make_environment()
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--constraint",
        pins.name,
        "--editable",
        f".{extras}",
    ]
    if subprocess.call([str(PYTHON), "-m", "pip", *install], cwd=ROOT):
        sys.exit("The packages could not be installed; pip's message is above.")
    stamp.write_text(wanted + extras)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this runs before anything has checked the version)
        sys.exit(f"Roundkeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    extras, module = TASKS[sys.argv[1]]
    prepare(extras)
    command = [str(PYTHON), "-m", *module, *sys.argv[2:]]
    if sys.argv[1] != "run":
        os.chdir(ROOT)
        # The tests start many processes, and with this set each would compile all the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())

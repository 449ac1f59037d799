"""Install Roundkeeper as users do, outside the checkout, and see that it plays and serves its pages offline.

Usage: python scripts/check_install.py wheel|git|lowest [PYTEST ARGUMENT...]

`wheel` and `git` check the last commit. `lowest` runs the tests with each dependency at its lower bound.
Each makes an environment of its own with the Python that runs this script.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEY = "install-check"
# Ends the process at its first attempt to reach or look up another machine.
OFFLINE = """
import os, sys
def watch(event, details):
    host = details[1][0] if event == "socket.connect" and isinstance(details[1], tuple) else None
    host = details[0] if event in ("socket.getaddrinfo", "socket.gethostbyname") else host
    if host not in (None, "127.0.0.1", "localhost", "::1"):
        print("A request would have left the machine:", host, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(watch)
from roundkeeper.cli.launch import launch
launch()
"""
FIGHT = "add goblin\nadd ogre side party\nstart alert\nforce ogre attack goblin total 30 damage 40\n"


def environment_in(folder: Path, *requirements: str) -> Path:
    venv.create(folder / "environment", with_pip=True)
    python = folder / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True, cwd=folder)
    return python


def tracked(folder: str) -> list[str]:
    listing = subprocess.check_output(["git", "ls-tree", "-r", "--name-only", "HEAD"], cwd=ROOT / folder, text=True)
    return listing.splitlines()


def check_files(python: Path, folder: Path) -> None:
    where = "import roundkeeper; print(roundkeeper.__path__[0])"
    package = Path(subprocess.check_output([python, "-c", where], cwd=folder, text=True).strip())
    if missing := [name for name in tracked("src/roundkeeper") if not (package / name).exists()]:
        sys.exit(f"The package lacks: {', '.join(missing)}")


def check_fight(python: Path, folder: Path) -> None:
    subprocess.run([python.with_name("roundkeeper"), "roll", "1d20"], check=True, cwd=folder)
    played = subprocess.check_output([python, "-c", OFFLINE, "play", "--json"], input=FIGHT, cwd=folder, text=True)
    if "dead" not in json.loads(played.splitlines()[-1])["state"]["creatures"]["goblin"]["conditions"]:
        sys.exit(f"The fight went wrong:\n{played}")


def check_pages(python: Path, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.addheaders = [("Authorization", f"Bearer {KEY}")]
    server = subprocess.Popen([python, "-c", OFFLINE, "serve", "--no-browser", "--port", str(port)], cwd=folder)
    try:
        while server.poll() is None:
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        assets = [f"/static/{name}" for name in tracked("src/roundkeeper/web/static")]
        for path in ("/", "/characters", "/api/state", "/api/openapi.json", *assets):
            opener.open(f"http://127.0.0.1:{port}{path}", timeout=60).close()
    finally:
        server.terminate()
        server.wait()


def lower_bounds() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    return [re.sub(">=", "==", each) for each in (*project["dependencies"], *extras["pdf"], *extras["cluster"])]


def main() -> None:
    way, *arguments = sys.argv[1:] or [""]
    if way not in ("wheel", "git", "lowest"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), f"git+{ROOT.as_uri()}"
        os.environ |= {"ROUNDKEEPER_HOME": str(folder / "home"), "ROUNDKEEPER_GM_KEY": KEY}
        os.environ.pop("PYTHONPATH", None)
        if way == "lowest":
            python = environment_in(folder, "--editable", f"{ROOT}[dev]", *lower_bounds())
            sys.exit(
                subprocess.call([python, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments], cwd=ROOT)
            )
        if way == "wheel":
            subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", source], check=True, cwd=folder)
            source = str(next(folder.glob("*.whl")))
        python = environment_in(folder, source)
        for check in (check_files, check_fight, check_pages):
            check(python, folder)
    print(f"Installed from {way}, it has all its files, runs a fight and serves its pages.")


if __name__ == "__main__":
    main()

"""Time from a command to the repaint, with 30 creatures, the GM's screen and 8 phones in Chromium.

It speaks Chromium's own protocol, because Playwright watches every request, at a cost that would be timed too.
"""

import itertools
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from websockets.sync.client import connect

KEY = "benchmark"
SEATS, FOES, COMMANDS, WARM_UP = 8, 22, 100, 8
PAUSE = 0.5  # between commands, in seconds: faster than any table, and the last repaint is over
# Once the page shows its order, this notes when each frame that follows a change has been painted.
WATCH = """document.querySelector("ol li") && (window.did_handshake ?? true) && (() => {
  window.painted = [];
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => painted.push(Date.now()))))
    .observe(document.body, { subtree: true, childList: true, characterData: true });
  return true;
})()"""
QUIET = ("--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")


def eventually(attempt: Callable[[], Any]) -> Any:
    for _ in range(600):
        try:
            if found := attempt():
                return found
        except (httpx.TransportError, OSError):
            pass
        time.sleep(0.1)
    sys.exit("The server or the browser did not come up.")


@contextmanager
def running(*command: str, **options: Any) -> Iterator[None]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.terminate()


class Browser:
    def __init__(self, profile: Path) -> None:
        port, path = eventually(lambda: (profile / "DevToolsActivePort").read_text().split())
        self._line = connect(f"ws://127.0.0.1:{port}{path}", proxy=None)
        self._numbers = itertools.count(1)

    def _call(self, method: str, page: dict[str, str] | None = None, **params: Any) -> Any:
        number = next(self._numbers)
        self._line.send(json.dumps({"id": number, "method": method, "params": params, **(page or {})}))
        return next(reply for reply in map(json.loads, self._line) if reply.get("id") == number).get("result", {})

    def open(self, url: str, width: int, height: int) -> dict[str, str]:
        """In a context of its own, as on a device of its own."""
        context = self._call("Target.createBrowserContext")
        target = self._call("Target.createTarget", url=url, newWindow=True, width=width, height=height, **context)
        page: dict[str, str] = self._call("Target.attachToTarget", flatten=True, **target)
        self._call(
            "Emulation.setDeviceMetricsOverride", page, width=width, height=height, deviceScaleFactor=1, mobile=False
        )
        eventually(lambda: self.evaluate(page, WATCH))
        return page

    def evaluate(self, page: dict[str, str], script: str) -> Any:
        return (
            self._call("Runtime.evaluate", page, expression=script, returnByValue=True).get("result", {}).get("value")
        )


def run(api: httpx.Client, command: str) -> None:
    reply = api.post("/api/commands", json={"command": command}).json()
    if not reply["ok"]:
        sys.exit(f"{command}: {reply['error']}")


def set_up(api: httpx.Client) -> list[str]:
    """Gives the seats' links."""
    eventually(lambda: api.get("/api/health"))
    run(api, "clear-table")
    run(api, f'add "Mother Oru" as hero side party count {SEATS}')
    run(api, f'add "Toll Raider" as foe count {FOES}')
    run(api, "start")
    return [api.post("/api/seats", json={"creatures": [f"hero{n + 1}"]}).json()["link"] for n in range(SEATS)]


def measure(api: httpx.Client, browser: Browser, pages: list[dict[str, str]]) -> list[list[float]]:
    """For each command, the milliseconds until each page had repainted. They are read afterwards, to disturb none."""
    starts = []
    for number in range(WARM_UP + COMMANDS):
        time.sleep(PAUSE)
        hero = f"hero{number // 4 % SEATS + 1}"
        starts.append(time.time() * 1000)
        run(api, ("next", f"damage {hero} 1", "next", f"heal {hero} 1")[number % 4])
    time.sleep(PAUSE)
    frames = [browser.evaluate(page, "painted") for page in pages]
    return [[min(at for at in each if at > start) - start for each in frames] for start in starts[WARM_UP:]]


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("This needs Chromium.")
    as_root = ("--no-sandbox",) if hasattr(os, "geteuid") and os.geteuid() == 0 else ()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    url = f"http://127.0.0.1:{port}"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        running(
            *(sys.executable, "-m", "roundkeeper", "serve", "--no-browser", "--port", port),
            env=os.environ | {"ROUNDKEEPER_HOME": home, "ROUNDKEEPER_GM_KEY": KEY},
        ),
        running(chromium, "--headless", "--remote-debugging-port=0", f"--user-data-dir={home}/c", *QUIET, *as_root),
    ):
        api = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False, timeout=30)
        links, browser = set_up(api), Browser(Path(home, "c"))
        pages = [*(browser.open(link, 390, 844) for link in links), browser.open(f"{url}/?key={KEY}", 1366, 768)]
        times = measure(api, browser, pages)
    for what, waits in (("The GM's screen", [each[-1] for each in times]), ("All nine pages", list(map(max, times)))):
        slow = statistics.quantiles(waits, n=20)[-1]
        print(f"{what}: median {statistics.median(waits):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()

"""Time from a command to the repaint, with 30 creatures, the GM's screen and 8 seats.

Real phones paint with their own processors. So by default Chromium draws the GM's screen and one phone, and the other
seats are timed until their new view has arrived. With `--drawn 8` this machine draws all nine pages.

It speaks Chromium's own protocol, because Playwright watches every request, at a cost that would be timed too.
"""

import argparse
import itertools
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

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
BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome")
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


def debugging_address(profile: Path) -> str:
    port, path = eventually(lambda: (profile / "DevToolsActivePort").read_text().split())
    return f"ws://127.0.0.1:{port}{path}"


class Browser:
    def __init__(self, line: ClientConnection) -> None:
        self._line = line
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

    def close(self) -> None:
        """Ending the process is not enough where it is a wrapper script."""
        self._line.send(json.dumps({"id": 0, "method": "Browser.close"}))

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


def follow(link: str) -> list[float]:
    """A seat without a page. The list grows by the time of each view's arrival, until the server stops."""
    origin, _, key = link.rstrip("/").partition("/seat/")
    client = httpx.Client(base_url=origin, headers={"Authorization": f"Bearer {key}"}, trust_env=False, timeout=30)
    arrivals: list[float] = []

    def poll() -> None:
        version = ""
        with suppress(httpx.TransportError, KeyError):
            while True:
                version = client.get("/api/state", params={"after": version}).json()["version"]
                arrivals.append(time.time() * 1000)

    threading.Thread(target=poll, daemon=True).start()
    return arrivals


def measure(
    api: httpx.Client, browser: Browser, pages: list[dict[str, str]], arrivals: list[list[float]]
) -> list[list[float]]:
    """For each command, the milliseconds until each page had repainted. They are read afterwards, to disturb none."""
    starts = []
    for number in range(WARM_UP + COMMANDS):
        time.sleep(PAUSE)
        hero = f"hero{number // 4 % SEATS + 1}"
        starts.append(time.time() * 1000)
        run(api, ("next", f"damage {hero} 1", "next", f"heal {hero} 1")[number % 4])
    time.sleep(PAUSE)
    frames = [*arrivals, *(browser.evaluate(page, "painted") for page in pages)]
    return [[min(at for at in each if at > start) - start for each in frames] for start in starts[WARM_UP:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drawn", type=int, choices=range(SEATS + 1), default=1, help="phones that Chromium draws")
    drawn = parser.parse_args().drawn
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None) or sys.exit("This needs Chromium.")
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
        connect(debugging_address(Path(home, "c")), proxy=None) as line,
        closing(Browser(line)) as browser,
    ):
        api = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False, timeout=30)
        links = set_up(api)
        phones = [browser.open(link, 390, 844) for link in links[:drawn]]
        pages = [*phones, browser.open(f"{url}/?key={KEY}", 1366, 768)]
        times = measure(api, browser, pages, list(map(follow, links[drawn:])))
    for what, waits in (("The GM's screen", [each[-1] for each in times]), ("The last of all", list(map(max, times)))):
        slow = statistics.quantiles(waits, n=20)[-1]
        print(f"{what}: median {statistics.median(waits):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()

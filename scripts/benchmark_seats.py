"""Time from a command to the last repaint, with 30 creatures, the GM's screen and 8 phones in Chromium."""

import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time

import httpx
from playwright.sync_api import Page, sync_playwright

KEY = "benchmark"
SEATS, FOES, COMMANDS, WARM_UP = 8, 22, 100, 8
PAUSE = 0.5  # between commands, in seconds: faster than any table, and the last repaint is over
# Notes when each frame that follows a change has been painted.
WATCH = """selector => {
  window.painted = [];
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => painted.push(Date.now()))))
    .observe(document.querySelector(selector), { subtree: true, childList: true, characterData: true });
}"""


def run(api: httpx.Client, command: str) -> None:
    reply = api.post("/api/commands", json={"command": command}).json()
    if not reply["ok"]:
        sys.exit(f"{command}: {reply['error']}")


def set_up(api: httpx.Client) -> list[str]:
    """Gives the seats' links."""
    for _ in range(300):
        try:
            api.get("/api/health")
            break
        except httpx.TransportError:
            time.sleep(0.1)
    run(api, "clear-table")
    run(api, f'add "Mother Oru" as hero side party count {SEATS}')
    run(api, f'add "Toll Raider" as foe count {FOES}')
    run(api, "start")
    return [api.post("/api/seats", json={"creatures": [f"hero{n + 1}"]}).json()["link"] for n in range(SEATS)]


def measure(api: httpx.Client, pages: list[tuple[Page, str]]) -> list[list[float]]:
    """For each command, the milliseconds until each page had repainted. They are read afterwards, to disturb none."""
    for page, selector in pages:
        page.evaluate(WATCH, selector)
    starts = []
    for number in range(WARM_UP + COMMANDS):
        hero = f"hero{number // 4 % SEATS + 1}"
        starts.append(time.time() * 1000)
        run(api, ("next", f"damage {hero} 1", "next", f"heal {hero} 1")[number % 4])
        time.sleep(PAUSE)
    frames = [page.evaluate("window.painted") for page, _ in pages]
    return [[min(at for at in each if at > start) - start for each in frames] for start in starts[WARM_UP:]]


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = subprocess.Popen(
            [sys.executable, "-m", "roundkeeper", "serve", "--no-browser", "--port", str(port)],
            env=os.environ | {"ROUNDKEEPER_HOME": home, "ROUNDKEEPER_GM_KEY": KEY},
        )
        try:
            api = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False, timeout=30)
            links = set_up(api)
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            pages = [(browser.new_page(viewport={"width": 390, "height": 844}), "main") for _ in links]
            pages.append((browser.new_page(viewport={"width": 1366, "height": 768}), ".screen"))
            for (page, selector), link in zip(pages, [*links, f"{url}/?key={KEY}"], strict=True):
                page.goto(link)
                page.wait_for_selector(f"{selector} ol li")
            pages[-1][0].wait_for_function("window.did_handshake")
            times = measure(api, pages)
        finally:
            server.terminate()
            server.wait()
    for what, waits in (("The GM's screen", [each[-1] for each in times]), ("All nine pages", list(map(max, times)))):
        slow = statistics.quantiles(waits, n=20)[-1]
        print(f"{what}: median {statistics.median(waits):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

KEY = "a-key-for-tests"
CREATURES = Path(__file__).parent.parent / "creatures"
BROWSERS = (
    "chromium-headless-shell",  # it starts no window, so it is much the quickest
    *("chromium", "chromium-browser", "google-chrome", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 20_000
# A test presses faster than any hand, and would be taken for a double click. So by the page's clock, each reach of the
# mouse and each key comes `window.pause` milliseconds after the last.
UNHURRIED = """
    window.pause = 1000;
    let ahead = 0;
    for (const type of ["pointermove", "keydown"]) addEventListener(type, () => (ahead += window.pause), true);
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + ahead; } });
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Together the tests in a browser take longer than the test command may, so it runs only a `quick_look`."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("quick_look"):
            item.add_marker(pytest.mark.long)


class Server:
    """`roundkeeper serve` in a process of its own, on a free port."""

    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.key = folder, arguments, KEY
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        brief = httpx.Limits(keepalive_expiry=1)  # or a request may meet the server closing an idle connection
        self.stranger = httpx.Client(base_url=self.url, trust_env=False, timeout=30, limits=brief)
        self.api = httpx.Client(
            base_url=self.url, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False, timeout=30, limits=brief
        )
        self.start()

    def start(self):
        environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        environment |= {"ROUNDKEEPER_GM_KEY": KEY, "ROUNDKEEPER_HOME": str(self.folder)}
        command = [
            sys.executable,
            "-m",
            "roundkeeper",
            "serve",
            "--no-browser",
            "--port",
            str(self.port),
            *self.arguments,
        ]
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(command, env=environment, cwd=self.folder, stdout=log, stderr=log)
        for _ in range(600):
            assert self.process.poll() is None, self.log
            try:
                self.stranger.get("/api/health")
            except httpx.TransportError:
                time.sleep(0.1)
            else:
                return
        pytest.fail(f"The server did not come up: {self.log}")

    @property
    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, command, **more):
        return self.api.post("/api/commands", json={"command": command, **more})

    def play(self, script):
        for line in script.strip().splitlines():
            reply = self.send(line)
            assert reply.status_code == 200, f"{line}: {reply.text}"

    def shelve(self, *names):
        text = "\n\n\n".join((CREATURES / f"{name}.txt").read_text(encoding="utf-8") for name in names)
        assert self.api.post("/api/import", json={"text": text}).status_code == 200

    @property
    def state(self):
        return self.api.get("/api/state").json()


def serving(folder, *arguments):
    server = Server(folder, *arguments)
    yield server
    server.kill()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("served"), "--campaign", "game.roundkeeper")


@pytest.fixture
def server(running_server):
    """One server for many tests, with its table cleared for each."""
    running_server.send("cancel")
    running_server.play("clear-table\ndice generated\ndice clear\nhouse strict off")
    for seat in running_server.api.get("/api/seats").json()["seats"]:
        running_server.api.delete(f"/api/seats/{seat['id']}")
    return running_server


@pytest.fixture
def first_use(tmp_path):
    yield from serving(tmp_path)


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium

    def new_context(self, **options):
        context = self._chromium.new_context(**options)
        context.add_init_script(f"{{ {UNHURRIED} }}")
        return context

    def new_page(self):
        return self._chromium.new_page()


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("ROUNDKEEPER_NEEDS_BROWSER") else pytest.skip
        stop("Browser tests need Chromium or Chrome, and neither is installed.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield Browser(playwright.chromium.launch(executable_path=path, args=QUIET))


class Screen:
    """The GM screen in a browser, used as a GM would use it."""

    def __init__(self, context, server):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._note_stranger(request.url, server))
        self.page.goto(f"{server.url}/?key={KEY}")
        self.wait_until_live()
        self.log = self.page.locator(".log")

    def _note_stranger(self, url, server):
        if not url.startswith((server.url, "data:", "blob:")):
            self.faults.append(f"a request left the machine: {url}")

    def wait_until_live(self):
        self.page.wait_for_function("window.did_handshake && !window.isStale && document.querySelector('.screen')")

    def outlive_restart(self, server):
        """Kill the server outright and start it again. The page must come back by itself."""
        self.page.evaluate("window.isStale = true")
        server.kill()
        server.start()
        self.wait_until_live()

    def row(self, who):
        return self.page.locator(f".order [data-id='{who}']")

    def button(self, text, within="body"):
        return self.page.locator(within).locator("button:visible", has_text=text).first

    def type(self, command):
        self.page.get_by_label("Command", exact=True).fill(command)
        self.page.keyboard.press("Enter")

    def point_at(self, x, y):
        point = self.page.evaluate(
            "([x, y]) => { const m = document.querySelector('.world').getScreenCTM();"
            " return [m.e + (x + 0.5) * m.a, m.f + (y + 0.5) * m.d]; }",
            [x, y],
        )
        self.page.mouse.move(*point, steps=3)

    def click_square(self, x, y):
        self.point_at(x, y)
        self.page.mouse.down()
        self.page.mouse.up()


@pytest.fixture
def open_screen(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    screens = []

    def open_on(server):
        screens.append(Screen(context, server))
        return screens[-1]

    yield open_on
    context.close()
    assert [fault for screen in screens for fault in screen.faults] == []

"""Go far past the limits, in the terminal and over HTTP, with memory capped at 2 GB. For Linux."""

import io
import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

import httpx

MEMORY = 2 * 1024**3  # of address space, as `ulimit -v 2097152` sets it
ROUNDKEEPER = [sys.executable, "-m", "roundkeeper"]
KEY = "a-key-for-trying-limits"
GAMES = {  # how each adds a creature, and an effect
    "pathfinder": ("add {} ac 10 hp 9", "bonus rat +1 luck ac named b{}"),
    "cypher": ("add {} level 3", "condition rat b{} 9 rounds"),
    "roll-under": ("add {} fighter str 20", "force rat use b{}"),
}
Step = tuple[str, str]  # a command, and words of its refusal; none if it must be accepted


def steps() -> Iterator[Step]:
    for game, (add, effect) in GAMES.items():
        yield from [(f"system {game}", ""), (add.format("rat"), "")]
        yield "note " + "a" * 1_000_000, "2,000 characters"
        yield "note" + " a" * 500, "400 words"
        yield add.format("cat") + " count 9999999999", "a number"
        yield add.format("cat") + " named " + "n" * 1900, "characters"
        for number in range(1, 202):
            if game == "roll-under":  # where only skills leave effects of many names
                yield f"skill b{number} class fighter cost action target self duration lasting armor 1", ""
                yield "dice d20 2", ""
            yield effect.format(number), "200 effects" if number > 200 else ""
        yield from ((add.format(who) + " count 100", "") for who in "abcd")
        yield add.format("e") + " count 100", "500 creatures"
        yield from [("dice d6" + " 1" * 300, "")] * 3
        yield "dice d6" + " 1" * 300, "1,000 faces"
        yield "roll " + "1d6+" * 400 + "1", "500"
        yield "roll " + "(" * 200 + "1d6" + ")" * 200, "20"
        yield "pass 999999 weeks", "7,000 days"
        yield "roll 999999999d6", "1,000"
        yield "roll 1d999999999", "1,000,000"
        yield "roll 4d6" + "min2" * 50, "10"
        yield "roll 1000d1000rr<1000", "10,000"
        yield "roll 1d6+" + "9" * 400, "1,000,000,000"
        yield "roll 1d6" + "*999999999" * 9, "total"
    yield "system pathfinder", ""
    yield "place rat 1000000,0", "within 999"
    yield "wall -999,-999 to 999,999", "40,000 squares"
    yield from [("wall 1,1 to 200,200", ""), ("terrain fog 1,1 to 200,200", "")]
    yield "terrain dim 1,1 to 200,200", "100,000 painted"
    yield "define zap damage " + "(" * 500 + "1d6" + ")" * 500, "250 characters"


def zipped(members: int, size: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(members):
            archive.writestr(str(number), bytes(size))
    return file.getvalue()


FILES: dict[str, tuple[Callable[[], bytes], str]] = {  # with words of the refusal
    "a large file": (lambda: b"a" * 50_000_000, "20"),
    "an archive that expands": (lambda: zipped(20, 10_000_000), "60 MB"),
    "an archive of many members": (lambda: zipped(50_000, 0), "5,000 files"),
    "nested JSON": (lambda: b'{"a":' + b"[" * 10_000_000, "50 deep"),
    "many actors": (lambda: b"[" + b"{}," * 6_000_000 + b"{}]", "50,000 entries"),
    "nested XML": (lambda: b"<document>" * 400_000 + b"</document>" * 400_000, "50 deep"),
    "many tags": (lambda: b"<document>" + b"<a/>" * 4_000_000, "1,000,000 tags"),
    "XML entities": (lambda: b'<!DOCTYPE document [<!ENTITY a "aa">]><document>&a;</document>', "entities"),
    "large TOML": (lambda: b"[[creature]]\n" * 1_000_000, "5,000,000 characters"),
    "nested TOML": (lambda: b"[[creature]]\na = " + b"[" * 1_000_000, "50 deep"),
    "a long dotted key": (lambda: b"[[creature]]\n" + b"a." * 1_000_000 + b"a = 1", "50 deep"),
    "many tables": (lambda: b"[[creature]]\na = [" + b"{}," * 1_000_000 + b"]", "300,000 tables"),
    "many rows": (lambda: b"Name,CR,AC,HP\n" + b"a,1,1,1\n" * 2_000_000, "50,000 rows"),
    "many lines": (lambda: b"a\n" * 9_000_000, "500,000 lines"),
    "a long line": (lambda: b"Orc CR 1\nAC 12\nhp 5\nMelee " + b"club +1 (1d4), " * 1_000_000, "500,000 characters"),
    "many stat blocks": (lambda: b"Rat CR 1\nAC 12\nhp 4\n\n" * 100_000, "20,000 stat blocks"),
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def judge(what: str, words: str, is_refused: bool, said: str, seconds: float | None = None) -> bool:
    is_right = is_refused == bool(words) and words in said and "Traceback" not in said and "failed" not in said
    if words or not is_right:
        spent = "" if seconds is None else f"{seconds:.2f} s"
        print(f"{'ok   ' if is_right else 'WRONG'} {spent:7} {what[:40]:40} {said.strip()[-110:]}", flush=True)
    return is_right


def terminal(*arguments: str, given: str = os.devnull) -> tuple[bool, str, float]:
    """Whether it refused, its messages, and the processor time of the whole process."""
    before = os.times()
    with open(given, "rb") as file:
        done = subprocess.run(
            [*ROUNDKEEPER, *arguments], stdin=file, capture_output=True, text=True, preexec_fn=cap_memory
        )
    return done.returncode == 1, done.stderr, sum(os.times()[2:4]) - sum(before[2:4])


def in_the_terminal() -> Iterator[bool]:
    Path("script").write_text("\n".join(command for command, _ in steps()))
    said = dict(line.split(": ", 1) for line in terminal("play", "script", "--keep-going")[1].splitlines())
    for number, (command, words) in enumerate(steps(), 1):
        yield judge(command, words, f"line {number}" in said, said.get(f"line {number}", ""))
    for what, (make, words) in FILES.items():
        Path("file").write_bytes(make())
        yield judge(what, words, *terminal("import", "file"))
    yield judge("an endless script", "20 MB", *terminal("play", "/dev/zero"))
    yield judge("endless input", "20 MB", *terminal("play", given="/dev/zero"))
    yield judge("an endless export", "binary", *terminal("campaign", "import", "/dev/zero"))
    yield judge("many rolls", "1,000,000", *terminal("roll", "1d6", "--times", "999999999"))
    yield judge("hard odds", "odds", *terminal("odds", "1000d1000"))


@contextmanager
def serving() -> Iterator[tuple[httpx.Client, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*ROUNDKEEPER, "serve", "--no-browser", "--port", str(port), "--campaign", "served"]
    headers = {"Authorization": f"Bearer {KEY}"}
    with (
        subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=cap_memory) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api", headers=headers, trust_env=False, timeout=300) as api,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    api.get("/health")
                    break
                time.sleep(0.2)
            yield api, server.pid
        finally:
            server.kill()


def over_http(api: httpx.Client, pid: int) -> Iterator[bool]:
    def spent() -> float:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def post(route: str, **request: object) -> tuple[bool, str, float]:
        before, reply = spent(), api.post(route, **request)
        body = reply.json()
        return reply.is_client_error, body.get("error") or " ".join(body.get("failures", ())), spent() - before

    for command, words in steps():
        yield judge(command, words, *post("/commands", json={"command": command}))
    for what, (make, words) in FILES.items():
        yield judge(what, words, *post("/import/file", content=make()))
    yield judge("a nested request", "50 deep", *post("/characters", content=b'{"build":' + b"[" * 10_000_000))
    yield judge("a request of no stated size", "20,000,000", *post("/pictures", content=iter([bytes(10**6)] * 50)))
    yield judge("the table runs on", "", *post("/commands", json={"command": "undo"}))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(ROUNDKEEPER_HOME=folder, ROUNDKEEPER_GM_KEY=KEY)
        print("In the terminal")
        verdicts = list(in_the_terminal())
        print("Over HTTP")
        with serving() as (api, pid):
            verdicts += over_http(api, pid)
    if not all(verdicts):
        sys.exit(f"{verdicts.count(False)} went wrong.")


if __name__ == "__main__":
    main()

"""Measure Roundkeeper's speed, each figure beside its peer in the same run. docs/speed.md explains the rows."""

import argparse
import compileall
import itertools
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from roundkeeper import Campaign, dice
from roundkeeper.campaign.game import Attempt, Game
from roundkeeper.campaign.journal import Journal
from roundkeeper.games.registry import GAMES

PEERS = ("d20", "icepool", "dyce")
PATIENCE = 10  # seconds for a peer's exact odds
POOLS = {"4d6kh3": (4, 6, 3, 1), "24d6kh3": (24, 6, 3, 1), "100d6": (100, 6, 100, 5), "40d20kh20": (40, 20, 20, 5)}
COLD = "import time; {}; began = time.process_time(); {}; print(time.process_time() - began)"
OPENING = """
import pathlib, re, sys, time
from roundkeeper import Campaign
began = time.perf_counter()
with Campaign(sys.argv[1]) as campaign:
    campaign.view()
    opened = time.perf_counter()
    assert campaign.run("undo").ok
    undone = time.perf_counter()
    campaign.run("redo")
status = pathlib.Path("/proc/self/status")
peak = re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "nan"
print(opened - began, undone - opened, peak)
"""


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    aim: str
    met: bool

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.peer} | {self.aim} | {'yes' if self.met else '**no**'} |"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def python(*arguments: str, patience: float | None = None) -> str:
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=patience)
    if done.returncode:
        sys.exit(done.stderr.strip())
    return done.stdout


def best_of(
    rounds: int, number: int, *works: Callable[[], object], clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Seconds a call. The works take turns, so that a busy spell falls on all of them."""
    timings = [[timeit.timeit(work, timer=clock, number=number) / number for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*timings, strict=True)]


def peer_roll(expression: str) -> Callable[[], object]:
    import d20  # type: ignore[import-untyped]  # here, so that a missing peer is named before it is needed

    return partial(d20.roll, expression)


def rolling() -> Iterator[Row]:
    for expression in ("1d20+5", "4d6kh3", "8d6"):
        ours, theirs = best_of(30, 500, partial(dice.roll, expression), peer_roll(expression))
        peer = f"d20: {1 / theirs:,.0f}/s"
        yield Row(f"Rolling `{expression}`", f"{1 / ours:,.0f}/s, {theirs / ours:.1f}×", peer, "5×", theirs >= 5 * ours)


def cold(setup: str, work: str) -> float:
    """Processor time in a new process, after the imports. A slow one is tried only once."""
    timings: list[float] = []
    while len(timings) < 3 and sum(timings) < 1:
        try:
            timings.append(float(python("-c", COLD.format(setup, work), patience=PATIENCE)))
        except subprocess.TimeoutExpired:
            timings.append(PATIENCE)
    return min(timings)


def exact_odds() -> Iterator[Row]:
    for expression, (count, sides, kept, aim) in POOLS.items():
        ours = cold("from roundkeeper.dice import odds", f"odds('{expression}')")
        icepool, dyce = f"d({sides}).highest({count}, {kept})", f"({count} @ P({sides})).at(slice(-{kept}, None))"
        if kept == count:
            icepool, dyce = f"{count} @ d({sides})", f"{count} @ H({sides})"
        peers = {"icepool": cold("from icepool import d", icepool), "dyce": cold("from dyce import H, P", dyce)}
        named = "; ".join(f"{name}: {'over ' * (took >= PATIENCE)}{ms(took)}" for name, took in peers.items())
        lead = min(peers.values()) / ours
        yield Row(f"Exact `{expression}`, cold", f"{ms(ours)}, {lead:.1f}×", named, f"{aim}×", lead >= aim)


def start_up() -> Iterator[Row]:
    launcher = "from roundkeeper.cli.launch import launch; launch()"  # what the installed command runs
    processes = partial(python, "-c", launcher, "roll", "1d20"), partial(python, "-c", "import d20")
    ours, theirs = best_of(15, 1, *processes, clock=time.perf_counter)
    figure, peer = f"{ms(ours)}, {ours / theirs:.2f} times as long", f'`python -c "import d20"`: {ms(theirs)}'
    yield Row("`roundkeeper roll 1d20`, whole process", figure, peer, "1.5 times at most", ours <= 1.5 * theirs)


def melee(creatures: int) -> tuple[list[str], Iterator[str]]:
    """The set-up of a fight on a map, and its commands without end: each creature strikes, heals its foe and passes."""
    who = [f"c{number}" for number in range(creatures)]
    setup = []
    for at, each in enumerate(who):
        place = f"side {('party', 'foes')[at % 2]} at {at % 30},{at // 30 * 2}"
        setup += [f"add orc as {each} {place}", f"bonus {each} +100 untyped con", f"initiative {each} {creatures - at}"]
    turns = ((f"{each} attack {who[at ^ 1]}", f"heal {who[at ^ 1]} 99", "next") for at, each in enumerate(who))
    return [*setup, "start alert"], itertools.cycle([line for turn in turns for line in turn])


def run(campaign: Campaign, line: str) -> float:
    began = time.perf_counter()
    if not (reply := campaign.run(line)).ok:
        sys.exit(f"{line}: {reply.error}")
    return time.perf_counter() - began


def command_time(folder: Path, creatures: int) -> float:
    """The median of the slowest kind of command."""
    setup, lines = melee(creatures)
    with Campaign(folder / f"{creatures}.roundkeeper", seed=1) as campaign:
        for line in setup:
            run(campaign, line)
        timings = [run(campaign, line) for line in itertools.islice(lines, 270)]
    return max(statistics.median(timings[kind::3]) for kind in range(3))


def commands() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = command_time(Path(folder), 30), command_time(Path(folder), 300)
    yield Row("One command, stored, with 30 creatures", ms(few), "", "10 ms", few <= 0.01)
    figure = f"{ms(many)}, {many / few:.1f} times as long"
    yield Row("The same with 300", figure, "", "12 times at most", many <= 12 * few)


def write_campaign(path: Path, length: int) -> None:
    """Real commands, but in one transaction: a wait for the disk after each would take minutes."""
    setup, lines = melee(8)
    journal = Journal(path)
    game = Game(journal, GAMES)
    with journal.transaction():
        game.catch_up()
        for number, line in enumerate(itertools.islice(itertools.chain(setup, lines), length)):
            game.carry_out(Attempt(line, str(number), False, False, None))
    journal.close()


def long_campaign(length: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.roundkeeper"
        write_campaign(path, length)
        size = path.stat().st_size
        runs = [map(float, python("-c", OPENING, str(path)).split()) for _ in range(3)]
    opening, undo, kilobytes = map(statistics.median, zip(*runs, strict=True))
    yield Row(f"Opening a campaign of {length:,} commands ({size / 1e6:.0f} MB)", ms(opening), "", "1 s", opening <= 1)
    yield Row("The first undo in it", ms(undo), "", "50 ms", undo <= 0.05)
    yield Row("That process's peak memory", f"{kilobytes / 1000:.0f} MB", "", "300 MB", kilobytes < 300_000)


def forecast(script: Path | None) -> Iterator[Row]:
    if script:
        options = ("--fights", "200", "--seed", "1", "--workers", "1", "--json")
        report = json.loads(python("-m", "roundkeeper", "forecast", str(script), *options))
        rate, (roll,) = report["turns"] / report["seconds"], best_of(30, 500, peer_roll("1d20+5"))
        figure, peer = f"{rate:,.0f} turns/s, {rate * roll:.3f} a roll", f"d20: {1 / roll:,.0f} rolls/s"
        yield Row(f"Forecast of `{script.name}`, one core", figure, peer, "0.22 a roll", rate * roll >= 0.22)


def machine() -> str:
    try:
        peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    except PackageNotFoundError as missing:
        sys.exit(f'The benchmark needs {missing.name}. Install its peers with: pip install -e ".[benchmark]"')
    cores = f"{os.cpu_count()} cores, {platform.machine()}"
    return f"{cores}, {platform.system()}, Python {platform.python_version()}; {peers}."


def main() -> None:
    parts: dict[str, Callable[[], Iterator[Row]]] = {
        "rolling": rolling,
        "odds": exact_odds,
        "start": start_up,
        "commands": commands,
        "campaign": lambda: long_campaign(asked.length),
        "forecast": lambda: forecast(asked.skirmish),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts), help="the parts to measure")
    parser.add_argument("--length", type=int, default=100_000, help="of the long campaign, in commands")
    parser.add_argument("--skirmish", type=Path, help="a script whose forecast is timed")
    asked = parser.parse_args()
    if asked.length < 1:
        parser.error("--length is 1 at least.")
    if "forecast" in asked.only and asked.skirmish and not asked.skirmish.is_file():
        parser.error(f"--skirmish: {asked.skirmish} is not a file.")
    compileall.compile_dir(Path(dice.__file__).parent.parent, quiet=1)  # as pip has done for the peers
    print(machine(), "", "| Work | Roundkeeper | Peer | Aim | Met |", "|---|---|---|---|---|", sep="\n")
    for name in asked.only:
        for row in parts[name]():
            print(row, flush=True)
    if hasattr(os, "getloadavg"):
        print(f"\nLoad over the last minute: {os.getloadavg()[0]:.1f}. Above 1, other work shared the machine.")


if __name__ == "__main__":
    main()

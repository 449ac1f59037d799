"""Measure each kind of work at its usual size and at ten times that. docs/limits.md explains the rows."""

import argparse
import gc
import io
import json
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

from roundkeeper import Campaign, dice
from roundkeeper.games.archive import import_campaign
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.formats.creature_toml import write_creature
from roundkeeper.systems.pathfinder.formats.importing import read_any
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.model.formulas import dice_of

GROWTH = 10
TOLERATED = 15  # times the cost for ten times the size: sorting and the processor's caches add a little
Work = Callable[[], object]


class Kind(NamedTuple):
    group: str
    title: str
    usual: int
    prepare: Callable[[int], Work]  # is not measured, and gives what is


def play(campaign: Campaign, commands: Iterable[str]) -> Campaign:
    """As `play --json` does, with the state after each command."""
    for command in commands:
        if not (reply := campaign.run(command)).ok:
            sys.exit(f"{command[:80]}: {reply.error}")
        campaign.view()
    return campaign


def at_table(before: Callable[[int], Iterable[str]], measured: Callable[[int], Iterable[str]]) -> Callable[[int], Work]:
    return lambda size: partial(play, play(Campaign(seed=1), before(size)), list(measured(size)))


def in_batches(command: str, size: int) -> list[str]:
    return [f"{command.format(at)} count {min(100, size - at)}" for at in range(0, size, 100)]


def orcs(size: int) -> list[str]:
    return [f"add orc as orc{n} side {'ab'[n % 2]} at {n % 20 * 2},{n // 20 * 2}" for n in range(size)]


def rubble(size: int) -> list[str]:
    side = round(size**0.5)
    return ["add orc at 0,0", f"terrain difficult 1,1 to {side},{side}", f"wall 3,2 to 3,{side}", "start alert"]


def bonuses(size: int) -> list[str]:
    return ["add orc", *(f"bonus orc +1 untyped ac 99 rounds named b{n}" for n in range(size)), "start alert"]


def notes(size: int) -> list[str]:
    return ["add mira ac 15 hp 999999", *["damage mira 1"] * size]


def imported(make: Callable[[int], str | bytes]) -> Callable[[int], Work]:
    def read(data: bytes, size: int) -> None:
        reading = read_any(data, "sample")
        if len(reading.profiles) + len(reading.opponents) != size:
            sys.exit(f"The sample was not read: {reading.failures[:1]}")

    return lambda size: partial(read, made.encode() if isinstance(made := make(size), str) else made, size)


def blocks(size: int) -> str:
    return "\n\n\n".join([write_statblock(starter_creatures()["orc"])] * size)


def creature_file(size: int) -> str:
    head, mark, entry = write_creature(starter_creatures()["orc"]).partition("[[creature]]")
    return head + (mark + entry) * size


def monsters(size: int) -> str:
    monster = "<Monster><Name>Orc</Name><CR>1</CR><AC>13</AC><HP>6</HP><Melee>club +4 (1d6+3)</Melee></Monster>"
    return f"<ArrayOfMonster>{monster * size}</ArrayOfMonster>"


def actors(size: int) -> str:
    return json.dumps([{"name": "Crab", "type": "npc", "system": {"basic": {"level": 3}}}] * size)


def table(size: int) -> str:
    return "Name,CR,AC,HP,Melee\n" + "Orc,1,13,6,club +4 (1d6+3)\n" * size


def workbook(size: int) -> bytes:
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    for row in table(size).splitlines():
        book.worksheets[0].append(row.split(","))
    book.save(file)
    return file.getvalue()


def repeated(work: Callable[[int, int], object]) -> Callable[[int], Work]:
    """For work too quick to time once. Each gets another number, so that no cache answers."""
    numbers = iter(range(1, 10**6))
    return lambda size: lambda: any(work(size, next(numbers)) is None for _ in range(200))


def round_trip(size: int) -> Work:
    campaign = play(Campaign(), notes(size))
    return lambda: import_campaign(campaign.exported(), "sample", Path(tempfile.mkdtemp(dir=".")) / "copy")


def nothing(size: int) -> list[str]:
    return []


CRABS = "add crab{}x level 3"
RATS = "add rat{}x foe attack 10 hp 9 damage 1d4"
KINDS = [
    Kind("dice", "Dice in a roll, 200 rolls", 100, repeated(lambda size, n: dice.roll(f"{size}d6kh{size // 2}+{n}"))),
    Kind(
        "dice", "Nested brackets, 200 rolls", 2, repeated(lambda size, n: dice.roll(f"{'(' * size}d6+{n}{')' * size}"))
    ),
    Kind(
        "dice", "Terms of a formula, 200 times", 5, repeated(lambda size, n: dice_of("cl+" * size + f"{n}", {"cl": 1}))
    ),
    Kind(
        "commands",
        "Words in a command, 20 commands",
        35,
        at_table(nothing, lambda size: ["note" + " word" * size] * 20),
    ),
    Kind("creatures", "Pathfinder: creatures added", 30, at_table(nothing, partial(in_batches, "add orc"))),
    Kind(
        "creatures",
        "Pathfinder: creatures on a map; `start` and 10 turns",
        30,
        at_table(orcs, lambda size: ["start alert", *["next"] * 10]),
    ),
    Kind("creatures", "Pathfinder: creatures hurt at once", 30, at_table(orcs, lambda size: ["damage all 7"])),
    Kind("creatures", "Pathfinder: creatures removed", 30, at_table(orcs, lambda size: ["remove all"])),
    Kind(
        "creatures",
        "Pathfinder: creatures of an encounter, loaded over themselves",
        30,
        at_table(lambda size: [*orcs(size), "encounter save camp"], lambda size: ["encounter load camp"]),
    ),
    Kind(
        "creatures",
        "Cypher: creatures added; `start` and 10 turns",
        30,
        at_table(
            lambda size: ["system cypher", "add ash might 10 speed 10 intellect 10"],
            lambda size: [*in_batches(CRABS, size), "start", *["next"] * 10],
        ),
    ),
    Kind(
        "creatures",
        "Roll-under: creatures added; `start` and 10 turns",
        30,
        at_table(
            lambda size: ["system roll-under", "add ash fighter"],
            lambda size: [*in_batches(RATS, size), "start", *["next"] * 10],
        ),
    ),
    Kind(
        "effects",
        "Effects on a creature; one more, and 10 turns",
        15,
        at_table(bonuses, lambda size: ["condition orc shaken", *["next"] * 10]),
    ),
    Kind("effects", "Effects that end at once", 15, at_table(bonuses, lambda size: ["end", "pass 1 hour"])),
    Kind("map", "Squares painted; then a move", 2500, at_table(nothing, lambda size: [*rubble(size), "orc move 2,2"])),
    Kind(
        "map",
        "Squares of a forced move around a wall",
        20,
        at_table(lambda size: rubble(100), lambda size: [f"force orc move {size},3"]),
    ),
    Kind(
        "time",
        "Rounds passed, with a bleeding creature",
        100,
        at_table(lambda size: ["add mira ac 9 hp 9999", "bleed mira 1"], lambda size: [f"pass {size} rounds"]),
    ),
    Kind("files", "Stat blocks in a text", 50, imported(blocks)),
    Kind("files", "Creatures in TOML", 50, imported(creature_file)),
    Kind("files", "Creatures in XML", 100, imported(monsters)),
    Kind("files", "Actors in JSON", 500, imported(actors)),
    Kind("files", "Rows of a table", 100, imported(table)),
    Kind("files", "Rows of a zipped workbook", 100, imported(workbook)),
    Kind("campaign", "Commands played", 300, at_table(nothing, notes)),
    Kind("campaign", "Commands exported and imported", 300, round_trip),
]


def seconds(kind: Kind, size: int) -> float:
    work = kind.prepare(size)
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_bytes(kind: Kind, size: int) -> int:
    work = kind.prepare(size)
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure(kind: Kind) -> bool:
    """Print its row, and return whether the cost kept pace with the size."""
    sizes = (kind.usual, kind.usual * GROWTH)
    times = [min(seconds(kind, size) for _ in range(3)) for size in sizes]
    peaks = [peak_bytes(kind, size) for size in sizes]
    slower, larger = times[1] / max(times[0], 1e-6), peaks[1] / peaks[0]
    print(
        f"| {kind.title} | {sizes[0]:,} → {sizes[1]:,} | {times[0] * 1000:,.1f} → {times[1] * 1000:,.1f} | "
        f"{slower:.1f} | {peaks[0] // 1000:,} → {peaks[1] // 1000:,} | {larger:.1f} |",
        flush=True,
    )
    return max(slower, larger) <= TOLERATED


def main() -> None:
    groups = list(dict.fromkeys(kind.group for kind in KINDS))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    wanted = parser.parse_args().only
    gc.set_threshold(50_000)  # as the `roundkeeper` command has it
    print("| Work | Size | Processor, ms | × | Peak memory, kB | × |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["ROUNDKEEPER_HOME"] = folder
        steep = [kind.title for kind in KINDS if kind.group in wanted and not measure(kind)]
    if steep:
        sys.exit(f"More than {TOLERATED} times the cost: {'; '.join(steep)}")


if __name__ == "__main__":
    main()

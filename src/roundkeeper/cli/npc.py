"""`roundkeeper npc`."""

from pathlib import Path

from roundkeeper.cli.console import complain
from roundkeeper.cli.sheet import print_creature
from roundkeeper.engine.errors import Refused
from roundkeeper.folders import homebrew_files
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.formats.character_file import catalog_with, write_build


def print_npc(class_name: str, level: int, race: str, seed: int | None, out: Path | None, as_json: bool) -> None:
    catalog = catalog_with(homebrew_files())
    for fault in catalog.faults:
        complain(fault)
    build = random_build(class_name, level, race=race, seed=seed, catalog=catalog)
    if out:
        try:
            with out.open("x", encoding="utf-8") as file:
                file.write(write_build(build))
        except FileExistsError:
            raise Refused(f"{out} exists already. Give the new character another file.") from None
        except OSError as error:
            raise Refused(f"{out} cannot be written: {error.strerror}.") from None
    print_creature(Character(build, catalog), as_json)

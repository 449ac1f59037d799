"""Taking out of a character what an earlier choice has left behind: the spells of a domain that it no longer has."""

from collections.abc import Collection
from copy import deepcopy

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Picks
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.faults import Fault, Leftover
from roundkeeper.systems.pathfinder.builder.characters.spellbook import split_entry
from roundkeeper.systems.pathfinder.content.catalog import Catalog


def _drop_pick(picks: Picks, leftover: Leftover) -> None:
    """The last of its name, since the first ones fill the slots."""
    for name in [name for name in picks if name.lower() == leftover.holder]:
        if leftover.value in picks[name]:
            del picks[name][-1 - picks[name][::-1].index(leftover.value)]
        if not any(picks[name]):
            del picks[name]


def _drop_spell(build: Build, leftover: Leftover, catalog: Catalog) -> None:
    def stays(entry: str) -> bool:
        metamagic, name = split_entry(entry, catalog.spells)
        return bool(leftover.value) and leftover.value not in (name, " ".join((*metamagic, name)))

    for name in [name for name in build.spells if name.lower() == leftover.holder]:
        spells = build.spells[name]
        spells.extra = list(filter(stays, spells.extra))
        if leftover.kind != "extra spell":
            spells.prepared = list(filter(stays, spells.prepared))
        if leftover.kind == "spell":
            spells.known = list(filter(stays, spells.known))
        if not (spells.known or spells.prepared or spells.extra):
            del build.spells[name]


def _without(character: Character, faults: list[Fault]) -> Build:
    build = deepcopy(character.build)
    # A level of an unknown class, or one too many of a class, has no number.
    levels = [build.levels[at] for at in character.career.places]
    for fault in faults:
        match fault.leftover:
            case Leftover(kind="pick") as pick:
                _drop_pick(levels[fault.level - 1].picks if fault.level else build.picks, pick)
            case Leftover(kind="skill", value=skill):
                levels[fault.level - 1].ranks.pop(skill, None)
            case Leftover(kind="favored"):
                del build.favored[character.progress.race.favored_classes :]
            case Leftover() as spell:
                _drop_spell(build, spell, character.catalog)
    return build


def without_faults(build: Build, catalog: Catalog, keys: Collection[str]) -> Build:
    """Without the choices that these faults are about."""
    character = Character(build, catalog)
    return _without(character, [fault for fault in character.all_faults if fault.key in keys])


def tidied(build: Build, earlier: Build, catalog: Catalog) -> Build:
    """Without what only the choices of `earlier` asked for. What was amiss then too stays, as does what is waived."""
    character = Character(build, catalog)
    if stranded := [fault for fault in character.faults if fault.leftover and fault.leftover.is_stranded]:
        standing = Character(earlier, catalog).all_faults
        return _without(character, [fault for fault in stranded if fault not in standing])
    return build

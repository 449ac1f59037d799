"""From XP to the next level. The journal holds the XP; a character's file changes only here. (Core, Advancement)"""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Word
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.characters.advancement import HIGHEST_LEVEL, xp_for
from roundkeeper.systems.pathfinder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.rewards.events import ExperienceSet
from roundkeeper.systems.pathfinder.rewards.experience import experience_of, level_earned, track_of
from roundkeeper.systems.pathfinder.rewards.tally import sharers
from roundkeeper.systems.pathfinder.slots import One, Several, each_once
from roundkeeper.systems.pathfinder.updating import renew

if TYPE_CHECKING:  # most fights never need the builder, and it takes time to load
    from roundkeeper.systems.pathfinder.characters.character import Character

command = Commands("Rewards")


class Files(Protocol):
    """What `table.library.characters()` gives."""

    def file_of(self, profile: Profile, path: str = "") -> Path | None: ...

    def read(self, file: Path) -> "Character": ...

    def change(self, file: Path, character: "Character") -> None:
        """It is written only if the command stands."""


def due_a_level(fight: Fight) -> list[Creature]:
    return [each for each in sharers(fight) if level_earned(fight, each) > each.profile.level]


def open_choices(character: "Character") -> list[str]:
    """A further level that its XP allows is no choice."""
    return [fault.message for fault in character.faults if fault.kind == "open" and fault.subject != "xp"]


def _next_level(character: "Character") -> Level:
    """In the latest of its classes that has a level left."""
    progress = character.progress
    for level in reversed(character.build.levels):
        name = level.class_name.strip().lower()
        if progress.levels[name] < progress.classes[name].most_levels:
            return Level(class_name=level.class_name, favored=level.favored)
    raise Refused(f"{character.profile.name} has every level of its class. Pick another in the builder.")


def _advanced(character: "Character", build: Build, level: int, choose: bool) -> "Character":
    """A file that has the level already, as after an undo, gets no other."""
    from roundkeeper.systems.pathfinder.characters.character import Character
    from roundkeeper.systems.pathfinder.characters.random_npc import completed

    catalog = character.progress.catalog
    if character.progress.level < len(build.levels):
        raise Refused(f"The file of {build.name} has a class that is not known. Is its homebrew missing?")
    if len(build.levels) < level:
        build = structs.replace(build, levels=[*build.levels, _next_level(character)])
    if choose:
        build = structs.replace(completed(build, catalog, zlib.crc32(build.name.encode())), gear=build.gear)
    return Character(build, catalog)


def _level_built(table: Table, creature: Creature, files: Files, file: Path, choose: bool) -> None:
    fight, before = table.state, files.read(file)
    build = structs.replace(before.build, xp=experience_of(fight, creature), track=track_of(fight))
    character = _advanced(before, build, creature.profile.level + 1, choose)
    files.change(file, character)
    renew(table, creature, character.profile)
    for companion in character.companions:
        for each in fight.order:
            if each.profile.name == companion.name and each.profile != companion:
                renew(table, each, companion)
    if left := open_choices(character):
        choices = counted(len(left), "choice")
        table.remind("{} has {} to make, in the builder or in {}.", creature, choices, file.name)
    for problem in character.profile.problems:
        table.remind("{} breaks a rule: {}", creature, problem)
    if (earned := level_earned(fight, creature)) > creature.profile.level:
        table.remind("{} has the XP for level {}.", creature, earned, heard=ITS_PARTY)


def _tell_how(table: Table, creature: Creature) -> None:
    who, level = quoted(creature.id), creature.profile.level + 1
    if creature.profile.on_paper:
        table.remind("{} is on paper. Give its new totals: update {} level {} hp N", creature, who, level)
    else:
        table.remind(
            "{} has no character file here. Raise it to level {} where it was made and import it again, "
            "then: update {} from NAME-OR-FILE",
            creature,
            level,
            who,
        )


def _check_earned(table: Table, creature: Creature) -> None:
    fight, level = table.state, creature.profile.level + 1
    if level > HIGHEST_LEVEL:
        raise Refused(f"{creature.name} has no level left to gain.")
    has, needed = experience_of(fight, creature), xp_for(level, track_of(fight))
    if has < needed:
        table.breach(f"Level {level} takes {needed:,} XP, and {creature.name} has {has:,}.")
        table.emit(ExperienceSet(creature.id, needed))


def _level(table: Table, creatures: list[Creature], choose: bool, path: str = "") -> None:
    files = cast(Files, table.library.characters())
    levelled, left = [], []
    for creature in creatures:
        _check_earned(table, creature)
        if file := files.file_of(creature.profile, path):
            _level_built(table, creature, files, file, choose)
            levelled.append(creature.id)
        else:
            _tell_how(table, creature)
            left.append(creature.id)
    table.result.update(levelled=levelled, left=left)


@command("level-up [<who>...] [choose]")
def level_up(table: Table, who: tuple[Several, ...] = (), choose: bool = False) -> None:
    """Give everybody who is due one the next level, in its file too. `choose` also makes the open choices."""
    creatures = each_once(who) or due_a_level(table.state)
    if not creatures:
        raise Refused("Nobody has the XP for another level. To give one anyway: force level-up ID")
    _level(table, creatures, choose)


@command("level-up <who> from <file> [choose]")
def level_up_from(table: Table, who: One, file: Word, choose: bool = False) -> None:
    """Likewise for a character whose file is in another folder."""
    _level(table, [who], choose, file)

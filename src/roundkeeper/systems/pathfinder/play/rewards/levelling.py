"""From XP to the next level. The journal holds the XP, and which levels have been given. (Core, Advancement)"""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.slots import Word
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL, xp_for
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level
from roundkeeper.systems.pathfinder.model.identity import is_built_alike, is_same_character
from roundkeeper.systems.pathfinder.play.filed import Files, files_of, workable
from roundkeeper.systems.pathfinder.play.rewards.experience import experience_of, level_earned, track_of
from roundkeeper.systems.pathfinder.play.updating import take_file
from roundkeeper.systems.pathfinder.rules.slots import One, Several, each_once
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger_events import ExperienceSet
from roundkeeper.systems.pathfinder.state.tally import sharers

if TYPE_CHECKING:  # most fights never need the builder, and it takes time to load
    from roundkeeper.systems.pathfinder.builder.characters.character import Character

command = Commands("Rewards")


def due_a_level(fight: Fight) -> list[Creature]:
    return [each for each in sharers(fight) if level_earned(fight, each) > each.profile.level]


def open_choices(character: "Character") -> list[str]:
    """A further level that its XP allows is no choice."""
    return [fault.message for fault in character.faults if fault.kind == "open" and fault.subject != "xp"]


def _next_level(fight: Fight, character: "Character") -> Level:
    """In the latest of its classes that has a level left."""
    from roundkeeper.systems.pathfinder.play.drafts.terms import hit_die_shows

    progress = character.progress
    for level in reversed(character.build.levels):
        name = level.class_name.strip().lower()
        if progress.levels[name] < progress.classes[name].most_levels:
            shown = hit_die_shows(fight, character.build, progress.level + 1, progress.classes[name].die)
            return Level(class_name=level.class_name, hp=shown, favored=level.favored)
    raise Refused(f"{character.profile.name} has every level of its class. Pick another in the builder.")


def _with_choices_made(character: "Character", level: int) -> Build:
    """Up to that level. The later ones, and the spells of a file that has any, are another campaign's."""
    from roundkeeper.systems.pathfinder.builder.characters.earlier import build_at
    from roundkeeper.systems.pathfinder.builder.characters.random_npc import completed

    build = character.build
    chosen = completed(build_at(character, level), character.catalog, zlib.crc32(build.name.encode()))
    chosen = structs.replace(chosen, gear=build.gear, gold=build.gold, xp=build.xp)
    if level == len(build.levels):
        return chosen
    return structs.replace(
        chosen,
        levels=[*chosen.levels, *build.levels[level:]],
        spells=build.spells or chosen.spells,
        languages=build.languages or chosen.languages,
    )


def _level_built(table: Table, creature: Creature, files: Files, file: Path, choose: bool) -> None:
    """A file that has the level already, from another campaign or before an undo, keeps its levels and its XP."""
    fight, filed, level = table.state, workable(files.read(file)), creature.profile.level + 1
    build, xp = filed.build, experience_of(fight, creature)
    if len(build.levels) < level - 1:
        raise Refused(f"{creature.name} is at level {level - 1}, but {file.name} ends at level {len(build.levels)}.")
    if len(build.levels) < level:
        build = structs.replace(build, levels=[*build.levels, _next_level(fight, filed)])
        if xp >= (build.xp or 0):
            build = structs.replace(build, xp=xp, track=track_of(fight))
    filed = files.change(file, structs.replace(build, played=max(build.played, level)))
    if choose:
        filed = files.change(file, _with_choices_made(filed, level))
    character = take_file(table, creature, filed, level)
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
        table.remind("{} is on paper. Give its new totals.", creature, hint=f": update {who} level {level} hp N")
    else:
        table.remind(
            "{} has no character file here. Raise it to level {} where it was made and import it again, "
            "then: update {} from NAME-OR-FILE",
            creature,
            level,
            who,
        )


def check_earned(table: Table, creature: Creature) -> None:
    fight, level = table.state, creature.profile.level + 1
    if level > HIGHEST_LEVEL:
        raise Refused(f"{creature.name} has no level left to gain.")
    has, needed = experience_of(fight, creature), xp_for(level, track_of(fight))
    if has < needed:
        table.breach(f"Level {level} takes {needed:,} XP, and {creature.name} has {has:,}.")
        table.emit(ExperienceSet(creature.id, needed))


def _named(files: Files, creature: Creature, path: str) -> Path:
    file = files.find(path)
    filed, own = workable(files.read(file)).profile, creature.profile
    if not is_same_character(own, filed) and (filed.name != own.name or not is_built_alike(own, filed)):
        raise Refused(f"{path} does not hold {own.name}: the name, the race or the class differs.")
    return file


def _level(table: Table, creatures: list[Creature], choose: bool, path: str = "") -> None:
    files = files_of(table)
    levelled, left = [], []
    for creature in creatures:
        check_earned(table, creature)
        if file := _named(files, creature, path) if path else files.file_of(creature.profile):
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
        raise Refused("Nobody has the XP for another level.", hint="To give one anyway: force level-up ID")
    _level(table, creatures, choose)


@command("level-up <who> from <file> [choose]")
def level_up_from(table: Table, who: One, file: Word, choose: bool = False) -> None:
    """Likewise for a character whose file is in another folder."""
    _level(table, [who], choose, file)

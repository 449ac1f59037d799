"""The built characters at the table and their files: who is who, and what sheet a file gives to one in play."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.draft import Draft
from roundkeeper.systems.pathfinder.model.identity import is_companion_of, is_same_character
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.rewards.experience import level_earned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

if TYPE_CHECKING:  # most fights never need the builder, and it takes time to load
    from roundkeeper.systems.pathfinder.builder.characters.character import Character


class Files(Protocol):
    """What `table.library.characters()` gives."""

    def candidates(self, profile: Profile) -> list[Path]: ...

    def file_of(self, profile: Profile) -> Path | None: ...

    def find(self, reference: str) -> Path: ...

    def behind(self, reference: str, profile: Profile) -> Path | None: ...

    def read(self, file: Path) -> "Character": ...

    def draft(self, reference: str) -> Draft: ...

    def change(self, file: Path, build: Build) -> "Character":
        """It is written only if the command stands."""


def files_of(table: Table) -> Files:
    return cast(Files, table.library.characters())


def workable(character: "Character") -> "Character":
    if character.obstacle:
        raise Refused(character.obstacle)
    if not character.progress.level:
        raise Refused("A character needs a class before it can fight.")
    return character


def keys_of(creatures: Mapping[str, Creature], files: Files, file: Path) -> list[str]:
    """Which of these are the character of a file. Where that is in doubt, the GM must say."""
    found = {key: files.candidates(each.profile) for key, each in creatures.items()}
    keys = [key for key, candidates in found.items() if file in candidates]
    by_name = [creatures[key].profile for key in keys if not creatures[key].profile.origin]
    if any(len(found[key]) > 1 for key in keys) or any(each != by_name[0] for each in by_name):
        raise Refused(
            f"It is not sure whether {file.name} is the {creatures[keys[0]].name} that this campaign knows. "
            f"If it is: join {quoted(file.stem)} as {quoted(keys[0])}. If not, give it a new id after `as`."
        )
    return keys


def is_companion(fight: Fight, creature: Creature, companion: Profile, master: Creature) -> bool:
    """`companion` is from the master's file as it is now, and `master` as it was before it took that."""
    own, new = creature.profile.origin, companion.origin
    if new is None:
        return False
    if own:
        is_its = is_same_character(creature.profile, companion) or is_companion_of(creature.profile, master.profile)
        return is_its and own.companion == new.companion
    # A campaign from before there were ids knows a companion only by its master's name.
    name = f"{master.profile.name}'s {new.companion.partition(': ')[2]}"
    rivals = [each for each in fight.creatures.values() if each.id != master.id and each.side == master.side]
    is_sure = not any(each.profile.name == master.profile.name for each in rivals)
    return is_sure and (creature.profile.name, creature.side, creature.profile.text) == (name, master.side, "")


def _given_unmarked(creature: Creature, character: "Character") -> int:
    """Before there were ids, `level-up` left no other mark in a file than the XP that it wrote."""
    if origin := creature.profile.origin:
        return origin.given
    return character.progress.level if character.build.xp != creature.profile.experience else 0


def level_to_take(fight: Fight, creature: Creature, character: "Character") -> int:
    """A level that was added to the file comes with an update, if the campaign counts no XP or the XP allows it.

    One that a campaign has given waits to be given here too. That was another campaign, or it has been undone.
    """
    has, planned = creature.profile.level, character.progress.level
    if planned <= has or creature.profile.on_paper or creature.profile.text:
        return planned
    if max(character.build.played, _given_unmarked(creature, character)) > has:
        return has
    return max(has, min(planned, level_earned(fight, creature))) if creature.id in fight.ledger.xp else planned


def in_play(character: "Character", level: int) -> "Character":
    """At that level, and with its gold left to the ledger."""
    from roundkeeper.systems.pathfinder.builder.characters.character import Character
    from roundkeeper.systems.pathfinder.builder.characters.earlier import build_at

    return Character(build_at(character, level), character.catalog, place=character.place, funds=math.inf)


def sheet_for(creature: Creature, character: "Character", played: "Character") -> Profile:
    """The numbers of `played`, which is `character` in play. Another campaign's XP does not come with them."""
    profile, old = played.profile, creature.profile
    if character.build.played or (old.origin and old.origin.given) or profile.level < character.progress.level:
        profile = structs.replace(profile, experience=old.experience)
    if profile.origin and (given := _given_unmarked(creature, character)) > profile.level:
        profile = structs.replace(profile, origin=structs.replace(profile.origin, given=given))
    if profile.origin and not (profile.origin.states_gold or old.origin) and old.level < profile.level:
        gold_then = (in_play(character, old.level).profile.origin or profile.origin).gold
        profile = structs.replace(profile, origin=structs.replace(profile.origin, gold=gold_then))
    return profile

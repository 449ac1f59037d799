"""Taking a player's draft into its character's file, and that to the table."""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Word, number_from
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL, xp_for
from roundkeeper.systems.pathfinder.builder.characters.draft import mark_of
from roundkeeper.systems.pathfinder.play.drafts.changes import changes
from roundkeeper.systems.pathfinder.play.filed import files_of
from roundkeeper.systems.pathfinder.play.joining import join
from roundkeeper.systems.pathfinder.play.rewards.experience import experience_of, track_of
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.ledger_events import ExperienceSet

command = Commands("Set-up")


@command("take-draft <character> <draft> level <level> [as <who>]")
def take_draft(
    table: Table, character: Word, draft: Word, level: Annotated[int, number_from(1, HIGHEST_LEVEL)], who: Word = ""
) -> None:
    """Take what a player has built on their phone. Their seat gives this command, or the GM's Allow it."""
    fight, files = table.state, files_of(table)
    file, sent = files.find(character), files.draft(draft)
    filed, build = files.read(file).build, sent.build
    if mark_of(filed) != mark_of(sent.base):
        raise Refused(f"{file.name} has changed since its player asked. They can send it again.")
    if creature := fight.creatures.get(who.lower()):
        for change in changes(filed, build):
            table.say("{}, by its player, {}.", creature, change, heard=ITS_PARTY)
        xp = experience_of(fight, creature)
        if xp < (needed := xp_for(level, track_of(fight))):
            table.emit(ExperienceSet(creature.id, xp := needed))
        if build.xp is not None and level > creature.profile.level and xp >= build.xp:
            build = structs.replace(build, xp=xp, track=track_of(fight))
    files.change(file, build.with_marks_of(filed))
    join(table, character, who, level)
    if not creature:
        joined = fight.creatures[str(table.result["who"])]
        classes = "/".join(f"{name} {levels}" for name, levels in joined.profile.classes)
        table.say("{} was built by its player: {} {}.", joined, joined.profile.race, classes, heard=ITS_PARTY)

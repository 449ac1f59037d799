"""Giving a creature at the table new numbers, after a level or a purchase, without undoing what has befallen it."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Said, Who
from roundkeeper.engine.language import quoted
from roundkeeper.engine.limits import check_name_length
from roundkeeper.systems.pathfinder.builder.templates.applying import TEMPLATES, with_template
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.filed import (
    files_of,
    in_play,
    is_companion,
    level_to_take,
    sheet_for,
    workable,
)
from roundkeeper.systems.pathfinder.play.restocking import restocked
from roundkeeper.systems.pathfinder.play.rewards.spending import pay_for, with_its_starting_gold
from roundkeeper.systems.pathfinder.play.setup import goes_by_its_own_name, profile_named
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import room_near
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import settle
from roundkeeper.systems.pathfinder.rules.magic.precast import follow_new_block
from roundkeeper.systems.pathfinder.rules.magic.preparing import drop_what_no_longer_fits
from roundkeeper.systems.pathfinder.rules.slots import One, Reference
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet, CreatureEvent
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.homebrew import with_rulings_on

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.builder.characters.character import Character

command = Commands("Set-up")


class Updated(CreatureEvent, frozen=True, tag="updated"):
    profile: Profile
    gear: tuple[Item, ...]
    name: str = ""  # if it has a new one

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        creature.profile, creature.gear, creature.name = self.profile, self.gear, self.name or creature.name
        state.own_magic = state.own_magic.joined(self.profile.own_magic)

    def tell(self) -> Said:
        if "level" in self.profile.blanks:
            return Said("{} has new numbers.", (Who(self.who),), "good", heard=ITS_PARTY)
        return Said("{} has new numbers, at level {}.", (Who(self.who), self.profile.level), "good", heard=ITS_PARTY)


def _new_name(fight: Fight, creature: Creature, profile: Profile) -> str:
    """A character follows its file's name, unless the GM gave it another at the table."""
    if not profile.origin or profile.name == creature.profile.name or not goes_by_its_own_name(creature):
        return ""
    check_name_length(profile.name)
    is_taken = any(each.name == profile.name for each in fight.creatures.values())
    return f"{profile.name} ({creature.id})" if is_taken else profile.name


def _check_gear_is_known(old: Profile, new: Profile) -> None:
    if old.origin and new.origin:
        lost = {each.name for each in old.gear}.difference(old.origin.unknown).intersection(new.origin.unknown)
        if lost:
            raise Refused(
                f'{new.name} cannot be worked out. The shop no longer knows "{min(lost)}". Is its homebrew missing?'
            )


def renew(table: Table, creature: Creature, profile: Profile) -> None:
    _check_gear_is_known(creature.profile, profile)
    profile = with_rulings_on(creature.profile, with_its_starting_gold(creature, profile), creature.gear)
    gear, used_up = restocked(creature, profile)
    pay_for(table, creature, profile, used_up)
    before = creature.profile
    table.emit(Updated(creature.id, profile, gear, _new_name(table.state, creature, profile)))
    table.emit(BudgetSet(creature.id, structs.replace(creature.budget, swings=())))  # they point into the old attacks
    drop_what_no_longer_fits(table, creature, before)
    follow_new_block(table, creature, before)
    settle(table, creature)


def take_file(table: Table, creature: Creature, character: "Character", level: int) -> "Character":
    """For it and its companions at the table. Gives the character at that level."""
    fight, played = table.state, in_play(workable(character), level)
    followers = [
        (each, companion)
        for companion in played.companions
        for each in fight.order
        if each.profile != companion and is_companion(fight, each, companion, creature)
    ]
    profile = with_its_starting_gold(creature, sheet_for(creature, character, played))
    profile = with_rulings_on(creature.profile, profile, creature.gear)
    if structs.replace(profile, problems=creature.profile.problems) == creature.profile:
        table.say("{} is up to date.", creature)
    else:
        renew(table, creature, profile)
    for each, companion in followers:
        renew(table, each, companion)
    if level < character.progress.level:
        sentence = "{} is at level {} here, and its file at level {}."
        table.remind(
            sentence,
            creature,
            level,
            character.progress.level,
            hint=f"To give it the next: level-up {quoted(creature.id)}",
        )
    return played


def take_sheet(table: Table, creature: Creature, profile: Profile, reference: str, returning: bool = False) -> None:
    """`profile` is what `reference` stands for. A character's file is asked which of its levels are this table's."""
    files = files_of(table) if profile.origin and not profile.origin.companion else None
    if files and (file := files.behind(reference, profile)):
        character = workable(files.read(file))
        # A stored copy gives way to the file where it would change the level, unless it is ahead of the file.
        if (
            returning
            or character.profile == profile
            or creature.profile.level != profile.level <= character.progress.level
        ):
            take_file(table, creature, character, level_to_take(table.state, creature, character))
            return
    if not returning:  # otherwise the copy is older than what it left with
        renew(table, creature, profile)


@command("update <who> from <reference>")
def update(table: Table, who: One, reference: Reference) -> None:
    """Take what has changed on a creature's sheet. It keeps its wounds, effects, spent uses and what it has used up."""
    take_sheet(table, who, profile_named(table, reference), reference)


def _lay_template(name: str, table: Table, who: str) -> None:
    creature = table.state.creatures[who]
    squares = creature.sheet.squares
    renew(table, creature, with_template(creature.profile, name))
    if creature.at and creature.sheet.squares > squares:
        put(table, creature, room_near(table, creature, creature.at)._replace(z=creature.height // 5))


TEMPLATE_CHANGES = {name: partial(_lay_template, name) for name in TEMPLATES}

"""A block arrives under the spells that it is printed under. Their time starts then."""

from msgspec import structs

from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.profile import Precast, Profile
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, lift
from roundkeeper.systems.pathfinder.rules.magic.repertoire import printed_means
from roundkeeper.systems.pathfinder.rules.moments import Entered, Order, listens
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.printed_spells import (
    copies_marked_cast,
    effect_of,
    name_of,
    rounds_of,
    running_on,
    with_points_left,
)

TOPIC = "spells cast before the fight"


@listens(Entered, Order.READIED)
def arrive_under_spells(table: Table, moment: Entered) -> None:
    creature, profile = moment.actor, moment.actor.profile
    for cast in running_on(profile):
        _begin(table, creature, cast)
    if running := ", ".join(map(name_of, running_on(profile))):
        table.say("{} is already under {}.", creature, running, topic=TOPIC)
    if waiting := ", ".join(name_of(each) for each in profile.precast if not each.running):
        table.say("{} has not cast {}: its tactics name it, but its totals do not hold it.", creature, waiting)
    marked = {each.key: min(copies_marked_cast(each.note), each.uses) for each in printed_means(profile) if each.uses}
    if spent := {key: copies for key, copies in marked.items() if copies}:
        table.emit(UsesSet(creature.id, creature.used | spent))


def _as_laid(creature: Creature, profile: Profile, cast: Precast) -> Effect:
    effect = effect_of(profile, cast)
    cause = effect.cause and structs.replace(effect.cause, source=creature.id)
    return structs.replace(effect, source=creature.id, cause=cause)


def _begin(table: Table, creature: Creature, cast: Precast) -> None:
    rounds = rounds_of(creature.profile, cast)
    ends = None if rounds is None else table.state.after(rounds)
    lay_on(table, creature, structs.replace(_as_laid(creature, creature.profile, cast), ends=ends))


def follow_new_block(table: Table, creature: Creature, before: Profile) -> None:
    """A spell of both blocks runs on with its time and its points, or stays ended. Others begin or end with theirs."""
    old, new = ({name_of(each): each for each in running_on(block)} for block in (before, creature.profile))
    for name, cast in old.items():
        was = _as_laid(creature, before, cast)
        for effect in [each for each in creature.effects if each.cause == was.cause]:
            if name not in new:
                lift(table, creature, [effect])
            elif new[name] != cast:
                now = _as_laid(creature, creature.profile, new[name])
                now = with_points_left(now, max(now.amount - was.amount + effect.amount, min(1, effect.amount)))
                alter(table, creature, effect, cause=now.cause, modifiers=now.modifiers, amount=now.amount)
    for name, cast in new.items():
        if name not in old:
            _begin(table, creature, cast)

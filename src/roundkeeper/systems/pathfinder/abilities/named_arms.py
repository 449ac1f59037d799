"""Named arms that find, destroy or hold things. (Core, Magic Items: Specific Shields; Trident of Warning)"""

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spells import spell_named
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.actions import spend_use
from roundkeeper.systems.pathfinder.rules.gear.breakage import damage_item
from roundkeeper.systems.pathfinder.rules.magic.repertoire import caster_level, repertoire, ways_to_cast
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special
from roundkeeper.systems.pathfinder.rules.space.space import distance, within
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ItemSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.gear import Item

_WARNING_FEET = 680


@special("disintegrate a thing")
def disintegrate_a_thing(table: Table, cause: Cause, owner: Creature) -> None:
    """One that it holds or wears. Its toucher knows them only by their kind."""
    borne = sorted(enumerate(owner.gear), key=lambda each: each[1].place != "held")
    things = {item.name: index for index, item in borne if item.place in ("held", "worn") and item.hp}
    if not things:
        table.say("{} holds and wears nothing that {} could destroy.", owner, cause.name)
        return
    kinds = [f"{owner.gear[index].base or 'thing'} ({number})" for number, index in enumerate(things.values(), 1)]
    question = phrase("Which thing of {} is touched?", owner)
    index = things[table.ask(table.state.creatures[cause.source], "thing", question, list(things), kinds)]
    damage_item(table, owner, index, Total.flat("disintegrated", owner.gear[index].hp))


@special("find what swims")
def find_what_swims(table: Table, cause: Cause, wielder: Creature) -> None:
    fight = table.state
    swimmers = (each for each in fight.order if each.has("type:aquatic") and not each.dead and each is not wielder)
    found = [(each, distance(fight, wielder, each)) for each in swimmers if within(fight, wielder, each, _WARNING_FEET)]
    listed = ", ".join(each.name if feet is None else f"{each.name} at {feet} feet" for each, feet in found)
    table.remind("Aquatic creatures within {} feet of {}: {}.", _WARNING_FEET, wielder, listed or "none")


@procedure("scribe on it")
def scribe_on_it(using: Using) -> None:
    """It becomes a scroll in the gear, which is read like any other."""
    table, actor, name, most = using.table, using.actor, using.holding.name, using.figures.number(using.use.stores)
    where, spell = f"on the {name}", spell_named(using.choice.replace("’", "'"))
    if held := next((item for item in actor.gear if where in item.detail and not item.lost), None):
        raise Refused(f"The {name} holds a {held.name} already.", name)
    if (means := next((each for each in ways_to_cast(actor, spell) if each.is_spell), None)) is None:
        hint = did_you_mean(spell, [each.spell for each in repertoire(actor)])
        raise Refused(f'Name a spell that {actor.name} can still cast: choosing "SPELL".{hint}', name)
    if means.level > most:
        table.breach(f"The {name} holds a spell of level {most} at most.", name)
    if table.state.running:
        table.breach("Scribing takes hours, and cannot be done in an encounter.", name)
    if means.uses is not None:
        spend_use(table, actor, means.key, means.uses, spell)
    level = caster_level(actor, means)
    table.emit(ItemSet(actor.id, len(actor.gear), Item(name=f"scroll of {spell}", detail=f"CL {level}, {where}")))
    table.say("{} scribes {} {}.", actor, spell, where, topic=name, heard=ITS_PARTY)
    quarter_price = f"{25 * max(means.level, 0.5) * level / 4:.2f}"
    table.remind("Its materials cost {} gp, half of what a scroll's do.", quarter_price, topic=name)

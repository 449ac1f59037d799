"""Favored terrain and quarry. A favored enemy is a plain bonus: see creatures/class_traits. (Core, Classes: Ranger)"""

from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.effects.rolls import against_tags
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Confirming, Order, listens
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import bonuses_in, enemy_tags, favored_enemies, level_in

command = Commands("Class features")
TERRAIN_TOPIC = "favored terrain"
QUARRY_TOPIC = "quarry"
_AT_HOME = ("init", "skill:knowledge (geography)", "skill:perception", "skill:stealth", "skill:survival")


def favored_terrains(creature: Creature) -> dict[str, int]:
    return bonuses_in(creature.profile, "favored terrain", "favored terrains")


Terrain = Annotated[
    str, owned("one of its favored terrains, or none", "actor", lambda actor: [*favored_terrains(actor), "none"])
]


@command("<actor> favored-terrain <terrain>")
def enter_terrain(table: Table, actor: One, terrain: Terrain) -> None:
    """Say which of its favored terrains a ranger is in, or `none`. Say it before initiative is rolled."""
    if not favored_terrains(actor):
        raise Refused(f"{actor.name} has no favored terrain.", TERRAIN_TOPIC)
    lift(table, actor, actor.effects_of("favored terrain"))
    if bonus := favored_terrains(actor).get(terrain):
        modifiers = tuple(Modifier(to=stat, value=bonus) for stat in _AT_HOME)
        lay_on(table, actor, Effect(name=f"favored terrain ({terrain})", kind="favored terrain", modifiers=modifiers))
        table.say("{} is in a favored terrain: {}, +{}.", actor, terrain, bonus, topic=TERRAIN_TOPIC)
    else:
        table.say("{} is in no favored terrain.", actor, topic=TERRAIN_TOPIC)


def _hunts_better(creature: Creature) -> bool:
    return creature.has("improved quarry") or level_in(creature.profile, "ranger") >= 19


def can_name_quarry(creature: Creature) -> bool:
    return creature.has("quarry") or level_in(creature.profile, "ranger") >= 11 or _hunts_better(creature)


@command("<actor> quarry <target>")
def name_quarry(table: Table, actor: One, target: One) -> None:
    """Name a favored enemy as a ranger's quarry: a bonus to hit it, and every critical threat is confirmed."""
    if not can_name_quarry(actor) or target is actor:
        raise Refused(f"{actor.name} cannot make {target.name} its quarry.", QUARRY_TOPIC)
    is_favored = any(
        against_tags(natures(target)).issuperset(enemy_tags(each)) for each in favored_enemies(actor.profile)
    )
    if not is_favored or not sees(table.state, actor, target):
        table.breach("A quarry is a favored enemy, and in sight.", QUARRY_TOPIC)
    improved = _hunts_better(actor)
    with acting(table, actor, "free" if improved else "standard"):
        if earlier := actor.effects_of("quarry"):
            wait = "10 minutes" if improved else "an hour after the last one's death, or else a day"
            table.remind("A new quarry takes a wait of {}.", wait, topic=QUARRY_TOPIC)
            lift(table, actor, earlier)
        table.say("{} makes {} its quarry.", actor, target, topic=QUARRY_TOPIC)
        bonus = Modifier(to="attack", value=4 if improved else 2, type="insight", when=(f"target:{target.id}",))
        lay_on(table, actor, Effect(name=f"quarry: {target.name}", kind="quarry", source=target.id, modifiers=(bonus,)))


@listens(Confirming, Order.POWER)
def confirm_on_quarry(table: Table, moment: Confirming) -> None:
    if moment.actor.effects_of("quarry", moment.target.id):
        table.say("Against its quarry the critical hit needs no confirming.", topic=QUARRY_TOPIC)
        moment.certain = True

"""What a ranger does with its favored enemies and terrains. (Core, Classes: Ranger)"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.abilities.single_attacks import one_attack
from roundkeeper.systems.pathfinder.abilities.spellings import at, first_held, use_named
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import spend_use
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special, suffer
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.marking import aimed_at
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import left_by, stop_ability, use_as_recorded
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

command = Commands("Class features")
ENEMY, TERRAIN, QUARRY = "favored enemy", "favored terrain", "quarry"
_WAIT = "waiting for a quarry"


def _entries(actor: Creature, name: str) -> list[Holding]:
    return [each for each in actor.sheet.holdings if each.name == name]


def _favoring(using: Using) -> list[Holding]:
    """Its favored enemies that the target is one of, the best first."""
    kinds = natures(using.target)
    fitting = [each for each in _entries(using.actor, ENEMY) if kinds.issuperset(each.choice.split(", "))]
    if not fitting:
        using.table.breach(f"{using.target.name} is no favored enemy of {using.actor.name}.", using.holding.name)
    return sorted(fitting, key=lambda each: -each.fixed["n"])


def _terrain_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    name = quoted(holding.name)
    if any(each.name == f"{holding.name} ({holding.choice})" for each in left_by(actor, holding)):
        yield Offer(usual.group, f"Leave {holding.choice}", f"stop {name}")
    else:
        command = f"use {name} choosing {quoted(holding.choice)}"
        yield Offer(usual.group, f"In {holding.choice}", command, detail=usual.detail)


@procedure("enter a terrain", _terrain_offers)
def enter_a_terrain(using: Using) -> None:
    """Being somewhere takes no action, so it can be said on anybody's turn."""
    table, actor = using.table, using.actor
    terrains = {each.choice: each for each in _entries(actor, using.holding.name)}
    chosen = using.choice or table.ask(actor, "terrain", phrase("Which terrain is {} in?", actor), list(terrains))
    if chosen not in terrains:
        raise Refused(f"The favored terrains of {actor.name} are: {', '.join(terrains)}.", TERRAIN)
    there = using._replace(holding=terrains[chosen], choice=chosen)
    lift(table, actor, left_by(actor, using.holding))
    suffer(table, there.cause, there.figures.steps(using.use.does), actor)


@procedure("share a favored enemy")
def share_a_favored_enemy(using: Using) -> None:
    """The effect has the name of the feature, so that it does not stack with an ally's own."""
    table, fight, actor, target = using.table, using.table.state, using.actor, using.target
    best = _favoring(using)[:1]
    halves = tuple(
        aimed_at(target, structs.replace(each, value=int(each.value) // 2))
        for enemy in best
        for each in Figures(actor.sheet, enemy).modifiers(enemy.ability.modifiers)
    )
    with using.paid_for():
        for ally in fight.order if best else ():
            notices = sees(fight, ally, actor) or not ally.has("deafened")
            is_near = within(fight, actor, ally, using.figures["radius"])
            if ally is not actor and not (ally.opposes(actor) or ally.is_down) and notices and is_near:
                table.say("{} has +{} against {}.", ally, halves[0].value, target, tone="good", heard=ITS_PARTY)
                ends = fight.after(using.figures["rounds"])
                lay_on(table, ally, Effect(name=ENEMY, source=actor.id, modifiers=halves, ends=ends))


@procedure("name a quarry")
def name_a_quarry(using: Using) -> None:
    table, actor = using.table, using.actor
    _favoring(using)
    earlier = left_by(actor, using.holding)
    if earlier or any(each.name == _WAIT for each in actor.effects):
        table.breach(f"{actor.name} has one quarry at a time, and must wait before the next.", QUARRY)
    lift(table, actor, earlier)
    use_as_recorded(using)


@special("wait for a quarry")
def wait_for_a_quarry(table: Table, cause: Cause, actor: Creature) -> None:
    last, holding = table.state.creatures.get(cause.choice), first_held(actor, QUARRY)
    if holding:
        minutes = Figures(actor.sheet, holding)["wait" if last and not last.dead else "wait_if_dead"]
        lay_on(table, actor, Effect(name=_WAIT, kind="recharge", ends=table.state.after(minutes * ROUNDS_IN["minute"])))


@procedure("hunt a favored enemy")
def hunt_a_favored_enemy(using: Using) -> None:
    """Once a day for each kind of enemy."""
    counters = [f"{using.holding.name} ({each.choice})" for each in _favoring(using)]
    for counter in sorted(counters, key=lambda each: using.actor.used.get(each, 0))[:1]:
        spend_use(using.table, using.actor, counter, 1, counter)
    one_attack(using)


@special("subdue")
def subdue(table: Table, cause: Cause, target: Creature) -> None:
    hurt(table, target, Total.flat("its hit points", max(0, target.hp)), frozenset({"nonlethal"}))


Terrain = Annotated[
    str,
    owned(
        "one of its favored terrains, or none",
        "actor",
        lambda actor: [*(each.choice for each in _entries(actor, TERRAIN)), "none"],
    ),
]


@command("<actor> favored-terrain <terrain>")
def enter_terrain(table: Table, actor: One, terrain: Terrain) -> None:
    """Say which of its favored terrains a ranger is in, or `none`. Say it before initiative is rolled."""
    if terrain == "none" and (holding := first_held(actor, TERRAIN)):
        stop_ability(table, actor, holding.key)
    else:
        use_named(table, actor, TERRAIN, choice=terrain)


@command("<actor> quarry <target>")
def name_quarry(table: Table, actor: One, target: One) -> None:
    """Name a favored enemy as a ranger's quarry: a bonus to hit it, and every critical threat is confirmed."""
    use_named(table, actor, QUARRY, at(target))


@procedure("lend its own")
def lend_its_own(using: Using) -> None:
    """The target has the abilities that the steps give, with its choices and numbers, until it lends them again."""
    table, actor, target, name = using.table, using.actor, using.target, using.holding.name
    if target is actor or actor.opposes(target):
        table.breach(f"{target.name} is no companion of {actor.name}.", name)
    keys = {key for step in using.use.does for key in step.gives}
    lent = tuple(Held(key=e.key, choice=e.choice, figures=e.fixed) for e in actor.sheet.holdings if e.key in keys)
    with using.paid_for():
        for each in table.state.order:
            lift(table, each, [effect for effect in each.effects_of("power", actor.id) if effect.name == name])
        lay_on(table, target, Effect(name=name, kind="power", source=actor.id, abilities=lent))

"""Splitting in two, being mended by an energy, and failing in sunlight. (Bestiary, Universal Monster Rules; Golem)"""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Modifier
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import Arrival, bring_in, room_near
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift, take_stance
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.harm.reduction import Mending, is_weapon_damage
from roundkeeper.systems.pathfinder.rules.moments import Order, Struck, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.space.sight import light_at
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.events import InitiativeSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.weapons import PHYSICAL

_JUST_AFTER = 1 / 4096
_HALVED = "halved"  # the kind of effect that takes the other half's hit points away


@listens(Struck, Order.CONSEQUENCE)
def split_in_two(table: Table, moment: Struck) -> None:
    """A blow that is of other kinds too, as a bite is, does not cut it."""
    ooze, words = moment.actor, moment.words
    cutting = words & PHYSICAL if is_weapon_damage(words) else ()
    is_cut = bool(cutting) and all(ooze.has(f"split-by:{kind}") for kind in cutting)
    if ooze.dead or not (is_cut or any(ooze.has(f"split-by:{kind}") for kind in words.intersection(ENERGIES))):
        return
    holding = next((each for each in ooze.sheet.holdings if "splits" in each.ability.grants), None)
    if holding is None or ooze.hp < max(2, Figures(ooze.sheet, holding)["least"]):
        return
    half = ooze.hp // 2
    table.say("{} splits in two.", ooze, tone="warning", topic=holding.name, heard=EVERYBODY)
    result = dict(table.result)
    (twin,) = bring_in(table, ooze.profile, "", Arrival(side=ooze.side, hidden=ooze.hidden), ooze.side, rolls=False)
    table.result = result
    for each, grants in ((ooze, ()), (twin, ("worth-no-xp",))):
        less = Modifier(to="hp", value=half - each.hp)
        name = f"split at {2 * half} hp"
        lay_on(table, each, Effect(name=name, kind=_HALVED, modifiers=(less,), grants=grants))
    if ooze.at:
        put(table, twin, room_near(table, twin, ooze.at))
    if ooze.initiative:
        table.emit(InitiativeSet(twin.id, (ooze.initiative[0], ooze.initiative[1] - _JUST_AFTER / half)))


@listens(Mending, Order.CONSEQUENCE)
def mend(table: Table, moment: Mending) -> None:
    """A point for every 3, and what is left over as temporary hit points. In some, it also ends a slowing."""
    golem, points = moment.actor, moment.damage // 3
    slowing = [each for each in golem.effects if each.cause and each.cause.name in ("slow", "reaction to magic")]
    if slowing and golem.has("mending-ends-slow"):
        table.say("{} is no longer slowed.", golem)
        lift(table, golem, slowing)
    excess = points - golem.wounds
    if points and golem.wounds:
        heal(table, golem, Total.flat(f"a third of {moment.damage} {moment.energy}", points))
    if excess > golem.temp_hp and not golem.dead:
        name = f"charged with {moment.energy}"
        table.say("{} gains {} temporary hit points.", golem, excess)
        lift(table, golem, [each for each in golem.effects if each.name == name])
        lay_on(table, golem, Effect(name=name, temp_hp=excess))


@listens(TurnBegan, Order.POWER)
def fail_in_sunlight(table: Table, moment: TurnBegan) -> None:
    """Bright light over the whole scene is taken for the sun's. That of a spell is not."""
    fight, creature = table.state, moment.actor
    is_at_risk = fight.light == "bright" and creature.has("powerless-in-sunlight")
    if is_at_risk and light_at(fight, box_of(fight, creature), creature, creature) == "bright":
        table.say("{} is powerless in sunlight: staggered, and unable to attack.", creature, topic="staggered")
        take_stance(table, creature, "sunlight", conditions=("staggered",), grants=("no-attacks",))

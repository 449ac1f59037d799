"""The rage powers that are used, rather than always on. (Core, Classes: Barbarian)"""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.abilities.rage import POWER, rage_of, rage_powers
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.steps import Action, Modifier, Power, Step
from roundkeeper.systems.pathfinder.rules.actions import acting, actions_left, is_turn_of, marked, spend, spend_use
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.harm.damage import heal
from roundkeeper.systems.pathfinder.rules.maneuvers.special_actions import cow
from roundkeeper.systems.pathfinder.rules.moments import Confirming, Order, listens
from roundkeeper.systems.pathfinder.rules.outcomes.powers import inure, is_inured, unleash
from roundkeeper.systems.pathfinder.rules.slots import One, listed
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import Pool, level_in

command = Commands("Class features")
TOPIC = "rage powers"


class Use(NamedTuple):
    """One use of a power."""

    table: Table
    actor: Creature
    name: str
    target: Creature | None

    @property
    def level(self) -> int:
        return level_in(self.actor.profile, "barbarian") or self.actor.profile.level


def _guard(use: Use, against: str) -> None:
    table, actor = use.table, use.actor
    dodge = Modifier(to="ac", value=1 + use.level // 6, type="dodge", when=(against,))
    ends = table.state.after(max(1, actor.sheet.modifier("con")))
    lift(table, actor, [effect for effect in actor.effects_of(POWER) if effect.name == use.name])
    lay_on(table, actor, Effect(name=use.name, kind=POWER, modifiers=(dodge,), ends=ends))


def _for_one_roll(use: Use, *modifiers: Modifier) -> None:
    effect = Effect(name=use.name, kind=POWER, modifiers=modifiers, ends_on=("use",), turn_of=use.actor.id)
    lay_on(use.table, use.actor, effect)


def _surge(use: Use) -> None:
    maneuvers = (Modifier(to=stat, value=use.level) for stat in ("cmb", "cmd"))
    _for_one_roll(use, *maneuvers, Modifier(to="ability-checks", value=use.level, when=("str",)))


def _renew(use: Use) -> None:
    dice, constitution = f"{min(5, max(1, use.level // 4))}d8", Total.of([use.actor.sheet.ability_part("con")])
    healed = use.table.roll(use.actor, phrase("{}", use.name), dice, constitution).total
    heal(use.table, use.actor, healed.plus("never below 0", max(0, -healed.value)))


def _glare(use: Use) -> None:
    if use.target is None or use.target is use.actor:
        raise Refused(f"Name the foe: {use.actor.id} rage-power intimidating glare TARGET", TOPIC)
    if not adjacent(use.table.state, use.actor, use.target):
        use.table.breach(f"{use.target.name} is not adjacent to {use.actor.name}.", TOPIC)
    cow(use.table, use.actor, use.target, None, "1d4")


def _howl(use: Use) -> None:
    table, actor = use.table, use.actor
    howl = Power(
        name=use.name,
        save="will",
        dc=10 + use.level // 2 + actor.sheet.modifier("str"),
        against=("fear", "mind-affecting"),
        does=(Step(conditions=("panicked",), lasts="1d4+1 rounds"),),
    )
    near = [foe for foe in table.state.foes_of(actor) if within(table.state, actor, foe, 30)]
    shaken = [foe for foe in near if foe.has("shaken") and not is_inured(foe, actor, howl)]
    if not shaken:
        table.say("No shaken foe within 30 feet is open to it.")
    unleash(table, actor, howl, shaken)
    for foe in shaken:
        inure(table, foe, actor, howl)


class RagePower(NamedTuple):
    action: Action
    once_a: str  # "rage", "day" or nothing
    does: Callable[[Use], None]


USED_POWERS = {
    "guarded stance": RagePower("move", "", lambda use: _guard(use, "melee")),
    "rolling dodge": RagePower("move", "", lambda use: _guard(use, "ranged")),
    "powerful blow": RagePower(
        "swift", "rage", lambda use: _for_one_roll(use, Modifier(to="damage", value=1 + use.level // 4))
    ),
    "surprise accuracy": RagePower(
        "swift", "rage", lambda use: _for_one_roll(use, Modifier(to="attack", value=1 + use.level // 4, type="morale"))
    ),
    "strength surge": RagePower("immediate", "rage", _surge),
    "renewed vigor": RagePower("standard", "day", _renew),
    "intimidating glare": RagePower("move", "", _glare),
    "terrifying howl": RagePower("standard", "", _howl),
}
_MIGHTY_SWING = Pool(f"{POWER}: mighty swing", 1)


def pool_of(name: str) -> Pool | None:
    once_a = USED_POWERS[name].once_a
    return Pool(f"{POWER}: {name}" if once_a == "rage" else name, 1) if once_a else None


@command("<actor> rage-power <name> [<target>]")
def use_rage_power(
    table: Table,
    actor: One,
    name: Annotated[str, listed("a rage power that takes an action", lambda context: USED_POWERS, 2)],
    target: One | None = None,
) -> None:
    """Use a rage power that takes an action, such as guarded stance or strength surge."""
    power = USED_POWERS[name]
    if name not in rage_powers(actor.profile):
        table.breach(f"{actor.name} does not have {name}.", TOPIC)
    if not rage_of(actor):
        raise Refused(f"{actor.name} is not raging.", TOPIC)
    if pool := pool_of(name):
        if not actor.left_of(pool):
            table.breach(f"{actor.name} can use {name} only once a {power.once_a}.", TOPIC)
        spend_use(table, actor, *pool, name)
    with acting(table, actor, power.action):
        table.say("{} uses {}.", actor, name, topic=TOPIC)
        power.does(Use(table, actor, name, target))


def _has_immediate_action(table: Table, actor: Creature) -> bool:
    if is_turn_of(table.state, actor):
        return "swift" in actions_left(table.state, actor) and not actor.effects_of("casting")
    return not marked(actor, "immediate") and not marked(actor, "readied") and not actor.has("flat-footed")


@listens(Confirming, Order.CONSEQUENCE)
def swing_mightily(table: Table, moment: Confirming) -> None:
    actor = moment.actor
    if moment.certain or not rage_of(actor) or "mighty swing" not in rage_powers(actor.profile):
        return
    able = actor.left_of(_MIGHTY_SWING) and actor.can_act and _has_immediate_action(table, actor)
    if able and table.ask(actor, "mighty swing", phrase("Does {} use mighty swing?", actor), ("yes", "no")) == "yes":
        if table.state.running:
            spend(table, actor, "immediate")
        spend_use(table, actor, *_MIGHTY_SWING, "mighty swing")
        table.say("A mighty swing confirms the critical hit.", topic=TOPIC)
        moment.certain = True

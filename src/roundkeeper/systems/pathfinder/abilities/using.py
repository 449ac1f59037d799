"""The commands that use and stop an ability."""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot, Word, plain
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Effect
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, spend_use
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.stomachs import digestion
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, Style
from roundkeeper.systems.pathfinder.rules.effects.rolls import rounds_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift_on
from roundkeeper.systems.pathfinder.rules.magic.aiming import (
    AIM,
    Aiming,
    check_square,
    check_targets,
    shelter_from,
    within_area,
)
from roundkeeper.systems.pathfinder.rules.moments import Attacking, announce
from roundkeeper.systems.pathfinder.rules.outcomes.powers import cause_from, unleash
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve, saves_against
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.rules.using.arming import can_be_armed
from roundkeeper.systems.pathfinder.rules.using.choosing_items import power_of_item
from roundkeeper.systems.pathfinder.rules.using.uses import left_by, stop_ability, use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.holds import engulfing_riders

command = Commands("Magic")


def usable_powers(fight: Fight, actor: Creature) -> dict[str, Power]:
    return {
        name: power for name, power in actor.powers.items() if power.use in ("action", "gaze", "engulf")
    } | fight.defined


def usable_holdings(actor: Creature) -> dict[str, Holding]:
    """By name. An item also goes by its name in the gear, which tells two of a kind apart."""
    usable = [each for each in actor.sheet.holdings if each.ability.use or can_be_armed(each.ability)]
    spellings = ((name, each) for each in reversed(usable) for name in (each.item, *each.ability.also, each.name))
    in_full = {
        f"{each.item} ({each.thing[1]})".lower(): each for each in reversed(usable) if each.thing and each.thing[1]
    }
    return {name: each for name, each in spellings if name} | in_full


def _ability_names(context: Context) -> list[str]:
    actor: Creature = context.given["actor"]
    printed = [
        *(each.name.lower() for each in actor.profile.specials),
        *(each.name for each in actor.profile.traits if each.section == "attack"),
    ]
    return list(dict.fromkeys([*usable_holdings(actor), *usable_powers(context.state, actor), *printed]))


def _read_ability(text: str, context: Context) -> str | None:
    names = sorted(_ability_names(context), key=lambda name: plain(name) != plain(text))
    usable = [*usable_holdings(context.given["actor"]), *usable_powers(context.state, context.given["actor"])]
    fitting = [name for name in names if f"{plain(name)} ".startswith(f"{plain(text)} ")]
    return next((name for name in fitting if name in usable), next(iter(fitting), None))


def _count_use(table: Table, actor: Creature, power: Power) -> None:
    """A creature's several breaths share one recharge."""
    family = "breath weapon" if power.name.startswith("breath weapon") else power.name
    if any(effect.name == f"{family} recharging" for effect in actor.effects):
        table.breach(f"The {family} of {actor.name} has not recharged.", "breath weapon")
    if power.uses:
        spend_use(table, actor, family, power.uses, family)
    if power.recharge:
        rounds = rounds_of(table, actor, power.recharge, f"{family} recharging", is_own=True)
        lay_on(table, actor, Effect(name=f"{family} recharging", kind="recharge", ends=table.state.after(rounds)))


@command(f"<actor> use <ability> [defensively] [choosing <choice>...] {CIRCUMSTANCES} {AIM}")
def use(
    table: Table,
    actor: One,
    ability: Annotated[str, Slot("one of its abilities", _read_ability, _ability_names, 6)],
    aiming: Aiming,
    style: Style,
    choice: tuple[Word, ...] = (),
) -> None:
    """Use a class feature, a power, an item or an effect that the GM has defined, at targets or at a square."""
    fight = table.state
    if ability not in fight.defined and (holding := usable_holdings(actor).get(ability)):
        holding, chosen = power_of_item(actor, holding, ability, " ".join(choice).lower())
        use_ability(table, actor, holding, aiming, style, chosen)
        return
    power = usable_powers(fight, actor).get(ability)
    if power is None:
        text = next(
            (each.text for each in actor.profile.specials if each.name.lower() == ability), actor.trait(ability) or ""
        )
        with acting(table, actor, "standard"):
            table.remind("{} uses {} as a standard action; it is not automated. {}", actor, ability, text)
        return
    cause, aim = cause_from(actor, power), aiming.aim()
    if aim.square:
        check_square(table, actor, power.area, aim.square, power.feet or None)
    targets = within_area(fight, actor, power.area, cause, aim) if power.area else aiming.creatures
    if not (aim.square or aim.targets or (power.area and power.area.on_caster)):
        if power.save or power.touch or power.area:
            hint = ", or point it at a square" if power.area else ""
            raise Refused(f"Name the targets of {ability}{hint}.", "targets")
        targets = [actor]
    if not power.area:
        feet = speed(actor.sheet).value if power.use == "engulf" else power.feet
        check_targets(table, actor, targets, feet or None)
    if power.save or power.touch:
        forbid(table, actor, "no-attacks", "attack")
        targets = [each for each in targets if each is not actor]
    with acting(table, actor, power.action):
        table.say("{} uses {}.", actor, ability)
        _count_use(table, actor, power)
        was_able = actor.can_act
        if targets and (power.save or power.touch):
            announce(table, Attacking(actor, targets[0]))
        if actor.can_act or not was_able:  # only an interruption stops it now
            _put_to_work(table, actor, power, targets, aiming, style)


def _running(actor: Creature) -> dict[str, str]:
    """The key of each ability that it can stop, by name."""
    left = {name: each.key for name, each in usable_holdings(actor).items() if left_by(actor, each)}
    for holding in (each for each in actor.sheet.holdings if actor.keeping_up(each.key)):
        left |= dict.fromkeys(holding.ability.also, holding.key)
    return left | {each.name: each.cause.key for each in actor.effects_of(KEPT_UP) if each.cause}


@command("<actor> stop <ability>")
def stop(
    table: Table,
    actor: One,
    ability: Annotated[str, owned("something that it keeps up", "actor", lambda actor: list(_running(actor)))],
) -> None:
    """End a use that lasts, such as boots of speed, a smite or a wild shape."""
    stop_ability(table, actor, _running(actor)[ability])


def _put_to_work(
    table: Table, actor: Creature, power: Power, targets: list[Creature], aiming: Aiming, style: Style
) -> None:
    working = Working(table, cause_from(actor, power))
    if power.use == "engulf":
        for target in targets:
            _engulf(table, actor, power, target)
        table.remind("Move {} over those it engulfs, and push aside those who saved.", actor, topic="engulf")
    elif power.touch:
        for target in targets:
            if power.touch == "melee":
                check_attack_reach(table, actor, target, style)
            touch(table, working, power.does, target, style, ranged=power.touch == "ranged", increment=power.increment)
    elif not targets:
        table.say("It affects nobody.")
    elif power.once_saved:
        unleash(table, actor, power, targets)
    else:
        resolve(working, power.does, targets, shelter_from(table.state, actor, power.area, working.cause, aiming.aim()))
    if power.save:
        lift_on(table, actor, "attacking")


def _engulf(table: Table, actor: Creature, power: Power, target: Creature) -> None:
    """The victim is pinned inside until it escapes, and suffers the power's damage as each of its turns starts."""
    cause = cause_from(actor, power)
    if target.sheet.size > actor.sheet.size or target.has("immune:grapple") or target.has("incorporeal"):
        table.say("{} cannot engulf {}.", actor, target, topic="engulf")
        return
    if actor.effects_of("holding", target.id) or (not target.has("helpless") and saves_against(table, cause, target)):
        return
    table.say("{} engulfs {}, who is pinned and has no air.", actor, target, tone="bad", topic="engulf")
    inside = Effect(name=power.name, kind="held", source=actor.id, conditions=("pinned",), each_turn=digestion(power))
    lay_on(table, actor, Effect(name="engulfing", kind="holding", source=target.id))
    lay_on(table, target, structs.replace(inside, cause=cause))
    suffer(table, cause, tuple(step for step in power.does if not step.damage), target)
    for rider in engulfing_riders(actor.profile, actor.powers.values()):
        unleash(table, actor, rider, [target])

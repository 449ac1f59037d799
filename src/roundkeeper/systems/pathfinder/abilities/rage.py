"""The barbarian's spellings, blocks that are printed raging, and the rage powers that need code."""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Cause
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import actions_left, budget, is_turn_of
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach, next_swing
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry, full_routine
from roundkeeper.systems.pathfinder.rules.attack.strike import strike
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lay_on, take_stance
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.maneuvers.special_actions import cow
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import check_possible, melee_weapon
from roundkeeper.systems.pathfinder.rules.moments import Entered, Order, Stopped, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.movement.rushes import rush
from roundkeeper.systems.pathfinder.rules.outcomes.steps import special, suffer
from roundkeeper.systems.pathfinder.rules.slots import One, listed
from roundkeeper.systems.pathfinder.rules.using.arming import can_be_armed
from roundkeeper.systems.pathfinder.rules.using.keeping_up import EACH_ROUND, keep_up
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import stop_ability, use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.calm_figures import CALM
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

command = Commands("Class features")
RAGE = "class:rage"


@command("<actor> rage")
def rage(table: Table, actor: One) -> None:
    """Fly into a rage, as a free action. Each of its turns then takes one of the day's rounds."""
    if (holding := actor.sheet.holding(RAGE)) is None:
        raise Refused(f"{actor.name} cannot rage. For a character on paper, use bonus.", "rage")
    if actor.keeping_up(RAGE):
        raise Refused(f"{actor.name} is already raging.", "rage", hint=f"To stop: {actor.id} end-rage")
    use_ability(table, actor, holding, Aiming(), PLAIN)


@command("<actor> end-rage")
def end_rage(table: Table, actor: One) -> None:
    """Stop raging. The hit points that rage gave are lost, and fatigue lasts twice as long as it did."""
    if not actor.keeping_up(RAGE):
        raise Refused(f"{actor.name} is not raging.", "rage")
    stop_ability(table, actor, RAGE)


def _used_powers(context: Context) -> dict[str, Holding]:
    """Those that it lacks too, since the GM may allow one."""
    actor: Creature | None = context.given.get("actor")
    records = records_with(actor.profile.homebrew if actor else ())
    keys = (
        key for key, each in records.by_key.items() if "has:raging" in each.when and (each.use or can_be_armed(each))
    )
    return {holding.name: holding for holding in map(records.holding, keys)}


@command("<actor> rage-power <name> [<target>]")
def use_rage_power(
    table: Table,
    actor: One,
    name: Annotated[str, listed("a rage power that is used", _used_powers, 3)],
    target: One | None = None,
) -> None:
    """Use a rage power, such as guarded stance or knockback."""
    holding = next((each for each in actor.sheet.holdings if each.name == name), None)
    if holding is None:
        table.breach(f"{actor.name} does not have {name}.", "rage powers")
        records = records_with(actor.profile.homebrew)
        holding = records.holding(records.named(("class", "homebrew", "feat"), name)[0])
    if not actor.keeping_up(RAGE):
        raise Refused(f"{actor.name} is not raging.", "rage powers")
    is_aimed = holding.ability.use and (holding.ability.use.targets or holding.ability.use.area)
    use_ability(table, actor, holding, Aiming(targets=((target,),) if target and is_aimed else ()), PLAIN)


@listens(Entered, Order.POWER)
def arrive_raging(table: Table, moment: Entered) -> None:
    actor = moment.actor
    for printed in actor.sheet.as_printed.effects:
        if printed.kind == KEPT_UP and printed.cause and not actor.keeping_up(printed.cause.key):
            table.say(
                "{} is printed raging.", actor, topic=printed.name, hint=f"For its calm figures: {actor.id} end-rage"
            )
            cause = structs.replace(printed.cause, source=actor.id)
            lay_on(table, actor, structs.replace(printed, source=actor.id, cause=cause))


@listens(TurnBegan, Order.POWER)
def begin_to_pay(table: Table, moment: TurnBegan) -> None:
    """A printed rage costs nothing until the first turn."""
    for kept in moment.actor.effects_of(KEPT_UP):
        if kept.cause and not kept.each_turn:
            alter(table, moment.actor, kept, each_turn=EACH_ROUND)
            keep_up(table, kept.cause, moment.actor)


@listens(Stopped, Order.CONSEQUENCE)
def point_out_calm_figures(table: Table, moment: Stopped) -> None:
    actor = moment.actor
    if moment.key != RAGE or actor.dead:
        return
    departing = ["hit points"] * any(part.label == CALM for part in actor.sheet.max_hp.parts)
    departing += dict.fromkeys(f"{weapon.name} damage" for weapon in actor.arsenal.weapons if weapon.calm_damage)
    if departing:
        table.remind("{} follows its Base Statistics where they depart from the rule: {}.", actor, ", ".join(departing))


@procedure("bull rush for an attack")
def rush_for_an_attack(using: Using) -> None:
    """It takes the next attack of a full attack, or else the first, after which the rest may follow."""
    table, actor, target, style = using.table, using.actor, using.target, using.style
    fight = table.state
    check_possible(table, actor, target, "bull rush")
    check_attack_reach(table, actor, target, style)
    follows = bool(actor.budget.swings)
    could_go_on = "full-round" in actions_left(fight, actor) and is_turn_of(fight, actor)
    penalties = next_swing(table, actor).penalties if follows else ()
    with using.paid_for("free" if follows else "standard"):
        take_stances(table, actor, style)
        if could_go_on and not (weapon := melee_weapon(fight, actor, target, "")).ranged:
            budget(table, actor, swings=tuple(full_routine(table, actor, weapon, Flurry())[1:]))
        rush(table, actor, target, style, *(Bonus(*each) for each in penalties), safe=True)
        if table.result.get("success"):
            suffer(table, structs.replace(using.cause, kind="blow"), using.figures.steps(using.use.does), target)


@special("demoralize for longer")
def glare(table: Table, cause: Cause, target: Creature) -> None:
    cow(table, table.state.creatures[cause.source], target, None, "1d4")


@special("bite in a hold")
def bite_in_a_hold(table: Table, cause: Cause, target: Creature) -> None:
    actor = table.state.creatures[cause.source]
    for bite in actor.arsenal.named("bite")[:1]:
        if strike(table, actor, target, Blow(bite)).landed:
            take_stance(table, actor, cause.name, Modifier(to="cmb", value=2, when=("maneuver:grapple",)))

"""The attack and full-attack actions, and the coup de grace. (Core, Combat: Standard Actions; Full Attack)"""

from collections.abc import Sequence

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.combat.actions import (
    acting,
    actions_left,
    budget,
    forbid,
    is_turn_of,
    mark,
    provoke,
    require_feat,
    spend,
)
from roundkeeper.systems.pathfinder.combat.blow_damage import deal_damage
from roundkeeper.systems.pathfinder.combat.circumstances import range_penalty
from roundkeeper.systems.pathfinder.combat.outcomes import Working
from roundkeeper.systems.pathfinder.combat.positions import on_map
from roundkeeper.systems.pathfinder.combat.resolution import resolve
from roundkeeper.systems.pathfinder.combat.rolls import d20, judge, meets, saving_throw
from roundkeeper.systems.pathfinder.combat.routines import FLURRY, Flurry, blow_of, full_routine
from roundkeeper.systems.pathfinder.combat.splash import scatter, splash_over
from roundkeeper.systems.pathfinder.combat.strike import (
    MISSED,
    check_attack,
    follow_through,
    out_of_range,
    strike,
    touch,
)
from roundkeeper.systems.pathfinder.combat.style import PLAIN, STYLE, Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.combat.vitals import kill, lift, take_stance
from roundkeeper.systems.pathfinder.combat.wielding import (
    choose_weapon,
    expend,
    has_shots,
    load_if_needed,
    needs_loading,
    wield,
)
from roundkeeper.systems.pathfinder.content.steps import Modifier
from roundkeeper.systems.pathfinder.creatures.arsenal import touch_attack
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Swing
from roundkeeper.systems.pathfinder.creatures.effects import Effect
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon, attack_bonus
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.geometry import Box
from roundkeeper.systems.pathfinder.grid.space import adjacent, at_hand, feet_between, reaches
from roundkeeper.systems.pathfinder.slots import At, AttackName, One

command = Commands("Attacking")
_VITAL_STRIKES = ("vital strike", "improved vital strike", "greater vital strike")
_EASY_PREY = ("dazed", "flat-footed", "paralyzed", "staggered", "stunned", "unconscious")


def report_hit(table: Table, hit: Hit) -> None:
    table.result |= {"total": hit.total, "success": hit.landed, "critical": hit.critical, "damage": hit.dealt}


def prepare(table: Table, actor: Creature, target: Creature, style: Style) -> Weapon:
    """Take the stances, choose the weapon, and check that it can be used on this target."""
    take_stances(table, actor, style)
    weapon = choose_weapon(table.state, actor, target, style.weapon)
    check_attack(table, actor, target, weapon, style)
    return weapon


@command(f"<actor> attack <target> [vital-strike] [cleave] {STYLE}")
def attack(
    table: Table, actor: One, target: One, style: Style, vital_strike: bool = False, cleave: bool = False
) -> None:
    """One attack, as a standard action. `total` and `damage` take what a player calls out."""
    charge = next((effect for effect in actor.effects_of("charge") if effect.name == style.weapon), None)
    if charge:
        deliver(table, actor, [target], charge, style)
        return
    load_if_needed(table, actor, choose_weapon(table.state, actor, target, style.weapon))
    could_go_on = "full-round" in actions_left(table.state, actor) and is_turn_of(table.state, actor)
    with acting(table, actor, "standard"):
        weapon = prepare(table, actor, target, style)
        if vital_strike:
            require_feat(table, actor, "vital strike")
        if vital_strike and cleave:
            table.breach("Cleave is an action of its own, so it does not go with Vital Strike.", "cleave")
        if cleave:
            _cleave(table, actor, target, weapon, style)
            return
        extra_dice = vital_strike * max(1, sum(map(actor.has, _VITAL_STRIKES)))
        report_hit(table, strike(table, actor, target, Blow(weapon, style, extra_dice=extra_dice)))
        if could_go_on and not (vital_strike or weapon.paired):
            swings = full_routine(table, actor, weapon, Flurry())
            swings.remove(next(swing for swing in swings if actor.arsenal.weapons[swing.weapon] is weapon))
            budget(table, actor, swings=tuple(swings))


def _cleave(table: Table, actor: Creature, target: Creature, weapon: Weapon, style: Style) -> None:
    require_feat(table, actor, "cleave")
    if weapon.ranged:
        table.breach("Cleave takes a melee attack.", "cleave")
    take_stance(table, actor, "Cleave", Modifier(to="ac", value=-2))
    fight, struck = table.state, [target]
    while (hit := strike(table, actor, struck[-1], Blow(weapon, style))).landed and actor.can_act:
        style = _next_blow(style)
        beside = [
            foe.id
            for foe in fight.foes_of(actor)
            if not any(foe is each for each in struck) and not foe.is_down
            if adjacent(fight, foe, struck[-1]) and reaches(fight, actor, weapon, foe)
        ]
        if not beside or (len(struck) > 1 and not actor.has("great cleave")):
            break
        options = beside if actor.at else [*beside, "nobody"]
        chosen = table.ask(actor, "cleave", f"Whom does {actor.name} cleave into?", options)
        if chosen not in beside:
            break
        struck.append(fight.creatures[chosen])
    report_hit(table, hit)


def _next_blow(style: Style) -> Style:
    """Called totals, and what is declared for one blow, do not carry over."""
    return structs.replace(style, total=None, natural=None, damage=None, stunning_fist=False, channel_smite=False)


def deliver(
    table: Table, actor: Creature, targets: Sequence[Creature], charge: Effect, style: Style, *, free: bool = False
) -> None:
    """Touch with a held spell. A friend needs no roll, and after a miss the charge is still held."""
    if charge.cause is None:
        raise Refused(f"{charge.name} cannot be delivered.")
    with acting(table, actor, "free" if free else "standard"):
        mark(table, actor, "touched")
        working = Working(table, charge.cause)
        for target in targets:
            if target is not actor:
                check_attack_reach(table, actor, target, style)
        if all(not actor.opposes(target) for target in targets):
            lift(table, actor, [charge])
            resolve(working, charge.delivers, targets)
        elif [touch(table, working, charge.delivers, target, style, ranged=False) for target in targets].count(True):
            lift(table, actor, [each for each in actor.effects if each.id == charge.id])
        else:
            table.say("{} still holds the charge of {}.", actor, charge.name, topic="touch spells")


def check_attack_reach(table: Table, actor: Creature, target: Creature, style: Style) -> None:
    if obstacle := out_of_range(table.state, actor, target, touch_attack(actor.sheet, "a touch", False), style):
        table.breach(*obstacle)


@command(f"<actor> full-attack <targets>... [one-by-one] {FLURRY} {STYLE}")
def full_attack(
    table: Table, actor: One, targets: tuple[One, ...], flurry: Flurry, style: Style, one_by_one: bool = False
) -> None:
    """Every attack, best first, moving on to the next target when one drops. `one-by-one` stops after the first."""
    fight = table.state
    if one_by_one and fight.running and "full-round" not in actions_left(fight, actor):
        spend(table, actor, "full-round")
    with acting(table, actor, "standard" if one_by_one else "full-round"):
        take_stances(table, actor, style)
        weapon = choose_weapon(fight, actor, targets[0], style.weapon, alone=bool(flurry.off_hand))
        swings = full_routine(table, actor, weapon, flurry)
        if not any(
            out_of_range(fight, actor, targets[0], actor.arsenal.weapons[each.weapon], style) is None for each in swings
        ):
            check_attack(table, actor, targets[0], weapon, style)
        if actor.mount and not weapon.ranged and fight.creatures[actor.mount].budget.moved > 5:
            table.breach(
                "After its mount has moved more than 5 feet, a rider makes only one melee attack.", "mounted combat"
            )
        load_if_needed(table, actor, weapon)
        left = make_swings(table, actor, targets, swings[:1] if one_by_one else swings, style)
        _keep(table, actor, swings[1:] if one_by_one else left)


def make_swings(
    table: Table,
    actor: Creature,
    targets: Sequence[Creature],
    swings: list[Swing],
    style: Style,
    charge: tuple[Bonus, ...] = (),
) -> list[Swing]:
    """Return those that found no target."""
    fight = table.state
    standing = {target.id for target in targets if not target.is_down}
    left, dealt, hits, made = [], 0, 0, 0
    for swing in swings:
        blow = blow_of(actor, swing, style)
        blow = structs.replace(blow, bonuses=(*blow.bonuses, *charge), tags=frozenset(["charge"] * bool(charge)))
        weapon = blow.weapon
        open_targets = [
            each for each in targets if not (each.is_down and each.id in standing) and not (made and each.dead)
        ]
        in_range = [each for each in open_targets if not out_of_range(fight, actor, each, weapon, style)]
        target = next(iter(in_range or (open_targets if table.overrule and not made else ())), None)
        if made and not (
            actor.can_act
            and at_hand(fight, actor, weapon)
            and has_shots(actor, weapon)
            and not needs_loading(actor, weapon)
        ):
            continue
        if swing.helpless_only and not (target and any(map(target.has, _EASY_PREY))):
            continue
        if target is None:
            left.append(swing)
            continue
        if not made:
            check_attack(table, actor, target, weapon, style)
        hit = strike(table, actor, target, blow)
        style, dealt, hits, made = _next_blow(style), dealt + hit.dealt, hits + hit.landed, made + 1
    table.result |= {"attacks": made, "hits": hits, "damage": dealt, "success": hits > 0}
    return left


def _keep(table: Table, actor: Creature, swings: list[Swing]) -> None:
    budget(table, actor, swings=tuple(swings))
    if swings and actor.can_act and table.state.running:
        table.say(
            "{} has {} left: {} follow-up TARGET", actor, counted(len(swings), "attack"), actor.id, topic="full attack"
        )


def next_swing(table: Table, actor: Creature, name: str = "") -> Swing:
    """Take the next attack of a full attack. Going on after the first one uses up the move action."""
    swings = list(actor.budget.swings)
    wanted = [
        swing
        for swing in swings
        if not name or any(actor.arsenal.weapons[swing.weapon] is each for each in actor.arsenal.named(name))
    ]
    if not wanted or not is_turn_of(table.state, actor):
        raise Refused(f"{actor.name} has no such attack left this turn.", "full attack")
    forbid(table, actor, "no-actions", "act")
    swings.remove(wanted[0])
    budget(table, actor, move=True, swings=tuple(swings))
    return wanted[0]


@command(f"<actor> follow-up <target> {STYLE}")
def follow_up(table: Table, actor: One, target: One, style: Style) -> None:
    """The next attack of a full attack, on any target. After a single attack, it turns that into a full attack."""
    blow = blow_of(actor, next_swing(table, actor, style.weapon), style)
    check_attack(table, actor, target, blow.weapon, style)
    load_if_needed(table, actor, blow.weapon)
    report_hit(table, strike(table, actor, target, blow))


@command("<actor> coup-de-grace <target> [with <weapon>]")
def coup_de_grace(table: Table, actor: One, target: One, weapon: AttackName = "") -> None:
    """An automatic critical hit on a helpless foe, who dies unless it saves against 10 + the damage."""
    with acting(table, actor, "full-round", divisible=True):
        chosen = choose_weapon(table.state, actor, target, weapon)
        check_attack(table, actor, target, chosen, PLAIN)
        if not (target.has("helpless") or target.effects_of("bound")):
            table.breach(f"{target.name} is not helpless.", "coup de grace")
        if target.has("immune:critical hits"):
            table.breach(f"{target.name} is immune to critical hits, and so to a coup de grace.", "coup de grace")
        if chosen.ranged and not (
            adjacent(table.state, actor, target) and (chosen.has("bow") or chosen.has("crossbow"))
        ):
            table.breach("At range, a coup de grace takes a bow or crossbow and an adjacent target.", "coup de grace")
        wield(table, actor, chosen)
        if not provoke(table, actor, "delivers a coup de grace"):
            report_hit(table, MISSED)
            return
        table.say("{} delivers a coup de grace to {} with {}.", actor, target, chosen.name, topic="coup de grace")
        hit = Hit(True, True, exposed=True)
        hit = hit._replace(dealt=deal_damage(table, actor, target, Blow(chosen), hit))
        at_risk = hit.dealt and not target.dead and not target.has("immune:fortitude")
        if at_risk and not saving_throw(table, target, "fort", 10 + hit.dealt, "coup de grace").success:
            if target.has("regeneration") and not target.has("no-regeneration"):
                table.say("{} cannot die while it regenerates.", target, topic="regeneration")
            else:
                kill(table, target)
        follow_through(table, actor, target, Blow(chosen), hit)
        report_hit(table, hit)


@command("<actor> throw <weapon> at <corner>")
def throw_at_corner(table: Table, actor: One, weapon: AttackName, corner: At) -> None:
    """Throw a splash weapon at a grid corner, which has AC 5. All four squares around it are splashed."""
    flask = choose_weapon(table.state, actor, None, weapon)
    if not flask.has("splash"):
        raise Refused(f"{flask.name} is no splash weapon.", "splash weapon")
    with acting(table, actor, "standard"):
        area = Box(corner[0] - 1, corner[1] - 1, 2)
        feet = feet_between(table.state, on_map(table.state, actor), area)
        if feet > 5 * flask.increment:
            table.breach(f"That is {feet} feet away, and {flask.name} carries {5 * flask.increment} at most.", "range")
        wield(table, actor, flask)
        if provoke(table, actor, f"throws {flask.name}"):
            bonus = attack_bonus(actor.sheet, flask, extra=(range_penalty(actor, flask, feet),))
            rolled = d20(table, actor, "throw at a corner", bonus)
            expend(table, actor, flask, corner)
            if judge(table, actor, f"to throw {flask.name}", rolled, 5, meets(rolled, 5), "splash weapon").success:
                splash_over(table, flask, area)
            else:
                scatter(table, actor, flask, Box(*corner))

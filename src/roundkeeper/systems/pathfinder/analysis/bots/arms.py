"""Fighting with weapons: which one, against whom, and from where."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from roundkeeper.systems.pathfinder.abilities.claws import is_out_of_rounds
from roundkeeper.systems.pathfinder.abilities.monk import is_flurry
from roundkeeper.systems.pathfinder.analysis.bots.boosts import boosts_for
from roundkeeper.systems.pathfinder.analysis.bots.maneuvers import try_stunt
from roundkeeper.systems.pathfinder.analysis.bots.routes import (
    Ground,
    gait_toward,
    is_opposite,
    pace_of,
    partners_against,
    step_clear,
    step_to,
    walk,
)
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.rules.actions import actions_left
from roundkeeper.systems.pathfinder.rules.attack import attacks
from roundkeeper.systems.pathfinder.rules.attack.routines import Flurry
from roundkeeper.systems.pathfinder.rules.attack.strike import out_of_range
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.attack.toggles import trade_for_damage
from roundkeeper.systems.pathfinder.rules.gear.wielding import has_shots
from roundkeeper.systems.pathfinder.rules.movement import charge
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, box_of, distance, reaches
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.training import numbers_of, toggles_with
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus, damage_bonus, reach_of

EASY_ROLL = 8  # it trades accuracy for damage if it would hit on this
TYPICAL_AC = 14  # plus its own Hit Dice: what attacks are ranked against


class Line(NamedTuple):
    """One alternative of a Melee or Ranged line."""

    weapon: Weapon  # its first
    bonus: int
    worth: float  # a rough guess at a full attack's damage


def line_of(sheet: Sheet, routine: tuple[Weapon, ...]) -> Line:
    worth, ac = 0.0, TYPICAL_AC + sheet.profile.level
    for weapon in routine:
        bonus = attack_bonus(sheet, weapon).value + weapon.paired
        damage = sum(count * (sides + 1) / 2 for count, sides in weapon.pools) + damage_bonus(sheet, weapon).value
        ease = 20 if weapon.automatic else 6 if weapon.touch else 0
        hits = sum(min(max(21 + bonus + ease + step - ac, 1), 19) / 20 for step in weapon.iteratives)
        worth += weapon.count * hits * (max(damage, 1) + 3 * len(weapon.riders))
    return Line(routine[0], attack_bonus(sheet, routine[0]).value, worth)


def _without_flurry(line: Line, weapons: Iterable[Weapon]) -> Line:
    """A flurry is an action of its own. A single blow is struck with the plain weapon."""
    if line.weapon.ranged or not is_flurry(line.weapon):
        return line
    plain = (each for each in weapons if each.base == line.weapon.base and not (is_flurry(each) or each.ranged))
    return line._replace(weapon=next(plain, line.weapon))


def lines_of(fight: Fight, actor: Creature) -> list[Line]:
    """Those that it can use now, the best first. With no printed one left, whatever else it can strike with."""
    arsenal = actor.arsenal
    sheet = actor.sheet if actor.sheet.form else actor.sheet.as_printed

    def ranked() -> list[Line]:
        lines = [line_of(sheet, routine) for routine in (*arsenal.melee, *arsenal.ranged) if routine]
        return sorted((_without_flurry(line, arsenal.weapons) for line in lines), key=lambda line: -line.worth)

    def is_usable(weapon: Weapon) -> bool:
        return (
            not weapon.on_paper
            and at_hand(fight, actor, weapon)
            and not is_out_of_rounds(actor, weapon)
            and (not weapon.ranged or has_shots(actor, weapon, ""))
        )

    if printed := [line for line in actor.sheet.remember("bot lines", ranked) if is_usable(line.weapon)]:
        return printed
    spare = [line_of(sheet, (weapon,)) for weapon in arsenal.weapons if not weapon.ranged and is_usable(weapon)]
    return sorted(spare, key=lambda line: -line.worth)[:1]


def by_preference(table: Bench, actor: Creature, foes: list[Creature]) -> list[Creature]:
    """On a map the nearest, then the weakest. Without one, whoever it is fighting already, or else anybody."""

    def rank(foe: Creature) -> tuple[bool, int, int, float]:
        feet = distance(table.state, actor, foe)
        if feet is None:
            return not foe.can_act, foe.id not in actor.engaged, 0, table.chance.random()
        return not foe.can_act, max(feet, 10), foe.hp, table.chance.random()

    return sorted(foes, key=rank)


def _style(actor: Creature, line: Line, target: Creature) -> Style:
    weapon = line.weapon
    is_easy = target.profile.ac - line.bonus <= EASY_ROLL and not weapon.touch
    return Style(
        weapon=f"{'ranged' if weapon.ranged else 'melee'} {weapon.name}",
        toggles=(trade.key,) if is_easy and (trade := trade_for_damage(actor, weapon.tags)) else (),
    )


def _adding(actor: Creature, style: Style, weapon: Weapon, verb: str, stat: str) -> Style:
    """With each toggle of that command that raises this statistic."""
    fitting = toggles_with(actor.sheet, verb, weapon.tags)
    keys = [each.key for each in fitting if numbers_of(actor.sheet, each)[stat] > 0]
    return structs.replace(style, toggles=(*style.toggles, *keys)) if keys else style


def _boosted(fight: Fight, actor: Creature, style: Style, weapon: Weapon, *, is_several: bool) -> Style:
    keys = boosts_for(fight, actor, weapon.tags, is_several)
    return structs.replace(style, toggles=(*style.toggles, *keys)) if keys else style


def strike_from_here(table: Bench, actor: Creature, line: Line, foes: list[Creature]) -> bool:
    fight = table.state
    left = actions_left(fight, actor)
    if "standard" not in left:
        return False
    if line.weapon.ranged:
        in_range = (foe for foe in foes if not out_of_range(fight, actor, foe, line.weapon, PLAIN))
        targets = list(islice(in_range, 2))
    else:
        targets = [foe for foe in foes if reaches(fight, actor, line.weapon, foe)]
    if not targets:
        return False
    style = _style(actor, line, targets[0])
    hurried = _adding(actor, style, line.weapon, "full-attack", "attacks")
    is_several = len(actor.arsenal.routine_of(line.weapon)) * line.weapon.count * len(line.weapon.iteratives) > 1
    is_several = is_several or hurried != style or actor.has("extra-attack") or actor.sheet.sum("first-arrows") > 0
    is_full = "full-round" in left
    if not line.weapon.ranged and try_stunt(
        table, actor, line.weapon, targets, style, is_full=is_full, is_several=is_several
    ):
        return True
    if is_several and is_full:
        hurried = _boosted(fight, actor, hurried, line.weapon, is_several=True)
        if attempt(table, attacks.full_attack, actor, tuple(targets), Flurry(), hurried):
            return True
    style = _boosted(fight, actor, style, line.weapon, is_several=False)
    return attempt(
        table, attacks.attack, actor, targets[0], _adding(actor, style, line.weapon, "attack", "weapon-dice")
    )


def _step_in(table: Bench, ground: Ground, line: Line, foes: list[Creature]) -> None:
    """A 5-foot step to flank a foe, or failing that to reach one."""
    fight, actor, weapon = table.state, ground.actor, line.weapon
    gap = reach_of(actor.sheet, weapon)[1] // 5 + 1
    reaching: list[Box] = []
    for foe in foes:
        if (there := box_of(fight, foe)) is None or max(ground.here.gaps(there)) > gap:
            continue
        can_strike, partners = ground.strikes_from(weapon, there), partners_against(fight, actor, foe)
        if can_strike(ground.here) and (not partners or is_opposite(ground.here, there, partners)):
            return
        spots = list(filter(can_strike, ground.steps()))
        if step_to(table, actor, [spot for spot in spots if is_opposite(spot, there, partners)]):
            return
        if can_strike(ground.here):
            return
        reaching += spots
    step_to(table, actor, reaching)


def _close_in(table: Bench, ground: Ground, line: Line, foes: list[Creature], fallback: Line | None) -> None:
    """Move to flank, else charge, else move and strike; from too far, shoot if it can, or else hurry."""
    fight, actor, weapon, target = table.state, ground.actor, line.weapon, foes[0]
    if (there := box_of(fight, target)) is None:
        return
    gait = gait_toward(fight, actor, target)
    if gait.height is not None:
        ground = Ground(table, actor, ground.here._replace(z=there.z))
    pace, has_both = pace_of(fight, actor, gait), "full-round" in actions_left(fight, actor)
    gap = (3 * weapon.increment or 60) // 5 if weapon.ranged else reach_of(actor.sheet, weapon)[1] // 5
    partners = [] if weapon.ranged else partners_against(fight, actor, target)
    feet = (distance(fight, actor, target) or 0) - 5 * gap
    may_charge = (
        not (weapon.ranged or ground.hazards or ground.perils)
        and feet <= 2 * pace
        and not ground.is_threatened(ground.here)
    )
    prefers_charge = may_charge and (not partners or feet > pace - 10 or actor.has("pounce"))
    if prefers_charge and attempt(table, charge.charge, actor, target, _style(actor, line, target)):
        return
    route = ground.route(there, gap, ground.strikes_from(weapon, there), partners, pace)
    end = ground.here.moved_to(route[-1]) if route else ground.here
    is_far = 5 * len(route) > pace or not ground.strikes_from(weapon, there)(end)
    if is_far and fallback and not ground.is_threatened(ground.here) and strike_from_here(table, actor, fallback, foes):
        if "move" in actions_left(fight, actor):
            walk(table, ground, route, gait, 1)
    elif walk(table, ground, route, gait, 2 if is_far and has_both else 1):
        strike_from_here(table, actor, line, foes)


def fight_with_weapons(table: Bench, actor: Creature, lines: list[Line], foes: list[Creature]) -> None:
    melee = next((line for line in lines if not line.weapon.ranged), None)
    ranged = next((line for line in lines if line.weapon.ranged), None)
    line = lines[0]
    if line is ranged and not step_clear(table, actor) and melee:
        line = melee
    here = box_of(table.state, actor)
    if here and line is melee:
        _step_in(table, Ground(table, actor, here), line, foes)
    if any(strike_from_here(table, actor, each, foes) for each in lines if each.weapon.ranged == line.weapon.ranged):
        return
    if "move" in actions_left(table.state, actor) and (here := box_of(table.state, actor)):
        _close_in(table, Ground(table, actor, here), line, foes, ranged if line is melee else None)
    if ranged and line is melee:
        strike_from_here(table, actor, ranged, foes)

"""What a creature in melee may do instead of plain blows, if it is trained for it."""

from msgspec import structs

from roundkeeper.systems.pathfinder.abilities import monk
from roundkeeper.systems.pathfinder.abilities.spellings import first_held, uses_of
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.rules.attack import attacks
from roundkeeper.systems.pathfinder.rules.attack.coup_de_grace import coup_de_grace
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import obstacle_to, odds_of
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.effects.marks import standing_choice
from roundkeeper.systems.pathfinder.rules.effects.vitals import is_immune
from roundkeeper.systems.pathfinder.rules.grappling import grapple
from roundkeeper.systems.pathfinder.rules.maneuvers import weapon_maneuvers
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, threatens_with
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.training import toggles_with
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

SURE_ROLL = 9  # it tries a maneuver that succeeds on this
TRAININGS = ("safe:trip", "safe:grapple")  # for the maneuvers that it tries


def _cleaving(actor: Creature) -> str:
    """The key of the toggle that carries its blow through to a second foe, if it has one."""
    toggles = ((each.key, each.ability.toggle) for each in toggles_with(actor.sheet, "attack"))
    return next((key for key, toggle in toggles if toggle and "carries-through" in toggle.grants), "")


def _is_trained(actor: Creature) -> bool:
    return (
        bool(_cleaving(actor))
        or any(map(actor.sheet.as_printed.has, TRAININGS))
        or bool(first_held(actor, monk.FLURRY, monk.FIST))
    )


def _is_likely(fight: Fight, actor: Creature, target: Creature, maneuver: str) -> bool:
    if not (actor.has(f"safe:{maneuver}") and target.can_act) or obstacle_to(actor, target, maneuver):
        return False
    if 4 * target.hp < target.sheet.max_hp.value or target.hp <= 2 * actor.profile.level:  # a blow may end it
        return False
    bonus, needed = odds_of(fight, actor, target, maneuver, PLAIN)
    return needed.value - bonus.value <= SURE_ROLL


def _finish(table: Bench, actor: Creature, target: Creature, style: Style) -> bool:
    fight = table.state
    is_watched = any(
        foe.can_act and (foe.id in actor.engaged if actor.at is None else threatens_with(fight, foe, actor))
        for foe in fight.foes_of(actor)
    )
    return not is_watched and attempt(table, coup_de_grace, actor, target, style)


def _with_fists(
    table: Bench, actor: Creature, weapon: Weapon, targets: list[Creature], style: Style, is_full: bool
) -> bool:
    target, fist = targets[0], first_held(actor, monk.FIST)
    stuns = False
    if fist and weapon.has("unarmed") and uses_of(actor, fist) != 0:
        condition = standing_choice(actor, fist.name) or "stunned"
        is_proof = target.has(condition) or is_immune(target, condition) or target.has("immune:critical hits")
        if stuns := target.can_act and not is_proof:
            style = structs.replace(style, toggles=(*style.toggles, fist.key))
    if is_full and monk.can_flurry(actor):
        ki = uses_of(actor, first_held(actor, monk.KI)) != 0 and not actor.budget.swift
        if attempt(table, monk.flurry, actor, tuple(targets), style, ki):
            return True
    return stuns and not is_full and attempt(table, attacks.attack, actor, target, style)


def try_stunt(
    table: Bench,
    actor: Creature,
    weapon: Weapon,
    targets: list[Creature],
    style: Style,
    *,
    is_full: bool,
    is_several: bool,
) -> bool:
    """`targets` are in reach. `is_full`: it has its whole turn. `is_several`: its line has several blows."""
    fight, target = table.state, targets[0]
    if is_full and target.has("helpless") and _finish(table, actor, target, style):
        return True
    if not kept_with(actor.profile, "bot stunts", lambda: _is_trained(actor)):
        return False
    is_free = not (actor.has("grab") or actor.has("grappled") or target.has("grappled") or target.has("pinned"))
    if is_free and target.profile.casting and _is_likely(fight, actor, target, "grapple"):
        return attempt(table, grapple.grapple, actor, target, PLAIN)
    if is_full and (is_several or monk.can_flurry(actor)):
        return _with_fists(table, actor, weapon, targets, style, is_full)
    if (key := _cleaving(actor)) and any(adjacent(fight, target, other) and not other.is_down for other in targets[1:]):
        return attempt(table, attacks.attack, actor, target, structs.replace(style, toggles=(*style.toggles, key)))
    if not target.has("prone") and _is_likely(fight, actor, target, "trip"):
        return attempt(table, weapon_maneuvers.trip, actor, target, Style(weapon=style.weapon))
    return _with_fists(table, actor, weapon, targets, style, is_full)

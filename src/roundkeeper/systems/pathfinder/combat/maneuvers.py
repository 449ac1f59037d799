"""Trip, disarm and sunder: the maneuvers that take the place of a melee attack. (Core, Combat: Combat Maneuvers)"""

from collections.abc import Iterator
from contextlib import contextmanager

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.combat.actions import acting, forbid, provoke
from roundkeeper.systems.pathfinder.combat.attacks import next_swing
from roundkeeper.systems.pathfinder.combat.blow_damage import roll_damage
from roundkeeper.systems.pathfinder.combat.breakage import damage_item, past_hardness
from roundkeeper.systems.pathfinder.combat.harm import hurt
from roundkeeper.systems.pathfinder.combat.maneuver_rolls import maneuver_check, obstacle_to, topple
from roundkeeper.systems.pathfinder.combat.rolls import Check, report
from roundkeeper.systems.pathfinder.combat.routines import blow_of
from roundkeeper.systems.pathfinder.combat.strike import check_attack
from roundkeeper.systems.pathfinder.combat.style import CIRCUMSTANCES, STANCES, Style, take_stances
from roundkeeper.systems.pathfinder.combat.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.combat.vitals import knock_prone
from roundkeeper.systems.pathfinder.combat.wielding import change_item, choose_weapon, wield
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.events import ItemSet
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.space import at_hand
from roundkeeper.systems.pathfinder.slots import One, TargetItem

command = Commands("Maneuvers")
MANEUVER = f"{STANCES} {CIRCUMSTANCES}"
FAILED = Check(False, 0, -1)


def check_possible(table: Table, actor: Creature, target: Creature, maneuver: str) -> None:
    if actor is target:
        raise Refused(f"{actor.name} cannot {maneuver} itself.")
    forbid(table, actor, "no-attacks", "attack")
    if obstacle := obstacle_to(actor, target, maneuver):
        table.breach(obstacle, maneuver)


def attempt(
    table: Table, actor: Creature, target: Creature, maneuver: str, style: Style, *extra: Bonus, safe: bool = False
) -> Check:
    """Without its Improved feat a maneuver provokes from the target, and the damage taken comes off the check."""
    before = actor.hurt
    if not (safe or actor.has(f"improved {maneuver}")) and not provoke(table, actor, f"tries to {maneuver}", [target]):
        return FAILED
    outcome = maneuver_check(
        table, actor, target, maneuver, style, (*extra, Bonus("damage just taken", min(0, before - actor.hurt)))
    )
    report(table, outcome)
    return outcome


def _weapon_bonuses(blow: Blow, maneuver: str) -> list[Bonus]:
    """What the weapon brings to a maneuver that is made with it."""
    weapon = blow.weapon
    bonuses = list(blow.bonuses)
    if maneuver != "trip" or weapon.has("trip"):
        bonuses.append(Bonus(weapon.name, weapon.enhancement or weapon.masterwork, "enhancement"))
        bonuses += [Bonus(part.label, part.value) for part in weapon.fixed if "Focus" in part.label]
    if maneuver != "trip" and weapon.has(maneuver):
        bonuses.append(Bonus(f"{maneuver} weapon", 2))
    return bonuses


def melee_weapon(fight: Fight, actor: Creature, target: Creature, name: str) -> Weapon:
    """One who has no melee weapon left makes do with bare hands."""
    weapon = choose_weapon(fight, actor, target, name)
    unusable = weapon.ranged or not at_hand(fight, actor, weapon)
    bare = actor.arsenal.named("unarmed strike")
    return bare[0] if unusable and bare and not name else weapon


@contextmanager
def _in_place_of_attack(
    table: Table, actor: Creature, target: Creature, maneuver: str, style: Style, follow_up: bool
) -> Iterator[Blow]:
    check_possible(table, actor, target, maneuver)
    swing = next_swing(table, actor, style.weapon) if follow_up else None
    with acting(table, actor, "free" if follow_up else "standard"):
        take_stances(table, actor, style)
        blow = (
            blow_of(actor, swing, style)
            if swing
            else Blow(melee_weapon(table.state, actor, target, style.weapon), style)
        )
        if blow.weapon.ranged and not blow.weapon.has(maneuver):
            table.breach(f"A {maneuver} takes a melee attack.", maneuver)
        if blow.weapon.hands == 2 and actor.has("one-hand") and not style.weapon and maneuver == "trip":
            blow = Blow(choose_weapon(table.state, actor, target, "unarmed strike"), style)
        check_attack(table, actor, target, blow.weapon, style)
        wield(table, actor, blow.weapon)
        yield blow


def drop_item(table: Table, owner: Creature, index: int) -> None:
    change_item(table, owner, index, place="dropped", at=owner.at)
    table.say("{} drops {}.", owner, owner.gear[index].name)


def trip_with(table: Table, actor: Creature, target: Creature, blow: Blow) -> None:
    outcome = attempt(table, actor, target, "trip", blow.style, *_weapon_bonuses(blow, "trip"))
    index = actor.item_for(blow.weapon)
    if outcome.success:
        topple(table, actor, target, "greater trip")
    elif outcome.margin <= -10 and not blow.weapon.ranged:
        question = f"{actor.name} fails by 10. Fall, or drop the {blow.weapon.name}?"
        if (
            index is not None
            and blow.weapon.has("trip")
            and table.ask(actor, "failed trip", question, ("fall", "drop")) == "drop"
        ):
            drop_item(table, actor, index)
        elif not actor.has("immune:trip"):
            knock_prone(table, actor)


@command(f"<actor> trip <target> [with <weapon>] [follow-up] {MANEUVER}")
def trip(table: Table, actor: One, target: One, style: Style, follow_up: bool = False) -> None:
    """Knock a foe prone; failing by 10 fells the attacker. `follow-up` uses the next attack of a full attack."""
    with _in_place_of_attack(table, actor, target, "trip", style, follow_up) as blow:
        trip_with(table, actor, target, blow)


def in_grip(target: Creature) -> list[int]:
    """What can be knocked out of its hands: its printed melee weapons first, then whatever else it holds."""
    printed = [target.item_for(weapon) for weapon in target.arsenal.weapons if weapon.printed]
    held = [index for index, item in enumerate(target.gear) if item.place == "held"]
    return [
        index
        for index in dict.fromkeys([*printed, *held])
        if index is not None and (item := target.gear[index]).place in ("held", "at hand") and not item.lost
        if not (item.kind == "weapon" and "attached" in weapons()[item.base].features)
    ]


def index_of(owner: Creature, name: str) -> int:
    named = [index for index, item in enumerate(owner.gear) if item.name == name]
    return min(named, key=lambda index: owner.gear[index].lost)


def disarm_with(table: Table, actor: Creature, target: Creature, blow: Blow, item: str = "") -> None:
    wanted = [index_of(target, item)] if item else in_grip(target)[:1]
    if not wanted and not target.profile.on_paper:
        raise Refused(f"{target.name} holds nothing to knock away.", "disarm")
    if wanted and wanted[0] not in in_grip(target):
        table.breach(f"{target.name} does not hold {item} in a way that it can be knocked away.", "disarm")
    barehanded = blow.weapon.has("unarmed")
    penalty = Bonus("unarmed", -4 * (barehanded and not actor.has("improved unarmed strike")))
    outcome = attempt(table, actor, target, "disarm", blow.style, penalty, *_weapon_bonuses(blow, "disarm"))
    if not outcome.success:
        own = actor.item_for(blow.weapon)
        if outcome.margin <= -10 and own in in_grip(actor) and own is not None:
            drop_item(table, actor, own)
        return
    both_hands = (
        [index for index in in_grip(target) if target.gear[index].place == "held"] if outcome.margin >= 10 else []
    )
    for index in list(dict.fromkeys(wanted + both_hands))[:2]:
        drop_item(table, target, index)
    if not wanted:
        table.remind("{} drops what it holds.", target, topic="disarm")
    elif actor.has("greater disarm"):
        table.remind("It lands 15 feet from {}, in a random direction.", target, topic="disarm")
    elif barehanded and table.ask(actor, "keep it", f"Does {actor.name} keep it?", ("no", "yes")) == "yes":
        take_item(table, actor, target, wanted[0])


def take_item(table: Table, taker: Creature, owner: Creature, index: int) -> None:
    change_item(table, owner, index, place="held", at=None)
    table.emit(ItemSet(taker.id, len(taker.gear), owner.gear[index]))
    change_item(table, owner, index, place="destroyed", count=0)
    table.say("{} takes {}.", taker, owner.gear[index].name)


@command(f"<actor> disarm <target> [with <weapon>] [follow-up] {MANEUVER} [<item>]")
def disarm(table: Table, actor: One, target: One, style: Style, item: TargetItem = "", follow_up: bool = False) -> None:
    """Knock away a foe's weapon, or both by 10 over; failing by 10 loses the attacker's own."""
    with _in_place_of_attack(table, actor, target, "disarm", style, follow_up) as blow:
        disarm_with(table, actor, target, blow, item)


@command(f"<actor> sunder <target> <item> [with <weapon>] [follow-up] [spare] {MANEUVER} [damage <damage>]")
def sunder(
    table: Table, actor: One, target: One, item: TargetItem, style: Style, follow_up: bool = False, spare: bool = False
) -> None:
    """Strike at something that a foe holds or wears. `spare` leaves it 1 hit point rather than destroy it."""
    index = index_of(target, item)
    if target.gear[index].lost:
        raise Refused(f"{target.name} no longer has {item}.", "sunder")
    with _in_place_of_attack(table, actor, target, "sunder", style, follow_up) as blow:
        thing = target.gear[index]
        flexible = thing.kind == "weapon" and "flexible" in weapons()[thing.base].features
        bonuses = (*_weapon_bonuses(blow, "sunder"), Bonus("flexible blade", -2 * flexible))
        if not attempt(table, actor, target, "sunder", style, *bonuses).success:
            return
        amount, words = roll_damage(table, actor, target, blow, Hit(True))
        amount = past_hardness(amount, words, thing.hardness)
        if spare:
            amount = amount.plus("spared", min(0, thing.hp - thing.damage - 1 - amount.value))
        excess = damage_item(table, target, index, amount)
        if excess and actor.has("greater sunder"):
            hurt(table, target, Total.flat("Greater Sunder", excess), words)

"""Trip, disarm and sunder: the maneuvers that take the place of a melee attack. (Core, Combat: Combat Maneuvers)"""

from collections.abc import Iterator
from contextlib import contextmanager

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, provoke
from roundkeeper.systems.pathfinder.rules.attack.attacks import next_swing
from roundkeeper.systems.pathfinder.rules.attack.maneuver_rolls import maneuver_check, obstacle_to, topple
from roundkeeper.systems.pathfinder.rules.attack.object_damage import roll_object_damage
from roundkeeper.systems.pathfinder.rules.attack.routines import blow_of
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, STANCES, Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.rolls import Check, against_tags, report
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.gear.breakage import damage_item, past_hardness
from roundkeeper.systems.pathfinder.rules.gear.wielding import (
    change_item,
    choose_weapon,
    drop_item,
    in_grip,
    index_of,
    take_item,
    wield,
)
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.moments import Attacking, announce, occur
from roundkeeper.systems.pathfinder.rules.mounted import knock_down
from roundkeeper.systems.pathfinder.rules.slots import One, TargetItem
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, reaches
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight, Table
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, enhancement_today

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
    table: Table,
    actor: Creature,
    target: Creature,
    maneuver: str,
    style: Style,
    *extra: Bonus,
    safe: bool = False,
    tags: Tags = NO_TAGS,
) -> Check:
    """Without its Improved feat a maneuver provokes from the target, and the damage taken comes off the check."""
    was_able = actor.can_act
    announce(table, Attacking(actor, target))
    before = actor.hurt
    if actor.can_act and not (safe or actor.has(f"safe:{maneuver}")):
        provoke(table, actor, f"tries to {maneuver}", [target])
    if was_able and not actor.can_act:
        outcome = FAILED
    else:
        occur(table, "about-to-be-maneuvered", target, actor, frozenset({f"maneuver:{maneuver}"}))
        wound = Bonus("damage just taken", min(0, before - actor.hurt))
        outcome = maneuver_check(table, actor, target, maneuver, style, (*extra, wound), tags)
    report(table, outcome)
    if outcome.success:
        occur(table, "maneuvered", actor, target, frozenset({f"maneuver:{maneuver}"}))
    return outcome


def _skill_with(actor: Creature, weapon: Weapon, prefix: str) -> list[Bonus]:
    own = actor.sheet.bonuses("attack", tags=weapon.tags)
    return [each for each in own if any(tag.startswith(prefix) for tag in each.when)]


def _guarding(target: Creature, index: int) -> Tags:
    """The groups of a weapon that the maneuver is aimed at, since training with it helps to keep it."""
    item = target.gear[index]
    return frozenset(f"held:{group}" for group in (weapons()[item.base].groups if item.kind == "weapon" else ()))


def _is_kept(target: Creature, index: int) -> bool:
    return has_for(target.sheet, "keeps-hold", target.gear[index].base)


def _weapon_bonuses(actor: Creature, target: Creature, blow: Blow, maneuver: str, aim: Tags = NO_TAGS) -> list[Bonus]:
    """What the weapon brings to a maneuver that is made with it."""
    weapon = blow.weapon
    bonuses = list(blow.bonuses)
    if maneuver != "trip" or weapon.has("trip"):
        tags = against_tags(natures(target)) | aim | {f"maneuver:{maneuver}", f"target:{target.id}"}
        bonuses.append(
            Bonus(weapon.name, enhancement_today(actor.sheet, weapon, tags) or int(weapon.masterwork), "enhancement")
        )
        bonuses += _skill_with(actor, weapon, "weapon:")
        bonuses += weapon.own_bonuses(actor.sheet, "attack", tags | weapon.tags)
    if maneuver != "trip" or weapon.has("trip") or blow.style.weapon:
        bonuses += _skill_with(actor, weapon, "group:")
    if weapon.has(maneuver) and (maneuver == "disarm" or "against:weapon" in aim):
        bonuses.append(Bonus(f"{maneuver} weapon", 2))
    return bonuses


def melee_weapon(fight: Fight, actor: Creature, target: Creature, name: str) -> Weapon:
    """One who has no melee weapon left makes do with bare hands."""
    weapon = choose_weapon(fight, actor, target, name)
    unusable = weapon.ranged or not at_hand(fight, actor, weapon)
    bare = actor.arsenal.named("unarmed strike")
    return bare[0] if unusable and bare and not name else weapon


def _tool_for(fight: Fight, actor: Creature, target: Creature, maneuver: str, name: str) -> Weapon:
    """A trip needs no weapon, so one that cannot be used here does not prevent it."""
    weapon = melee_weapon(fight, actor, target, name)
    unusable = (weapon.hands == 2 and actor.has("one-hand")) or not reaches(fight, actor, weapon, target)
    bare = [each for each in actor.arsenal.named("unarmed strike") if reaches(fight, actor, each, target)]
    return bare[0] if maneuver == "trip" and unusable and bare and not name else weapon


@contextmanager
def _in_place_of_attack(
    table: Table, actor: Creature, target: Creature, maneuver: str, style: Style, follow_up: bool
) -> Iterator[Blow]:
    check_possible(table, actor, target, maneuver)
    swing = next_swing(table, actor, style.weapon) if follow_up else None
    with acting(table, actor, "free" if follow_up else "standard"):
        take_stances(table, actor, style)
        weapon = _tool_for(table.state, actor, target, maneuver, style.weapon)
        blow = blow_of(actor, swing, style) if swing else Blow(weapon, style)
        if blow.weapon.ranged and not blow.weapon.has(maneuver):
            table.breach(f"A {maneuver} takes a melee attack.", maneuver)
        check_attack(table, actor, target, blow.weapon, style)
        wield(table, actor, blow.weapon)
        yield blow


def trip_with(table: Table, actor: Creature, target: Creature, blow: Blow) -> None:
    outcome = attempt(
        table, actor, target, "trip", blow.style, *_weapon_bonuses(actor, target, blow, "trip"), tags=blow.tags
    )
    index = actor.item_for(blow.weapon)
    if outcome.success:
        topple(table, actor, target, "trip")
    elif outcome.margin <= -10 and not blow.weapon.ranged:
        question = phrase("{} fails by 10. Fall, or drop the {}?", actor, blow.weapon.name)
        may_drop = index is not None and blow.weapon.has("trip")
        choice = table.ask(actor, "failed trip", question, ("fall", "drop")) if may_drop else "fall"
        if index is not None and choice == "drop":
            drop_item(table, actor, index)
        elif not actor.has("immune:trip") and not actor.height:
            knock_down(table, actor)


@command(f"<actor> trip <target> [with <weapon>] [follow-up] {MANEUVER}")
def trip(table: Table, actor: One, target: One, style: Style, follow_up: bool = False) -> None:
    """Knock a foe prone; failing by 10 fells the attacker. `follow-up` uses the next attack of a full attack."""
    with _in_place_of_attack(table, actor, target, "trip", style, follow_up) as blow:
        trip_with(table, actor, target, blow)


def disarm_with(table: Table, actor: Creature, target: Creature, blow: Blow, item: str = "") -> None:
    wanted = [index_of(target, item)] if item else in_grip(target)[:1]
    if not wanted and not target.profile.on_paper:
        raise Refused(f"{target.name} holds nothing to knock away.", "disarm")
    if wanted and wanted[0] not in in_grip(target):
        table.breach(f"{target.name} does not hold {item} in a way that it can be knocked away.", "disarm")
    if wanted and _is_kept(target, wanted[0]):
        table.breach(f"{target.name} cannot be disarmed of that weapon.", "disarm")
    tags = blow.tags | (_guarding(target, wanted[0]) if wanted else NO_TAGS)
    barehanded = blow.weapon.has("unarmed")
    penalty = Bonus("unarmed", -4 if barehanded and not actor.has("armed-when-unarmed") else 0)
    outcome = attempt(
        table,
        actor,
        target,
        "disarm",
        blow.style,
        penalty,
        *_weapon_bonuses(actor, target, blow, "disarm"),
        tags=tags,
    )
    if not outcome.success:
        own = actor.item_for(blow.weapon)
        if outcome.margin <= -10 and own is not None and own in in_grip(actor) and not _is_kept(actor, own):
            drop_item(table, actor, own)
        return
    if outcome.margin >= 10:
        wanted += [index for index in in_grip(target) if target.gear[index].place == "held" and index not in wanted]
        wanted[1:] = [index for index in wanted[1:] if not _is_kept(target, index)]
    for index in wanted[:2]:
        drop_item(table, target, index)
    if not wanted:
        table.remind("{} drops what it holds.", target, topic="disarm")
    elif actor.has("disarm-flings"):
        _send_flying(table, actor, target, wanted[0])
    elif barehanded and table.ask(actor, "keep it", phrase("Does {} keep it?", actor), ("no", "yes")) == "yes":
        take_item(table, actor, target, wanted[0])


def _send_flying(table: Table, actor: Creature, owner: Creature, index: int) -> None:
    """Greater Disarm: 15 feet in a random direction, or as far as a wall."""
    name = owner.gear[index].name
    if owner.at is None:
        table.say("The {} lands 15 feet from {}.", name, owner, topic="disarm")
        return
    dx, dy = DIRECTIONS[table.roll(actor, phrase("where {} lands", name, told="where it lands"), "1d8").value - 1]
    x, y = owner.at
    for _ in range(2 if dx and dy else 3):
        if (x + dx, y + dy) not in table.state.squares_of(WALL):
            x, y = x + dx, y + dy
    change_item(table, owner, index, at=(x, y))
    table.say("The {} lands at {},{}.", name, x, y, topic="disarm")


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
    if target.gear[index].place == "stowed" and not any(
        each.thing == target.gear[index].identity for each in target.sheet.holdings
    ):
        table.breach(f"{target.name} neither holds nor wears {item}.", "sunder")
    with _in_place_of_attack(table, actor, target, "sunder", style, follow_up) as blow:
        thing = target.gear[index]
        flexible = thing.kind == "weapon" and "flexible" in weapons()[thing.base].features
        aim = frozenset({"against:weapon"} if thing.kind == "weapon" else ())
        bonuses = (*_weapon_bonuses(actor, target, blow, "sunder", aim), Bonus("flexible blade", -2 if flexible else 0))
        if not attempt(table, actor, target, "sunder", style, *bonuses, tags=_guarding(target, index)).success:
            return
        (amount, words), *energies = roll_object_damage(table, actor, blow, target, aim | {"maneuver:sunder"})
        amount = past_hardness(amount, words, thing.hardness)
        for energy, kind in energies:
            amount += past_hardness(energy, kind, thing.hardness)
        if spare:
            amount = amount.plus("spared", min(0, thing.hp - thing.damage - 1 - amount.value))
        excess = damage_item(table, target, index, amount)
        if excess and actor.has("sunder-wounds") and thing.kind in ("weapon", "shield", "armor"):
            hurt(table, target, Total.flat(name_behind(actor.sheet, "sunder-wounds"), excess), words)

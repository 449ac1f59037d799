"""Choosing a weapon, having it in hand or losing it, and feeding it."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Part
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of, is_masterwork, materials_of, weapons
from roundkeeper.systems.pathfinder.model.effects import Aim, Effect
from roundkeeper.systems.pathfinder.model.house import STRICT_HANDS
from roundkeeper.systems.pathfinder.model.steps import Action
from roundkeeper.systems.pathfinder.rules.actions import actions_left, forbid, is_turn_of, provoke, spend
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, take_stance
from roundkeeper.systems.pathfinder.rules.space.space import at_hand, reaches
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.events import ItemSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.state.ledger_events import FindSet
from roundkeeper.systems.pathfinder.stats.gear import Item, indexes_of
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for
from roundkeeper.systems.pathfinder.stats.weapon_magic import with_magic
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

ROUNDS_TO_FOLD = 2  # a net
ROUNDS_LOOSE = 4  # a dancing weapon or an animated shield
FLYING_BACK, LOOSED = "flying back", "loosed"  # kinds of effect, whose `limb` is the item's name
_WHERE = {
    "dropped": ("is on the ground.", "To get it back: {} pick-up {}"),
    "destroyed": ("is destroyed.", ""),
    "loosed": ("is fighting by itself.", "To take it back: {} draw {}"),
    "sheathed": ("is put away.", "First: {} draw {}"),
    "at hand": ("is not in hand.", "First: {} draw {}"),
    "stowed": ("is packed away.", "First: {} retrieve {}"),
}


def change_item(table: Table, owner: Creature, index: int, **changes: Any) -> None:
    table.emit(ItemSet(owner.id, index, structs.replace(owner.gear[index], **changes)))


def choose_weapon(fight: Fight, actor: Creature, target: Creature | None, name: str, *, alone: bool = True) -> Weapon:
    """Without a name: the first melee attack that it still has, or else the first ranged one.

    A name that is printed both ways is thrown at what it cannot reach. For an attack made `alone`,
    a line that prints the weapon by itself is preferred.
    """
    fitting = actor.arsenal.named(name) if name else _usual_weapon(fight, actor)
    if not fitting:
        raise Refused(f"{actor.name} has no such attack.")

    def rank(weapon: Weapon) -> tuple[bool, ...]:
        out_of_reach = not weapon.ranged and target is not None and not reaches(fight, actor, weapon, target)
        awkward = weapon.has("stabs") and not weapon.ranged
        in_company = alone and bool(weapon.paired or weapon.secondary)
        return not weapon.printed, out_of_reach, awkward, weapon.ranged, in_company

    return min(fitting, key=rank)


def _usual_weapon(fight: Fight, actor: Creature) -> list[Weapon]:
    """Every line that prints it."""
    arsenal = actor.arsenal
    printed = [weapon for routine in (*arsenal.melee, *arsenal.ranged) for weapon in routine]
    if not printed:
        return list(arsenal.weapons[:1])
    first = next((weapon for weapon in printed if at_hand(fight, actor, weapon)), printed[0])
    return [weapon for weapon in printed if (weapon.name, weapon.ranged) == (first.name, first.ranged)]


def free_hands(creature: Creature) -> int:
    return max(0, 2 - sum(item.hands for item in creature.gear))


def needs_both_hands(actor: Creature, weapon: Weapon) -> bool:
    """A rider holds a lance in one hand, and a crossbow can be shot with one."""
    if weapon.facts is None or weapon.facts.one_hand_penalty:
        return False
    return weapon.hands == 2 and not (weapon.has("lance") and actor.mount)


def wield(table: Table, actor: Creature, weapon: Weapon, *, beside: bool = False) -> None:
    """Take a weapon in hand, `beside` what is there or in its place."""
    if needs_both_hands(actor, weapon):
        forbid(table, actor, "one-hand", f"use {weapon.name}, which takes two hands")
    index = actor.item_for(weapon)
    if index is None:
        if not at_hand(table.state, actor, weapon):
            table.breach(f"{actor.name} has no {weapon.name} just now.", "natural attacks")
        return
    item = actor.gear[index]
    if not at_hand(table.state, actor, weapon):
        where, hint = _WHERE.get(item.place, ("", "")) if item.count != 0 else ("is all thrown.", "")
        table.breach(f"{actor.name}'s {item.name} {where}", "hands", hint=hint.format(actor.id, item.name))
    _use_shield_arm(table, actor, weapon)
    in_passing = weapon.thrown and not item.lost  # it is in the hand only as it is thrown
    if item.kind == "weapon" and item.place not in ("held", "worn") and not weapon.has("attached") and not in_passing:
        for other, each in enumerate(actor.gear):
            if each.place == "held" and not beside:
                change_item(table, actor, other, place="at hand")
        change_item(table, actor, index, place="held", at=None)


def shield_in_the_way(actor: Creature, weapon: Weapon) -> Item | None:
    """The shield on an arm that this attack needs. A block's first line is taken to go with its printed AC."""
    takes_arm = needs_both_hands(actor, weapon) or is_in_both_hands(weapon) or (weapon.off_hand and weapon.hands > 0)
    if not takes_arm or weapon.has("shield") or weapon.has("attached"):
        return None
    shield = next((item for item in actor.gear if item.kind == "shield" and item.place == "worn"), None)
    if shield is None or (shield.base == "buckler" and weapon.ranged):
        return None
    usual = next(iter(actor.arsenal.melee or actor.arsenal.ranged), ())
    was_worn = any(item.name == shield.name and item.place == "worn" for item in actor.sheet.as_printed.gear)
    return None if was_worn and is_held_as_in(usual, weapon) else shield


def is_in_both_hands(weapon: Weapon) -> bool:
    """Of a weapon that one hand would do for."""
    return weapon.hands == 1 and weapon.grip == "two" and not weapon.ranged


def is_held_as_in(line: Iterable[Weapon], weapon: Weapon) -> bool:
    def hold(each: Weapon) -> tuple[str, bool, bool]:
        return each.name, each.off_hand, is_in_both_hands(each)

    return hold(weapon) in map(hold, line)


def _use_shield_arm(table: Table, actor: Creature, weapon: Weapon) -> None:
    shield = shield_in_the_way(actor, weapon)
    if shield is None or actor.has("no-shield"):
        return
    if STRICT_HANDS.on(table.state) and shield.base != "buckler":
        table.breach(f"{weapon.name} needs the arm that carries {actor.name}'s {shield.name}.", "hands")
    table.say("{} has no use of its {} until its next turn.", actor, shield.name, topic="hands")
    take_stance(table, actor, "shield arm in use", grants=("no-shield",))


def loading_action(actor: Creature, base: str) -> Action:
    action = weapons()[base].loading or "free"
    if has_for(actor.sheet, "loads-faster", base):
        return "move" if action == "full-round" else "free"
    return action


def needs_loading(actor: Creature, weapon: Weapon) -> bool:
    """A line printed with several shots loads as fast as it shoots."""
    index = actor.item_for(weapon)
    if index is None or weapon.facts is None or not weapon.ranged or loading_action(actor, weapon.base) == "free":
        return False
    keeps_up = weapon.printed and len(weapon.iteratives) > 1 and weapon.facts.shots == 1
    return actor.gear[index].spent >= weapon.facts.shots and not keeps_up


def load(table: Table, actor: Creature, index: int) -> None:
    item = actor.gear[index]
    spend(table, actor, loading_action(actor, item.base), divisible=True)
    forbid(table, actor, "one-hand", "load a weapon")
    if provoke(table, actor, f"loads {item.name}", likely=False):
        change_item(table, actor, index, spent=0)
        table.say("{} loads {}.", actor, item.name, heard=ITS_PARTY)


def load_if_needed(table: Table, actor: Creature, weapon: Weapon) -> bool:
    """Where the move action is free for it, loading comes with the shot. Return whether it can still shoot."""
    index, fight = actor.item_for(weapon), table.state
    if index is None or not needs_loading(actor, weapon):
        return True
    action = loading_action(actor, weapon.base)
    has_time = action == "move" and is_turn_of(fight, actor) and "full-round" in actions_left(fight, actor)
    if has_time or not fight.running:
        load(table, actor, index)
        return not needs_loading(actor, weapon) and not actor.gear[index].lost
    message = f"{actor.name}'s {weapon.name} is not loaded. That takes a {action} action."
    table.breach(message, "loading", hint=f": {actor.id} load")
    return True


def ammunition_for(actor: Creature, weapon: Weapon, name: str = "") -> list[int]:
    """The quivers of that name; or else all but the magic ones, plain before special."""
    kind = weapon.facts.ammunition if weapon.facts and weapon.ranged else ""
    owned = [index for index, item in enumerate(actor.gear) if item.kind == "ammunition" and item.base == kind]
    if name:
        return [index for index in owned if actor.gear[index].name == name]
    mundane = [index for index in owned if not _is_magic(actor, actor.gear[index])]
    return sorted(mundane, key=lambda index: _is_special(actor.gear[index].name))


def _is_magic(actor: Creature, ammunition: Item) -> bool:
    return bool(enhancement_of(ammunition.name) or actor.sheet.holdings_of(ammunition))


def _is_special(ammunition: str) -> bool:
    return is_masterwork(ammunition) or bool(materials_of(ammunition))


def _quiver(actor: Creature, weapon: Weapon, name: str) -> int | None:
    return next((index for index in ammunition_for(actor, weapon, name) if not actor.gear[index].lost), None)


def has_shots(actor: Creature, weapon: Weapon, ammunition: str = "") -> bool:
    """A block that lists no ammunition never runs out."""
    return _quiver(actor, weapon, ammunition) is not None or not ammunition_for(actor, weapon, ammunition)


def loaded_with(actor: Creature, weapon: Weapon, ammunition: str) -> Weapon:
    """The weapon with the material and magic of what it shoots next."""
    if ammunition and not ammunition_for(actor, weapon, ammunition):
        raise Refused(f"{weapon.name} does not shoot {ammunition}.", "ammunition")
    if (quiver := _quiver(actor, weapon, ammunition)) is None:
        return weapon
    name = actor.gear[quiver].name
    weapon = with_magic(actor.sheet, weapon, actor.sheet.holdings_of(actor.gear[quiver]))
    if not ammunition:  # the printed figures already allow for what it usually shoots
        return structs.replace(weapon, words=weapon.words | materials_of(name))
    silvered = (Part("silvered point", -1),) if "silver" in name and "bludgeoning" not in weapon.words else ()
    return structs.replace(
        weapon,
        words=weapon.words | materials_of(name),
        enhancement=max(weapon.enhancement, enhancement_of(name)),
        masterwork=weapon.masterwork or is_masterwork(name),
        fixed_damage=weapon.fixed_damage + silvered,
    )


def expend(table: Table, actor: Creature, weapon: Weapon, lands: Square | None, ammunition: str = "") -> None:
    """Count a shot or a throw, where the block says how many there are."""
    if not has_shots(actor, weapon, ammunition):
        table.breach(f"{actor.name} has no {ammunition or 'ammunition'} left for {weapon.name}.", "ammunition")
    quiver = _quiver(actor, weapon, ammunition)
    if quiver is not None and (count := actor.gear[quiver].count):
        change_item(table, actor, quiver, count=count - 1)
        if count <= 3:
            table.say(
                "{} has {} left.",
                actor,
                counted(count - 1, actor.gear[quiver].name),
                topic="ammunition",
                heard=ITS_PARTY,
            )
    if (index := actor.item_for(weapon)) is None or weapon.facts is None:
        return
    item = actor.gear[index]
    if weapon.has("net"):
        change_item(table, actor, index, spent=ROUNDS_TO_FOLD)
    elif weapon.facts.loading:
        change_item(table, actor, index, spent=item.spent + 1)
    elif weapon.thrown and item.count and (table.state.running or not weapon.has("returns")):
        thrown = item.thrown if weapon.has("alchemical") else item.thrown + 1
        change_item(table, actor, index, count=item.count - 1, thrown=thrown, at=lands, place="at hand")
        if weapon.has("returns"):
            flight = Effect(name=f"{item.name} flying back", kind=FLYING_BACK, limb=item.name, aim=Aim(square=actor.at))
            lay_on(table, actor, flight)


def index_of(owner: Creature, name: str) -> int:
    return min(indexes_of(owner.gear, name), key=lambda index: owner.gear[index].lost)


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


def split_off(table: Table, owner: Creature, index: int, count: int) -> int:
    """Make an entry of their own for so many of several like things, in the ledger too. Return its index."""
    item, ledger = owner.gear[index], table.state.ledger
    part = structs.replace(item, count=count, thrown=0)
    if find := ledger.finds.get(item.find):
        part = structs.replace(part, find=ledger.last_number + 1)
        own = structs.replace(find, number=part.find, item=structs.replace(find.item, count=count))
        table.emit(FindSet(own.number, own))
    change_item(table, owner, index, count=(item.count or 0) - count)
    table.emit(ItemSet(owner.id, len(owner.gear), part))
    return len(owner.gear) - 1


def drop_item(table: Table, owner: Creature, index: int) -> None:
    item = owner.gear[index]
    if (item.count or 1) > 1 and item.kind != "ammunition":
        index = split_off(table, owner, index, 1)
    change_item(table, owner, index, place="dropped", at=owner.at)
    table.say("{} drops {}.", owner, owner.gear[index].name, heard=Audience("", "{0} drops something."))


def take_item(table: Table, taker: Creature, owner: Creature, index: int) -> None:
    change_item(table, owner, index, place="held", at=None)
    table.emit(ItemSet(taker.id, len(taker.gear), owner.gear[index]))
    if find := table.state.ledger.finds.get(owner.gear[index].find):
        table.emit(FindSet(find.number, structs.replace(find, holder=taker.id)))
    change_item(table, owner, index, place="destroyed", count=0, find=0)
    table.say("{} takes {}.", taker, owner.gear[index].name, heard=ITS_PARTY)

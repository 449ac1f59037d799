"""Choosing a weapon, having it in hand, and feeding it."""

from typing import Any

from msgspec import structs

from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.combat.actions import actions_left, forbid, is_turn_of, provoke, spend
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.steps import Action
from roundkeeper.systems.pathfinder.creatures.arsenal import has_feat_for
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.events import ItemSet
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.grid.space import at_hand, reaches

_WHERE = {
    "dropped": "is on the ground. To get it back: {} pick-up",
    "destroyed": "is destroyed.",
    "sheathed": "is put away. First: {} draw",
    "at hand": "is not in hand. First: {} draw",
    "stowed": "is packed away. First: {} retrieve",
}


def change_item(table: Table, owner: Creature, index: int, **changes: Any) -> None:
    table.emit(ItemSet(owner.id, index, structs.replace(owner.gear[index], **changes)))


def choose_weapon(fight: Fight, actor: Creature, target: Creature | None, name: str, *, alone: bool = True) -> Weapon:
    """Without a name: the first melee attack that it still has, or else the first ranged one.

    A name that is both melee and ranged is thrown at what it cannot reach. For an attack made `alone`,
    a line that prints the weapon by itself is preferred.
    """
    arsenal = actor.arsenal
    if name:
        fitting = arsenal.named(name)
    else:
        printed = [weapon for routine in (*arsenal.melee, *arsenal.ranged) for weapon in routine]
        owned = [weapon for weapon in printed if at_hand(fight, actor, weapon)]
        first = next(iter(owned or printed or arsenal.weapons), None)
        fitting = [
            weapon
            for weapon in printed or arsenal.weapons
            if first and (weapon.name, weapon.ranged) == (first.name, first.ranged)
        ]
    if not fitting:
        raise Refused(f"{actor.name} has no such attack.")

    def rank(weapon: Weapon) -> tuple[bool, ...]:
        out_of_reach = not weapon.ranged and target is not None and not reaches(fight, actor, weapon, target)
        return out_of_reach, not weapon.printed, weapon.ranged, alone and bool(weapon.paired or weapon.secondary)

    if (
        name
        and not any(weapon.ranged and weapon.printed for weapon in fitting)
        and any(weapon.printed for weapon in fitting)
    ):
        fitting = [weapon for weapon in fitting if weapon.printed]  # nobody throws a sword by accident
    return min(fitting, key=rank)


def free_hands(creature: Creature) -> int:
    return max(0, 2 - sum(item.hands for item in creature.gear))


def wield(table: Table, actor: Creature, weapon: Weapon, *, beside: bool = False) -> None:
    """Take a weapon in hand, `beside` what is there or in its place."""
    if weapon.hands == 2 and not (weapon.has("lance") and actor.mount):
        forbid(table, actor, "one-hand", f"use {weapon.name}, which takes two hands")
    index = actor.item_for(weapon)
    if index is None:
        return
    item = actor.gear[index]
    if not at_hand(table.state, actor, weapon):
        where = "is all thrown." if item.count == 0 else _WHERE[item.place].format(actor.id)
        table.breach(f"{actor.name}'s {item.name} {where}" + f" {item.name}" * (where[-1] != "."), "hands")
    if item.kind == "weapon" and item.place not in ("held", "worn") and not weapon.has("attached"):
        for other, each in enumerate(actor.gear):
            if each.place == "held" and not beside:
                change_item(table, actor, other, place="at hand")
        change_item(table, actor, index, place="held", at=None)


def loading_action(actor: Creature, base: str) -> Action:
    action = weapons()[base].loading or "free"
    if has_feat_for(actor.sheet, "rapid reload", base):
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
        table.say("{} loads {}.", actor, item.name)


def load_if_needed(table: Table, actor: Creature, weapon: Weapon) -> None:
    """Where the move action is free for it, loading comes with the shot."""
    index, fight = actor.item_for(weapon), table.state
    if index is None or not needs_loading(actor, weapon):
        return
    action = loading_action(actor, weapon.base)
    if not fight.running or (
        action == "move" and is_turn_of(fight, actor) and "full-round" in actions_left(fight, actor)
    ):
        load(table, actor, index)
    else:
        table.breach(
            f"{actor.name}'s {weapon.name} is not loaded. That takes a {action} action: {actor.id} load", "loading"
        )


def ammunition_for(actor: Creature, weapon: Weapon) -> list[int]:
    """Plain ammunition goes first."""
    kind = weapon.facts.ammunition if weapon.facts and weapon.ranged else ""
    owned = [index for index, item in enumerate(actor.gear) if item.kind == "ammunition" and item.base == kind]
    plain = [index for index in owned if "+" not in actor.gear[index].name]
    return sorted(owned, key=lambda index: index not in plain) if plain else []


def has_shots(actor: Creature, weapon: Weapon) -> bool:
    quivers = ammunition_for(actor, weapon)
    return not quivers or any(not actor.gear[index].lost for index in quivers)


def expend(table: Table, actor: Creature, weapon: Weapon, lands: Square | None) -> None:
    """Count a shot or a throw, where the block says how many there are."""
    if not has_shots(actor, weapon):
        table.breach(f"{actor.name} has no ammunition left for {weapon.name}.", "ammunition")
    quiver = next((index for index in ammunition_for(actor, weapon) if not actor.gear[index].lost), None)
    if quiver is not None and (count := actor.gear[quiver].count):
        change_item(table, actor, quiver, count=count - 1)
        if count <= 3:
            table.say("{} has {} of {} left.", actor, count - 1, actor.gear[quiver].name, topic="ammunition")
    if (index := actor.item_for(weapon)) is None or weapon.facts is None:
        return
    item = actor.gear[index]
    if weapon.facts.loading or weapon.has("net"):
        change_item(table, actor, index, spent=item.spent + 1)
    elif weapon.thrown and item.count and "returning" not in item.name:
        thrown = item.thrown + (not weapon.has("splash"))
        change_item(table, actor, index, count=item.count - 1, thrown=thrown, at=lands, place="at hand")

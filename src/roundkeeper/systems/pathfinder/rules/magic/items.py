"""Potions, scrolls, wands and staves. (Core, Magic Items: Using Items)"""

import re
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Word, number_from
from roundkeeper.engine.totals import Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.spells import cheapest_making, spell_named, spells_with, staves
from roundkeeper.systems.pathfinder.model.effects import Aim
from roundkeeper.systems.pathfinder.model.house import STRICT_HANDS
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, provoke, spend_use
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, skill_check
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item, split_off
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.casting import MANNER, Manner, SpellName, cast_by, choice_for
from roundkeeper.systems.pathfinder.rules.magic.effects import cause_of, take_effect
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire, uses_left
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party
from roundkeeper.systems.pathfinder.stats.checks import ability_check_bonus, printed_skill
from roundkeeper.systems.pathfinder.stats.gear import Item, indexes_of, names_for

command = Commands("Magic")
_FULL_CHARGES = {"wand": 50, "staff": 10}
_LEAST_STAFF_LEVEL = 8
_LEVELS_A_CHARGE = 3


def kind_of(item: Item) -> str:
    """One of "potion", "scroll", "wand" and "staff"; nothing for other gear, or for a poison that is called an oil."""
    found = re.match(r"(potion|oil|scroll|wand|staff) of ", item.name)
    return found[1].replace("oil", "potion") if found and not item.unknown and item.name not in afflictions() else ""


def is_charged(item: Item) -> bool:
    return kind_of(item) in _FULL_CHARGES


def charges_left(item: Item) -> int:
    printed = re.search(r"(\d{1,3}) charge", item.detail)
    return (int(printed[1]) if printed else _FULL_CHARGES[kind_of(item)]) - item.spent


def spell_in(item: Item) -> str:
    return spell_named(item.name.partition(" of ")[2])


def _of_kind(*kinds: str) -> object:
    return owned(
        f"a {' or '.join(kinds)} that it has",
        "actor",
        lambda creature: names_for(creature.gear, lambda item: kind_of(item) in kinds),
    )


def means_in(item: Item, spell: str, owner: Creature) -> Means:
    """Unless the block says more, an item has the lowest caster level that could make it."""
    maker, level, least = cheapest_making(spell, owner.profile.own_magic)
    printed = re.search(r"(?:cl|caster level) (\d{1,2})", item.detail.lower())
    return Means(
        spell=spell,
        kind=kind_of(item),
        caster_class=maker,
        level=level,
        caster_level=int(printed[1]) if printed else least,
        ability=None,
    )


def ready_to_use(actor: Creature, name: str) -> int:
    """Of like things that the name fits, one that is not used up: the one in hand, or else the one begun."""

    def rank(index: int) -> tuple[bool, bool, int]:
        item = actor.gear[index]
        charges = charges_left(item) if is_charged(item) else 1
        return item.lost or charges <= 0, item.place != "held", charges

    return min(indexes_of(actor.gear, name), key=rank)


def set_one_apart(table: Table, actor: Creature, index: int) -> None:
    """Wands that were counted together have their own charges from the first use. The one at `index` is used."""
    if others := (actor.gear[index].count or 1) - 1:
        change_item(table, actor, split_off(table, actor, index, others), place="stowed")


def _take_out(table: Table, actor: Creature, name: str) -> int:
    index = ready_to_use(actor, name)
    forbid(table, actor, "no-hands", "handle anything")
    forbid(table, actor, "melded", "use its gear")
    if actor.gear[index].lost:
        table.breach(f"{actor.name} has no {name} left.", "magic items")
    if STRICT_HANDS.on(table.state) and actor.gear[index].place != "held":
        table.breach(f"{name} is not in hand.", "hands", hint=f"First: {actor.id} retrieve {name}")
    return index


def _use_up(table: Table, actor: Creature, index: int) -> None:
    change_item(table, actor, index, count=max(0, (actor.gear[index].count or 1) - 1), place="stowed")


def own_way(actor: Creature, spell: str) -> Means | None:
    """One of the actor's classes that has the spell on its list, with its caster level."""
    levels = facts.levels if (facts := spells_with(actor.profile.own_magic).get(spell)) else None
    classes = [means for means in repertoire(actor) if means.is_spell]
    classes += [
        Means(spell=spell, kind="known", caster_class=name, caster_level=0) for name, _ in actor.profile.classes
    ]
    return next((means for means in classes if levels is None or means.caster_class in levels), None)


def _can_work(table: Table, actor: Creature, means: Means, dc: int) -> bool:
    """Off its class list, a creature needs Use Magic Device."""
    if actor.profile.on_paper or own_way(actor, means.spell):
        return True
    if printed_skill(actor.sheet, "use magic device") is None:
        table.breach(
            f"{means.spell.capitalize()} is on no spell list of {actor.name}, who lacks Use Magic Device.",
            "magic items",
        )
        return True
    return skill_check(table, actor, "use magic device", dc).success


def _fumble(table: Table, actor: Creature, name: str) -> None:
    with acting(table, actor, "standard"):
        table.say("{} fails to make the {} work.", actor, name, topic="magic items", heard=ITS_PARTY)
        table.result["success"] = False


@command("<actor> drink <item> [choosing <choice>]", "<actor> feed <target> <item> [choosing <choice>]")
def drink(
    table: Table, actor: One, item: Annotated[str, _of_kind("potion")], target: One | None = None, choice: Word = ""
) -> None:
    """Drink a potion or apply an oil: a standard action that provokes. Feeding one to another takes the whole turn."""
    index, drinker = _take_out(table, actor, item), target or actor
    item, means = actor.gear[index].name, means_in(actor.gear[index], spell_in(actor.gear[index]), actor)
    cause = structs.replace(
        cause_of(table.state, actor, means, choice_for(table, actor, means.spell, choice)),
        harmless=True,
        resistible=False,
    )
    if drinker is not actor:
        check_attack_reach(table, actor, drinker, PLAIN)
    with acting(table, actor, "standard" if drinker is actor else "full-round", divisible=True):
        if provoke(table, actor, f"uses a {item}", likely=False):
            table.say("{} takes a {}.", drinker, item, topic="potions", heard=Audience("", "{0} takes a potion."))
            _use_up(table, actor, index)
            take_effect(table, drinker, cause, Aim(targets=(drinker.id,)), PLAIN, at_once=True)


@command(f"<actor> read <item> [defensively] {MANNER}")
def read(
    table: Table, actor: One, item: Annotated[str, _of_kind("scroll")], aiming: Aiming, manner: Manner, style: Style
) -> None:
    """Cast from a scroll. A scroll above the reader's caster level takes a check."""
    index = _take_out(table, actor, item)
    means = means_in(actor.gear[index], spell_in(actor.gear[index]), actor)
    own = own_way(actor, means.spell)
    works = _can_work(table, actor, means, 20 + means.caster_level)
    if works and own and own.caster_level < means.caster_level and not actor.profile.on_paper:
        works = _masters_scroll(table, actor, own.caster_level, means.caster_level + 1)
    if not works:
        _fumble(table, actor, item)
        return
    _use_up(table, actor, index)
    if own:
        means = structs.replace(means, caster_class=own.caster_class)
    cast_by(table, actor, means, aiming, manner, style)


def _masters_scroll(table: Table, actor: Creature, level: int, dc: int) -> bool:
    """On either check a natural 1 fails."""

    def passes(what: str, bonus: Total, needed: int) -> bool:
        why = phrase("{}", what)
        rolled = d20(table, actor, why, bonus)
        return judge(table, actor, why, rolled, needed, rolled.natural != 1 and rolled.value >= needed).success

    if passes("caster level (for the scroll)", Total.flat("caster level", level), dc):
        return True
    if not passes("Wisdom (to avoid a mishap)", ability_check_bonus(actor.sheet, "wis"), 5):
        table.remind("A mishap: the GM says what goes wrong for {}.", actor, topic="scrolls")
    return False


@command(f"<actor> activate <item> [for <spell>] [charges <charges>] {MANNER}")
def activate(
    table: Table,
    actor: One,
    item: Annotated[str, _of_kind("wand", "staff")],
    aiming: Aiming,
    manner: Manner,
    style: Style,
    spell: SpellName = "",
    charges: Annotated[int, number_from(1, 10)] = 0,
) -> None:
    """Use a wand, or a staff `for` one of its spells. It provokes nothing. A staff uses its wielder's level and DC."""
    index = _take_out(table, actor, item)
    thing = actor.gear[index]
    if kind_of(thing) == "staff":
        means, cost = _from_staff(table, actor, thing, spell)
    else:
        means, cost = means_in(thing, spell_in(thing), actor), 1
    charges = (charges or cost) * (2 if thing.broken else 1)
    slots = _slots_offered(table, actor, charges) if actor.has("slots-pay-charges") else []
    charges = max(0, charges - sum(each.slot for each in slots) // _LEVELS_A_CHARGE)
    if charges_left(thing) < charges:
        table.breach(f"The {item} has {max(0, charges_left(thing))} charges left.", "wands")
    if not _can_work(table, actor, means, 20):
        _fumble(table, actor, item)
        return
    set_one_apart(table, actor, index)
    change_item(table, actor, index, spent=thing.spent + charges)
    for slot in slots:
        table.emit(UsesSet(actor.id, {**actor.used, slot.key: actor.used.get(slot.key, 0) + 1}))
        table.say("{} powers it with a slot of level {}.", actor, slot.slot, heard=ITS_PARTY)
    cast_by(table, actor, means, aiming, manner, style)
    table.say(
        "The {} has {} left.",
        item,
        counted(max(0, charges_left(actor.gear[index])), "charge"),
        heard=if_done_by_party(actor),
    )


def _slots_offered(table: Table, actor: Creature, charges: int) -> list[Means]:
    """Those that it gives up in place of charges, one at a time. Levels that buy no charge are not taken."""
    own = {f"level {each.slot}": each for each in repertoire(actor) if each.kind == "known" and each.slot}
    slots: list[Means] = []
    paying = 0
    while (levels := sum(each.slot for each in slots)) < _LEVELS_A_CHARGE * charges:
        left = [name for name, each in own.items() if (uses_left(actor, each) or 0) > slots.count(each)]
        question = phrase("Which spell slot does {} spend in place of charges?", actor)
        if not left or (chosen := table.ask(actor, "slot for charges", question, ["none", *sorted(left)])) == "none":
            break
        slots.append(own[chosen])
        if (levels + own[chosen].slot) // _LEVELS_A_CHARGE > levels // _LEVELS_A_CHARGE:
            paying = len(slots)
    return slots[:paying]


def _from_staff(table: Table, actor: Creature, item: Item, spell: str) -> tuple[Means, int]:
    """The spell and its cost in charges."""
    staff = staves().get(item.name)
    if not spell:
        known = f"Its spells are: {', '.join(staff.spells)}." if staff else "Add what that costs: charges N"
        raise Refused(f"Say which spell: {actor.id} activate {item.name} for SPELL. {known}", "staves")
    if staff and spell not in staff.spells:
        table.breach(f"The spells of the {item.name} are: {', '.join(staff.spells)}.", "staves")
    return staff_means(actor, item, spell), staff.spells.get(spell, 1) if staff else 1


def staff_means(actor: Creature, item: Item, spell: str) -> Means:
    """The wielder's caster level counts if it is the higher."""
    staff = staves().get(item.name)
    means = structs.replace(
        means_in(item, spell, actor), caster_level=staff.caster_level if staff else _LEAST_STAFF_LEVEL
    )
    if staff and spell in staff.heightened:
        means = structs.replace(means, level=staff.heightened[spell])
    if (own := own_way(actor, spell)) and own.caster_level:
        means = structs.replace(means, caster_level=max(means.caster_level, own.caster_level), ability=own.ability)
    return means


@command("<actor> recharge <item>")
def recharge(table: Table, actor: One, item: Annotated[str, _of_kind("staff")]) -> None:
    """Give a staff one charge back, once a day."""
    index = min(indexes_of(actor.gear, item), key=lambda at: (actor.gear[at].lost, charges_left(actor.gear[at])))
    if charges_left(actor.gear[index]) >= _FULL_CHARGES["staff"]:
        raise Refused(f"The {item} is full.", "staves")
    spend_use(table, actor, "recharge a staff", 1, "recharging a staff")
    set_one_apart(table, actor, index)
    change_item(table, actor, index, spent=actor.gear[index].spent - 1)
    table.say("The {} has {}.", item, counted(charges_left(actor.gear[index]), "charge"), topic="staves")
    table.remind("{} gives up a spell or slot as high as the staff's highest spell.", actor, topic="staves")

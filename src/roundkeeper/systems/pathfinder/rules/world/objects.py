"""Smashing and breaking doors, chests and the like. (Core, Additional Rules: Breaking and Entering)"""

from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Amount, Dice, Word, number_from
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.world import common_objects, materials
from roundkeeper.systems.pathfinder.model.profile import Size
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES, SIZES
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import roll_damage
from roundkeeper.systems.pathfinder.rules.attack.style import Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, d20, judge, meets, report, rolled_amount
from roundkeeper.systems.pathfinder.rules.gear.breakage import past_hardness
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, wield
from roundkeeper.systems.pathfinder.rules.slots import DamageWord, One, listed
from roundkeeper.systems.pathfinder.state.events import ThingSet
from roundkeeper.systems.pathfinder.state.fight import Table, Thing
from roundkeeper.systems.pathfinder.stats.weapons import attack_bonus

command = Commands("World")
TOPIC = "objects"
ThingName = Annotated[str, listed("an object here", lambda context: context.state.things)]


def _set_up(table: Table, name: str, thing: Thing) -> None:
    table.emit(ThingSet(name.lower(), thing))
    table.say("{} has hardness {} and {} hit points.", name.lower(), thing.hardness, thing.hp, topic=TOPIC)


@command("object <name> is <kind>")
def common_object(
    table: Table, name: Word, kind: Annotated[str, listed("a common object", lambda context: common_objects())]
) -> None:
    """Set up a door, chest, rope or wall of the book's table."""
    facts = common_objects()[kind]
    _set_up(
        table,
        name,
        Thing(hardness=facts.hardness, hp=facts.hp, break_dc=facts.break_dc, size=SIZE_NAMES.index(facts.size)),
    )


@command("object <name> of <material> inches <inches> [break <break_dc>] [size <size>]")
def material_object(
    table: Table,
    name: Word,
    material: Annotated[str, listed("a material", lambda context: materials())],
    inches: Annotated[int, number_from(1, 1000)],
    break_dc: Amount = 0,
    size: Size = "medium",
) -> None:
    """Set up an object by what it is made of, and how thick."""
    facts = materials()[material]
    _set_up(
        table,
        name,
        Thing(hardness=facts.hardness, hp=facts.hp_per_inch * inches, break_dc=break_dc, size=SIZE_NAMES.index(size)),
    )


def _wear(table: Table, name: str, amount: Total) -> None:
    thing = table.state.things[name]
    left = max(0, thing.hp - thing.damage - amount.value)
    table.emit(ThingSet(name, structs.replace(thing, damage=thing.hp - left) if left else None))
    state = " It is destroyed." if not left else " It is broken." if left * 2 <= thing.hp else ""
    table.say("{} takes {} damage ({} of {} hp left).{}", name, amount, left, thing.hp, state, topic=TOPIC)
    table.result |= {"damage": amount.value, "hp": left}


@command("object <name> takes <amount> [<words>...]")
def damage_object(table: Table, name: ThingName, amount: Dice, words: tuple[DamageWord, ...] = ()) -> None:
    """Deal damage to an object, less its hardness. Energy is halved first."""
    _wear(
        table,
        name,
        past_hardness(rolled_amount(table, amount, "damage"), frozenset(words), table.state.things[name].hardness),
    )


@command("<actor> smash <name> [with <weapon>] [carefully] [damage <damage>] [<toggles>]...")
def smash(table: Table, actor: One, name: ThingName, style: Style, carefully: bool = False) -> None:
    """Attack an object. `carefully` takes the whole turn: a melee blow then always hits, and a shot gets +5."""
    thing = table.state.things[name]
    with acting(table, actor, "full-round" if carefully else "standard"):
        take_stances(table, actor, style)
        weapon = choose_weapon(table.state, actor, None, style.weapon)
        wield(table, actor, weapon)
        if weapon.ranged or not carefully:
            needed = Total.flat("base", 10).plus("an object", -7).plus("size", SIZES[thing.size].modifier)
            rolled = d20(
                table,
                actor,
                phrase("attack on {}", name),
                attack_bonus(actor.sheet, weapon).plus("lined up", 5 * carefully),
            )
            if not judge(
                table, actor, phrase("to hit {}", name), rolled, needed, meets(rolled, needed.value), TOPIC
            ).success:
                return
        amount, words, _ = roll_damage(table, actor, Blow(weapon, style), Hit(True), name)
        _wear(table, name, past_hardness(amount, words, thing.hardness, weapon.ranged))


@command("<actor> burst <name>")
def burst(table: Table, actor: One, name: ThingName) -> None:
    """Break an object open with a Strength check. It is 2 easier once half its hit points are gone."""
    thing = table.state.things[name]
    if not thing.break_dc:
        raise Refused(f"{name} was given no break DC.", TOPIC)
    with acting(table, actor, "standard"):
        size = Total(0).plus("size", 4 * (actor.sheet.size - MEDIUM))
        outcome = ability_check(
            table, actor, "str", thing.break_dc - 2 * (thing.damage * 2 >= thing.hp), f"to break {name}", size
        )
        report(table, outcome)
        if outcome.success:
            table.emit(ThingSet(name, None))
            table.say("{} gives way.", name, tone="good", topic=TOPIC)

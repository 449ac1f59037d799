"""Smashing and breaking doors, chests and the like. (Core, Additional Rules: Breaking and Entering)"""

from typing import Annotated, NamedTuple, cast

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.slots import Amount, Dice, Word, number_from
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.world import common_objects, materials
from roundkeeper.systems.pathfinder.model.edges import Edge, sides_of
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.profile import Size
from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZE_NAMES, SIZES
from roundkeeper.systems.pathfinder.model.walls import Wall
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.attack.object_damage import roll_object_damage
from roundkeeper.systems.pathfinder.rules.attack.style import Style, take_stances
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, d20, judge, meets, report, rolled_amount
from roundkeeper.systems.pathfinder.rules.gear.breakage import past_hardness
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, wield
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words
from roundkeeper.systems.pathfinder.rules.magic.aiming import figure
from roundkeeper.systems.pathfinder.rules.magic.breaching import breach, nearest_edge, wear_wall
from roundkeeper.systems.pathfinder.rules.slots import At, DamageWord, One, listed
from roundkeeper.systems.pathfinder.rules.space.screens import walls_on
from roundkeeper.systems.pathfinder.rules.space.space import box_of, feet_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import ThingSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table, Thing, Zone
from roundkeeper.systems.pathfinder.stats.weapons import attack_bonus, reach_of

command = Commands("World")
TOPIC = "objects"
ANY_WALL = "wall"  # the nearest, which a player can say without knowing its spell


def _walls(fight: Fight) -> list[str]:
    names = dict.fromkeys(zone.cause.name for zone, wall in walls_on(fight) if wall.facts.hp and wall.standing)
    return [*names, ANY_WALL] if names else []


ThingName = Annotated[str, listed("an object here", lambda context: [*context.state.things, *_walls(context.state)], 4)]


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


class Section(NamedTuple):
    """Of a spell's wall."""

    zone: Zone
    wall: Wall
    edge: Edge

    def as_thing(self) -> Thing:
        facts, cause = self.wall.facts, self.zone.cause
        damage = dict(self.wall.damage).get(self.wall.section_of(self.edge), 0)
        hp, break_dc = figure(facts.hp, cause), figure(facts.break_dc, cause)
        return Thing(hardness=facts.hardness, hp=hp, break_dc=break_dc, size=MEDIUM, damage=damage)


def _section(fight: Fight, name: str, near: Box | None) -> Section | None:
    """The nearest, if the name is a wall's."""
    if name in fight.things:
        return None
    box = near or Box(0, 0)
    named = [(zone, wall) for zone, wall in walls_on(fight) if name in (zone.cause.name, ANY_WALL)]
    named = [(zone, wall) for zone, wall in named if wall.facts.hp and wall.standing]
    sections = [Section(zone, wall, nearest_edge(wall, box)) for zone, wall in named]
    return min(sections, key=lambda each: min(max(box.gaps(Box(*side))) for side in sides_of(each.edge)))


def _within_reach(table: Table, actor: Creature, section: Section | None, feet: int) -> None:
    here = box_of(table.state, actor)
    if section and here and max(feet_between(table.state, here, Box(*each)) for each in sides_of(section.edge)) > feet:
        table.breach(f"{actor.name} does not reach the wall.", TOPIC)


def _wear(table: Table, name: str, section: Section | None, amount: Total, words: Words, ranged: bool = False) -> None:
    if section:
        wear_wall(table, section.zone, section.edge, amount, words, ranged)
        return
    thing = table.state.things[name]
    amount = past_hardness(amount, words, thing.hardness, ranged)
    left = max(0, thing.hp - thing.damage - amount.value)
    table.emit(ThingSet(name, structs.replace(thing, damage=thing.hp - left) if left else None))
    state = " It is destroyed." if not left else " It is broken." if left * 2 <= thing.hp else ""
    table.say("{} takes {} damage ({} of {} hp left).{}", name, amount, left, thing.hp, state, topic=TOPIC)
    table.result |= {"damage": amount.value, "hp": left}


@command("object <name> takes <amount> [<words>...] [at <square>]")
def damage_object(
    table: Table, name: ThingName, amount: Dice, words: tuple[DamageWord, ...] = (), square: At | None = None
) -> None:
    """Deal damage to an object, or to a spell's wall at a square, less its hardness. Energy is halved first."""
    section = _section(table.state, name, Box(*square) if square else None)
    _wear(table, name, section, rolled_amount(table, amount, "damage"), frozenset(words))


@command("<actor> smash <name> [with <weapon>] [carefully] [damage <damage>] [<toggles>]...")
def smash(table: Table, actor: One, name: ThingName, style: Style, carefully: bool = False) -> None:
    """Attack an object. `carefully` takes the whole turn: a melee blow then always hits, and a shot gets +5."""
    section = _section(table.state, name, box_of(table.state, actor))
    thing = section.as_thing() if section else table.state.things[name]
    with acting(table, actor, "full-round" if carefully else "standard"):
        take_stances(table, actor, style)
        weapon = choose_weapon(table.state, actor, None, style.weapon)
        wield(table, actor, weapon)
        _within_reach(table, actor, None if weapon.ranged else section, max(5, reach_of(actor.sheet, weapon)[1]))
        if not section and (weapon.ranged or not carefully):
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
        dealt = 0
        for amount, words in roll_object_damage(table, actor, Blow(weapon, style), name):
            _wear(table, name, section, amount, words, weapon.ranged)
            table.result["damage"] = dealt = dealt + cast(int, table.result["damage"])
            if not table.result["hp"]:
                break


@command("<actor> burst <name>")
def burst(table: Table, actor: One, name: ThingName) -> None:
    """Break an object open with a Strength check. It is 2 easier once half its hit points are gone."""
    section = _section(table.state, name, box_of(table.state, actor))
    thing = section.as_thing() if section else table.state.things[name]
    _within_reach(table, actor, section, 5)
    if not thing.break_dc:
        raise Refused(f"{name} was given no break DC.", TOPIC)
    with acting(table, actor, "standard"):
        size = Total(0).plus("size", 4 * (actor.sheet.size - MEDIUM))
        outcome = ability_check(
            table, actor, "str", thing.break_dc - 2 * (thing.damage * 2 >= thing.hp), f"to break {name}", size
        )
        report(table, outcome)
        if outcome.success and section:
            breach(table, *section)
        elif outcome.success:
            table.emit(ThingSet(name, None))
            table.say("{} gives way.", name, tone="good", topic=TOPIC)

"""Bringing creatures to the table, and laying out the map."""

import re
from typing import Annotated

from msgspec import Struct

from roundkeeper import dice
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Amount, Dice, Slot, Word, number_from
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.combat.initiative import roll_initiative
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.combat.turns import catch_flat_footed
from roundkeeper.systems.pathfinder.combat.upkeep import remove
from roundkeeper.systems.pathfinder.combat.vitals import lift, settle
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.profile import Attack, Profile, Size, Skill
from roundkeeper.systems.pathfinder.creatures.sheet import printed_sheet
from roundkeeper.systems.pathfinder.events import BackdropSet, HiddenSet, Joined, LightSet, Placed, SideSet, TerrainSet
from roundkeeper.systems.pathfinder.fight import WALL, Backdrop, Light, Table
from roundkeeper.systems.pathfinder.grid.geometry import Box
from roundkeeper.systems.pathfinder.grid.space import is_open, open_spot_near
from roundkeeper.systems.pathfinder.slots import At, DamageWord, One, Several, listed

MOST_CREATURES = 500
MOST_SQUARES = 40_000  # in one rectangle
command = Commands("Set-up")
Positive = Annotated[int, number_from(1)]
Reference = Annotated[
    str,
    Slot(
        "a creature's name or a file", lambda text, context: text or None, lambda context: context.library.names(), 12
    ),
]
TerrainName = Annotated[str, listed("a kind of terrain", lambda context: [WALL, *terrains()], 1)]


class Arrival(Struct, frozen=True, kw_only=True):
    side: Word = ""
    at: At | None = None
    count: Annotated[int, number_from(1, 100)] = 1
    name: Word = ""
    hidden: bool = False


class Totals(Struct, frozen=True, kw_only=True):
    """What a character sheet on paper says."""

    ac: int
    hp: Positive
    touch: int | None = None
    flat_footed: int | None = None
    init: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    cmb: int = 0
    cmd: int = 10
    con: Positive = 10
    level: Annotated[int, number_from(1, 100)] = 1
    speed: Amount = 30
    size: Size = "medium"
    perception: int | None = None
    armed: bool = False
    attack: int | None = None
    damage: Dice = ""
    damage_words: tuple[DamageWord, ...] = ()


_ARRIVAL = "[side <side>] [at <at>] [count <count>] [named <name>] [hidden]"
_TOTALS = (
    "[init <init>] [fort <fort>] [ref <ref>] [will <will>] [cmd <cmd>] [cmb <cmb>] [con <con>] [touch <touch>] "
    "[flat-footed <flat_footed>] [level <level>] [speed <speed>] [size <size>] [perception <perception>] [armed] "
    "[attack <attack> damage <damage> <damage_words>...] [attack <attack> damage <damage>]"
)


def id_from(name: str) -> str:
    """A short id for a printed name: "Giant, Stone" is stone-giant."""
    spoken = " ".join(reversed(name.partition("(")[0].split(",")))
    return "-".join(re.findall(r"\w+", spoken.lower().replace("'", ""))[-3:]) or "creature"


@command(f"add <who> ac <ac> hp <hp> {_TOTALS} {_ARRIVAL}")
def add_on_paper(table: Table, who: Word, totals: Totals, arrival: Arrival) -> None:
    """Add a character known by its totals alone. `armed` makes it threaten; its player calls out its attacks."""
    if totals.damage and dice.parse(totals.damage).constant is None:
        raise Refused("A weapon's damage is plain dice and a number, such as 1d8+3.")
    bonuses = () if totals.attack is None else (totals.attack,)
    attack = Attack(
        name="attack", bonuses=bonuses, damage=totals.damage or None, damage_kind=" ".join(totals.damage_words)
    )
    profile = Profile(
        name=who if who != who.lower() else who.title(),
        ac=totals.ac,
        touch=totals.ac if totals.touch is None else totals.touch,
        flat_footed=totals.ac if totals.flat_footed is None else totals.flat_footed,
        scores=(10, 10, totals.con, 10, 10, 10),
        melee=((attack,),) if bonuses or totals.armed else (),
        skills=() if totals.perception is None else (Skill(name="Perception", total=totals.perception),),
        on_paper=True,
        **{
            name: getattr(totals, name)
            for name in ("hp", "init", "fort", "ref", "will", "cmb", "cmd", "level", "speed", "size")
        },
    )
    bring_in(table, profile, who, arrival, "party")


@command(f"add <reference> as <who> {_ARRIVAL}", f"add <reference> {_ARRIVAL}")
def add(table: Table, reference: Reference, arrival: Arrival, who: Word = "") -> None:
    """Add an imported creature, or a stat block's file. `count 3` makes ID1 to ID3, on one initiative roll."""
    profile = table.library.creature(reference)
    if not isinstance(profile, Profile):
        raise Refused(f'"{reference}" is not a Pathfinder creature.')
    bring_in(table, profile, who, arrival, "foes")
    for problem in profile.problems:
        table.remind("Not understood in {}: {}", profile.name, problem)


def _new_ids(table: Table, wanted: str, stem: str, count: int) -> list[tuple[str, str]]:
    """Each id with the number that its name gets."""
    taken = table.state.creatures
    if len(taken) + count > MOST_CREATURES:
        raise Refused(f"A table holds {MOST_CREATURES} creatures at most.")
    if stem in ("all", "force", "nobody", "anyone") or not re.fullmatch(r"[^\W\d][\w .'’-]{0,39}", stem):
        raise Refused(
            f'"{stem}" cannot be an id. An id starts with a letter, and has at most 40 letters, digits or hyphens.'
        )
    if count == 1 and stem not in taken and (wanted or not any(each.group == stem for each in taken.values())):
        return [(stem, "")]
    if count == 1 and wanted:
        raise Refused(f'The id "{stem}" is taken by {taken[stem].name}.')
    free = [number for number in range(1 + (stem in taken), len(taken) + count + 2) if f"{stem}{number}" not in taken]
    return [(f"{stem}{number}", f" {number}") for number in free[:count]]


def bring_in(
    table: Table, profile: Profile, wanted: str, arrival: Arrival, usual_side: str, *, rolls: bool = True
) -> list[Creature]:
    fight = table.state
    stem = wanted.lower() or id_from(profile.name)
    joined = []
    for who, number in _new_ids(table, wanted, stem, arrival.count):
        name = (arrival.name or profile.name) + number
        if any(each.name == name for each in fight.creatures.values()):
            name = f"{name} ({who})"
        side = arrival.side.lower() or usual_side
        table.emit(Joined(who, name, profile, printed_sheet(profile).gear, side, stem if number else ""))
        creature = fight.creatures[who]
        joined.append(creature)
        settle(table, creature)
        if arrival.hidden:
            table.emit(HiddenSet(who, True))
        if arrival.at:
            put(
                table,
                creature,
                _room_near(table, creature, arrival.at)
                if len(joined) > 1
                else Box(*arrival.at, creature.sheet.squares),
            )
    if fight.running and rolls:
        roll_initiative(table, joined)
        for creature in joined:
            catch_flat_footed(table, creature)
    table.result["added"] = [creature.id for creature in joined]
    return joined


def _room_near(table: Table, creature: Creature, square: Square) -> Box:
    side = creature.sheet.squares
    spots = (open_spot_near(table.state, creature, Box(*square), gap * side) for gap in range(1, 12))
    return Box(*next(filter(None, spots), square), side)


@command("remove <who>...")
def remove_creatures(table: Table, who: tuple[Several, ...]) -> None:
    """Take creatures off the table."""
    for creature in {creature.id: creature for group in who for creature in group}.values():
        remove(table, creature)


@command("remove dead")
def remove_dead(table: Table) -> None:
    """Take the dead off the table."""
    remove_creatures(table, (tuple(creature for creature in table.state.order if creature.dead),))


@command("side <who> <side>")
def change_side(table: Table, who: Several, side: Word) -> None:
    """Move creatures to another side. Those on different sides are foes."""
    for creature in who:
        table.emit(SideSet(creature.id, side.lower()))
        table.say("{} is now on the side of {}.", creature, side.lower())


@command("hide <who>")
def hide(table: Table, who: Several, hidden: bool = True) -> None:
    """Mark creatures as unknown to the players. It changes no rule; for that there is `condition ID invisible`."""
    for creature in who:
        table.emit(HiddenSet(creature.id, hidden))
        table.say("{} is {}.", creature, "hidden" if hidden else "revealed")


@command("reveal <who>")
def reveal(table: Table, who: Several) -> None:
    """Mark creatures as known to the players."""
    hide(table, who, False)


board = Commands("Map")


@board("place <creature> <square> [height <height>]")
def place(table: Table, creature: One, square: At, height: Annotated[int, number_from(0, 5000)] | None = None) -> None:
    """Put a creature on a square, outside the rules of movement."""
    box = Box(*square, creature.sheet.squares, (creature.height if height is None else height) // 5)
    if not is_open(table.state, creature, box):
        table.remind("That space is not open; {} is put there all the same.", creature)
    put(table, creature, box)
    table.say("{} is placed at {},{}.", creature, *square)


@board("unplace <who>")
def unplace(table: Table, who: Several) -> None:
    """Take creatures off the map, but not out of the fight."""
    for creature in who:
        table.emit(Placed(creature.id, None))
        lift(table, creature, creature.effects_of("squeezing"))
        table.say("{} is off the map.", creature)


def _squares(squares: tuple[Square, ...], far_corner: Square | None) -> tuple[Square, ...]:
    if far_corner is None:
        return squares
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(squares[-1], far_corner, strict=True))
    if (right - left + 1) * (bottom - top + 1) > MOST_SQUARES:
        raise Refused(f"One command paints {MOST_SQUARES:,} squares at most.")
    return (*squares[:-1], *((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)))


@board("terrain <kind> <squares>... [to <far_corner>]")
def paint(table: Table, kind: TerrainName, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Paint terrain: difficult, low-wall, fog, dim, dark, or a named feature. `to` fills a rectangle."""
    squares = _squares(squares, far_corner)
    table.emit(TerrainSet(kind, squares))
    table.say("Painted {}: {}.", kind, counted(len(squares), "square"))
    if kind in terrains() and list(terrains()).index(kind) >= 5:
        table.remind(
            "Its cost, cover and concealment count by themselves; the rest is the GM's. {}", terrains()[kind].summary
        )


@board("wall <squares>... [to <far_corner>]")
def wall(table: Table, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Make squares solid."""
    paint(table, WALL, squares, far_corner)


@board("erase <squares>... [to <far_corner>]")
def erase(table: Table, squares: tuple[At, ...], far_corner: At | None = None) -> None:
    """Clear squares of walls and terrain."""
    squares = _squares(squares, far_corner)
    for kind, painted in table.state.terrain.items():
        table.emit(TerrainSet(kind, tuple(square for square in squares if square in painted), False))
    table.say("Erased {}.", counted(len(squares), "square"))


@board("light <level>")
def light(table: Table, level: Light) -> None:
    """Set the light everywhere. Dim light gives concealment, and darkness blinds those without darkvision."""
    table.emit(LightSet(level))
    table.say("The light is {}.", level, topic="light")


@board("backdrop none")
def clear_backdrop(table: Table) -> None:
    """Take away the picture under the map."""
    table.emit(BackdropSet(None))
    table.say("The map has no picture.")


@board("backdrop <picture> wide <wide> [at <at>]")
def backdrop(table: Table, picture: Word, wide: Annotated[int, number_from(1, 999)], at: At = (0, 0)) -> None:
    """Lay a picture that the GM screen has stored under the map, so many squares wide."""
    table.emit(BackdropSet(Backdrop(picture=picture, squares_wide=wide, at=at)))
    table.say("A picture lies under the map, {} wide.", counted(wide, "square"))

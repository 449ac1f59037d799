"""Bringing characters and opponents to the table, and taking them off it."""

import re
from itertools import count, islice
from typing import Annotated

from msgspec import Struct, structs

from roundkeeper.engine.absence import Absent, bring_back, id_on_return, keep_apart, send_off, tell_away
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import prepare_id
from roundkeeper.engine.hiding import introduce
from roundkeeper.engine.limits import check_creatures, check_name_length
from roundkeeper.engine.muster import next_in_line
from roundkeeper.engine.slots import Amount, Context, Slot, Word, number_from
from roundkeeper.systems.cypher.advancement import HIGHEST_EFFORT, HIGHEST_TIER
from roundkeeper.systems.cypher.events import Joined
from roundkeeper.systems.cypher.files import known_traits, read_character
from roundkeeper.systems.cypher.kit import Kit
from roundkeeper.systems.cypher.outfitting import grant
from roundkeeper.systems.cypher.planning import Approach
from roundkeeper.systems.cypher.pools import Pools
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene, Table
from roundkeeper.systems.cypher.slots import Label, Positive, Several, Steps, TraitName
from roundkeeper.systems.cypher.turns import end, next_turn, roll_initiative
from roundkeeper.systems.cypher.view import away_rows

HEALTH_PER_LEVEL = 3
command = Commands("Set-up")


def _read_file(text: str, context: Context) -> str | None:
    return text if text.lower().endswith(".toml") else None


TomlFile = Annotated[str, Slot("a file that ends in .toml", _read_file)]


class Numbers(Struct, frozen=True, kw_only=True):
    might: Positive
    speed: Positive
    intellect: Positive
    tier: Annotated[int, number_from(1, HIGHEST_TIER)] = 1
    effort: Annotated[int, number_from(0, HIGHEST_EFFORT)] = 1
    might_edge: Amount = 0
    speed_edge: Amount = 0
    intellect_edge: Amount = 0
    armor: Amount = 0


class Threat(Struct, frozen=True, kw_only=True):
    level: Steps
    health: Positive | None = None
    damage: Amount | None = None
    kind: Label = ""
    armor: Amount = 0
    count: Annotated[int, number_from(1, 100)] = 1
    hidden: bool = False


@command(
    "add <who> might <might> speed <speed> intellect <intellect> [tier <tier>] [effort <effort>] "
    "[edge might <might_edge>] [edge speed <speed_edge>] [edge intellect <intellect_edge>] [armor <armor>] "
    "[traits <traits>...] [named <name>]"
)
def add_character(
    table: Table, who: Word, numbers: Numbers, traits: tuple[TraitName, ...] = (), name: Word = ""
) -> None:
    """Add a character by its pools. `traits` names its descriptor, distinction, race and role."""
    pools = Pools(numbers.might, numbers.speed, numbers.intellect)
    character = Character(
        id=_id_from(who),
        name=name or _name_from(who),
        kit=Kit(armor=numbers.armor),
        pools=pools,
        max_pools=pools,
        edge=Pools(numbers.might_edge, numbers.speed_edge, numbers.intellect_edge),
        effort=numbers.effort,
        tier=numbers.tier,
    )
    bring_in(table, character, traits)


@command(
    "add <who> level <level> [health <health>] [damage <damage>] [kind <kind>] [armor <armor>] [count <count>] "
    "[named <name>] [hidden]"
)
def add_opponent(table: Table, who: Word, threat: Threat, name: Word = "") -> None:
    """Add an opponent. Unless given, its health is three times its level and its damage is its level."""
    health = threat.health or max(1, HEALTH_PER_LEVEL * threat.level)
    stem = _id_from(who)
    free = (number for number in map(str, count(1)) if stem + number not in table.state.creatures)
    joined = []
    for number in islice(free, threat.count) if threat.count > 1 else [""]:
        foe = Opponent(
            id=stem + number,
            name=f"{name or _name_from(who)} {number}".strip(),
            group=stem if number else "",
            hidden=threat.hidden,
            kit=Kit(armor=threat.armor),
            level=threat.level,
            health=health,
            max_health=health,
            damage=threat.level if threat.damage is None else threat.damage,
            kind=threat.kind,
        )
        bring_in(table, foe)
        joined.append(table.state.creatures[foe.id])
    introduce(table, joined)


def reinforce(table: Table, who: str, count: int) -> None:
    model = table.state.creatures[who]
    if not isinstance(model, Opponent):
        raise Refused(f"{model.name} is a character, and only opponents come in numbers.")
    for _ in range(count):
        twin, name = next_in_line(table.state, who)
        bring_in(
            table, structs.replace(model, id=twin, name=name, health=model.max_health, lasting={}, loses_turn=False)
        )


@command("add <file> [as <who>]")
def add_from_file(table: Table, file: TomlFile, who: Word = "") -> None:
    """Add a character from its file. Its id is the first word of its name, unless given."""
    character = read_character(table.library.text(file), file, known_traits(table.state))
    first_word = next(iter(re.findall(r"\w+", character.name)), "")
    bring_in(table, structs.replace(character, id=(who or first_word).lower()))


@command("remove <who>...")
def remove(table: Table, who: tuple[Several, ...]) -> None:
    """Take creatures off the table. A character is kept as it is, for `rejoin`."""
    scene = table.state
    leaving = dict.fromkeys(creature.id for group in who for creature in group)
    if scene.running and all(each.out or each.id in leaving for each in scene.order):
        end(table)
    while scene.turn in leaving:
        next_turn(table)
    for each in leaving:
        send_off(table, each)


@command("rejoin <absent> [as <who>]")
def rejoin(table: Table, absent: Absent, who: Word = "") -> None:
    """Bring back a character that left, with its XP, advances, kit and wounds."""
    scene = table.state
    who = _id_from(who) or id_on_return(scene, absent)
    _check_id(scene, who)
    bring_back(table, absent, who)
    if isinstance(back := scene.creatures[who], Character) and scene.running and not back.out:
        roll_initiative(table, back, Approach())


@command("away", reads_only=True)
def list_away(table: Table) -> None:
    """List the characters that have left the table and can rejoin."""
    tell_away(table, away_rows(table.state))


@command("remove defeated")
def remove_defeated(table: Table) -> None:
    """Take the defeated opponents off the table."""
    remove(table, (tuple(foe for foe in table.state.opponents if foe.out),))


@command("clear-table [keeping <kept>]")
def clear_table(table: Table, kept: Several = ()) -> None:
    """End the encounter and remove everybody but those kept. The table's own traits stay."""
    if table.state.running:
        end(table)
    staying = {creature.id for creature in kept}
    remove(table, (tuple(each for each in table.state.order if each.id not in staying),))


def _id_from(who: str) -> str:
    return "-".join(who.lower().split())


def _name_from(who: str) -> str:
    return who if who != who.lower() else who.title()


def _check_id(scene: Scene, who: str) -> None:
    if who in ("all", "force", "party", "foes") or not re.fullmatch(r"[^\W\d][\w'’-]{0,39}", who):
        raise Refused(f'"{who}" cannot be an id. An id starts with a letter, and has at most 40 letters or digits.')
    if who in scene.creatures:
        raise Refused(f'The id "{who}" is taken by {scene.name_of(who)}.')


def bring_in(table: Table, creature: Character | Opponent, traits: tuple[str, ...] = ()) -> None:
    scene, who = table.state, creature.id
    _check_id(scene, who)
    check_creatures(len(scene.creatures) + 1)
    check_name_length(creature.name)
    is_back = isinstance(creature, Character) and scene.departed.get(who) == creature.name
    prepare_id(table, who, who if is_back else "")
    table.emit(Joined(creature))
    if isinstance(joined := scene.creatures[who], Character):
        grant(table, joined, traits)
        if scene.away.get(who, joined) != joined:
            keep_apart(table, who)
        if scene.running:
            roll_initiative(table, joined, Approach())

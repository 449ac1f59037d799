"""Bringing creatures to the table, and taking them off it."""

import re
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from roundkeeper.engine.absence import Absent, bring_back, id_on_return, keep_apart, send_off, tell_away
from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.gathering import HiddenSet, prepare_id
from roundkeeper.engine.hiding import introduce
from roundkeeper.engine.limits import MOST_CREATURES, check_creatures
from roundkeeper.engine.muster import next_in_line
from roundkeeper.engine.slots import Dice, Word, number_from
from roundkeeper.systems.roll_under import turns
from roundkeeper.systems.roll_under.creature import MOST_HP, Creature, HitPoints, Score, Scores
from roundkeeper.systems.roll_under.defining import define
from roundkeeper.systems.roll_under.effects import end_everywhere, end_on, withdraw
from roundkeeper.systems.roll_under.encounter import Encounter, Table
from roundkeeper.systems.roll_under.events import (
    HitPointsSet,
    InitiativeSet,
    Joined,
    ScoresSet,
    SideSet,
)
from roundkeeper.systems.roll_under.files import read_character
from roundkeeper.systems.roll_under.skills import (
    HIGHEST_LEVEL,
    ClassName,
    Count,
    Level,
    check_name,
)
from roundkeeper.systems.roll_under.slots import One, Several, TomlFile
from roundkeeper.systems.roll_under.view import away_rows

command = Commands("Set-up")


class Arrival(Struct, frozen=True, kw_only=True):
    side: Word = ""
    count: Annotated[int, number_from(1, 100)] = 1
    name: Word = ""
    hidden: bool = False


class Changes(Struct, frozen=True, kw_only=True):
    level: Level | None = None
    strength: Score | None = None
    intelligence: Score | None = None
    wisdom: Score | None = None
    attack: Score | None = None
    hp: HitPoints | None = None
    damage: Dice | None = None
    armor: Count | None = None


_ARRIVAL = "[side <side>] [count <count>] [named <name>] [hidden]"
_SCORES = (
    "[level <level>] [str <strength>] [int <intelligence>] [wis <wisdom>] [hp <hp>] [damage <damage>] [armor <armor>]"
)


@command(f"add <who> <class_> {_SCORES} {_ARRIVAL}")
def add_character(table: Table, who: Word, class_: ClassName, scores: Scores, arrival: Arrival) -> None:
    """Add a fighter, mage or cleric. Left out, level is 1, each stat and hp 10, damage 1d6 and armor 0."""
    bring_in(table, who, class_, scores, arrival)


@command(f"add <who> foe attack <attack> hp <hp> damage <damage> [armor <armor>] {_ARRIVAL}")
def add_foe(table: Table, who: Word, scores: Scores, arrival: Arrival) -> None:
    """Add a foe, who has no skills and rolls at or under its `attack` score. `count 3` makes ID1 to ID3."""
    bring_in(table, who, "foe", scores, arrival)


@command(f"add <file> [as <who>] {_ARRIVAL}")
def add_from_file(table: Table, file: TomlFile, arrival: Arrival, who: Word = "") -> None:
    """Add the character of a TOML file, and any skills that the file defines."""
    character, skills = read_character(table.library.text(file), file)
    for skill in skills:
        define(table, skill)
    arrival = structs.replace(arrival, name=arrival.name or character.name)
    bring_in(table, who or id_from(character.name), character.class_, character.scores, arrival)


def reinforce(table: Table, who: str, count: int) -> None:
    model = table.state.creatures[who]
    for _ in range(count):
        twin, name = next_in_line(table.state, who)
        bring_in(table, twin, model.class_, model.scores, Arrival(side=model.side, name=name))


def id_from(name: str) -> str:
    return "-".join(re.findall(r"[^\W\d]\w*", name.lower().replace("'", "")))[:40] or "character"


def _check_id(state: Encounter, wanted: str, count: int = 1) -> None:
    stem = wanted.lower()
    if stem in ("all", "force") or not re.fullmatch(r"[^\W\d][\w .'’-]{0,39}", stem):
        raise Refused(
            f'"{wanted}" cannot be an id. An id starts with a letter, and has at most 40 letters, digits or hyphens.'
        )
    check_creatures(len(state.creatures) + count)
    if count == 1 and stem in state.creatures:
        raise Refused(f'The id "{stem}" is taken by {state.name_of(stem)}.')


def bring_in(table: Table, wanted: str, class_: ClassName | Literal["foe"], scores: Scores, arrival: Arrival) -> None:
    state, stem = table.state, wanted.lower()
    _check_id(state, wanted, arrival.count)
    name = arrival.name or (wanted.title() if wanted == stem else wanted)
    check_name(name)
    free = [str(number) for number in range(1, MOST_CREATURES + 1) if f"{stem}{number}" not in state.creatures]
    side = arrival.side.lower() or ("foes" if class_ == "foe" else "party")
    joined = []
    for number in free[: arrival.count] if arrival.count > 1 else [""]:
        is_back = side == "party" and not number and state.departed.get(stem) == name
        prepare_id(table, stem + number, stem if is_back else "")
        table.emit(Joined(stem + number, f"{name} {number}".strip(), class_, scores, side, stem if number else ""))
        if arrival.hidden:
            table.emit(HiddenSet(stem + number, True))
        joined.append(state.creatures[stem + number])
        turns.refresh(table, joined[-1])
        if state.away.get(stem + number, joined[-1]) != joined[-1]:
            keep_apart(table, stem + number)
    introduce(table, joined)
    if state.running:
        turns.roll_initiative(table, joined)
    table.result["added"] = [creature.id for creature in joined]


@command(f"set <who> {_SCORES} [attack <attack>]")
def change_scores(table: Table, who: One, changes: Changes) -> None:
    """Change a level, a stat or the most hit points. Uses stay as they are until the encounter ends."""
    changed: dict[str, Any] = {name: value for name, value in structs.asdict(changes).items() if value is not None}
    if not changed:
        raise Refused(f"Say what changes, such as: set {who.id} level 2")
    known, wounds = table.state.learned(who), who.scores.hp - who.hp
    table.emit(ScoresSet(who.id, structs.replace(who.scores, **changed)))
    table.say("{} now has {}.", who, ", ".join(f"{name} {value}" for name, value in changed.items()), heard=ITS_PARTY)
    if not who.out:
        table.emit(HitPointsSet(who.id, max(1, who.scores.hp - wounds)))
    if learned := [skill.name for skill in table.state.learned(who) if skill not in known]:
        table.say("{} learns {}.", who, ", ".join(learned), tone="good", topic="Classes", heard=ITS_PARTY)
    if not table.state.running:
        turns.refresh(table, who)


@command("<actor> level-up [hp <gained>]")
def level_up(table: Table, actor: One, gained: Count = 0) -> None:
    """Gain a level, and the hit points that are given. From a seat, this asks the GM."""
    if actor.class_ == "foe":
        raise Refused(f"{actor.name} is a foe, and has no levels.", "Classes")
    if actor.scores.level == HIGHEST_LEVEL:
        raise Refused(f"No level is higher than {HIGHEST_LEVEL}.", "Classes")
    hp = min(actor.scores.hp + gained, MOST_HP) if gained else None
    change_scores(table, actor, Changes(level=actor.scores.level + 1, hp=hp))


@command("side <who> <side>")
def change_side(table: Table, who: One, side: Word) -> None:
    """Move a creature to another side. Those on different sides are enemies."""
    table.emit(SideSet(who.id, side.lower()))
    table.say("{} changes sides, to {}.", who, side.lower())


@command("remove <who>...")
def remove(table: Table, who: tuple[Several, ...]) -> None:
    """Take creatures off the table. A character is kept as it is, for `rejoin`."""
    state, leaving = table.state, {creature.id: creature for group in who for creature in group}
    if state.turn in leaving and all(each.out or each.id in leaving for each in state.order):
        turns.end(table)
    while state.turn in leaving:
        turns.next_turn(table)
    for creature in leaving.values():
        _take_off(table, creature)


def _take_off(table: Table, creature: Creature) -> None:
    withdraw(table, creature)
    end_everywhere(table, lambda effect: effect.duration == "round" and effect.source == creature.id)
    send_off(table, creature.id)


@command("rejoin <absent> [as <who>]")
def rejoin(table: Table, absent: Absent, who: Word = "") -> None:
    """Bring back a character that left, with its level and wounds. In the same encounter, spent uses stay spent."""
    state = table.state
    _check_id(state, who := who.lower() or id_on_return(state, absent))
    bring_back(table, absent, who)
    back = state.creatures[who]
    is_same_encounter = state.running and back.initiative is not None
    lasts = ("lasting", "encounter") if is_same_encounter else ("lasting",)
    end_on(table, back, lambda effect: effect.duration not in lasts or effect.has_run_out(state.clock))
    if not is_same_encounter:
        table.emit(InitiativeSet(who, None))
        turns.refresh(table, back)
        turns.roll_initiative(table, [back] * state.running)


@command("away", reads_only=True)
def list_away(table: Table) -> None:
    """List the characters that have left the table and can rejoin."""
    tell_away(table, away_rows(table.state))


@command("clear-table [keeping <side>]")
def clear_table(table: Table, side: Word = "") -> None:
    """End the encounter and remove everybody, or all but one side. The table's own skills stay."""
    if table.state.running:
        turns.end(table)
    remove(table, (tuple(creature for creature in table.state.order if creature.side != side.lower()),))

"""Adding creatures by name or from a file. A character that has been here before comes back as itself."""

from typing import TYPE_CHECKING, Annotated

from msgspec import structs

from roundkeeper.engine.absence import absent_slot
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.slots import Word, number_from
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL
from roundkeeper.systems.pathfinder.model.identity import is_companion_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.filed import files_of, in_play, is_companion, keys_of, level_to_take, workable
from roundkeeper.systems.pathfinder.play.setup import goes_by_its_own_name, profile_named
from roundkeeper.systems.pathfinder.play.updating import renew, take_file, take_sheet
from roundkeeper.systems.pathfinder.rules.arrival.absence import absent_character, awaited
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import ARRIVAL, Arrival, bring_in
from roundkeeper.systems.pathfinder.rules.slots import Reference
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table

if TYPE_CHECKING:
    from roundkeeper.systems.pathfinder.builder.characters.character import Character

command = Commands("Set-up")


Absent = Annotated[str, absent_slot("the ledger", awaited)]


def _bring_back(table: Table, key: str, wanted: str, arrival: Arrival) -> Creature:
    left = table.state.away[key]
    wanted = wanted or ("" if left.id in table.state.creatures else left.id)
    if not (arrival.name or goes_by_its_own_name(left)):
        arrival = structs.replace(arrival, name=left.name)
    return bring_in(table, left.profile, wanted, arrival, left.side, back=key)[0]


def _tell_problems(table: Table, profile: Profile) -> None:
    for problem in profile.problems:
        table.remind("Not understood in {}: {}" if profile.text else "{} breaks a rule: {}", profile.name, problem)


@command(f"add <reference> as <who> {ARRIVAL}", f"add <reference> {ARRIVAL}")
def add(table: Table, reference: Reference, arrival: Arrival, who: Word = "") -> None:
    """Add an imported creature, a stat block's file or a character's. `count 3` makes ID1 to ID3, on one roll."""
    profile = profile_named(table, reference)
    if key := absent_character(table.state, profile) if arrival.count == 1 else "":
        creature = _bring_back(table, key, who, arrival)
        if creature.profile != profile:
            take_sheet(table, creature, profile, reference, returning=True)
        profile = creature.profile
    else:
        bring_in(table, profile, who, arrival, "foes")
    _tell_problems(table, profile)


@command("rejoin <absent> [as <who>]")
def rejoin(table: Table, absent: Absent, who: Word = "") -> None:
    """Bring back a character that was removed, with its XP, purse, finds and gear."""
    fight, master = table.state, _bring_back(table, absent, who, Arrival())
    for key, each in fight.absent.items():
        if not each.dead and is_companion_of(each.profile, master.profile):
            _bring_back(table, key, "", Arrival())


@command("join <character> [as <who>] [level <level>] [side <side>]")
def join(
    table: Table,
    character: Word,
    who: Word = "",
    level: Annotated[int, number_from(1, HIGHEST_LEVEL)] = 0,
    side: Word = "",
) -> None:
    """Bring one of the builder's characters and its companions, or update them. `as` says which creature it is."""
    fight, files, who = table.state, files_of(table), who.lower()
    file = files.find(character)
    filed = workable(files.read(file))
    if level > filed.progress.level:
        raise Refused(f"{file.name} has no level {level} yet. Give it in the builder, or with: level-up")
    if who in fight.creatures or who in awaited(fight):
        keys = [who]
    elif who:
        keys = list(filter(None, [absent_character(fight, filed.profile)]))
    else:
        keys = keys_of(fight.creatures, files, file) or keys_of(fight.absent, files, file)[-1:]
    before = set(fight.creatures)
    wanted = "" if who in keys else who
    known = [fight.creatures.get(key) or _bring_back(table, key, wanted, Arrival(side=side)) for key in keys]
    levels = [level or level_to_take(fight, each, filed) for each in known] or [level or filed.progress.level]
    played = max(filed.build.played, *levels)
    filed = files.change(file, structs.replace(filed.build, played=played if played > 1 else 0))
    for creature, taken in zip(known, levels, strict=False):
        _bring_companions(table, creature, in_play(filed, taken))
        take_file(table, creature, filed, taken)
    if not known:
        whole = filed if levels[0] == filed.progress.level else in_play(filed, levels[0])
        known = bring_in(table, whole.profile, who, Arrival(side=side), "foes" if filed.build.npc else PARTY)
        _bring_companions(table, known[0], whole)
    _tell_problems(table, known[0].profile)
    table.result.update(who=known[0].id, added=[each for each in fight.creatures if each not in before])


def _bring_companions(table: Table, master: Creature, character: "Character") -> None:
    fight = table.state
    for companion in character.companions:
        if any(is_companion(fight, each, companion, master) for each in fight.creatures.values()):
            continue
        away = [key for key, each in fight.absent.items() if is_companion(fight, each, companion, master)]
        if not away:
            bring_in(table, companion, "", Arrival(), master.side)
        elif (creature := _bring_back(table, away[-1], "", Arrival(side=master.side))).profile != companion:
            renew(table, creature, companion)

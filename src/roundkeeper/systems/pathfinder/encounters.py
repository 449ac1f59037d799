"""Encounters made ready before the evening: foes, their map, notes and treasure."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.gathering import HiddenSet
from roundkeeper.engine.limits import MOST_CREATURES
from roundkeeper.engine.slots import Word, Words, number_from
from roundkeeper.systems.pathfinder.clearing import clear_table
from roundkeeper.systems.pathfinder.combat.positions import put
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.profile import Profile
from roundkeeper.systems.pathfinder.events import BackdropSet, FightEvent, LightSet, TerrainSet, WaterSet
from roundkeeper.systems.pathfinder.fight import Encounter, Fight, Member, Table
from roundkeeper.systems.pathfinder.grid.geometry import Box
from roundkeeper.systems.pathfinder.setup import Arrival, Reference, bring_in, profile_named
from roundkeeper.systems.pathfinder.slots import listed
from roundkeeper.systems.pathfinder.world.challenge import Challenge, challenge

command = Commands("Encounters")
Saved = Annotated[str, listed("a saved encounter", lambda context: context.state.encounters)]


class EncounterSaved(FightEvent, frozen=True, tag="encounter-saved"):
    name: str
    encounter: Encounter | None

    def apply(self, state: Fight) -> None:
        changed = {**state.encounters, self.name: self.encounter}
        state.encounters = {name: each for name, each in changed.items() if each}


def _party(fight: Fight) -> tuple[Creature, ...]:
    return tuple(creature for creature in fight.creatures.values() if creature.side == PARTY)


def challenge_for(fight: Fight, foes: Iterable[Profile]) -> Challenge:
    return challenge(foes, (each.profile for each in _party(fight) if not each.dead))


def rated(found: Challenge) -> str:
    words = f"CR {found.cr}, {found.xp:,} XP" if found.xp else "No XP"
    if found.difficulty:
        words += f": {found.difficulty} for a party of level {max(1, found.party_level or 0)}"
    return words + (f" (not counting {', '.join(found.unrated)})" if found.unrated else "")


def _describe(table: Table, name: str) -> None:
    profiles = [member.profile for member in table.state.encounters[name].members]
    found = challenge_for(table.state, profiles)
    counts = ", ".join(f"{count} × {each}" for each, count in Counter(each.name for each in profiles).items())
    table.say("{}: {}. {}.", name, counts or "nobody", rated(found))
    table.result[name] = structs.asdict(found)


def _known_as(fight: Fight, name: str) -> str:
    return next((each for each in fight.encounters if each.lower() == name.lower()), name)


def _change(table: Table, name: str, **changes: object) -> None:
    name = _known_as(table.state, name)
    table.emit(EncounterSaved(name, structs.replace(table.state.encounters.get(name, Encounter()), **changes)))
    _describe(table, name)


@command("encounter save <name>")
def save(table: Table, name: Word) -> None:
    """Save everybody but the party as an encounter, unhurt, with the map. Quote a name of several words."""
    fight = table.state
    members = tuple(
        Member(
            profile=each.profile,
            who=each.group or each.id,
            name="" if each.group else each.name,
            side=each.side,
            at=each.at,
            height=each.height,
            hidden=each.hidden,
        )
        for each in fight.creatures.values()
        if each.side != PARTY
    )
    terrain = {kind: tuple(sorted(squares)) for kind, squares in fight.terrain.items() if squares}
    if not (members or terrain or fight.backdrop):
        raise Refused("There is nothing to save: no foe and no map.")
    place = {"terrain": terrain, "light": fight.light, "underwater": fight.underwater, "backdrop": fight.backdrop}
    _change(table, name, members=members, **place)


@command("encounter add <reference> to <name> [count <count>] [hidden]")
def add_member(
    table: Table, reference: Reference, name: Word, count: Annotated[int, number_from(1, 100)] = 1, hidden: bool = False
) -> None:
    """Add foes to a saved encounter, or begin a new one, without touching the table."""
    members = table.state.encounters.get(_known_as(table.state, name), Encounter()).members
    if len(members) + count > MOST_CREATURES:
        raise Refused(f"An encounter holds {MOST_CREATURES} creatures at most.")
    _change(table, name, members=members + (Member(profile=profile_named(table, reference), hidden=hidden),) * count)


@command("encounter remove <creature> from <name>")
def remove_member(table: Table, creature: Words, name: Saved) -> None:
    """Take one creature out of a saved encounter."""
    members = table.state.encounters[name].members
    places = [at for at, each in enumerate(members) if each.profile.name.replace('"', "").lower() == creature.lower()]
    if not places:
        raise Refused(f'{name} holds no "{creature}".')
    _change(table, name, members=members[: places[-1]] + members[places[-1] + 1 :])


@command("encounter notes <name> <text>", "encounter notes <name>")
def set_notes(table: Table, name: Saved, text: Words = "") -> None:
    """Set what the GM is told when an encounter is loaded."""
    _change(table, name, notes=text)


@command("encounter treasure <name> <text>", "encounter treasure <name>")
def set_treasure(table: Table, name: Saved, text: Words = "") -> None:
    """Set an encounter's treasure, in your own words."""
    _change(table, name, treasure=text)


@command("encounter forget <name>")
def forget(table: Table, name: Saved) -> None:
    """Delete a saved encounter."""
    table.emit(EncounterSaved(name, None))
    table.say("{} is forgotten.", name)


@command("encounter load <name>")
def load(table: Table, name: Saved) -> None:
    """Clear the table of all but the party, who stay as they are, and set an encounter up."""
    saved = table.state.encounters[name]
    clear_table(table, _party(table.state))
    ground = (TerrainSet(kind, squares) for kind, squares in saved.terrain.items())
    for event in (*ground, LightSet(saved.light), WaterSet(saved.underwater), BackdropSet(saved.backdrop)):
        table.emit(event)
    groups: dict[tuple[str, str, str], list[Member]] = {}
    for member in saved.members:
        groups.setdefault((member.who, member.profile.name, member.side), []).append(member)
    for members in groups.values():
        _bring_in_group(table, members)
    _describe(table, name)
    for label, text in (("Notes", saved.notes), ("Treasure", saved.treasure)):
        if text:
            table.remind("{}: {}", label, text)


def _bring_in_group(table: Table, members: list[Member]) -> None:
    first = members[0]
    wanted = "" if first.who in table.state.creatures else first.who
    joined = bring_in(table, first.profile, wanted, Arrival(count=len(members), name=first.name), first.side)
    for creature, member in zip(joined, members, strict=True):
        if member.hidden:
            table.emit(HiddenSet(creature.id, True))
        if member.at:
            put(table, creature, Box(*member.at, creature.sheet.squares, member.height // 5))


@command("encounters", reads_only=True)
def list_encounters(table: Table) -> None:
    """List the saved encounters, each with its difficulty for the present party."""
    for name in table.state.encounters:
        _describe(table, name)
    if not table.state.encounters:
        table.say("No encounter is saved. Try: help encounter")


@command("difficulty", reads_only=True)
def difficulty(table: Table) -> None:
    """Give the CR, XP and difficulty of the foes at the table."""
    found = challenge_for(table.state, (each.profile for each in table.state.creatures.values() if each.side != PARTY))
    table.say("{}.", rated(found))
    table.result |= structs.asdict(found)

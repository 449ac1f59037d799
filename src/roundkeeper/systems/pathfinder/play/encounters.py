"""Encounters made ready before the evening: foes, their map, notes and treasure."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.hiding import introduce
from roundkeeper.engine.limits import MOST_CREATURES, check_name_length
from roundkeeper.engine.slots import Context, Slot, Word, Words, number_from, plain
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.play.clearing import clear_table
from roundkeeper.systems.pathfinder.play.encounter_loading import set_up
from roundkeeper.systems.pathfinder.play.encounter_saving import as_it_stands, with_lost_names
from roundkeeper.systems.pathfinder.play.setup import profile_named
from roundkeeper.systems.pathfinder.rules.slots import Reference
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import FightEvent
from roundkeeper.systems.pathfinder.state.fight import Encounter, Fight, Member, Table
from roundkeeper.systems.pathfinder.stats.challenge import Challenge, challenge

command = Commands("Encounters")


def _spelled(name: str) -> str:
    return plain(re.sub('["“”]', "", name))


def saved_as(fight: Fight, name: str) -> str | None:
    """Names that differ only in case, hyphens or quotation marks are one name."""
    alike = (each for each in fight.encounters if _spelled(each) == _spelled(name))
    return name if name in fight.encounters else next(alike, None)


def _read_saved(text: str, context: Context) -> str | None:
    return saved_as(context.state, text)


Saved = Annotated[str, Slot("a saved encounter", _read_saved, lambda context: context.state.encounters, 6)]


class EncounterSaved(FightEvent, frozen=True, tag="encounter-saved"):
    name: str
    encounter: Encounter | None

    def apply(self, state: Fight) -> None:
        saved = self.encounter and with_lost_names(self.encounter, state, state.encounters.get(self.name, Encounter()))
        state.encounters = {name: each for name, each in {**state.encounters, self.name: saved}.items() if each}


def _party(fight: Fight) -> tuple[Creature, ...]:
    return tuple(creature for creature in fight.creatures.values() if creature.side == PARTY)


def challenge_for(fight: Fight, foes: Iterable[Profile]) -> Challenge:
    return challenge(foes, (each.profile for each in _party(fight) if not each.dead))


def dangers_in(encounter: Encounter) -> list[Profile]:
    return [*(member.profile for member in encounter.members), *(trap.as_foe for trap in encounter.traps.values())]


def rated(found: Challenge) -> str:
    words = f"CR {found.cr}, {found.xp:,} XP" if found.xp else "No XP"
    if found.difficulty:
        words += f": {found.difficulty} for a party of level {max(1, found.party_level or 0)}"
    return words + (f" (not counting {', '.join(found.unrated)})" if found.unrated else "")


def label_of(member: Member) -> str:
    """What it is, and what it passes for: "Doppelganger as Town Guard"."""
    kind, shown = member.profile.name, member.name.removesuffix(f" ({member.who})")
    return kind if shown in ("", kind) or _bare(shown) == kind else f"{kind} as {_bare(shown)}"


def _bare(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _listed(encounter: Encounter) -> str:
    counts = Counter([*map(label_of, encounter.members), *(trap.name for trap in encounter.traps.values())])
    return ", ".join(f"{count} × {each}" for each, count in counts.items()) or "nobody"


def _describe(table: Table, name: str) -> None:
    encounter = table.state.encounters[name]
    found = challenge_for(table.state, dangers_in(encounter))
    table.say("{}: {}. {}.", name, _listed(encounter), rated(found))
    table.result[name] = structs.asdict(found)


def _keep(table: Table, name: str, encounter: Encounter) -> None:
    table.emit(EncounterSaved(name, encounter))
    _describe(table, name)


def _change(table: Table, name: str, **changes: object) -> None:
    _keep(table, name, structs.replace(table.state.encounters.get(name, Encounter()), **changes))


def _refuse_taken(known: str | None) -> None:
    if known is not None:
        raise Refused(f"An encounter called {known} is saved already. Choose another name.")


@command("encounter save <name> [new]")
def save(table: Table, name: Word, new: bool = False) -> None:
    """Save the table as an encounter, with its foes unhurt. Quote a name of several words. `new` replaces none."""
    fight, known = table.state, saved_as(table.state, name)
    _refuse_taken(known if new else None)
    before = fight.encounters.get(known or name, Encounter())
    saved = as_it_stands(fight, before)
    ground = saved.terrain or saved.partitions or saved.backdrop
    if not (saved.members or ground or saved.things or saved.traps or saved.zones or saved.starts):
        raise Refused("There is nothing to save: no foe and no map.")
    if known:
        table.say("{} is saved over; it held {}.", known, _listed(before), hint="To have that back: undo")
    if hurt := [each.name for each in fight.creatures.values() if each.side != PARTY and each.wounds + each.nonlethal]:
        table.say("Wounds are not saved: {}.", ", ".join(hurt))
    _keep(table, known or name, saved)


@command("encounter add <reference> to <name> [count <count>] [named <called>] [hidden]")
def add_member(
    table: Table,
    reference: Reference,
    name: Word,
    count: Annotated[int, number_from(1, 100)] = 1,
    called: Word = "",
    hidden: bool = False,
) -> None:
    """Add foes to a saved encounter, or begin a new one, without touching the table."""
    name = saved_as(table.state, name) or name
    members = table.state.encounters.get(name, Encounter()).members
    if len(members) + count > MOST_CREATURES:
        raise Refused(f"An encounter holds {MOST_CREATURES} creatures at most.")
    member = Member(profile=profile_named(table, reference), name=called, hidden=hidden)
    check_name_length(called or member.profile.name)
    _change(table, name, members=members + (member,) * count)


def _places_of(members: tuple[Member, ...], words: str) -> list[int]:
    """Of those that some words stand for: by number, or else by id, by own name or by kind."""
    if re.fullmatch("[0-9]{1,4}", words) and 1 <= int(words) <= len(members):
        return [int(words) - 1]
    for names in zip(*((each.who, each.name, _bare(each.name), each.profile.name) for each in members), strict=True):
        if places := [at for at, each in enumerate(names) if each and _spelled(each) == _spelled(words)]:
            return places
    return []


@command("encounter remove <creature> from <name>")
def remove_member(table: Table, creature: Words, name: Saved) -> None:
    """Take one creature out of a saved encounter, by its name, its id or its number there."""
    members = table.state.encounters[name].members
    if not (places := _places_of(members, creature)):
        raise Refused(f'{name} holds no "{creature}".')
    if any(members[at].profile != members[places[0]].profile for at in places):
        kinds = {f"{label_of(members[at])}, {members[at].profile.hp} hp": at + 1 for at in places}
        choices = "; ".join(f"{number} is {kind}" for kind, number in kinds.items())
        raise Refused(f'{name} holds more than one kind of "{creature}". Give a number instead: {choices}.')
    _change(table, name, members=members[: places[-1]] + members[places[-1] + 1 :])


@command("encounter rename <name> to <new_name>")
def rename(table: Table, name: Saved, new_name: Word) -> None:
    """Give a saved encounter another name."""
    known, encounter = saved_as(table.state, new_name), table.state.encounters[name]
    _refuse_taken(None if known == name else known)
    table.emit(EncounterSaved(name, None))
    _keep(table, new_name, encounter)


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
    """Clear the table of all but the party, set an encounter up, and put the party on its starting squares."""
    saved = table.state.encounters[name]
    clear_table(table, _party(table.state))
    set_up(table, saved)
    introduce(table, [each for each in table.state.creatures.values() if each.side != PARTY])
    _describe(table, name)
    for label, text in (("Notes", saved.notes), ("Treasure", saved.treasure)):
        if text:
            table.remind("{}: {}", label, text)


@command("encounters", reads_only=True)
def list_encounters(table: Table) -> None:
    """List the saved encounters, each with its difficulty for the present party."""
    for name in table.state.encounters:
        _describe(table, name)
    if not table.state.encounters:
        table.say("No encounter is saved. Try: help encounter")


@command("difficulty", reads_only=True)
def difficulty(table: Table) -> None:
    """Give the CR, XP and difficulty of the foes and traps at the table."""
    foes = [each.profile for each in table.state.creatures.values() if each.side != PARTY]
    found = challenge_for(table.state, (*foes, *(trap.as_foe for trap in table.state.traps.values())))
    table.say("{}.", rated(found))
    table.result |= structs.asdict(found)

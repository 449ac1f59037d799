"""Taking down a table as a saved encounter. Its times are counted from 0, so that they wait until it is loaded."""

from collections import Counter

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.engine.muster import kind_of
from roundkeeper.systems.pathfinder.model.effects import TOP, Effect, Instant
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Encounter, Fight, Member, Prepared, Start
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet


def shifted_end(ends: Instant | None, rounds: int, least: int = 0) -> Instant | None:
    """The count of initiative at which it would have ended means nothing in another fight."""
    return ends and (max(least, ends[0] + rounds), TOP, TOP)


def shifted(effect: Effect, rounds: int, least: int = 0) -> Effect:
    course = effect.course and structs.replace(effect.course, next_save=effect.course.next_save + rounds)
    return structs.replace(effect, ends=shifted_end(effect.ends, rounds, least), course=course)


def has_fallen(creature: Creature) -> bool:
    return creature.dead or creature.hp < 0 or (creature.is_down and bool(creature.health))


def _prepared(fight: Fight, creature: Creature) -> Prepared:
    """What lasts only a turn is left out."""
    if has_fallen(creature):
        return Prepared(
            group=creature.group, gear=printed_sheet(creature.profile).gear, spells=creature.prepared, is_fresh=True
        )
    lasting = (each for each in creature.effects if not each.turn_of)
    return Prepared(
        group=creature.group,
        identity=fight.identity_of(creature.id) if fight.ledger.knows(creature.id) else "",
        gear=creature.gear,
        effects=tuple(structs.replace(shifted(each, -fight.clock, 1), began=0) for each in lasting),
        used=creature.used,
        spells=creature.prepared,
        mount=creature.mount,
        opportunities=creature.opportunities,
        initiative=None if fight.running else creature.initiative,
    )


def as_it_stands(fight: Fight, before: Encounter) -> Encounter:
    """With the notes and treasure of `before`."""
    creatures = fight.creatures.values()
    members = (
        Member(
            profile=each.profile,
            who=each.id,
            name=each.name,
            side=each.side,
            at=each.at,
            height=each.height,
            hidden=each.hidden,
            prepared=_prepared(fight, each),
        )
        for each in creatures
        if each.side != PARTY
    )
    starts = (
        Start(who=each.id, name=each.name, at=each.at, height=each.height)
        for each in creatures
        if each.side == PARTY and each.at
    )
    return structs.replace(
        before,
        members=tuple(members),
        starts=tuple(starts),
        things=fight.things,
        traps={which: trap.as_new() for which, trap in fight.traps.items()},
        zones=tuple(structs.replace(each, ends=shifted_end(each.ends, -fight.clock, 1)) for each in fight.zones),
        terrain={kind: tuple(sorted(squares)) for kind, squares in fight.terrain.items() if squares},
        partitions={kind: tuple(sorted(edges)) for kind, edges in fight.partitions.items()},
        light=fight.light,
        underwater=fight.underwater,
        backdrop=fight.backdrop,
    )


def with_lost_names(encounter: Encounter, fight: Fight, before: Encounter) -> Encounter:
    """Version 0.1.0 saved a group without its name, which the table still had then, or the encounter `before`."""
    members, places = [], Counter[str]()
    for member in encounter.members:
        if member.who and not member.name:
            at_table = [kind_of(fight, each.id) for each in fight.creatures.values() if _is_like(each, member)]
            earlier = [each.name for each in before.members if (each.who, each.profile) == (member.who, member.profile)]
            place, places[member.who] = places[member.who], places[member.who] + 1
            names = (*at_table[place : place + 1], *earlier[place : place + 1])
            member = structs.replace(member, name=next((each for each in names if each != member.profile.name), ""))
        members.append(member)
    return structs.replace(encounter, members=tuple(members))


def _is_like(creature: Creature, member: Member) -> bool:
    return creature.side != PARTY and (creature.group, creature.profile) == (member.who, member.profile)

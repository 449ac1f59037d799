"""Setting a saved encounter up on a table that holds only the party."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from msgspec import structs

from roundkeeper.engine.gathering import HiddenSet, prepare_id
from roundkeeper.engine.hiding import introduce
from roundkeeper.engine.limits import check_creatures
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.play.encounter_saving import shifted, shifted_end
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import id_from, new_ids, room_near
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import HOLDS, settle
from roundkeeper.systems.pathfinder.rules.moments import Entered, announce
from roundkeeper.systems.pathfinder.rules.space.space import is_open, may_share, occupants
from roundkeeper.systems.pathfinder.rules.using.auras import AURA
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import (
    BackdropSet,
    EffectSet,
    InitiativeSet,
    Joined,
    LightSet,
    MountSet,
    PartitionsSet,
    Placed,
    PreparedSet,
    StandingAnswerSet,
    TerrainSet,
    ThingSet,
    UsesSet,
    WaterSet,
    ZoneBegan,
)
from roundkeeper.systems.pathfinder.state.fight import Encounter, Fight, Member, Prepared, Start, Table, Zone
from roundkeeper.systems.pathfinder.state.refiling import Refiling
from roundkeeper.systems.pathfinder.state.trap_events import TrapSet
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

Had = TypeVar("Had", Item, Effect)


def _is_shared(effect: Effect) -> bool:
    """A hold, an aura or what another keeps up means nothing without the creature behind it."""
    ability = abilities().get(effect.cause.key) if effect.cause and effect.source else None
    return effect.kind in (*HOLDS, AURA) or bool(ability and ability.use and ability.use.kept_up)


def set_up(table: Table, saved: Encounter) -> None:
    party = list(table.state.creatures.values())
    check_creatures(len(party) + len(saved.members))
    ground = (TerrainSet(kind, squares) for kind, squares in saved.terrain.items())
    for kind, edges in saved.partitions.items():
        table.emit(PartitionsSet(kind, edges))
    for which, trap in saved.traps.items():
        table.emit(TrapSet(which, trap))
    things = (ThingSet(name, thing) for name, thing in saved.things.items())
    for event in (*ground, *things, LightSet(saved.light), WaterSet(saved.underwater), BackdropSet(saved.backdrop)):
        table.emit(event)
    _bring_in_prepared(table, saved)
    plain = [member for member in saved.members if not member.prepared]
    while plain:
        group = [member for member in plain if _are_alike(member, plain[0])]
        plain = [member for member in plain if not _are_alike(member, group[0])]
        _bring_in_group(table, group)
    table.result["added"] = list(table.state.creatures)[len(party) :]
    if saved.starts:
        _place_party(table, party, saved.starts)


def _are_alike(one: Member, other: Member) -> bool:
    return (one.who, one.name, one.side, one.profile) == (other.who, other.name, other.side, other.profile)


def _own_name(member: Member) -> str:
    """Without the id that told it from a namesake, which players would read if its id were another now."""
    return member.name.removesuffix(f" ({member.who})") or member.profile.name


def _kept_under(fight: Fight, member: Member) -> str:
    """The very creature that was saved comes back with its purse and finds, unless it has died."""
    identity = member.prepared.identity if member.prepared else ""
    keys = (key for key, each in fight.absent.items() if not each.dead and identity in (key, fight.identity_of(key)))
    return next(keys, "")


def _relinked(fight: Fight, who: str, had: Iterable[Had]) -> list[Had]:
    """Of a find that has gone elsewhere since, it has a plain copy."""
    held = {each.number for each in fight.ledger.finds.values() if each.holder == who}
    return [each if each.find in held else structs.replace(each, find=0) for each in had]


def _join(table: Table, member: Member, who: str, name: str, group: str) -> Creature:
    fight = table.state
    if member.name.endswith(f" ({member.who})") or any(each.name == name for each in fight.creatures.values()):
        name = f"{name} ({who})"
    gear = member.prepared.gear if member.prepared else printed_sheet(member.profile).gear
    prepare_id(table, who, _kept_under(fight, member))
    table.emit(Joined(who, name, member.profile, tuple(_relinked(fight, who, gear)), member.side, group))
    if member.hidden:
        table.emit(HiddenSet(who, True))
    return fight.creatures[who]


def _begin_afresh(table: Table, creature: Creature, member: Member) -> None:
    settle(table, creature)
    if member.at:
        put(table, creature, Box(*member.at, creature.sheet.squares, member.height // 5))
    announce(table, Entered(creature))


def _bring_in_group(table: Table, members: list[Member]) -> None:
    stem, joined = members[0].who or id_from(members[0].profile.name), []
    for member, (who, number) in zip(members, new_ids(table, "", stem, len(members)), strict=True):
        joined.append(_join(table, member, who, _own_name(member) + number, stem if number else ""))
        _begin_afresh(table, joined[-1], member)
    introduce(table, joined)


def _bring_in_prepared(table: Table, saved: Encounter) -> None:
    """Each under its own id, unless one of the party has taken that."""
    members = {member.who: (member, member.prepared) for member in saved.members if member.prepared}
    ids = {who: who for who in members}
    for who in [who for who in members if who in table.state.creatures]:
        taken = {*table.state.creatures, *ids.values()}
        ids[who] = next(free for number in count(2) if (free := f"{who}-{number}") not in taken)
    refilings = [Refiling(old, new) for old, new in ids.items() if old != new]
    joined = {who: _join(table, each, ids[who], _own_name(each), own.group) for who, (each, own) in members.items()}
    partners = {who: ids[who] for who, (_, own) in members.items() if not own.is_fresh}
    for who, (member, own) in members.items():
        effects = [each for each in own.effects if not _is_shared(each) or each.source in partners]
        for refiling in refilings:
            effects = list(map(refiling.effect, effects))
        if not own.is_fresh:
            _restore(table, ids[who], member, structs.replace(own, mount=partners.get(own.mount, "")), effects)
    for who, (member, own) in members.items():
        if own.is_fresh:
            _begin_afresh(table, joined[who], member)
        else:
            settle(table, joined[who])
    for zone in saved.zones:
        _lay_zone(table, structs.replace(zone, caught=tuple(ids[who] for who in zone.caught if who in ids)), refilings)


def _restore(table: Table, who: str, member: Member, own: Prepared, effects: list[Effect]) -> None:
    fight = table.state
    for effect in _relinked(fight, who, effects):
        timed = shifted(effect, fight.clock)
        table.emit(EffectSet(who, structs.replace(timed, id=fight.serial + 1, began=fight.turns)))
    for is_set, event in (
        (member.at, Placed(who, member.at, member.height)),
        (own.mount, MountSet(who, own.mount)),
        (own.spells, PreparedSet(who, own.spells, own.used)),
        (own.used, UsesSet(who, own.used)),
        (own.initiative, InitiativeSet(who, own.initiative)),
        (own.opportunities != "ask", StandingAnswerSet(who, own.opportunities)),
    ):
        if is_set:
            table.emit(event)


def _lay_zone(table: Table, zone: Zone, refilings: list[Refiling]) -> None:
    fight, cause = table.state, zone.cause
    for refiling in refilings:
        cause = refiling.cause(cause)
    ends = shifted_end(zone.ends, fight.clock)
    table.emit(ZoneBegan(structs.replace(zone, id=fight.serial + 1, cause=cause, ends=ends)))


def _place_party(table: Table, party: list[Creature], starts: Sequence[Start]) -> None:
    """Each on its own square. A newcomer takes that of one who is missing, or else stands near the first."""
    free, found = list(starts), dict[str, Start]()
    for marks in (slice(0, 2), slice(1, 2), slice(0, 1)):  # by both id and name, then by either
        for creature in (each for each in party if each.id not in found):
            wanted = (creature.id, creature.name)[marks]
            if start := next((each for each in free if (each.who, each.name)[marks] == wanted), None):
                found[creature.id] = start
                free.remove(start)
    standing = sorted((each for each in party if not each.mount), key=lambda each: each.id not in found)
    for creature in standing:
        rider = table.state.rider_of(creature)
        start = found.get(creature.id) or (found.get(rider.id) if rider else None)
        if not start:
            start = free.pop(0) if free else starts[0]
            table.say("{} has no starting square, and takes one at or near that of {}.", creature, start.name)
        box = Box(*start.at, creature.sheet.squares, start.height // 5 if creature.id in found else 0)
        is_vacant = all(may_share(creature, each) for each in occupants(table.state, box, creature))
        fits = is_vacant if creature.id in found else is_open(table.state, creature, box)  # its own may be a squeeze
        put(table, creature, box if fits else room_near(table, creature, start.at))

"""A Pathfinder table as its players know it."""

from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any, get_args

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.engine.muster import shown_name
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic, OwnSpell
from roundkeeper.systems.pathfinder.model.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.model.walls import UNSEEN, Stopped, WallFacts
from roundkeeper.systems.pathfinder.rules.magic.effects import automation_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.rules.space.screens import is_the_partys
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Zone
from roundkeeper.systems.pathfinder.state.hearing import PLAIN_TO_SEE
from roundkeeper.web.seats.sight import SOMEBODY_UNSEEN

_HOLDS = ("held", "holding", "swallowed")


def as_known(fight: Fight, handles: Mapping[str, str], turn: str) -> Fight:
    """Each field is named here, so that a new one stays secret until it is added."""
    seen = [each for each in fight.creatures.values() if each.id in handles]
    known = [_member(each, handles) if each.side == PARTY else _stand_in(fight, each, handles) for each in seen]
    return Fight(
        creatures={each.id: each for each in known},
        departed=SOMEBODY_UNSEEN,
        own_magic=_magic_of(fight, [each for each in seen if each.side == PARTY]),
        turn=turn,
        aware=_known_ids(fight.aware, handles),
        house=fight.house,
        terrain=fight.terrain,
        partitions=fight.partitions,
        zones=tuple(filter(None, (_known_zone(fight, zone) for zone in fight.zones))),
        traps={trap.handle: trap.as_known() for trap in fight.traps.values() if trap.handle},
        light=fight.light,
        underwater=fight.underwater,
        ledger=fight.ledger,
        running=fight.running,
        round=fight.round,
        now=fight.now,
        turns=fight.turns,
        serial=fight.serial,
    )


def _known_zone(fight: Fight, zone: Zone) -> Zone | None:
    """A foe's wall is what it looks like: nothing if it is invisible, and stone if it is an illusion."""
    if not (wall := zone.wall) or is_the_partys(fight, zone):
        return zone
    if wall.facts.look in UNSEEN:
        return None
    facts = WallFacts(stops=get_args(Stopped)) if wall.facts.look == "solid" else wall.facts
    return structs.replace(zone, wall=structs.replace(wall, facts=facts))


def _header(facts: SpellFacts) -> dict[str, Any]:
    return {name: getattr(facts, name) for name in SpellFacts.__struct_fields__}


def _magic_of(fight: Fight, party: list[Creature]) -> OwnMagic:
    """An effect that the GM has defined is known only as a spell, to whoever can cast one of its name."""
    names = (
        means.spell for each in party if fight.defined for means in repertoire(each) if means.spell in fight.defined
    )
    spells = {name: OwnSpell(**_header(facts_of(name, fight)), effect=automation_of(fight, name)) for name in names}
    return reduce(OwnMagic.joined, (*(each.profile.own_magic for each in party), OwnMagic(spells=spells)), OwnMagic())


def _known_ids(ids: tuple[str, ...], handles: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(handles[who] for who in ids if who in handles)


def _known_effect(effect: Effect, handles: Mapping[str, str]) -> Effect:
    source = handles.get(effect.source, "")
    if source == effect.source:
        return effect
    return structs.replace(effect, source=source, kind=effect.kind if source or effect.kind not in _HOLDS else "")


def _member(creature: Creature, handles: Mapping[str, str]) -> Creature:
    """With all its numbers, but with no word of an affliction that runs its course."""
    known = creature.fork()
    changes = {
        "id": handles[creature.id],
        "effects": tuple(_known_effect(effect, handles) for effect in creature.effects if not effect.course),
        "engaged": _known_ids(creature.engaged, handles),
        "mount": handles.get(creature.mount, ""),
    }
    for field, value in changes.items():
        if value != getattr(creature, field):  # setting a field forgets what is derived
            setattr(known, field, value)
    return known


@lru_cache(16)
def _body(size: int) -> Profile:
    return Profile(name="", size=SIZE_NAMES[size])


def _stand_in(fight: Fight, creature: Creature, handles: Mapping[str, str]) -> Creature:
    plain = tuple(name for name in PLAIN_TO_SEE if creature.has(name))
    holds = (_known_effect(effect, handles) for effect in creature.effects if effect.kind in _HOLDS)
    return Creature(
        id=handles[creature.id],
        name=shown_name(fight, creature.id),
        profile=_body(creature.sheet.size),
        side="foes",
        effects=(*(Effect(name=name, conditions=(name,)) for name in plain), *holds),
        health=("dying", "unconscious") if creature.is_down else (),
        at=creature.at,
        height=creature.height,
        initiative=creature.initiative,
        mount=handles.get(creature.mount, ""),
        engaged=_known_ids(creature.engaged, handles),
    )

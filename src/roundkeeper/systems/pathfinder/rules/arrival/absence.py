"""Who has left the table and may come back, and with what."""

from msgspec import structs

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.identity import agrees, is_same_character, may_be_same_character
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

_LASTING_CONDITIONS = frozenset({"blinded", "deafened", "petrified"})


def awaited(fight: Fight) -> dict[str, Creature]:
    """Those of the absent who have something that a fresh one would not."""

    def has_played(creature: Creature) -> bool:
        has_changed = creature.gear != printed_sheet(creature.profile).gear or any(
            map(_outlasts_rest, creature.effects)
        )
        return creature.side == PARTY and not creature.dead and (has_changed or bool(creature.prepared))

    return {key: each for key, each in fight.absent.items() if fight.ledger.knows(key) or has_played(each)}


def absent_character(fight: Fight, profile: Profile) -> str:
    """What the character of this sheet is kept under; nothing if it is not away, or if that is not sure."""
    absent = fight.absent
    if keys := [key for key, each in absent.items() if is_same_character(each.profile, profile)]:
        return max(reversed(keys), key=fight.ledger.knows)
    keys = [
        key
        for key, each in absent.items()
        if not each.profile.origin and may_be_same_character(each.profile, profile) and agrees(each.profile, profile)
    ]
    return keys[0] if len(keys) == 1 else ""


def absent_without_file(fight: Fight, profile: Profile, who: str, side: str) -> str:
    """A character on paper or an imported one is known again by its id, side, name and totals, all together."""

    def marks(sheet: Profile) -> tuple[object, ...]:
        return sheet.name, sheet.on_paper, sheet.classes, sheet.level, sheet.hp, sheet.ac, sheet.scores, sheet.gear

    if profile.origin or not (profile.on_paper or profile.classes):
        return ""
    keys = [
        key
        for key, each in fight.absent.items()
        if (each.id, each.side, marks(each.profile)) == (who, side, marks(profile))
        if fight.ledger.knows(key) and not each.dead and not each.profile.origin
    ]
    return keys[0] if len(keys) == 1 else ""


def gear_on_return(fight: Fight, key: str) -> tuple[Item, ...]:
    """Its finds are as the ledger has them: some may have been given away, sold or identified since."""
    left = fight.away[key]
    held = {each.number: each for each in fight.ledger.finds.values() if each.holder == key}
    finds = {number: each.item for number, each in held.items() if not each.guise}
    worn = {effect.find for effect in left.effects}
    gear = []
    for item in left.gear:
        if item.find in finds:
            gear.append(structs.replace(finds.pop(item.find), find=item.find, place=item.place))
        elif item.find in held or not item.find:
            gear.append(structs.replace(item, count=held[item.find].item.count) if item.find else item)
    for number, item in finds.items():
        gear.append(structs.replace(item, find=number, place="worn" if number in worn else item.place))
    return tuple(structs.replace(item, at=None) for item in gear)


def _outlasts_rest(effect: Effect) -> bool:
    if effect.course or effect.kind == "drain":  # a save is still to come, and may make it last
        return True
    if effect.ends or effect.turn_of or effect.ends_on:
        return False
    if effect.kind == "loss":
        return effect.name.endswith(" drain")
    if effect.cause:
        return effect.kind in ("spell", "curse") and not (effect.cause.sustained or effect.delivers)
    return not _LASTING_CONDITIONS.isdisjoint(effect.conditions)


def effects_on_return(fight: Fight, key: str) -> list[Effect]:
    """What it wears from the ledger, and what no rest cures."""
    finds = {each.number: each for each in fight.ledger.finds.values() if each.holder == key}
    effects = fight.away[key].effects
    worn = [structs.replace(each, name=finds[each.find].called) for each in effects if each.find in finds]
    return [structs.replace(each, id=0) for each in (*worn, *filter(_outlasts_rest, effects))]

"""Where magic does not reach. (Core, Spells: Globe of Invulnerability; Antimagic Field)"""

from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.rules.space.volumes import is_between
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Zone
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED, is_magical, outlasts_antimagic
from roundkeeper.systems.pathfinder.stats.holdings import Holding


def globe_against(fight: Fight, cause: Cause, target: Creature) -> Zone | None:
    """One that holds all of the target. An area that was there first is not kept out."""
    if cause.kind != "spell":
        return None
    box = box_of(fight, target)
    for zone in fight.zones:
        if zone.cause == cause:
            return None
        if box and zone.squares:
            is_inside = set(zone.squares).issuperset(box.squares) and (not zone.span or is_between(box, zone.span))
        else:
            is_inside = target.id in zone.caught
        if zone.keeps_out and cause.level <= zone.keeps_out and is_inside:
            return zone
    return None


def works_by_magic(holder: Creature, holding: Holding) -> bool:
    """Of what a spell gives, all but the antimagic field's own."""
    if kind_in(holding.key) == "effect":
        spells = (each for each in holder.effects if each.kind == "spell" and not outlasts_antimagic(each))
        return any(held.key == holding.key for each in spells for held in each.abilities)
    return kind_in(holding.key) in ("quality", "armor") or is_magical(holder.profile, holding.key, holding.ability)


def is_beyond_magic(holder: Creature, holding: Holding, target: Creature) -> bool:
    return target.has(SUPPRESSED) and works_by_magic(holder, holding)


def _needs_magic(fight: Fight, cause: Cause) -> bool:
    """What an instantaneous conjuration has made is no magic, and a wall may be proof against it."""
    if cause.kind == "spell":
        is_made = "creation" in cause.against and not (cause.lasts or cause.resistible)
        return not is_made and not any(
            zone.cause.name == cause.name and zone.wall and not zone.wall.facts.dispellable for zone in fight.zones
        )
    source = fight.creatures.get(cause.source)
    holding = source.sheet.holding(cause.key) if source and cause.key else None
    return bool(source and holding and works_by_magic(source, holding))


def kept_out_by(fight: Fight, cause: Cause, target: Creature) -> str:
    """What keeps this from the target, in words."""
    if target.has(SUPPRESSED) and _needs_magic(fight, cause):
        return "antimagic"
    globe = globe_against(fight, cause, target) if fight.zones else None
    return f"the {globe.cause.name}" if globe else ""

"""Where creatures stand, how far apart they are, and whom they reach. Without a map, all are in reach."""

from roundkeeper.systems.pathfinder.model.geometry import Box, Square, around, feet_across, on_opposite_sides
from roundkeeper.systems.pathfinder.model.house import DIAGONALS, STRICT_HANDS
from roundkeeper.systems.pathfinder.model.sizes import TINY
from roundkeeper.systems.pathfinder.rules.space.screens import is_clear, is_screened, screen_of
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import WALL, Fight
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, reach_of


def box_of(fight: Fight, creature: Creature) -> Box | None:
    """A rider shares its mount's space."""
    return fight.creatures[creature.mount].box if creature.mount else creature.box


def feet_between(fight: Fight, one: Box, other: Box) -> int:
    return feet_across(one.gaps(other), DIAGONALS.value(fight))


def distance(fight: Fight, one: Creature, other: Creature) -> int | None:
    here, there = box_of(fight, one), box_of(fight, other)
    return feet_between(fight, here, there) if here and there else None


def within(fight: Fight, one: Creature, other: Creature, feet: int) -> bool:
    return (distance(fight, one, other) or 0) <= feet


def adjacent(fight: Fight, one: Creature, other: Creature) -> bool:
    here, there = box_of(fight, one), box_of(fight, other)
    return not (here and there) or (
        max(here.gaps(there)) <= 1 and not is_screened(fight, here, there, "effects", "blows")
    )


def reaches_from(fight: Fight, creature: Creature, weapon: Weapon, here: Box, there: Box) -> bool:
    gaps = here.gaps(there)
    # The first diagonal is always adjacent, and 10 feet of reach covers the second.
    feet = 5 * max(gaps) if max(gaps) <= 2 else feet_across(gaps, DIAGONALS.value(fight))
    nearest, farthest = reach_of(creature.sheet, weapon)
    return nearest < feet <= farthest


def reaches(fight: Fight, creature: Creature, weapon: Weapon, target: Creature) -> bool:
    here, there = box_of(fight, creature), box_of(fight, target)
    return not (here and there) or reaches_from(fight, creature, weapon, here, there)


def at_hand(fight: Fight, creature: Creature, weapon: Weapon) -> bool:
    """Whether it can strike with this weapon without first drawing it or picking it up."""
    index = creature.item_for(weapon)
    if index is None:
        return not weapon.needs or creature.has(weapon.needs)
    item = creature.gear[index]
    return not item.lost and item.place in (("held", "worn") if STRICT_HANDS.on(fight) else ("held", "worn", "at hand"))


def is_armed_with(creature: Creature, weapon: Weapon) -> bool:
    return not weapon.has("unarmed") or creature.has("armed-when-unarmed")


def threatening_weapons(fight: Fight, creature: Creature) -> list[Weapon]:
    """Its printed melee attacks, and whatever else it has taken in hand."""
    key = "threatening weapons", STRICT_HANDS.on(fight)
    return list(creature.sheet.remember(key, lambda: _threatening_weapons(fight, creature)))


def _threatening_weapons(fight: Fight, creature: Creature) -> list[Weapon]:
    if any(map(creature.has, ("no-actions", "no-attacks", "move-only"))) or creature.effects_of("casting"):
        return []

    def ready(weapon: Weapon) -> bool:
        if weapon.printed:
            return at_hand(fight, creature, weapon) and weapon.name != "rake"
        index = creature.item_for(weapon)
        return weapon.base == "unarmed strike" if index is None else creature.gear[index].place == "held"

    return [
        weapon
        for weapon in creature.arsenal.weapons
        if not (weapon.ranged or weapon.automatic or weapon.has("lash"))
        if is_armed_with(creature, weapon) and not (weapon.hands == 2 and creature.has("one-hand")) and ready(weapon)
    ]


def threatens_with(fight: Fight, creature: Creature, target: Creature) -> list[Weapon]:
    here, there = box_of(fight, creature), box_of(fight, target)
    weapons = [weapon for weapon in threatening_weapons(fight, creature) if reaches(fight, creature, weapon, target)]
    return [] if weapons and here and there and not is_clear(fight, here, there, "effects", "blows") else weapons


def flanks(fight: Fight, attacker: Creature, target: Creature) -> bool:
    """An ally threatens the target from the opposite side. Without a map, only the GM can say so."""
    here, middle = box_of(fight, attacker), box_of(fight, target)
    if not (here and middle) or attacker.sheet.reach == 0:
        return False
    for ally in fight.creatures.values():
        there = box_of(fight, ally)
        if there and ally is not attacker and ally.opposes(target) and ally.sheet.reach:
            opposite = any(on_opposite_sides(one, other, middle) for one in here.squares for other in there.squares)
            if opposite and threatens_with(fight, ally, target):
                return True
    return False


def occupants(fight: Fight, box: Box, besides: Creature) -> list[Creature]:
    """Those who stand in a space and are not helpless, leaving out a creature and whom it rides or carries."""
    return [
        other
        for other in fight.creatures.values()
        if other is not besides and besides.mount != other.id and other.mount != besides.id
        if (there := box_of(fight, other)) and there.overlaps(box)
        if not (other.dead or other.has("helpless") or other.effects_of("swallowed"))
    ]


def may_share(newcomer: Creature, other: Creature) -> bool:
    """Whether one may stop in the other's space."""
    return newcomer.sheet.size <= TINY or any(
        each.has("type:swarm") or each.has("whirling") for each in (newcomer, other)
    )


def is_open(fight: Fight, creature: Creature, box: Box) -> bool:
    """Whether the creature could stop there without squeezing."""
    screen = screen_of(fight, "bodies")
    clear = fight.squares_of(WALL).isdisjoint(box.squares) and not (screen and screen.cuts(box))
    return clear and all(may_share(creature, other) for other in occupants(fight, box, creature))


def open_spot_near(fight: Fight, creature: Creature, box: Box, gap: int = 1, *, outside: bool = False) -> Square | None:
    """The open square within a gap of a space that is nearest to where the creature is."""
    side = creature.sheet.squares
    spots = [spot for spot in around(box, side, gap) if is_open(fight, creature, Box(*spot, side, box.z))]
    if outside:
        spots = [spot for spot in spots if not box.overlaps(Box(*spot, side, box.z))]
    elif screen := screen_of(fight, "bodies"):
        spots = [spot for spot in spots if not screen.shelters(box, Box(*spot, side, box.z))]
    x, y = creature.at or (box.x, box.y)
    return min(spots, key=lambda spot: (spot[0] - x) ** 2 + (spot[1] - y) ** 2, default=None)

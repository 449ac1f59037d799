"""Spells that counter and dispel each other. (Core, Magic: Counterspells; Combining Magic Effects)"""

from collections.abc import Collection

from roundkeeper.systems.pathfinder.content.magic_kinds import magic_kinds
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.rules.magic.dispelling import end_zone
from roundkeeper.systems.pathfinder.rules.outcomes.surroundings import is_in
from roundkeeper.systems.pathfinder.rules.turns.upkeep import end_effect
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Table

TOPIC = "counterspell"


def are_opposites(one: str, other: str) -> bool:
    return {one, other} in magic_kinds().opposites


def has_opposites(cause: Cause) -> bool:
    kinds = magic_kinds()
    return any(cause.name in pair for pair in kinds.opposites) or not kinds.opposed_descriptors.isdisjoint(
        cause.against
    )


def outshines(descriptors: Collection[str], level: int, others: Collection[str], other_level: int) -> bool:
    """As light does darkness of its own level or lower, and darkness does light."""
    opposed = magic_kinds().opposed_descriptors
    own, theirs = opposed.intersection(descriptors), opposed.intersection(others)
    return bool(own and theirs) and own != theirs and level >= other_level


def dispel_opposites(table: Table, cause: Cause, targets: list[Creature], squares: set[Square]) -> list[Cause]:
    """End those that lie on its targets, around them or in its area, and return them."""
    fight = table.state

    def gives_way(other: Cause | None) -> bool:
        if other is None or other.kind != "spell":
            return False
        return are_opposites(cause.name, other.name) or outshines(
            cause.against, cause.level, other.against, other.level
        )

    ended = []
    for zone in [zone for zone in fight.zones if gives_way(zone.cause)]:
        if not squares.isdisjoint(zone.squares) or any(is_in(fight, each, zone) for each in targets):
            table.say("{} dispels the area of {}.", cause.name.capitalize(), zone.cause.name, topic=TOPIC)
            end_zone(table, zone)
            ended.append(zone.cause)
    for target in targets:
        for effect in target.effects:
            if effect.cause and effect.kind == "spell" and gives_way(effect.cause):
                table.say("{}: {} dispels {}.", target, cause.name, effect.cause.name, topic=TOPIC)
                end_effect(table, target, effect)
                ended.append(effect.cause)
    return ended

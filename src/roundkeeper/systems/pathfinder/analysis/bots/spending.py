"""What a creature has used up, by name."""

from collections import Counter

from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means, repertoire
from roundkeeper.systems.pathfinder.state.creature import Creature


def _slot_name(means: Means) -> str:
    return f"level {means.slot} spells" if means.is_spell else means.spell


def spent_by(creature: Creature) -> dict[str, int]:
    """What is carried counts from minus its number, since only a rise matters."""
    spent: Counter[str] = Counter()
    if creature.used:
        names = {means.key: _slot_name(means) for means in repertoire(creature)}
        for key, count in creature.used.items():
            spent[names.get(key, key)] += count
    for item in creature.gear:
        if item.count and item.kind not in ("armor", "shield"):
            spent[item.name] -= item.count
        if item.spent and item.kind == "other":
            spent[f"charges of {item.name}"] += item.spent
    return spent

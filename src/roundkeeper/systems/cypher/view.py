"""The state as scripts read it, and as the terminal lists it."""

from typing import Any

import msgspec

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.listing import Listing
from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.pools import STATS
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene

_HEADINGS = ("", "Id", "Name", "Might", "Speed", "Intellect", "Health", "Brownie", "Notes")


def creature_view(creature: Character | Opponent) -> dict[str, Any]:
    kit = creature.kit
    shared = {
        "name": creature.name,
        "hidden": creature.hidden,
        "armor": kit.armor,
        "armor_against": kit.armor_against,
        "effects": [{"name": name, "rounds": lasting.left} for name, lasting in creature.lasting.items()],
    }
    if isinstance(creature, Opponent):
        return shared | {key: getattr(creature, key) for key in ("level", "health", "max_health", "damage")}
    plain = ("effort", "tier", "track", "rests_used", "brownie_points", "xp", "recovery", "tasks_left", "traits")
    return {
        **shared,
        **{key: getattr(creature, key).by_stat() for key in ("pools", "max_pools", "edge")},
        **{key: getattr(creature, key) for key in plain},
        **{key: msgspec.to_builtins(getattr(kit, key)) for key in ("skills", "assets", "abilities", "weapons")},
        "advances": list(creature.advances),
        "treated": creature.treated,
        "to_spend": list(creature.to_spend),
    }


def view(scene: Scene) -> dict[str, Any]:
    return {
        "round": scene.round,
        "turn": scene.turn or None,
        "clock": scene.clock,
        "order": [creature.id for creature in scene.order] if scene.running else [],
        "creatures": {who: creature_view(creature) for who, creature in scene.creatures.items()},
        "away": away_rows(scene),
    }


def away_rows(scene: Scene) -> list[dict[str, Any]]:
    def summary(left: Character) -> str:
        return f"tier {left.tier}, {left.xp} XP, {left.pools.total} of {left.max_pools.total} points"

    absent = ((key, each) for key, each in scene.absent.items() if isinstance(each, Character))
    return [{"id": key, "name": each.name, "summary": summary(each)} for key, each in absent]


def effects_in_words(creature: Character | Opponent) -> dict[str, str]:
    return {name: f"{name} ({word_span(lasting.left, 2)})" for name, lasting in creature.lasting.items()}


def notes(scene: Scene, creature: Character | Opponent) -> list[str]:
    """What is unusual about a creature just now."""
    found = list(effects_in_words(creature).values())
    if isinstance(creature, Opponent):
        return ["defeated"] * creature.out + ["loses a turn"] * creature.loses_turn + found
    for boon in creature.boons:
        against = f" against {scene.name_of(boon.against)}" if boon.against else " next task"
        found.append(("asset" if boon.assets else f"+{boon.bonus}") + against)
    return [creature.track] * (creature.track != "hale") + found


def listing(scene: Scene) -> Listing:
    rows = [_row(scene, creature) for creature in scene.order]
    if not scene.running:
        return Listing(
            f"No encounter; {word_span(scene.clock, 2)} on the clock" if scene.clock else "No encounter",
            _HEADINGS,
            rows,
        )
    acting = scene.creatures[scene.turn]
    left = counted(acting.tasks_left, "task") if isinstance(acting, Character) else "the players roll to defend"
    return Listing(f"Round {scene.round}", _HEADINGS, rows, scene.turn, f"{acting.name} | {left}")


def _row(scene: Scene, creature: Character | Opponent) -> list[object]:
    start: list[object] = [">" if creature.id == scene.turn else "", creature.id, creature.name]
    noted = ["hidden"] * creature.hidden + notes(scene, creature)
    if isinstance(creature, Opponent):
        health = f"{creature.health}/{creature.max_health}"
        return [*start, "", "", "", health, "", ", ".join([f"level {creature.level}", *noted])]
    pools = [f"{creature.pools[stat]}/{creature.max_pools[stat]}" for stat in STATS]
    return [*start, *pools, "", creature.brownie_points, ", ".join(noted)]

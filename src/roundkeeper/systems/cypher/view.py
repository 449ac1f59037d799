"""The state as scripts read it, and as the terminal lists it."""

from typing import Any

import msgspec
from msgspec import Struct

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.listing import Listing
from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.kit import Ability, Training, TraitKind, Weapon
from roundkeeper.systems.cypher.pools import STATS, Pools
from roundkeeper.systems.cypher.rolls import Effect
from roundkeeper.systems.cypher.scene import AdvanceKind, Announcement, Character, Opponent, Scene, Track, Treated

_HEADINGS = ("", "Id", "Name", "Might", "Speed", "Intellect", "Health", "Brownie", "Notes")


class EffectView(Struct):
    name: str
    rounds: int


class CreatureView(Struct, kw_only=True):
    name: str
    hidden: bool
    armor: int
    armor_against: dict[str, int]
    effects: list[EffectView]


class OpponentView(CreatureView, kw_only=True):
    level: int
    health: int
    max_health: int
    damage: int


class CharacterView(CreatureView, kw_only=True):
    pools: Pools
    max_pools: Pools
    edge: Pools
    effort: int
    tier: int
    track: Track
    rests_used: int
    brownie_points: int
    xp: int
    recovery: int
    tasks_left: int
    traits: dict[str, TraitKind]
    skills: dict[str, Training]
    assets: dict[str, tuple[str, ...]]
    abilities: dict[str, Ability]
    weapons: dict[str, Weapon]
    advances: list[AdvanceKind]
    treated: Treated
    to_spend: list[Effect]
    announced: Announcement | None


class SceneView(Struct, kw_only=True):
    round: int
    turn: str | None
    clock: int
    order: list[str]
    creatures: dict[str, CharacterView | OpponentView]
    away: list[dict[str, Any]]


def _effects(creature: Character | Opponent) -> list[EffectView]:
    return [EffectView(name, lasting.left) for name, lasting in creature.lasting.items()]


def _opponent_view(foe: Opponent) -> OpponentView:
    return OpponentView(
        name=foe.name,
        hidden=foe.hidden,
        armor=foe.kit.armor,
        armor_against=foe.kit.armor_against,
        effects=_effects(foe),
        level=foe.level,
        health=foe.health,
        max_health=foe.max_health,
        damage=foe.damage,
    )


def _character_view(character: Character) -> CharacterView:
    kit = character.kit
    return CharacterView(
        name=character.name,
        hidden=character.hidden,
        armor=kit.armor,
        armor_against=kit.armor_against,
        effects=_effects(character),
        pools=character.pools,
        max_pools=character.max_pools,
        edge=character.edge,
        effort=character.effort,
        tier=character.tier,
        track=character.track,
        rests_used=character.rests_used,
        brownie_points=character.brownie_points,
        xp=character.xp,
        recovery=character.recovery,
        tasks_left=character.tasks_left,
        traits=character.traits,
        skills=kit.skills,
        assets=kit.assets,
        abilities=kit.abilities,
        weapons=kit.weapons,
        advances=list(character.advances),
        treated=character.treated,
        to_spend=list(character.to_spend),
        announced=character.announced,
    )


def _typed_view(creature: Character | Opponent) -> CharacterView | OpponentView:
    return _character_view(creature) if isinstance(creature, Character) else _opponent_view(creature)


def creature_view(creature: Character | Opponent) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(_typed_view(creature))
    return plain


def view(scene: Scene) -> dict[str, Any]:
    shown = SceneView(
        round=scene.round,
        turn=scene.turn or None,
        clock=scene.clock,
        order=[creature.id for creature in scene.order] if scene.running else [],
        creatures={who: _typed_view(each) for who, each in scene.creatures.items()},
        away=away_rows(scene),
    )
    plain: dict[str, Any] = msgspec.to_builtins(shown)
    return plain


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
    return [creature.track] * (creature.track != "hale") + found + boons_in_words(scene, creature)


def boons_in_words(scene: Scene, character: Character) -> list[str]:
    return [
        ("asset" if boon.assets else f"+{boon.bonus}")
        + (f" against {scene.name_of(boon.against)}" if boon.against else " next task")
        for boon in character.boons
    ]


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

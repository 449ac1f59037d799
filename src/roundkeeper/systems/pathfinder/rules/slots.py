"""The kinds of value in Pathfinder's commands."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import structs

from roundkeeper.engine.gathering import SEVERAL
from roundkeeper.engine.slots import Context, Slot, one_of, plain
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, SAVES, Save, Score
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.gear import is_in_use, names_for
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES

MAP_EDGE = 999  # squares from 0,0 in any direction
KINDS_IN_USE = ("weapon", "shield", "armor")
DAMAGE_WORDS = (
    *ENERGIES,
    *("force", "positive", "negative", "nonlethal", "bludgeoning", "piercing", "slashing", "magic", "epic"),
    *("cold iron", "silver", "adamantine", "good", "evil", "lawful", "chaotic", "ghost touch"),
)


def _read_creature(text: str, context: Context) -> Creature | None:
    creatures: dict[str, Creature] = context.state.creatures
    return creatures.get(text.lower())


def _read_square(text: str, context: Context) -> tuple[int, int] | None:
    found = re.fullmatch(r"(-?[0-9]{1,3}) ?, ?(-?[0-9]{1,3})", text)
    return (int(found[1]), int(found[2])) if found else None


def listed(wanted: str, names: Callable[[Context], Iterable[str]], most_words: int = 6) -> Slot:
    """One of some names that depend on the state, or on content that is loaded only when needed."""

    def read(text: str, context: Context) -> str | None:
        return next((name for name in names(context) if plain(name) == plain(text)), None)

    return Slot(wanted, read, names, most_words)


def owned(wanted: str, owner: str, names: Callable[[Creature], Iterable[str]]) -> Slot:
    """Something of a creature named earlier in the line, by its whole name or by words of it."""

    def offers(context: Context) -> list[str]:
        return list(names(context.given[owner]))

    def read(text: str, context: Context) -> str | None:
        words, choices = plain(text), offers(context)
        exact = [name for name in choices if plain(name) in (words, words.removesuffix("s"))]
        return next(iter(exact or [name for name in choices if f" {words} " in f" {plain(name)} "]), None)

    return Slot(wanted, read, offers, 8)


def _attack_names(context: Context) -> list[str]:
    actor: Creature = context.given["actor"]
    return [*(weapon.name for weapon in actor.arsenal.weapons), *(each.name for each in actor.effects_of("charge"))]


def _read_attack(text: str, context: Context) -> str | None:
    actor: Creature = context.given["actor"]
    held = any(effect.name == text.lower() for effect in actor.effects_of("charge"))
    return text.lower() if held or actor.arsenal.named(text) else None


def _spelled_out(short: Iterable[str], names: dict[str, str] | dict[Score, str]) -> Slot:
    known = {word: word for word in short} | {name.lower(): word for word, name in names.items()}
    return Slot(
        f"one of {', '.join(short)}", lambda text, context: known.get(text.lower()), lambda context: short, listed=True
    )


def each_once(groups: Iterable[Iterable[Creature]]) -> list[Creature]:
    """The creatures of several ids, groups and sides, which may overlap."""
    return list({creature.id: creature for group in groups for creature in group}.values())


def _gear(creature: Creature) -> list[str]:
    return names_for(creature.gear, lambda item: item.place != "destroyed")


_NAMED_GEAR = owned("something that the target has", "target", _gear)


def _read_target_item(text: str, context: Context) -> object:
    """One who does not know its name says "weapon", "shield" or "armor"."""
    in_use = (item for item in context.given["target"].gear if item.kind == text.lower() and is_in_use(item))
    held_first = sorted(in_use, key=lambda item: item.place != "held") if text.lower() in KINDS_IN_USE else []
    return held_first[0].name if held_first else _NAMED_GEAR.read(text, context)


One = Annotated[Creature, Slot("a creature here", _read_creature, lambda context: context.state.creatures)]
Several = Annotated[tuple[Creature, ...], SEVERAL]
At = Annotated[tuple[int, int], Slot(f"a square such as 3,4 (within {MAP_EDGE} of 0,0)", _read_square, most_words=2)]
DamageWord = Annotated[str, one_of(DAMAGE_WORDS, "a kind of damage")]
ConditionName = Annotated[str, listed("a condition", lambda context: conditions(), 2)]
AttackName = Annotated[str, Slot("one of its attacks", _read_attack, _attack_names, 8)]
OwnItem = Annotated[str, owned("something that it has", "actor", _gear)]
TargetItem = Annotated[str, structs.replace(_NAMED_GEAR, read=_read_target_item)]
SaveName = Annotated[Save, _spelled_out(SAVES, SAVE_NAMES)]
AbilityName = Annotated[Score, _spelled_out(ABILITIES, ABILITY_NAMES)]


def _read_reference(text: str, context: Context) -> str | None:
    """Words with totals in them are a mistyped character on paper, not a name."""
    return None if re.search(r"\b(ac|hp) -?\d+", text, re.IGNORECASE) else text or None


Reference = Annotated[
    str, Slot("a creature's name or a file", _read_reference, lambda context: context.library.names(), 12)
]

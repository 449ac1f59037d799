"""XP, the four advances, and tiers. The rules here serve the table and the character file alike."""

import re

from msgspec import Struct, structs

from roundkeeper.systems.cypher.kit import Kit
from roundkeeper.systems.cypher.pools import STATS, Pools, Stat
from roundkeeper.systems.cypher.scene import AdvanceKind, Character

ADVANCES: tuple[AdvanceKind, ...] = ("pools", "edge", "effort", "skill")
XP_PER_ADVANCE = 4
POOL_POINTS = 4
HIGHEST_TIER = 6
HIGHEST_EFFORT = 6
_COMBAT_SKILL = re.compile(r"\b(attack(s|ing)?|defen[cs]e|weapons?|combat|fighting|melee)\b")


class Advance(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the four is given."""

    pools: Pools | None = None
    edge: Stat | None = None
    effort: bool = False
    skill: str = ""

    @property
    def kinds(self) -> list[AdvanceKind]:
        return [kind for kind in ADVANCES if getattr(self, kind)]


def objection(character: Character, advance: Advance) -> str:
    """Why the rules forbid an advance, whatever XP the character has; or nothing."""
    name, pools, skill = character.name, advance.pools, advance.skill
    if len(advance.kinds) != 1:
        return f"An advance is one of: {', '.join(ADVANCES)}."
    if advance.kinds[0] in character.advances:
        return f"{name} has already bought the {advance.kinds[0]} advance at tier {character.tier}."
    if pools and (pools.total != POOL_POINTS or any(pools[stat] < 0 for stat in STATS)):
        return f"This advance adds exactly {POOL_POINTS} points to the pools."
    if advance.effort and character.effort >= HIGHEST_EFFORT:
        return f"Effort stops at {HIGHEST_EFFORT}."
    if skill and (_COMBAT_SKILL.search(skill) or any(skill == each.skill for each in character.kit.weapons.values())):
        return f"This advance buys a non-combat skill, and {skill} is for combat."
    if character.kit.skills.get(skill) == "specialized":
        return f"{name} is already specialized in {skill}."
    return ""


def advanced(character: Character, advance: Advance) -> Character:
    gained = advance.pools or Pools()
    bought = tuple(dict.fromkeys((*character.advances, *advance.kinds)))
    rises = len(bought) == len(ADVANCES) and character.tier < HIGHEST_TIER
    return structs.replace(
        character,
        pools=character.pools + gained,
        max_pools=character.max_pools + gained,
        edge=character.edge + Pools.of([(advance.edge, 1)] if advance.edge else []),
        effort=character.effort + advance.effort,
        kit=character.kit + Kit(skills={advance.skill: "trained"} if advance.skill else {}),
        tier=character.tier + rises,
        advances=() if rises else bought,
    )

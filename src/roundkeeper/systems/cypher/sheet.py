"""A character's sheet in words, for the screen, the terminal and paper."""

from msgspec import Struct

from roundkeeper.engine.wording import counted
from roundkeeper.systems.cypher.kit import Ability, Kit, Weapon
from roundkeeper.systems.cypher.scene import Character


class Item(Struct, frozen=True):
    name: str
    detail: str = ""


def identity(character: Character) -> str:
    return ", ".join([f"Tier {character.tier}", *(f"{name} ({kind})" for name, kind in character.traits.items())])


def armor_in_words(kit: Kit) -> str:
    return ", ".join([str(kit.armor), *(f"+{points} against {kind}" for kind, points in kit.armor_against.items())])


def sections(character: Character) -> dict[str, list[Item]]:
    """Those that hold something."""
    kit = character.kit
    found = {
        "Skills": [Item(name, training) for name, training in sorted(kit.skills.items()) if kit.training(name)],
        "Assets": [Item(name, f"for {', '.join(skills)}" if skills else "") for name, skills in kit.assets.items()],
        "Weapons": [Item(name, _weapon(weapon)) for name, weapon in kit.weapons.items()],
        "Abilities": [Item(name, _ability(ability)) for name, ability in kit.abilities.items()],
        "Advances": [Item(kind) for kind in character.advances],
    }
    return {heading: items for heading, items in found.items() if items}


def _weapon(weapon: Weapon) -> str:
    damage = " ".join(filter(None, (str(weapon.damage), weapon.kind, "damage")))
    return ", ".join([weapon.stat.title(), damage, *["light"] * weapon.light])


def _ability(ability: Ability) -> str:
    facts = (
        f"{ability.cost} {ability.stat.title()}" if ability.cost else "free",
        counted(ability.assets, "asset") if ability.assets else "",
        f"+{ability.damage} damage" if ability.damage else "",
        f"heals {ability.heals}" if ability.heals else "",
        counted(ability.extra_tasks, "more task") if ability.extra_tasks else "",
    )
    return f"{', '.join(filter(None, facts))}. {ability.summary}".removesuffix(". ")

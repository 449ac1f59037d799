"""What there is to know of a creature, as a Knowledge check would recall it. No DC or hit points are among it."""

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats import wording

_FIELDS = {
    "arcana": ("construct", "dragon", "magical beast"),
    "dungeoneering": ("aberration", "ooze"),
    "nature": ("animal", "fey", "monstrous humanoid", "plant", "vermin"),
    "planes": ("outsider",),
    "religion": ("undead",),
}
_SECTIONS = {"defense": "Defenses", "weakness": "Weaknesses", "aura": "Aura", "sense": "Senses"}


def skill_for(profile: Profile) -> str:
    """(Core, Skills: Knowledge)"""
    return f"knowledge ({next((field for field, types in _FIELDS.items() if profile.type in types), 'local')})"


def useful_facts(profile: Profile) -> list[str]:
    subtypes = f" ({', '.join(profile.subtypes)})" if profile.subtypes else ""
    innate = (
        spell.name
        for each in profile.casting
        if each.kind == "spell-like"
        for line in each.lines
        for spell in line.spells
    )
    lists = {
        "What it is": [f"{profile.name}, {profile.type}{subtypes}"],
        "Damage reduction": [f"{each.amount}/{each.bypass}" for each in profile.dr],
        "Immune to": list(profile.immune),
        "Resists": [energy for energy, _ in profile.resist] + ["spells"] * bool(profile.sr),
        "Vulnerable to": list(profile.vulnerable),
        **{label: [each.name for each in profile.traits if each.section == part] for part, label in _SECTIONS.items()},
        "Spell-like abilities": list(dict.fromkeys(innate)),
        "Speed": [wording.speeds(profile)] if profile.other_speeds else [],
    }
    listed = {each.name for each in profile.traits if each.section in _SECTIONS}
    powers = [each.name for each in profile.traits if each.section not in _SECTIONS]
    powers += [each.name.lower() for each in profile.specials]
    return [
        *(f"{label}: {', '.join(entries)}" for label, entries in lists.items() if entries),
        *(f"Power: {name}" for name in dict.fromkeys(powers) if name not in listed),
    ]

"""Options that differ only in a name: one entry with `each` stands for them all.

>>> spelled_out({"any": {"each": ["elves", "orcs"], "summary": "+2 against (each)."}})
{'elves': {'summary': '+2 against elves.'}, 'orcs': {'summary': '+2 against orcs.'}}
"""

from typing import Any

from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.content.spells import spells


def _names(word: str) -> list[str]:
    """A name, or a whole set of them: `weapons:simple`, `skills:all`, `skills:craft`, `spells:wizard 0`."""
    match word.split(":"):
        case ["weapons", kind]:
            return [name for name, facts in weapons().items() if facts.proficiency == kind]
        case ["skills", "all"]:
            return sorted([*skills().keys() - {"knowledge"}, *_names("skills:knowledge")])
        case ["skills", family] if family in skills():
            return [f"{family} ({field})" for field in skills()[family].fields]
        case ["spells", shelf]:
            caster, _, level = shelf.rpartition(" ")
            return sorted(name for name, facts in spells().items() if str(facts.levels.get(caster)) == level)
    return [word]


def _filled(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, name) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, name) for each in value]
    return value.replace("(each)", name) if isinstance(value, str) else value


def spelled_out(listed: Any) -> Any:
    """What is malformed passes through, for the schema to report."""
    if not isinstance(listed, dict):
        return listed
    options: dict[str, Any] = {}
    for key, entry in listed.items():
        words = entry.get("each") if isinstance(entry, dict) else None
        if isinstance(words, list) and all(isinstance(word, str) for word in words):
            pattern = {name: value for name, value in entry.items() if name != "each"}
            options |= {name: _filled(pattern, name) for word in words for name in _names(word)}
        else:
            options[key] = entry
    return options

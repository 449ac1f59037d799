"""Bonuses that a block's totals hold although no class, feat or item gives them: spells, rage and special abilities."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.audit.hit_dice import ability_modifiers, subtypes_of
from roundkeeper.systems.pathfinder.builder.characters.derivation import Labelled
from roundkeeper.systems.pathfinder.content.spells import automations, spell_named
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of, number_of
from roundkeeper.systems.pathfinder.model.profile import Profile, SpecialAbility
from roundkeeper.systems.pathfinder.model.steps import BONUS_TYPES, Modifier
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records, innate_holdings

_CASTER_LEVEL = re.compile(r"\bCL (\d{1,2})")
_ABILITY = "strength|dexterity|constitution|intelligence|wisdom|charisma"
_ADDS_MODIFIER = re.compile(rf"\b(?:adds? \w+|equal to \w+) ({_ABILITY}) (?:modifier|bonus)")
_STATS = {
    "saving throws": "saves",
    "saves": "saves",
    "fortitude saves": "fort",
    "reflex saves": "ref",
    "will saves": "will",
    "armor class": "ac",
    "ac": "ac",
    "initiative": "init",
    "cmb": "cmb",
    "cmd": "cmd",
}
_STAT = "|".join(_STATS)
_SWAPS_ABILITY = re.compile(
    rf"\buses? \w+ ({_ABILITY}) \w+ (?:on|for) ({_STAT})(?: checks)? (?:instead|in place) of \w+ ({_ABILITY})"
)
_BONUS = re.compile(
    r"(?:\+(?P<value>\d{1,2}) )?(?<!natural )\b(?:(?P<type>[a-z]+) )?bonus"
    rf"(?: (?:on|to) (?:all )?(?:of )?(?:its |his |her |their )?(?P<to>{_STAT})(?: checks| rolls)?)?"
    r"(?=[.,]|$| \(| and | equal )"
)
_ONLY_FOR_AC = ("armor", "shield", "deflection", "dodge")
_ONLY_SOMETIMES = re.compile(
    r"\b(?:when|whenever|while|if|against|until|for \d|rounds?|can|may|allies|ally|creatures?|targets?|action)\b"
)


def standing_bonuses(profile: Profile) -> Labelled:
    found = [(name, each) for name, level in running_spells(profile).items() for each in _of_spell(name, level)]
    found += [(special.name.lower(), each) for special in profile.specials for each in _described(profile, special)]
    if "not raging" in base_statistics(profile) or "rage" in dict(profile.ac_parts):
        found += [("rage", each) for each in _of_rage(profile)]
    figures = {**ability_modifiers(profile), "hd": profile.level}
    for name, facts in subtypes_of(profile).items():
        found += [(name, structs.replace(each, value=number_of(each.value, figures))) for each in facts.modifiers]
    return found


def _of_rage(profile: Profile) -> list[Modifier]:
    """Of its best rage."""
    greater = (each.ability for each in innate_holdings(profile) if "class:rage" in each.ability.includes)
    grades = (bundled_records().by_key["effect:rage"], *greater)
    return list({each.to: each for ability in grades for each in ability.modifiers}.values())


def spells_behind(profile: Profile, ac_labels: Iterable[str]) -> Labelled:
    """Its own spells that would give these parts of its AC line, each named by its type or by the spell itself."""
    before_combat = dict(profile.notes).get("Before Combat", "").lower()
    listed = {spell_named(spell.name) for casting in profile.casting for line in casting.lines for spell in line.spells}
    listed |= {item.name.partition(" of ")[2] for item in profile.gear}
    found: Labelled = []
    for label in ac_labels:
        names = [name for name in automations() if name in listed or (name == label and label not in BONUS_TYPES)]
        fitting = (
            (name, each)
            for name in sorted(names, key=lambda name: name not in before_combat)
            for each in _of_spell(name, _caster_level(profile, name))
            if each.to == "ac" and not each.when and label in (each.type, name)
        )
        found += islice(fitting, 1)
    return found


def most_temporary_hit_points(profile: Profile) -> int:
    """Some blocks count those of a running spell, such as false life, among their hit points."""
    rolls = (
        dice_of(step.temp_hp, {**SAMPLE_FIGURES, "cl": caster_level})
        for name, caster_level in running_spells(profile).items()
        for step in (automations()[name].does if name in automations() else ())
        if step.temp_hp
    )
    return sum(number_of(roll.replace("d", "*"), {}) for roll in rolls)


def base_statistics(profile: Profile) -> str:
    """The words that say what the main figures include, without the figures that follow them."""
    return dict(profile.notes).get("Base Statistics", "").lower().replace("’", "'").partition("statistics")[0]


def running_spells(profile: Profile) -> dict[str, int]:
    """Constant spells, and those cast before the fight, each with its caster level."""
    running = {
        spell_named(spell.name): casting.caster_level or profile.level
        for casting in profile.casting
        for line in casting.lines
        for spell in line.spells
        if line.period == "constant"
    }
    return running | {each.spell: each.caster_level for each in profile.precast if each.running}


def _caster_level(profile: Profile, name: str) -> int:
    """Its own, if it casts the spell; else that of its potion, scroll or wand; else the lowest."""
    own = [
        casting.caster_level or profile.level
        for casting in profile.casting
        if any(spell_named(spell.name) == name for line in casting.lines for spell in line.spells)
    ]
    bottled = [int(level) for item in profile.gear if name in item.name for level in _CASTER_LEVEL.findall(item.detail)]
    return max(own or bottled or [1])


def _of_spell(name: str, caster_level: int) -> Iterator[Modifier]:
    automation = automations().get(name)
    for step in automation.does if automation else ():
        if automation and step.choice in ("", *automation.choices[:1]) and "foe" not in step.only:
            for each in step.modifiers:
                yield structs.replace(each, value=number_of(each.value, {**SAMPLE_FIGURES, "cl": caster_level}))


def _described(profile: Profile, special: SpecialAbility) -> Iterator[Modifier]:
    """Reads "adds her Charisma modifier as a deflection bonus to her AC", in a sentence that sets no condition."""
    modifiers = ability_modifiers(profile)
    for sentence in special.text.lower().split(". "):
        if _ONLY_SOMETIMES.search(sentence):
            continue
        if swap := _SWAPS_ABILITY.search(sentence):
            yield Modifier(to=_STATS[swap[2]], value=modifiers[swap[1][:3]] - modifiers[swap[3][:3]])
        ability = _ADDS_MODIFIER.search(sentence)
        for bonus in _BONUS.finditer(sentence):
            value = int(bonus["value"]) if bonus["value"] else modifiers[ability[1][:3]] if ability else 0
            kind = bonus["type"] if bonus["type"] in BONUS_TYPES else "untyped"
            if bonus["to"] or kind in _ONLY_FOR_AC:
                yield Modifier(to=_STATS[bonus["to"] or "ac"], type=kind, value=value)

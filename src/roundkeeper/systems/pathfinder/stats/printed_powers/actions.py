"""Abilities that a creature chooses to use: breath weapons, and others with an area or a target."""

import re

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.afflictions import affliction_power, prints_affliction
from roundkeeper.systems.pathfinder.stats.printed_powers.brackets import read_brackets
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import implied_descriptors
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import (
    AREA,
    DC,
    FEET,
    Limits,
    action_in,
    areas_in,
    dc_in,
    limits_in,
    only_one,
    save_in,
)
from roundkeeper.systems.pathfinder.stats.printed_powers.prose import read_prose, with_sequel
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

_BREATH = re.compile(r"(?<!hold )(?<!no )\bbreath\b|^br?\. weapon")
_DRAGON_RECHARGE = "1d4 rounds"
_ONE_TARGET = re.compile(
    r"\b(?:a single|one|an?) (?:living |adjacent )?(?:target|creature|opponent|foe)\b(?! that| in\b)|\bthe target\b"
)
_EVERYONE = re.compile(r"\b(?:all|any|each|every|anyone|those|creatures)\b(?! one| single| round| \d)")
_REACTION = re.compile(r"\b(?:whenever|each time|bitten|stung|damaged by|damages|striking|touching)\b")


def actions(entry: Entry) -> list[Power]:
    """Usually one power. A choice of shape or of energy gives one for each, named after the choice."""
    is_breath = bool(_BREATH.search(entry.name))
    powers = _afflicting(entry) if prints_affliction(entry) else _listed(entry, is_breath) or _described(entry)
    limits = _limits(entry)
    notes: tuple[Step, ...] = ()
    if is_breath and limits == Limits() and "at will" not in f"{entry.detail} {entry.text}":
        if entry.profile.type == "dragon":
            limits = Limits(recharge=_DRAGON_RECHARGE)
        else:
            notes += (Step(on="always", remind="The stat block does not say how often it can do this."),)
    if len(powers) > 1 and limits != Limits():
        notes += (Step(on="always", remind=f"All forms of its {entry.name} share one limit on use."),)
    return [
        replace(
            power,
            name=_variant_name(power, powers),
            use="action",
            against=power.against + ("breath",) * is_breath,
            does=power.does + notes,
            recharge=limits.recharge,
            uses=limits.uses,
        )
        for power in powers
    ]


def _limits(entry: Entry) -> Limits:
    """From the brackets, else from the sentences up to the save, or a later one that speaks of using it."""
    said = [re.sub(r"frequency.*", "", sentence) for sentence in entry.sentences]
    save = next((index for index, sentence in enumerate(said) if re.search(DC, sentence)), len(said))
    later = [sentence for sentence in said[save + 1 :] if re.search(r"\b(?:use[sd]?|usable|using|again)\b", sentence)]
    later = [sentence for sentence in later if not re.search(r"affected|immune|alternatively|additionally", sentence)]
    found = (limits_in(text) for text in (entry.detail, ". ".join(said[: save + 1]), ". ".join(later)))
    return next((limits for limits in found if limits != Limits()), Limits())


def _listed(entry: Entry, is_breath: bool) -> list[Power]:
    """From the trait's brackets, or from a paragraph that gives its figures in the same way."""
    figures, sequel = entry.detail, entry.sentences
    if inline := re.search(r"breath weapon \(([^()]+)\)", entry.text):
        figures, is_breath = figures or inline[1], True
    elif sequel and not areas_in(figures):
        figures, sequel = sequel[0], sequel[1:]
    brackets = read_brackets(figures, entry)
    dc = dc_in(figures) or (entry.dc("con") if is_breath and "dc" not in figures else 0)
    powers = []
    for steps in brackets.choices:
        halves = bool(steps[0].damage) and "negates" not in figures
        save = save_in(figures) or ("ref" if is_breath and halves else None)
        if not save or not dc or (halves and not is_breath and not re.search("hal[fv]", figures)):
            return []
        if halves and not all(step.damage for step in steps):
            # What a save does to the rest is not printed.
            steps, has_more = tuple(step for step in steps if step.damage), True
        else:
            has_more = brackets.has_more
        power = Power(
            name=entry.name,
            action=action_in(entry.text) or "standard",
            save=save,
            dc=dc,
            on_save="half" if halves else "negates",
            against=implied_descriptors(steps),
            does=restricted(steps, brackets.spares),
        )
        if finished := with_sequel(power, sequel, entry, has_more=has_more):
            powers += [replace(finished, area=area) for area in areas_in(figures)]
    return powers


def _described(entry: Entry) -> list[Power]:
    prose = read_prose(entry)
    if not prose or _REACTION.search(prose.setting):
        return []
    action = action_in(prose.setting)
    is_chosen = action or limits_in(prose.setting) != Limits() or re.search(r"\bcan (?!see|hear)", prose.setting)
    if not is_chosen and entry.section != "attack":
        return []
    power = replace(prose.power, action=action or "standard")
    return _aimed(power, prose.setting, entry)


def _aimed(power: Power, setting: str, entry: Entry) -> list[Power]:
    """Gives the power its area or its target. Nothing if the distances printed do not add up to one."""
    areas = areas_in(setting)
    others = re.sub(rf"{AREA}|radius of {FEET}", "", setting)
    distances = set(re.findall(FEET, others)) - {area.feet for area in areas}
    reach = only_one(rf"(?:within|range of|up to) {FEET}", others)
    if distances - {reach} or (len(areas) > 1 and not re.search(r"(?:cone|line)[a-z ]* or (?:an? )?\d", setting)):
        return []
    if areas and not distances:
        return [] if "touch attack" in setting else [replace(power, area=area) for area in areas]
    if len(areas) == 1 and areas[0].on_caster and re.search(r"range of|point within", others):
        return [replace(power, area=replace(areas[0], on_caster=False), feet=int(reach))]
    if areas or not reach:
        return []
    if _ONE_TARGET.search(setting) and not re.search(r"\b(?:all|creatures)\b", setting):
        is_ranged_touch = "ranged touch" in f"{setting} {entry.detail}"
        # On an attack line it is a weapon, with an attack roll of its own.
        is_weapon = any(attack.name == entry.name.removesuffix("s") for attack in attacks_of(entry.profile))
        if is_weapon or (not is_ranged_touch and re.search("touch|attack roll", setting)):
            return []
        return [replace(power, feet=int(reach), touch="ranged" if is_ranged_touch else None)]
    if _EVERYONE.search(setting) and "range of" not in setting and "gaze" not in setting:
        return [replace(power, area=Area(shape="burst", feet=reach, on_caster=True))]
    return []


def _afflicting(entry: Entry) -> list[Power]:
    """A breath or a cloud that carries a poison or a disease."""
    power = affliction_power(entry)
    areas = areas_in(f"{entry.detail} {entry.text}")
    is_released = "breath" in entry.name or action_in(entry.text)
    if not power or len(areas) != 1 or not is_released or re.search(r"underwater|\d damage", entry.text):
        return []
    return [replace(power, action=action_in(entry.text) or "standard", area=areas[0])]


def _variant_name(power: Power, variants: list[Power]) -> str:
    words: list[str] = []
    if any(other.does != power.does for other in variants):
        words += power.does[0].kind or power.does[0].conditions
    if power.area and any(other.area != power.area for other in variants):
        words.append(power.area.shape)
    return f"{power.name} ({' '.join(words)})" if words else power.name

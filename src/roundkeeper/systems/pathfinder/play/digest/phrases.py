"""The engine's data in words, for entries and tables alike."""

from collections.abc import Iterable

from roundkeeper.systems.pathfinder.content.equipment import WeaponFacts
from roundkeeper.systems.pathfinder.content.world import Hazard
from roundkeeper.systems.pathfinder.model.steps import Affliction, Step
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES

NONE = "—"


def spaced(key: str) -> str:
    return key.replace("-", " ")


def sentence(words: str) -> str:
    if not words:
        return ""
    is_die = words[1:2].isdigit()
    return (words if is_die else words[0].upper() + words[1:]).removesuffix(".") + "."


def paragraph(*sentences: str) -> str:
    return " ".join(" ".join(map(sentence, sentences)).split())


def left_to_the_gm(what: str) -> str:
    return f"Left to the GM: {what[:1].lower()}{what[1:]}" if what else ""


def formula(text: str) -> str:
    return text.replace("cl", "caster level").replace("*", " × ")


def outcome(steps: Iterable[Step]) -> str:
    return ", and ".join(filter(None, map(_step, steps)))


def _step(step: Step) -> str:
    ability = ABILITY_NAMES[step.ability] if step.ability else ""
    parts = [
        f"{' '.join((str(step.damage), *step.kind))} damage" if step.damage else "",
        f"{step.ability_damage} {ability} damage" if step.ability_damage else "",
        f"{step.ability_drain} {ability} drain" if step.ability_drain else "",
        "death" if step.kill else "",
        *step.conditions,
        *step.grants,
        *(f"{each.value} {ABILITY_NAMES.get(each.to, each.to)}" for each in step.modifiers),  # type: ignore[call-overload]
        f"{outcome(step.each_turn)} each turn" if step.each_turn else "",
    ]
    words = " and ".join(filter(None, parts))
    if words and step.lasts:
        words += " for good" if step.lasts == "permanent" else f" for {step.lasts}"
    if words and "has:choking" in step.only:
        words += " if already choking"
    return words + " until it saves" * bool(step.save_ends)


def reminders(steps: Iterable[Step]) -> str:
    return paragraph(*(step.remind for step in steps))


def critical(weapon: WeaponFacts) -> str:
    threat = f"{weapon.threat}-20/" if weapon.threat < 20 else ""
    return f"{threat}×{weapon.multiplier}" + f"/×{weapon.other_multiplier}" * bool(weapon.other_multiplier)


def weapon_damage(weapon: WeaponFacts) -> str:
    return "/".join(filter(None, (weapon.damage, weapon.other_end)))


def weapon_features(weapon: WeaponFacts) -> str:
    """The book's own; the rest are markers for the rules."""
    printed = ("brace", "disarm", "double", "finesse", "monk", "nonlethal", "reach", "splash", "sunder", "trip")
    return ", ".join(feature for feature in weapon.features if feature in printed)


def affliction_save(affliction: Affliction) -> str:
    return f"{SAVE_NAMES[affliction.save]} DC {affliction.dc or 'as its source'}"


def affliction_course(affliction: Affliction) -> str:
    onset = f"onset {affliction.onset}; " if affliction.onset else ""
    every = f"every {affliction.every.removeprefix('1 ')}" if affliction.every else "once"
    times = f", {affliction.times} times" if affliction.times else ""
    cure = {0: "magic", 1: "1 save"}.get(affliction.cure, f"{affliction.cure} saves in a row")
    return f"{onset}{every}{times}; cured by {cure}"


def affliction_effect(affliction: Affliction) -> str:
    return "; after that, ".join(filter(None, (outcome(affliction.does), outcome(affliction.later))))


def hazard_save(hazard: Hazard) -> str:
    if hazard.save is None:
        return ""
    notes = ["rising"] * hazard.rises + ["for half"] * (hazard.on_save == "half")
    notes += [f"{hazard.armor_penalty} in armor"] * bool(hazard.armor_penalty)
    return ", ".join((f"{SAVE_NAMES[hazard.save]} DC {hazard.dc}", *notes))


def hazard_effect(hazard: Hazard) -> str:
    certain = outcome(step for step in hazard.does if step.on == "always")
    avoidable = outcome(step for step in hazard.does if step.on == "failed")
    return f"{certain} with no save; on a failed save, {avoidable}" if certain else avoidable

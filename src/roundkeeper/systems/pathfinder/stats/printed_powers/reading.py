"""Finds the powers of one creature, by handing each entry to the reader for its rule."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.stats.printed_powers import auras, blows, holds
from roundkeeper.systems.pathfinder.stats.printed_powers.actions import actions
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, entries_of
from roundkeeper.systems.pathfinder.stats.printed_powers.parties import spoken
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import action_in, save_in
from roundkeeper.systems.pathfinder.stats.printed_powers.riders import riders_of
from roundkeeper.systems.pathfinder.stats.printed_powers.timing import timing_of
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import kin_spared, restricted

_UNIVERSAL: dict[str, Callable[[Entry], Power | None]] = {
    "blood drain": holds.blood_drain,
    "constrict": holds.constrict,
    "engulf": holds.engulf,
    "fear aura": auras.fear,
    "fear cone": auras.fear,
    "frightful presence": auras.frightful_presence,
    "powerful charge": blows.powerful_charge,
    "rend": blows.rend,
    "stench": auras.stench,
    "swallow whole": holds.swallow_whole,
    "trample": blows.trample,
    "web": holds.web,
}


def powers_of(profile: Profile) -> dict[str, Power]:
    """The abilities that were understood. Those left out are the GM's to run.

    A rider's key is its text on the attack line; any other key is the ability's name in lower case.
    """
    entries = entries_of(profile)
    powers = riders_of(profile, entries)
    riders = set(powers)
    printed_riders = {rider for attack in attacks_of(profile) for rider in attack.riders}
    trait_paragraphs = {entry.text for entry in entries if entry.section}
    for entry in entries:
        if not entry.section and entry.text in trait_paragraphs:
            continue  # "Sleep Aura", already read with the aura "sleep"
        if entry.name in riders and entry.section != "aura":
            continue
        if entry.name in printed_riders and entry.name not in _UNIVERSAL and entry.section != "aura":
            continue
        for power in _read(entry):
            name = f"{power.name} aura" if power.name in printed_riders and power.use == "aura" else power.name
            power = replace(power, does=restricted(power.does, kin_spared(entry.text, profile)))
            if powers.get(name) != power:
                name = _unused(name, powers)
                powers[name] = replace(power, name=name)
    return powers


def _read(entry: Entry) -> list[Power]:
    if entry.section in ("sense", "weakness", "movement", "hp"):
        return []
    if entry.name in _UNIVERSAL:
        power = _UNIVERSAL[entry.name](entry)
    elif entry.text and not _has_a_reader(entry):
        return []
    elif entry.section == "aura" or re.search(r"\baura\b", entry.name):
        power = auras.fear(entry) if entry.name == "fear" else auras.aura(entry)
    elif _is_a_gaze(entry) and action_in(entry.text) in (None, "free"):
        power = auras.gaze(entry)
    else:
        return actions(entry)
    return [power] if power else []


def _is_a_gaze(entry: Entry) -> bool:
    return bool(re.search(r"\bgaze\b", entry.name) or re.search(r"\bmeets? [a-z' -]{1,40} gaze\b", entry.text))


def _has_a_reader(entry: Entry) -> bool:
    """These readers know an action, an aura and a gaze. A paragraph with any other moment is played by its cue."""
    timing = timing_of(entry, spoken(entry))
    if entry.section == "aura" and save_in(entry.detail):
        return True
    if timing.when == ("near",):
        is_an_aura = entry.section == "aura" or re.search(r"\baura\b", entry.name)
        return _is_a_gaze(entry) or bool(is_an_aura and not re.search(r"\bends?\b", timing.occasion))
    return timing.when[0] in ("use", "always")


def _unused(name: str, powers: dict[str, Power]) -> str:
    """A second breath weapon is "breath weapon 2"."""
    candidates = (name, *(f"{name} {number}" for number in range(2, len(powers) + 2)))
    return next(candidate for candidate in candidates if candidate not in powers)

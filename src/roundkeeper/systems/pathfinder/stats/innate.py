"""What a printed block says of a creature, turned into typed modifiers and features."""

import re
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.content.vocabulary import capabilities
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import BONUS_TYPES
from roundkeeper.systems.pathfinder.stats.gear import STOWED, Item
from roundkeeper.systems.pathfinder.stats.natures import subtypes_in
from roundkeeper.systems.pathfinder.stats.printed_spells import printed_for_spells
from roundkeeper.systems.pathfinder.stats.printed_states import printed_running
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

MANEUVERS = {
    "bull rush": "bull rush",
    "disarm": "disarm",
    "grapple": "grappl",
    "overrun": "overrun",
    "sunder": "sunder",
    "trip": "trip",
}
MONK_BONUS = "monk"
MONK_GUARD = {"wis": "Wisdom", MONK_BONUS: MONK_BONUS}  # parts of an AC line, with their labels
# The books spell one immunity in several ways.
_STEMS = {
    "mind-affect": "mind-affecting",
    "mind affect": "mind-affecting",
    "paraly": "paralysis",
    "stun": "stun",
    "sleep": "sleep",
    "poison": "poison",
    "disease": "disease",
    "fear": "fear",
    "death": "death",
    "charm": "charm",
    "petrif": "petrification",
    "critical": "critical hits",
    "precision": "precision",
    "sneak": "precision",
    "flank": "flanking",
    "blind": "blindness",
    "deaf": "deafness",
    "confus": "confusion",
    "nause": "nausea",
    "enchant": "enchantment",
    "illusion": "illusion",
    "gaze": "gaze",
    "electric": "electricity",
    "trap": "trap",
    "nonlethal": "nonlethal",
    "sonic": "sonic",
    "compulsion": "compulsion",
    "polymorph": "polymorph",
    "spell-like": "spell",
    "spells": "spell",
    "exhaust": "exhaustion",
    "fatigue": "fatigue",
    "bleed": "bleed",
}
_AC_TAGS = {"touch": ("touch",), "flat_footed": ("denied-dex",)}


def keyword(printed: str) -> str:
    """One word for what an immunity or a bonus is against: "stunning" and "stun" are the same."""
    printed = printed.lower().strip()
    return next((word for stem, word in _STEMS.items() if stem in printed), printed.removesuffix(" effects"))


def first_number(text: str, otherwise: int = 0) -> int:
    found = re.search(r"[0-9]{1,6}", text)
    return int(found[0]) if found else otherwise


def innate_features(profile: Profile) -> set[str]:
    """A feat's or a trait's name is not among them: its record says what it grants."""
    found = set(profile.grants)
    found |= {f"type:{word}" for word in (profile.type, *subtypes_in(profile))}
    immune = set(map(str.lower, profile.immune)) - printed_for_spells(profile)
    found |= {word if word in capabilities() else f"immune:{keyword(word)}" for word in immune}
    found |= {f"vulnerable:{keyword(word)}" for word in profile.vulnerable}
    found |= {
        f"immune:{maneuver}"
        for note in profile.cmd_situational
        for maneuver, stem in MANEUVERS.items()
        if note.value is None and stem in note.when
    }
    found |= {
        spell.name
        for casting in profile.casting
        for line in casting.lines
        for spell in line.spells
        if line.period == "constant" and spell.name in ("see invisibility", "true seeing", "freedom of movement")
    }
    if profile.scores[3] is None or "immune:mind-affecting" in found:
        found |= {"immune:mind-affecting", "immune:fear", "immune:confusion"}
    return found


def innate_bonuses(profile: Profile, gear: tuple[Item, ...]) -> Iterator[tuple[str, Bonus]]:
    """Each with the statistic that it changes."""
    yield from _armor_class(profile, gear)
    for label, modifier in profile.bonuses:
        yield modifier.to, Bonus(label, int(modifier.value), modifier.type, when=modifier.when)
    for note in profile.save_situational:
        for word in _opposed_to(note.when):
            if note.value:
                label = f"against {note.when}"
                yield note.only or "saves", Bonus(label, note.value, _type_in(note.when), when=(f"against:{word}",))
    for energy, amount in profile.resist:
        yield f"resist:{keyword(energy)}", Bonus("resistance", amount)
    for reduction in profile.dr:
        yield f"dr:{reduction.bypass.lower()}", Bonus("damage reduction", reduction.amount)
    for mode, feet in profile.other_speeds:
        yield f"speed:{mode}", Bonus("as printed", feet)
    if profile.sr:
        yield "sr", Bonus("as printed", profile.sr)


def _armor_class(profile: Profile, gear: tuple[Item, ...]) -> Iterator[tuple[str, Bonus]]:
    gear = tuple(item for item in gear if STOWED not in item.detail)
    worn = {item.kind for item in gear if item.place == "worn"}
    running = printed_running(profile)
    for label, value in profile.ac_parts:
        if label in ("dex", "size", *MONK_GUARD) or label in worn or (running and label == running.name):
            continue
        yield "ac", Bonus(label, value, _type_in(label))
    for note in profile.ac_situational:
        for word in _opposed_to(note.when):
            if note.value:
                when = (f"against:{word}", *_AC_TAGS.get(note.only, ()))
                yield "ac", Bonus(note.when, note.value, _type_in(note.when), when=when)


def _type_in(label: str) -> str:
    return next((word for word in label.split() if word in BONUS_TYPES), "untyped")


def _opposed_to(when: str) -> set[str]:
    subject = re.split(r"\b(?:vs\.?|against) ", when)[-1]
    words = {keyword(word) for word in re.split(r",|\band\b|\bor\b", subject) if word.strip()}
    return {word if word in _STEMS.values() else word.removesuffix("s") for word in words}

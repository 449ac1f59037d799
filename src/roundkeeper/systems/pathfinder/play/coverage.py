"""Which of a creature's abilities the rules carry out, and which are only shown as reminders."""

import re
from typing import Literal, NamedTuple

from roundkeeper.systems.pathfinder.abilities.status import feature_status
from roundkeeper.systems.pathfinder.content.spells import automation_with, spell_named
from roundkeeper.systems.pathfinder.content.vocabulary import capabilities
from roundkeeper.systems.pathfinder.model.abilities import kind_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, Power
from roundkeeper.systems.pathfinder.rules.attack.on_hit import MANEUVER_RIDERS
from roundkeeper.systems.pathfinder.stats.arsenal import arsenal_of, powers_in
from roundkeeper.systems.pathfinder.stats.holdings import Status, status_of
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

# The Bestiary's universal monster rules, but for those that are plain figures of a block:
# DR, immunity, resistance, SR, vulnerability, flight, natural attacks and spell-like abilities.
UNIVERSAL_RULES = (
    *("ability damage", "all-around vision", "amorphous", "amphibious", "attach", "bleed", "blindsense", "blindsight"),
    *("blood drain", "blood rage", "breath weapon", "burn", "capsize", "change shape", "channel resistance"),
    *("compression", "constrict", "construct traits", "curse of lycanthropy", "curse", "disease", "distraction"),
    *("earth glide", "energy drain", "engulf", "entrap", "fast healing", "fast swallow", "fear", "ferocity", "freeze"),
    *("frightful presence", "gaze", "grab", "heat", "hold breath", "incorporeal", "jet", "keen scent", "lifesense"),
    *("light blindness", "light sensitivity", "low-light vision", "lycanthropic empathy", "multiweapon mastery"),
    *("natural invisibility", "negative energy affinity", "no breath", "paralysis", "plant traits", "poison", "pounce"),
    *("powerful charge", "pull", "push", "rake", "regeneration", "rend", "rock catching", "rock throwing", "scent"),
    *("see in darkness", "sound mimicry", "split", "stench", "strangle", "summon", "sunlight powerlessness"),
    *("swallow whole", "telepathy", "trample", "tremorsense", "trip", "undead traits", "undersized weapons"),
    *("unnatural aura", "water breathing", "water dependency", "web", "whirlwind"),
)


class Ability(NamedTuple):
    name: str
    kind: Literal["ability", "feat", "spell"]
    status: Status
    detail: str = ""

    @property
    def universal_rule(self) -> str:
        """The universal monster rule that this is a use of, if any."""
        if self.kind == "feat" or (self.kind == "spell" and self.name != "summon"):
            return ""
        if re.match(rf"\d\S* ({'|'.join(ABILITIES)})\b", self.name):
            return "ability damage"
        name = re.sub(r"^\d\S* | (aura|cone)$| \(.*", "", self.name)
        return "gaze" if name.endswith(" gaze") else name if name in UNIVERSAL_RULES else ""


def _power_status(powers: list[Power]) -> Status:
    return "partly" if any(step.remind for power in powers for step in power.does) else "automated"


def _recorded(profile: Profile, name: str, kinds: tuple[str, ...]) -> Status | None:
    held = (each for each in printed_sheet(profile).holdings if kind_in(each.key) in kinds)
    return next((status_of(each.ability) for each in held if name in (each.name, *each.ability.also)), None)


def _status(profile: Profile, name: str) -> Status:
    if status := _recorded(profile, name, ("class", "race", "monster", "homebrew")) or feature_status(profile, name):
        return status
    powers = [
        power for key, power in powers_in(profile).items() if name in (key, power.name) or key.startswith(f"{name} (")
    ]
    if powers:
        return _power_status(powers)
    if name == "rake" and not arsenal_of(profile, printed_sheet(profile).gear).rakes:
        return "reminder"
    if name.removeprefix("vulnerability to ") in set(ENERGIES).intersection(profile.vulnerable):
        return "automated"
    if name in capabilities():
        return "automated"
    return "automated" if name in MANEUVER_RIDERS else "reminder"


def spell_status(name: str, magic: OwnMagic | None = None) -> Status:
    automation = automation_with(magic, spell_named(name))
    if automation is None:
        return "reminder"
    return "partly" if automation.remind or any(step.remind for step in automation.does) else "automated"


def abilities_of(profile: Profile) -> list[Ability]:
    """Each once, however many lines of the block name it."""
    details: dict[str, list[str]] = {}
    attacks = [attack for routine in profile.melee + profile.ranged for attack in routine]
    named = [
        *((trait.name, trait.detail) for trait in profile.traits),
        *((rider, "") for attack in attacks for rider in attack.riders),
        *((special.name.lower(), special.text) for special in profile.specials),
        *((word.lower(), "") for word in profile.immune if word.lower().endswith(" traits")),
        *(("telepathy", word) for word in profile.languages if "telepathy" in word.lower()),
    ]
    for name, detail in named:
        details.setdefault(name, []).extend(filter(None, [detail]))
    spells = (spell.name for casting in profile.casting for line in casting.lines for spell in line.spells)
    feats: dict[str, list[str]] = {}
    for feat in profile.feats:
        feats.setdefault(feat.name, []).extend(filter(None, [feat.choice]))
    return [
        *(Ability(name, "ability", _status(profile, name), " — ".join(texts)) for name, texts in details.items()),
        *(
            Ability(name, "feat", _recorded(profile, name, ("feat", "homebrew")) or "reminder", ", ".join(choices))
            for name, choices in feats.items()
        ),
        *(Ability(name, "spell", spell_status(name, profile.own_magic)) for name in dict.fromkeys(spells)),
    ]

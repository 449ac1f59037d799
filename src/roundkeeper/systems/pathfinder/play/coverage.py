"""Which of a creature's abilities the rules carry out, and which are only shown as reminders."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct

from roundkeeper.systems.pathfinder.model.abilities import kind_in, name_in
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES
from roundkeeper.systems.pathfinder.play.gear_coverage import magic_in, spell_status, worst_of
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.holdings import Holding, Status, status_of
from roundkeeper.systems.pathfinder.stats.printed_abilities import Records, entries_in, records_with
from roundkeeper.systems.pathfinder.stats.printed_spells import printed_for_spells
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet, sheet_of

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


class Ability(Struct, frozen=True):
    name: str
    kind: Literal["ability", "feat", "quality", "item", "spell"]
    status: Status
    detail: str = ""

    @property
    def universal_rule(self) -> str:
        """The universal monster rule that this is a use of, if any."""
        if self.kind != "ability" and (self.kind, self.name) != ("spell", "summon"):
            return ""
        if re.match(rf"\d\S* ({'|'.join(ABILITIES)})\b", self.name):
            return "ability damage"
        name = re.sub(r"^\d\S* | (aura|cone)$| \(.*", "", self.name)
        return "gaze" if name.endswith(" gaze") else name if name in UNIVERSAL_RULES else ""


def _is_named(holding: Holding, name: str) -> bool:
    names = (holding.name, *holding.ability.also)
    return name in names or name.partition(" (")[0] in names or holding.name.startswith(f"{name} (")


def holdings_behind(sheet: Sheet, name: str, kind: str) -> list[Holding]:
    """The records that a name on its sheet stands for. Only some feats are also printed among the traits."""
    named = [each for each in sheet.holdings if _is_named(each, name) and not each.item]
    named += (each for each in sheet.holdings if each.key in _variants_of(sheet.profile, name))
    own = [each for each in named if (kind_in(each.key) == "feat") == (kind == "feat")]
    return own or [each for each in named if kind_in(each.key) in ("feat", "homebrew")]


@cache
def _replacing(records: Records, key: str) -> list[str]:
    return [other for other, each in records.by_key.items() if key in each.replaces]


def _variants_of(profile: Profile, name: str) -> list[str]:
    """What the record of that name becomes, or gives way to."""
    records = records_with(profile.homebrew)
    keys = records.named(("feat", "class", "race", "monster"), name)
    others = [key for each in keys for key in (*records.by_key[each].variants.values(), *_replacing(records, each))]
    return others + [each.key for each in records.chosen_in(name, "")]


def _listed_under(profile: Profile, name: str) -> str:
    return ", ".join(trait.detail.lower() for trait in profile.traits if trait.name == name)


def _status(sheet: Sheet, name: str, kind: str = "ability") -> Status:
    profile, held = sheet.profile, holdings_behind(sheet, name, kind)
    if any(each.ability.lists for each in held) and (entries := list(entries_in(_listed_under(profile, name)))):
        return worst_of(_status(sheet, entry) for entry, _ in entries)
    if held:
        return worst_of(status_of(each.ability) for each in held)
    if kind == "feat":
        return "reminder"
    if name in printed_for_spells(profile):
        return spell_status(name, profile.own_magic)
    # A figure of the block, as DR is, though it is printed among the traits.
    is_weakness = name.removeprefix("vulnerability to ") in set(ENERGIES).intersection(profile.vulnerable)
    return "automated" if is_weakness else "reminder"


def abilities_of(profile: Profile, gear: tuple[Item, ...] | None = None) -> list[Ability]:
    """Each once, however many lines of the block name it. `gear` is what it has now, if not what is printed."""
    gear = printed_sheet(profile).gear if gear is None else gear
    sheet = sheet_of(profile, (), (), ()) if profile.given or profile.withheld else printed_sheet(profile)
    details: dict[str, list[str]] = {}
    feats: dict[str, list[str]] = {}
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
    for feat in profile.feats:
        feats.setdefault(feat.name, []).extend(filter(None, [feat.choice]))
    for key in profile.withheld:
        (feats if kind_in(key) == "feat" else details).pop(name_in(key), None)
    for held in (*profile.abilities, *profile.given):
        listed = feats if kind_in(held.key) == "feat" else details
        if kind_in(held.key) != "monster" or name_in(held.key).partition(" (")[0] not in listed:
            listed.setdefault(name_in(held.key), list(filter(None, [held.choice])))
    magic = magic_in(profile, gear)
    spells = (spell.name for casting in profile.casting for line in casting.lines for spell in line.spells)
    of_arms = {each.name for each in magic}
    return [
        *(
            Ability(name, "ability", _status(sheet, name), " — ".join(texts))
            for name, texts in details.items()
            if texts or name not in of_arms  # a quality that the attack line repeats
        ),
        *(Ability(name, "feat", _status(sheet, name, "feat"), ", ".join(choices)) for name, choices in feats.items()),
        *(Ability(each.name, each.kind, each.status) for each in magic),
        *(Ability(name, "spell", _spell_status(sheet, name)) for name in dict.fromkeys(spells)),
    ]


def _spell_status(sheet: Sheet, name: str) -> Status:
    """A domain's power is printed among the spell-like abilities."""
    held = [status_of(each.ability) for each in sheet.holdings if each.counter and _is_named(each, name)]
    return worst_of(held) if held else spell_status(name, sheet.profile.own_magic)

"""A printed creature in the JSON shape that scripts rely on."""

from typing import Any, TypedDict

from msgspec import Struct
from msgspec.structs import asdict

from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

JSON_VERSION = 1
_USUAL_FEET = 5


class ArmorClass(TypedDict):
    normal: int
    touch: int
    flat_footed: int


class Saves(TypedDict):
    fort: int
    ref: int
    will: int


class Attack(TypedDict):
    name: str
    count: int
    bonuses: list[int]
    damage: str
    threat: int
    multiplier: int


class Reduction(TypedDict):
    amount: int
    bypass: str


class Creature(TypedDict):
    """As printed. `melee` and `ranged` list alternatives, and each of those the attacks made together."""

    version: int
    name: str
    cr: str | None
    size: str
    type: str
    hp: int
    init: int
    ac: ArmorClass
    saves: Saves
    abilities: dict[str, int | None]
    bab: int
    cmb: int | None
    cmd: int | None
    speed: int | None
    space: float
    reach: int
    sr: int | None
    melee: list[list[Attack]]
    ranged: list[list[Attack]]
    dr: list[Reduction]
    resist: dict[str, int]
    skills: dict[str, int]
    problems: list[str]


class WholeCreature(Creature):
    """With the keys that the API does not describe."""

    xp: int | None
    race: str
    classes: dict[str, int]
    alignment: str
    subtypes: list[str]
    hit_dice: str
    senses: list[dict[str, Any]]
    ac_parts: list[dict[str, Any]]
    other_speeds: dict[str, int]
    maneuverability: str
    immune: list[str]
    vulnerable: list[str]
    situational: dict[str, Any]
    feats: list[dict[str, Any]]
    languages: list[str]
    gear: list[dict[str, Any]]
    spells: list[dict[str, Any]]
    traits: list[dict[str, Any]]
    special_abilities: list[dict[str, Any]]
    notes: list[dict[str, str]]


def creature_json(profile: Profile) -> WholeCreature:
    """Plain lists and dicts, with every key present. A block without Space and Reach has 5 feet of each."""
    space = _USUAL_FEET if profile.space is None else profile.space
    return {
        "version": JSON_VERSION,
        "name": profile.name,
        "cr": profile.cr,
        "xp": profile.xp,
        "race": profile.race,
        "classes": dict(profile.classes),
        "alignment": profile.alignment,
        "size": profile.size,
        "type": profile.type,
        "subtypes": list(profile.subtypes),
        "hp": profile.hp,
        "hit_dice": profile.hit_dice,
        "init": profile.init,
        "senses": _plain(tuple(trait for trait in profile.traits if trait.section == "sense")),
        "ac": {"normal": profile.ac, "touch": profile.touch, "flat_footed": profile.flat_footed},
        "ac_parts": [{"name": name, "value": value} for name, value in profile.ac_parts],
        "saves": {"fort": profile.fort, "ref": profile.ref, "will": profile.will},
        "abilities": dict(zip(ABILITIES, profile.scores, strict=True)),
        "bab": profile.bab,
        "cmb": profile.cmb,
        "cmd": profile.cmd,
        "speed": profile.speed,
        "other_speeds": dict(profile.other_speeds),
        "maneuverability": profile.maneuverability,
        "space": int(space) if space == int(space) else space,
        "reach": _USUAL_FEET if profile.reach is None else profile.reach,
        "sr": profile.sr,
        "melee": _plain(profile.melee),
        "ranged": _plain(profile.ranged),
        "dr": _plain(profile.dr),
        "resist": dict(profile.resist),
        "immune": list(profile.immune),
        "vulnerable": list(profile.vulnerable),
        "skills": {skill.name: skill.total for skill in profile.skills},
        "situational": {
            "ac": _plain(profile.ac_situational),
            "saves": _plain(profile.save_situational),
            "cmb": _plain(profile.cmb_situational),
            "cmd": _plain(profile.cmd_situational),
            "reach": _plain(profile.special_reach),
            "skills": {skill.name: _plain(skill.situational) for skill in profile.skills if skill.situational},
        },
        "feats": _plain(profile.feats),
        "languages": list(profile.languages),
        "gear": _plain(profile.gear),
        "spells": _plain(profile.casting),
        "traits": _plain(tuple(trait for trait in profile.traits if trait.section != "sense")),
        "special_abilities": _plain(profile.specials),
        "notes": [{"label": label, "text": text} for label, text in profile.notes],
        "problems": list(profile.problems),
    }


def _plain(value: object) -> Any:
    """Unlike the stored form, this keeps fields that have their default value."""
    if isinstance(value, Struct):
        return {name: _plain(each) for name, each in asdict(value).items()}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value

"""Hero Lab's way of writing weapons, turned into the books' way."""

import re
from typing import NamedTuple

_NATURAL = re.compile(
    r"(?:bite|claw|gore|hoof|hoove|tentacle|wing|pincer|tail slap|tail|slam|sting|talon|arm|tongue|vine|tendril)s?",
    re.I,
)
_LISTED = re.compile(
    r"(?P<name>.{1,120}?) (?P<bonuses>[+-]\d{1,3}(?:/[+-]\d{1,3}){0,11}(?: x\d{1,2})?)"
    r" \((?P<damage>[^()]{0,80}?)/?(?P<critical>(?:1\d-)?20/x\d)\)"
)
_COPIES = re.compile(r" [x×](\d{1,2})\b")
_ENHANCEMENT = re.compile(r"(.+) (\+\d)")


class Weapon(NamedTuple):
    name: str
    bonuses: str
    damage: str
    critical: str = ""
    hand: str = ""  # "main", "off" or "both" while it is held
    is_natural: bool = False
    riders: tuple[str, ...] = ()


def as_printed(text: str) -> str:
    """Version 4 joins every weapon that a creature owns with "and", though it cannot use them all at once."""
    if "/x" not in text or not ("and\n" in text or "20/x2) and " in text):
        return text
    listed = [_LISTED.fullmatch(entry.replace("\n", " ").strip()) for entry in re.split(r"(?<=\)) and\s", text)]
    weapons = [Weapon(each["name"], each["bonuses"], each["damage"], each["critical"]) for each in listed if each]
    lists_unarmed = any(each.name == "Unarmed Strike" for each in weapons)
    has_race = any(_is_natural(each) and "(" in each.name for each in weapons)
    is_hero_labs = (
        lists_unarmed or has_race or all(each.name[-1:].isalpha() and each.name.istitle() for each in weapons)
    )
    return attack_line(weapons) if len(weapons) == len(listed) and is_hero_labs else text


def attack_line(weapons: list[Weapon]) -> str:
    """What is held comes first, then the natural attacks together, then each spare weapon as a choice."""
    natural = [each for each in weapons if _is_natural(each)]
    made = [each for each in weapons if not _is_natural(each)]
    held = sorted((each for each in made if each.hand), key=lambda each: each.hand == "off")
    spare = sorted((each for each in made if not each.hand), key=lambda each: "unarmed" in each.name.lower())
    is_pair = [each.hand for each in held] == ["main", "off"]
    choices = [*([held] if is_pair else [[each] for each in held]), natural, *([each] for each in spare)]
    return " or ".join(dict.fromkeys(", ".join(map(_entry, choice)) for choice in choices if choice))


def spoken(name: str) -> str:
    """Undoes index order: `Crossbow, Light` is a `Light Crossbow`."""
    name = name.replace(", +", " +")
    if re.search(r"\([^()]*,", name):
        return name
    words, bracket, rest = name.partition(" (")
    first, *others = words.split(", ")
    bonus, first = (found[1], found[2]) if (found := re.fullmatch(r"(\+\d) (.+)", first)) else ("", first)
    return " ".join([bonus, *reversed(others), first]).strip() + bracket + rest


def bare_name(name: str) -> str:
    """Without a count, and without the race or Strength rating that follows in brackets. An enhancement comes first."""
    name = " ".join(_COPIES.sub("", re.sub(r"\([^()]*\)", "", name)).split())
    if enhanced := _ENHANCEMENT.fullmatch(name):
        name = f"{enhanced[2]} {enhanced[1]}"
    return spoken(name).lower()


def _is_natural(weapon: Weapon) -> bool:
    return weapon.is_natural or bool(_NATURAL.fullmatch(bare_name(weapon.name)))


def _entry(weapon: Weapon) -> str:
    copies = _COPIES.search(f"{weapon.name} {weapon.bonuses}")
    count = f"{copies[1]} " if copies else ""
    critical = re.sub(r"^20\b/?|/?[x×]2$", "", weapon.critical)
    effect = " plus ".join(filter(None, ["/".join(filter(None, [weapon.damage, critical])), *weapon.riders]))
    return f"{count}{bare_name(weapon.name)} {_COPIES.sub('', weapon.bonuses)}" + (f" ({effect})" if effect else "")

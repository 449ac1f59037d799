"""Hero Lab's XML export: every character in it, with its familiars and mounts."""

import re
from xml.etree.ElementTree import Element

from roundkeeper.files.containers import Unsupported, attribute_at, text_at
from roundkeeper.systems.pathfinder.formats.records import Record
from roundkeeper.systems.pathfinder.formats.spell_lists import Spell, spell_list
from roundkeeper.systems.pathfinder.formats.statblock.hero_lab import Weapon, attack_line, bare_name, spoken
from roundkeeper.systems.pathfinder.formats.statblock.labels import TYPES
from roundkeeper.systems.pathfinder.model.profile import SpecialAbility

_ATTRIBUTES = {
    "name": (".", "name"), "xp": ("xpaward", "value"), "race": ("race", "name"),
    "size": ("size", "name"), "space": ("size/space", "value"), "reach": ("size/reach", "value"),
    "init": ("initiative", "total"), "ac": ("armorclass", "ac"), "actouch": ("armorclass", "touch"),
    "acflatfooted": ("armorclass", "flatfooted"), "hp": ("health", "hitpoints"), "hd": ("health", "hitdice"),
    "baseatk": ("attack", "baseattack"), "cmb": ("maneuvers", "cmb"), "cmd": ("maneuvers", "cmd"),
}  # fmt: skip
_LISTS = {
    "senses": "senses", "aura": "auras", "hpmods": "health", "defensiveabilities": "defensive",
    "dr": "damagereduction", "immune": "immunities", "weaknesses": "weaknesses", "specialattacks": "attack",
    "sq": "otherspecials",
}  # fmt: skip
_AC_PARTS = {
    "fromarmor": "armor", "fromshield": "shield", "fromdeflect": "deflection", "fromdexterity": "Dex",
    "fromdodge": "dodge", "fromnatural": "natural", "fromsize": "size", "fromwisdom": "Wis", "fromcharisma": "Cha",
    "frommisc": "misc",
}  # fmt: skip
_HANDS = {"mainhand": "main", "offhand": "off", "bothhands": "both"}
_KINDS = {"Extraordinary Ability": "Ex", "Supernatural Ability": "Su", "Spell-Like Ability": "Sp"}
_DESCRIBED = ("auras", "defensive", "weaknesses", "attack", "otherspecials")
_THIRD_EDITION = "there is no CMB or CMD, as in a D&D 3.5 export; they are worked out, and the rest is kept as it is"
_SPELL_RESISTANCE = re.compile(r"(?:spell resistance|sr)\W{0,3}(\d{1,3})", re.I)
_USES = re.compile(r"(.{1,100}?) ?\((\d{1,2}/[a-z]+|at will|constant)\)", re.I)
_COPIES = re.compile(r" \(x(\d{1,2})\)")


def read_characters(root: Element) -> list[Record]:
    characters = list(root.iter("character"))
    if not any(each.find("armorclass[@touch]") is not None for each in characters):
        raise Unsupported("this Hero Lab export holds no Pathfinder First Edition character")
    return [_record(each, f"character {number}") for number, each in enumerate(characters, 1)]


def _record(character: Element, place: str) -> Record:
    values = {key: attribute_at(character, *where) for key, where in _ATTRIBUTES.items()}
    values |= {key: ", ".join(_names(character, f"{section}/special")) for key, section in _LISTS.items()}
    values |= _identity(character) | _scores(character) | _defenses(character) | _training(character)
    values |= _spells(character)
    values |= {key: attack_line(_weapons(character, key)) for key in ("melee", "ranged")}
    values |= {"speed": _speed(character), "gear": _gear(character)}
    values |= {key: values[key] + _maneuvers(character, key, values[key]) for key in ("cmb", "cmd")}
    for note in character.iterfind("npc//npcinfo"):
        label = attribute_at(note, ".", "name").rpartition(" - ")[2].lower().replace(" ", "")
        if label in ("environment", "organization", "treasure", "beforecombat", "duringcombat", "morale"):
            values[label] = text_at(note, ".")
    values["immune"] = re.sub(r"(?i)\bimmun(?:e|ity) to ", "", values["immune"])
    problems = [_THIRD_EDITION] if character.find("maneuvers") is None else []
    return Record(place, values, _specials(character), problems)


def _name(element: Element) -> str:
    name = attribute_at(element, ".", "shortname") or attribute_at(element, ".", "name")
    return re.sub(r" \((?:Ex|Su|Sp)\)", "", name)


def _names(character: Element, path: str) -> list[str]:
    return [name for each in character.iterfind(path) if (name := _name(each))]


def _identity(character: Element) -> dict[str, str]:
    types = sorted(character.iterfind("types/type"), key=lambda each: each.get("active") != "yes")
    kind = re.search(TYPES, " ".join(map(_name, types)), re.I)
    classes = (f"{_name(each)} {each.get('level', '')}" for each in character.iterfind("classes/class"))
    return {
        "cr": attribute_at(character, "challengerating", "text").removeprefix("CR").strip(),
        "alignment": attribute_at(character, "alignment", "name").replace("No Alignment", ""),
        "class": "/".join(classes).lower(),
        "type": kind[0].lower() if kind else "",
        "subtype": ", ".join(_names(character, "subtypes/subtype")).lower(),
    }


def _scores(character: Element) -> dict[str, str]:
    scores = {}
    for each in character.iterfind("attributes/attribute"):
        shown, total = (attribute_at(each, "attrvalue", name) for name in ("text", "modified"))
        is_absent = shown and not re.search(r"\d", shown)
        scores[_name(each)[:3].lower()] = "-" if is_absent else total or shown.rpartition("/")[2]
    return scores


def _defenses(character: Element) -> dict[str, str]:
    parts = ((attribute_at(character, "armorclass", source), name) for source, name in _AC_PARTS.items())
    resisted = _names(character, "resistances/special")
    against_spells = _SPELL_RESISTANCE.search(", ".join(resisted))
    bonuses = [each for each in resisted if each.startswith("+")]
    energies = (each for each in resisted if each not in bonuses and not _SPELL_RESISTANCE.search(each))
    sometimes = attribute_at(character, "saves/allsaves/situationalmodifiers", "text")
    return {
        **{(each.get("abbr") or "").lower(): each.get("save", "") for each in character.iterfind("saves/save")},
        "savemods": sometimes or ", ".join(bonuses),
        "acmods": ", ".join(f"{bonus} {name}" for bonus, name in parts if bonus.strip("+0")),
        "resist": ", ".join(re.sub(r"(?i)(?:energy|damage) resistance,? |[()]", "", each) for each in energies),
        "sr": against_spells[1] if against_spells else "",
    }


def _training(character: Element) -> dict[str, str]:
    feats = (re.sub(r": (.+)", r" (\1)", name) for name in _names(character, "feats/feat"))
    skills = (
        f"{re.sub(r': (.+)', _in_brackets, _name(skill))} {'+' * total.isdecimal()}{total}"
        for skill in character.iterfind("skills/skill")
        if (total := skill.get("value", "")) and skill.get("usable") != "no"
        if skill.get("trainedonly") != "yes" or skill.get("ranks") != "0"
    )
    return {
        "feats": ", ".join(feats),
        "skills": ", ".join(skills),
        "languages": ", ".join(_names(character, "languages/language")),
    }


def _in_brackets(subject: re.Match[str]) -> str:
    return f" ({subject[1]})"


def _speed(character: Element) -> str:
    land = attribute_at(character, "movement/speed", "value")
    others = _names(character, "movement/special")
    return ", ".join([f"{land} ft."] * bool(land and (land != "0" or not others)) + others)


def _maneuvers(character: Element, key: str, usual: str) -> str:
    """The maneuvers whose figure differs from the usual one."""
    remarks = []
    for each in character.iterfind("maneuvers/maneuvertype"):
        name, figure = _name(each).lower(), each.get(key, usual)
        if figure.lower() == "immune" and name == "trip":
            remarks.append("can't be tripped")
        elif figure != usual and figure[-1:].isdecimal() and name != "feint":
            remarks.append(f"{figure} {'vs. ' * (key == 'cmd')}{name}")
    return f" ({', '.join(remarks)})" if remarks and usual else ""


def _weapons(character: Element, section: str) -> list[Weapon]:
    """A special attack such as `Poison: Sting-injury` rides on the weapon that it names."""
    carried = [name.lower().partition(": ") for name in _names(character, "attack/special")[:50]]
    weapons = []
    for each in character.iterfind(f"{section}/weapon"):
        name, bonuses, damage, critical = (attribute_at(each, ".", key) for key in ("name", "attack", "damage", "crit"))
        if section == "ranged":
            bonuses = attribute_at(each, "rangedattack", "attack") or bonuses
        is_natural = each.get("useradded") == "no" and each.get("quantity") is None and "unarmed" not in name.lower()
        weapon = Weapon(name[:200], bonuses, damage, critical, _HANDS.get(each.get("equipped", ""), ""), is_natural)
        bare = bare_name(weapon.name)
        riders = tuple(rider for rider, _, where in carried if where.startswith(bare) and rider not in damage.lower())
        weapons.append(weapon._replace(riders=riders))
    return weapons


def _gear(character: Element) -> str:
    owned: dict[str, str] = {}
    for path in ("melee/weapon", "ranged/weapon", "defenses/armor", "magicitems/item", "gear/item"):
        for each in character.iterfind(path):
            if each.get("useradded") != "no" and each.get("natural") != "yes":
                owned.setdefault(spoken(_name(each)).lower(), each.get("quantity", "1"))
    return ", ".join(name if count == "1" else f"{name} ({count})" for name, count in owned.items())


def _specials(character: Element) -> list[SpecialAbility]:
    return [
        SpecialAbility(
            name=re.split(r" \(|:", _name(each))[0], kind=_KINDS.get(each.get("type", ""), ""), text=" ".join(words)
        )
        for section in _DESCRIBED
        for each in character.iterfind(f"{section}/special")
        if (words := text_at(each, "description").split()) and _name(each)
    ]


def _spells(character: Element) -> dict[str, str]:
    casters = {_class_name(_name(each)): each for each in character.iterfind("spellclasses/spellclass")}
    return {
        "spellsprepared": _class_lists(character, "spellsmemorized", "Spells Prepared", casters),
        "spellsknown": _class_lists(character, "spellsknown", "Spells Known", casters),
        "spelllikeabilities": _spell_like(character),
    }


def _class_name(name: str) -> str:
    return name.partition(" (")[0].title()


def _class_lists(character: Element, section: str, heading: str, casters: dict[str, Element]) -> str:
    """A spell in a domain or school slot has no class, and joins the first list."""
    listed = character.findall(f"{section}/spell")
    first = next((each.get("class", "") for each in listed if each.get("class")), "")
    by_class: dict[str, list[Element]] = {}
    for each in listed:
        by_class.setdefault(_class_name(each.get("class") or first), []).append(each)
    lists = []
    for name, spells in by_class.items():
        slots = {"0": "at will"}
        if section == "spellsknown" and name in casters:
            levels = casters[name].iterfind("spelllevel")
            slots = {each.get("level", ""): f"{each.get('maxcasts')}/day" for each in levels} | slots
        level = next((each.get("casterlevel", "") for each in spells if each.get("class")), "")
        has_domains = name in ("Cleric", "Druid")
        lists.append(spell_list(f"{name} {heading}", level, (_spell(each, has_domains) for each in spells), slots))
    return " ".join(lists)


def _spell(spell: Element, has_domains: bool) -> Spell:
    copies = _COPIES.search(_name(spell))
    save = spell.get("save", "").lower()
    return Spell(
        name=_COPIES.sub("", _name(spell)),
        line=spell.get("level", "0"),
        dc="" if save in ("none", "no") or "harmless" in save else spell.get("dc", ""),
        copies=int(copies[1]) if copies else 1,
        is_domain=has_domains and not spell.get("class"),
    )


def _spell_like(character: Element) -> str:
    """Hero Lab states no caster level for these, so it is the Hit Dice, as the rules have it by default."""
    spells = []
    for each in character.iterfind("spelllike/special"):
        name = attribute_at(each, ".", "name")
        uses, dc = _USES.match(name), re.search(r"DC (\d{1,2})", name)
        spells.append(Spell(name.partition(" (")[0], uses[2] if uses else "At will", dc[1] if dc else ""))
    dice = re.findall(r"(\d{1,3})d\d", attribute_at(character, "health", "hitdice"))
    return spell_list("Spell-Like Abilities", str(sum(map(int, dice)) or 1), spells, {})

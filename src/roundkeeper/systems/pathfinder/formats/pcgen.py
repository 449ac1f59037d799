"""PCGen's XML export of one character."""

import re
from xml.etree.ElementTree import Element

from roundkeeper.files.containers import Unsupported, text_at
from roundkeeper.systems.pathfinder.formats.records import Record
from roundkeeper.systems.pathfinder.formats.spell_lists import Spell, spell_list
from roundkeeper.systems.pathfinder.formats.spreadsheet import challenge
from roundkeeper.systems.pathfinder.formats.statblock.hero_lab import Weapon, attack_line, bare_name, spoken
from roundkeeper.systems.pathfinder.model.profile import SpecialAbility

_PATHS = {
    "name": "basics/name", "race": "basics/race", "alignment": "basics/alignment/short", "size": "basics/size/long",
    "type": "basics/type", "space": "basics/face/short", "reach": "basics/reach/reach", "senses": "basics/vision/all",
    "baseatk": "basics/bab", "languages": "basics/languages/all", "speed": "basics/move/all",
    "init": "initiative/total", "hp": "hit_points/points", "dr": "hit_points/damage_reduction",
    "ac": "armor_class/total", "actouch": "armor_class/touch", "acflatfooted": "armor_class/flat",
    "sr": "armor_class/spell_resistance",
}  # fmt: skip
_AC_PARTS = {
    "armor_bonus": "armor", "shield_bonus": "shield", "deflection": "deflection", "stat_mod": "Dex",
    "dodge_bonus": "dodge", "natural": "natural", "size_mod": "size", "misc": "misc",
}  # fmt: skip
_KINDS = {"EXTRAORDINARY": "Ex", "SUPERNATURAL": "Su", "SPELLLIKE": "Sp"}
_RESISTANCE = re.compile(r"resistance to (acid|cold|electricity|fire|sonic)\b", re.I)


def is_saved_character(text: str) -> bool:
    return bool(re.search(r"^PCGVERSION:", text[:2000], re.I | re.M))


def read_character(root: Element) -> Record:
    skills = {text_at(each, "name"): text_at(each, "skill_mod") for each in root.iterfind("skills/skill")}
    if "Spot" in skills and "Perception" not in skills:
        raise Unsupported("this PCGen character is for D&D 3.5; only Pathfinder First Edition ones can be read")
    values = {key: text_at(root, path) for key, path in _PATHS.items()}
    for path, figure in (("abilities/ability", "score"), ("saving_throws/saving_throw", "total")):
        values |= {text_at(each, "name/short").lower(): text_at(each, figure) for each in root.iterfind(path)}
    values |= {key: "-" for key, text in values.items() if text == "*"}  # a score that the creature lacks
    parts = ((text_at(root, f"armor_class/{tag}"), name) for tag, name in _AC_PARTS.items())
    classes = root.iterfind("basics/classes/class")
    values |= {
        "cr": challenge(text_at(root, "basics/cr")),
        "class": "/".join(f"{text_at(each, 'name')} {text_at(each, 'level')}" for each in classes).lower(),
        "hd": re.sub(r"[()]", "", text_at(root, "hit_points/die")),
        "acmods": ", ".join(f"{_signed(bonus)} {name}" for bonus, name in parts if bonus.strip("+0")),
        "skills": ", ".join(f"{name} {_signed(total)}" for name, total in skills.items() if name and total),
        "feats": ", ".join(dict.fromkeys(text_at(each, "name") for each in _shown(root, "feats/feat"))),
        "spelldomains": ", ".join(text_at(each, "name") for each in root.iterfind("domains/domain")),
        "gear": ", ".join(map(_belonging, root.iterfind("equipment/item"))),
    }
    record = Record("character 1", values | _attacks(root))
    _add_abilities(record, root)
    _add_spells(record, root)
    for each in root.iterfind("companions/*"):
        record.problems.append(f'the {each.tag} "{text_at(each, "name")}" is not read; export it by itself')
    return record


def _signed(number: str) -> str:
    return f"+{number}" if number.isdecimal() else number


def _shown(root: Element, path: str) -> list[Element]:
    return [each for each in root.iterfind(path) if text_at(each, "hidden") != "T" and text_at(each, "name")]


def _belonging(item: Element) -> str:
    name, count = text_at(item, "name"), text_at(item, "quantity").removesuffix(".0")
    name = _arms_name(name) if {"WEAPON", "ARMOR", "SHIELD"} & set(text_at(item, "type").split(".")) else spoken(name)
    name = name.lower()
    return name if count in ("", "1") else f"{name} ({count})"


def _arms_name(name: str) -> str:
    """`*Flail +1 (Heavy)` is a `+1 heavy flail`."""
    name = name.lstrip("*").replace("(Thrown)", "")[:200]
    qualities = " ".join(re.findall(r"\(([A-Za-z /]+)\)", name)).replace("/", " ")
    return bare_name(f"{qualities} {name}")


def _attacks(root: Element) -> dict[str, str]:
    weapons: dict[str, list[Weapon]] = {"melee": [], "ranged": []}
    for each in root.iterfind("weapons/weapon"):
        if text_at(each, "common/name/short").endswith("]"):  # the same weapon again, under a temporary bonus
            continue
        is_ranged = each.find("ranges") is not None or "ranged" in text_at(each, "common/category").lower()
        weapons["ranged" if is_ranged else "melee"].append(_weapon(each))
    if (fist := root.find("weapons/unarmed")) is not None and text_at(fist, "total"):
        bonuses, damage, critical = (text_at(fist, tag) for tag in ("total", "damage", "critical"))
        weapons["melee"].append(Weapon("unarmed strike", bonuses, damage, critical))
    return {key: attack_line(listed) for key, listed in weapons.items()}


def _weapon(weapon: Element) -> Weapon:
    held = text_at(weapon, "common/hand").lower()
    hand = "main" if held == "primary" else "off" if held.startswith(("off", "second")) else ""
    hand = "both" if held.startswith(("both", "two-hand")) else hand
    grips = ({"both": "w1_h2", "off": "w2_o"}.get(hand, "w1_h1_p"), "w1_h2")
    # The nearest range has Point-Blank Shot in it, which the rules add for themselves.
    paths = [*(f"melee/{grip}" for grip in grips), "simple", "ranges/range[last()]"]
    damages = (text_at(weapon, f"{path}/damage") for path in paths)
    name = text_at(weapon, "common/name/short")
    count = text_at(weapon, "common/num_attacks")
    is_natural = "natural" in text_at(weapon, "common/category").lower()
    bonuses = text_at(weapon, "common/to_hit/total_hit")
    if is_natural and count not in ("", "1"):
        bonuses = f"{bonuses.partition('/')[0]} x{count}"
    return Weapon(
        name=name.lstrip("*")[:200] if is_natural else _arms_name(name),
        bonuses=bonuses,
        damage=next((damage for damage in damages if damage[:1].isdecimal()), ""),
        critical=f"{text_at(weapon, 'common/critical/range')}/x{text_at(weapon, 'common/critical/multiplier') or 2}",
        hand=hand,
        is_natural=is_natural,
    )


def _add_abilities(record: Record, root: Element) -> None:
    """Most entries are PCGen's own bookkeeping; those for the table are typed as special attacks or qualities."""
    lists: dict[str, list[str]] = {"specialattacks": [], "sq": [], "resist": []}
    for each in _shown(root, "ability_objects/ability_object"):
        name, types = text_at(each, "name"), text_at(each, "type").upper().split(".")
        text = " ".join(text_at(each, "description").split())
        if (energy := _RESISTANCE.match(name)) and (amount := re.search(r"\d+", f"{name} {text}")):
            lists["resist"].append(f"{energy[1]} {amount[0]}")
        elif text and {"SPECIALATTACK", "SPECIALQUALITY"}.intersection(types):
            kind = next((_KINDS[word] for word in types if word in _KINDS), "")
            record.specials.append(SpecialAbility(name=name, kind=kind, text=text))
            if "SPECIALATTACK" in types:
                lists["specialattacks"].append(name.lower() + _figures(text))
            else:
                lists["sq"].append(name.lower())
    record.values |= {key: ", ".join(dict.fromkeys(names)) for key, names in lists.items()}


def _figures(description: str) -> str:
    """The uses, DC and dice of a special attack, which PCGen states only in its description."""
    uses = re.search(r"(\d{1,2})(?: times? per |/)day", description)
    dc = re.search(r"\bDC\b[a-z ]{0,30}(\d{1,2})\b", description)
    dice = re.search(r"\b\d{1,2}d\d{1,2}(?:\+\d{1,2})?", description)
    details = ", ".join(filter(None, [dc and f"DC {dc[1]}", dice and dice[0]]))
    return (f" {uses[1]}/day" if uses else "") + (f" ({details})" if details else "")


def _add_spells(record: Record, root: Element) -> None:
    books = root.findall("spells/memorized_spells/spellbook")
    prepared: dict[str, Element] = {}
    for book in sorted(books, key=lambda book: "prepared" not in book.get("name", "").lower()):
        for caster in book.iterfind("class"):
            if caster.find("level/spell") is not None:
                prepared.setdefault(caster.get("spelllistclass", ""), caster)
    known = []
    for caster in root.iterfind("spells/known_spells/class"):
        name, levels = caster.get("spelllistclass", ""), caster.findall("level")
        if name in prepared or caster.find("level/spell") is None:
            continue
        # One who prepares spells has no limit on those known, and its list is all that it could choose from.
        if any(level.get("known", "0") != "0" for level in levels):
            slots = {level.get("number", ""): f"{level.get('cast')}/day" for level in levels}
            known.append(_class_list(caster, "Known", slots))
        else:
            record.problems.append(f"no {name} spells are prepared; prepare them in PCGen and export again")
    innate: dict[str, list[Spell]] = {}
    for each in root.iterfind("spells/spells_innate//spell"):
        times = text_at(each, "times_memorized")
        spell = _spell(each, f"{times}/day" if times.isdecimal() else "At will")
        innate.setdefault(text_at(each, "casterlevel"), []).append(spell._replace(copies=1))
    record.values |= {
        "spellsprepared": " ".join(_class_list(caster, "Prepared", {}) for caster in prepared.values()),
        "spellsknown": " ".join(known),
        "spelllikeabilities": " ".join(spell_list("Spell-Like Abilities", *each, {}) for each in innate.items()),
    }


def _class_list(caster: Element, kind: str, slots: dict[str, str]) -> str:
    spells = [_spell(each, level.get("number", "0")) for level in caster for each in level.iterfind("spell")]
    heading = f"{caster.get('spelllistclass', '').title()} Spells {kind}"
    return spell_list(heading, text_at(caster, "level/spell/casterlevel"), spells, slots | {"0": "at will"})


def _spell(spell: Element, line: str) -> Spell:
    times, dc = text_at(spell, "times_memorized"), text_at(spell, "dc")
    return Spell(
        name=text_at(spell, "name"),
        line=line,
        dc=dc if dc.isdecimal() else "",
        copies=int(times) if re.fullmatch(r"[1-9]\d?", times) else 1,
        is_domain=text_at(spell, "bonusspell") == "*",
    )

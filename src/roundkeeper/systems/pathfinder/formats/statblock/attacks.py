"""The Melee and Ranged lines."""

import re
from functools import lru_cache

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.formats.statblock import hero_lab
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.phrases import (
    masked,
    number,
    singular,
    split_outside,
    without_marks,
)
from roundkeeper.systems.pathfinder.model.profile import Attack

_MANNER = r"(?: ?\b(?:melee|ranged|incorporeal|touch|attacks?)\b){0,3}"
_BONUSES = r"(?:[+-] ?|(?<=[a-z] ))\d{1,3}(?: ?/ ?[+-]? ?\d{1,3}){0,11}"
# Searched in masked text, where "{" opens the damage bracket.
_ROLL = re.compile(rf"(?P<bonuses>{_BONUSES}) ?(?P<manner>{_MANNER}),? ?(?=[{{(]|$|\d+d\d)", re.I)
_JOINT = re.compile(
    r"(?:[,;] ?|\n)?(?:\b(?P<or>or)\b|(?<=\})[ \n]?(?P<glued>or)(?!c\b|b\b)|\band\b)|[,;]|(?P<line>(?<=\})\n)"
    r"|(?<=\}) ?(?:plus )?(?=(?:\+?\d ){0,2}[a-z][a-z ]{1,40} [+-]\d)",
    re.I,
)
_BARE_DAMAGE = re.compile(r"[a-z] \d{1,2}d\d{1,3}[\d+/x×-]*$", re.I)
_NAMELESS = "attack"
_COUNT = re.compile(r"(\d{1,2}) ?(?=[a-z+])(?!d\d)|(two|three|four|five|six) (?!bladed|handed)")
_COUNT_WORDS = ("two", "three", "four", "five", "six")
_DAMAGE = re.compile(
    r"(?:(?:[1-9]\d{0,2} ?)?d[1-9]\d{0,2}|\d{1,3})(?![\d%]|d\d)(?: ?[+-] ?\d{1,3}(?![\d%]| ?d\d)){0,3}(?!-20)"
)
_THREAT = re.compile(r"(?:[/,;] ?| )(?:crit(?:ical)? )?(?:(1\d) ?- ?20|(?<=/)(1\d|20))(?![\dd])")
_MULTIPLIER = re.compile(r"(?:[/,;] ?)?(?<![a-z])[x×] ?([2-9])(?!\d)|/([2-6])(?![\dd/]| ?(?:day|round))")
_SECOND_END = re.compile(r"/\d{1,2}d\d{1,2}(?:[+-]\d{1,3})?")
_NEXT_RIDER = re.compile(r"(?<![a-z])plus|\band\b|[,;&]|\+(?= ?\d+d| ?[a-z])")
_ABILITY = re.compile(r"\b(str)ength|\b(dex)terity|\b(con)stitution|\b(int)elligence|\b(wis)dom|\b(cha)risma")
_KINDS = re.compile(
    r"(?:(?:acid|cold|electricity|fire|sonic|force|negative|positive|energy|nonlethal|bludgeoning|piercing|slashing"
    r"|str|dex|con|int|wis|cha|drain|bleed|or)\b ?)*"
)


def read_attacks(draft: Draft, field: Field) -> None:
    for alternative in _alternatives(hero_lab.as_printed(field.text)):
        attacks: list[Attack] = []
        for entry in alternative:
            if found := attack(entry):
                if found.name == _NAMELESS and attacks:  # "2 daggers +7/+2 (1d4+2) and +7/+2 (1d4+1)"
                    attacks[-1] = replace(attacks[-1], count=max(1, attacks[-1].count - 1))
                    found = replace(found, name=attacks[-1].name)
                attacks.append(found)
                if _SECOND_END.search(entry):
                    draft.note("Double Weapon", entry)
            else:
                draft.not_understood(field, entry)
        if attacks:
            draft.add(field.key, tuple(attacks))


def _alternatives(text: str) -> list[list[str]]:
    """Cuts at "or", "and" and commas, but not at those inside a weapon's name: `Sword, Bastard +3`."""
    mask = masked(text)
    alternatives: list[list[str]] = [[]]
    start = 0
    for joint in _JOINT.finditer(mask):
        entry = mask[start : joint.start()].replace("\n", " ").strip()
        if entry and not _is_whole(entry, mask[joint.end() : joint.end() + 2]):
            continue
        if entry:
            alternatives[-1].append(text[start : joint.start()])
        # Attacks on lines of their own, with nothing between them, are a list to choose from.
        is_listed = joint["line"] and "," not in mask and " or" not in mask
        if joint["or"] or joint["glued"] or is_listed:
            alternatives.append([])
        start = joint.end()
    alternatives[-1].append(text[start:])
    return [[entry.replace("\n", " ").strip() for entry in each if entry.strip("-.\n ")] for each in alternatives]


def _is_whole(masked_entry: str, following: str) -> bool:
    if roll := _ROLL.search(masked_entry, 1):
        return roll.end() < len(masked_entry) or "{" not in following
    if _BARE_DAMAGE.search(masked_entry):  # its roll was lost, which must not cost the next attack its name
        return True
    return masked_entry.endswith("}") and not following.strip().startswith(("+", "-"))


@lru_cache(maxsize=2048)
def attack(entry: str) -> Attack | None:
    """Reads `2 claws +7 (1d4+3 plus grab)`."""
    entry = without_marks(entry)[0].lower()
    mask = masked(entry)
    opening = _ROLL.match(mask)
    if roll := opening if opening and "/" in opening["bonuses"] else _ROLL.search(mask, 1) or opening:
        name, effect = entry[: roll.start()], entry[roll.end() :]
        bonuses = tuple(number(bonus) for bonus in roll["bonuses"].split("/"))
        if not effect and (misplaced := re.search(r"\(\d+d\d[^()]*\)", name)):
            name, effect = name[: misplaced.start()], misplaced[0]
    elif "{" in mask:
        name, effect, bonuses = entry[: mask.index("{")], entry[mask.index("{") :], ()
    else:
        return None
    count, name = _count_and_name(name)
    if not name and not bonuses:
        return None
    is_touch = "touch" in (roll["manner"] if roll else "") or bool(
        re.search(r"(?<!ghost )\btouch(?: attack)?$|^touch of", name) or re.match(r"\((?:ranged )?touch\b", effect)
    )
    return _with_effect(Attack(name=name or _NAMELESS, count=count, bonuses=bonuses, touch=is_touch), effect)


def _count_and_name(words: str) -> tuple[int, str]:
    words = words.strip(" ,:")
    count = 1
    if found := _COUNT.match(words):
        count = max(1, int(found[1])) if found[1] else _COUNT_WORDS.index(found[2]) + 2
        words = words[found.end() :]
    noun = re.split(r" \(| with ", words, maxsplit=1)[0]
    return count, singular(noun) + words[len(noun) :]


def _with_effect(found: Attack, effect: str) -> Attack:
    """Adds what the bracket says: damage, critical range and riders."""
    if bracket := re.match(r"\{_*\}", masked(effect)):
        inside, after = effect[1 : bracket.end() - 1], effect[bracket.end() :].strip(" .)")
        effect = f"{inside}{'' if after.startswith('/') else ', '}{after}"
    effect = _ABILITY.sub(lambda word: word[0][:3], _SECOND_END.sub("", effect.lstrip("( ")))
    threat, multiplier = 20, 2
    if threatens := _THREAT.search(effect):
        threat, effect = int(threatens[1] or threatens[2]), _without(effect, threatens)
    if multiplies := _MULTIPLIER.search(effect):
        multiplier, effect = int(multiplies[1] or multiplies[2]), _without(effect, multiplies)
    effect = re.sub(r" points? of| damage\b", "", effect).replace("[", "(").replace("]", ")")
    damage, kind = None, ""
    if (dice := _DAMAGE.match(effect)) and (
        "d" in dice[0] or not re.match(r" (?:negative )?level", effect[dice.end() :])
    ):
        damage = re.sub(r"(?<!\d)0+(?=\d)", "", dice[0].replace(" ", ""))
        damage = f"1{damage}" if damage.startswith("d") else damage
        effect = effect[dice.end() :].lstrip()
        if kinds := _KINDS.match(effect):
            kind, effect = kinds[0].strip().removesuffix("or").strip(), effect[kinds.end() :]
    riders = tuple(
        rider for each in split_outside(effect, _NEXT_RIDER) if (rider := each.lstrip(" ./-").rstrip(" ./+-"))
    )
    return replace(found, damage=damage, damage_kind=kind, threat=threat, multiplier=multiplier, riders=riders)


def _without(text: str, part: re.Match[str]) -> str:
    rest = text[part.end() :]
    return text[: part.start()] + (" " if rest[:1].isalpha() else "") + rest

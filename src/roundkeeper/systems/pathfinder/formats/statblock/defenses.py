"""Armor Class, hit points, saves and what reduces damage."""

import re

from msgspec import structs

from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.phrases import (
    NUMBER,
    SIGNED,
    entries,
    number,
    split_outside,
    without_brackets,
)
from roundkeeper.systems.pathfinder.formats.statblock.sometimes import bonuses_beside
from roundkeeper.systems.pathfinder.formats.statblock.traits import add_traits, situations, trait
from roundkeeper.systems.pathfinder.model.profile import Reduction, Situational
from roundkeeper.systems.pathfinder.model.steps import SAVES

_FIRST_NUMBER = re.compile(NUMBER)
_OTHER_ACS = {
    "touch": re.compile(rf"(?<![a-z])(?:touch|t)(?: AC)?[:,]? ?({NUMBER})", re.I),
    "flat_footed": re.compile(rf"(?<![a-z])(?:f ?l ?at[ -]{{0,3}}foot(?:ed)?|flat|ff)(?: AC)?[:,]? ?({NUMBER})", re.I),
}
_FIGURE_FIRST = re.compile(r"(?<=, )(\d{1,3}) (touch|flat.?footed)(?! ?\d)", re.I)
_TOTAL_BESIDE = re.compile(r" ?\((\d{1,3} (?:vs|versus|against)\b[^()]*)\)", re.I)
_AC_PART = re.compile(rf"({NUMBER}) ?([a-z].*)|([a-z][a-z ]*?) ({SIGNED})", re.I)
_NEXT_AC_PART = re.compile(r"[,;] ?|(?<=[a-z]) (?=[+-]\d)")
_ONLY_SOMETIMES = re.compile(r"\b(?:vs|versus|against|when|while|with|in)\b")
_HIT_DICE = re.compile(r"\d{1,3} ?d\d{1,3}(?: ?(?:\+\+?|-|plus) ?\d{1,4}(?:d\d{1,3})?){0,12}", re.I)
_REDUCTION = re.compile(r"(?:DR ?)?(\d{1,3})(?!\d) ?/? ?(.*)", re.I)
_NEXT_REDUCTION = re.compile(r"(?:[,;]| and) ?(?=(?:DR ?)?\d+ ?/)|;")
_RESISTANCE = re.compile(r"(?:to )?([a-z][a-z -]{0,40}?) ?(\d{1,3})|(\d{1,3}) ([a-z][a-z -]{0,40})", re.I)
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
_VULNERABLE = re.compile(r"vulnerab(?:le|ility|ilities) (?:to )?(.+)|(.+) vulnerability")


def read_ac(draft: Draft, field: Field) -> None:
    text = field.flat
    if not (normal := _FIRST_NUMBER.match(text)):
        draft.not_understood(field, text)
        return
    draft.values["ac"] = number(normal[0])
    text = _FIGURE_FIRST.sub(r"\2 \1", text[normal.end() :])
    for name, pattern in _OTHER_ACS.items():
        if found := pattern.search(text):
            draft.values[name] = number(found[1])
            beside = _TOTAL_BESIDE.match(text, found.end())
            if beside:
                notes = bonuses_beside(number(found[1]), beside[1], is_signed=False)
                draft.add("ac_situational", *(structs.replace(each, only=name) for each in notes))
            text = text[: found.start()] + text[(beside or found).end() :]
    outside, brackets = without_brackets(text)
    for piece in (*brackets, outside):
        _read_ac_parts(draft, field, piece.lower())


def _read_ac_parts(draft: Draft, field: Field, text: str) -> None:
    for entry in _NEXT_AC_PART.split(text):
        if not (part := _AC_PART.fullmatch(entry.strip(" .)"))):
            draft.not_understood(field, entry)
        elif _ONLY_SOMETIMES.search(entry):
            draft.add("ac_situational", *(_as_bonus(each, draft.values["ac"], entry) for each in situations(entry)))
        else:
            name = (part[2] or part[3]).removesuffix(" bonus")
            name = {"natural armor": "natural", "deflect": "deflection", "dexterity": "dex"}.get(name, name)
            draft.add("ac_parts", (name, number(part[1] or part[4])))


def _as_bonus(found: Situational, usual: int, printed: str) -> Situational:
    """An unsigned figure, as in `18 vs. traps`, is a total."""
    if found.value is None or not printed[:1].isdigit():
        return found
    return Situational(value=found.value - usual, when=found.when)


def read_hp(draft: Draft, field: Field) -> None:
    if not (found := re.match(r"(\d,\d{3}|\d{1,5})(?!\d)(?: each| ?hp)? ?", field.flat)):
        draft.not_understood(field, field.flat)
        return
    draft.values["hp"] = int(found[1].replace(",", ""))
    rest = field.flat[found.end() :]
    while bracket := re.match(r"\(([^()]*)(?:\)|$) ?", rest):
        _read_hit_dice(draft, bracket[1])
        rest = rest[bracket.end() :]
    add_traits(draft, field, rest, "hp")


def _read_hit_dice(draft: Draft, text: str) -> None:
    dice = _HIT_DICE.search(text)
    if dice and "hit_dice" not in draft.values:
        hit_dice = dice[0].lower().replace("plus", "+").replace(" ", "").replace("++", "+")
        draft.values["hit_dice"] = hit_dice
        draft.values["level"] = sum(map(int, re.findall(r"(\d+)d", hit_dice)))
    elif count := re.match(r"(\d{1,3}) ?HD", text):
        draft.values["level"] = int(count[1])
    if not re.fullmatch(r"(?:\d+ HD[;,] ?)?[\dd+ -]*", text):
        draft.note("Hit Points", text)


def read_save(draft: Draft, field: Field) -> None:
    if not (found := _FIRST_NUMBER.match(field.flat)):
        draft.not_understood(field, field.flat)
        return
    save = draft.values[field.key] = number(found[0])
    rest = field.flat[found.end() :].strip()
    if bracket := re.match(r"\(([^()]*)\)", rest):
        rest = rest[bracket.end() :]
        notes = bonuses_beside(save, bracket[1])
        draft.add("save_situational", *(structs.replace(each, only=field.key) for each in notes))
    if rest:
        only = "" if field.key == "will" or all(each in draft.values for each in SAVES) else field.key
        draft.add("save_situational", *(structs.replace(each, only=only) for each in situations(rest)))


def read_dr(draft: Draft, field: Field) -> None:
    for entry in split_outside(field.flat, _NEXT_REDUCTION):
        if not (found := _REDUCTION.fullmatch(entry.strip())):
            add_traits(draft, field, entry, "defense")
            continue
        bypass, brackets = without_brackets(found[2])
        if ", or " not in bypass and ", and " not in bypass:
            bypass, _, others = bypass.partition(",")
            add_traits(draft, field, others, "defense")
        draft.add("dr", Reduction(amount=int(found[1]), bypass=bypass.strip(" .-") or "—"))
        if brackets:
            draft.note("DR", entry.strip())


def read_sr(draft: Draft, field: Field) -> None:
    if found := _FIRST_NUMBER.match(field.flat):
        draft.values["sr"] = number(found[0])
    rest = field.flat[found.end() if found else 0 :].strip()
    if rest.startswith((";", ",")):
        add_traits(draft, field, rest, "defense")
    elif rest.strip("."):
        draft.note("SR", field.flat)


def read_immunities(draft: Draft, field: Field) -> None:
    for entry in entries(field.text.lower()):
        entry = entry.removeprefix("to ").strip(" .")
        both = entry.split(" and ")
        draft.add("immune", *(both if len(both) == 2 and " " not in both[0] else [entry]))


def read_resistances(draft: Draft, field: Field) -> None:
    waiting: list[str] = []  # "cold and fire 10" gives one figure for both
    for entry in entries(re.sub(r"(?<=\d) (?=[a-z]+ \d)| and ", ", ", field.flat.lower())):
        words, brackets = without_brackets(entry)
        if words in _ENERGIES:
            waiting.append(words)
        elif found := _RESISTANCE.fullmatch(words.strip(".")):
            amount = int(found[2] or found[3])
            draft.add("resist", *((energy, amount) for energy in (*waiting, found[1] or found[4])))
            waiting = []
            if brackets:
                draft.note("Resist", entry)
        else:
            draft.not_understood(field, entry)
    draft.not_understood(field, ", ".join(waiting))


def read_weaknesses(draft: Draft, field: Field) -> None:
    follows_vulnerability = False
    for entry in entries(field.text):
        if follows_vulnerability and entry.lower() in _ENERGIES:
            entry = f"vulnerability to {entry}"
        if not (weakness := trait(entry, "weakness")):
            draft.not_understood(field, entry)
            continue
        draft.add("traits", weakness)
        vulnerable = _VULNERABLE.fullmatch(weakness.name)
        follows_vulnerability = bool(vulnerable)
        if vulnerable:
            draft.add("vulnerable", *re.split(r" and | or ", vulnerable[1] or vulnerable[2]))

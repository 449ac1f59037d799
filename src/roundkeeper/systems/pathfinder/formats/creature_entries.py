"""The lists of a creature file. An entry is the short string that a stat block prints, or a table of its parts."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.formats.statblock import attacks, defenses, gear, spells, statistics, traits
from roundkeeper.systems.pathfinder.formats.statblock.cleaning import Line, plain_signs
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field, quoted
from roundkeeper.systems.pathfinder.model.profile import (
    Attack,
    Belonging,
    Casting,
    Feat,
    Reduction,
    Section,
    Situational,
    Skill,
    SpecialAbility,
    Trait,
)
from roundkeeper.systems.pathfinder.stats import wording as words

TRAIT_KEYS: dict[str, Section] = {
    "senses": "sense",
    "auras": "aura",
    "healing": "hp",
    "defenses": "defense",
    "weaknesses": "weakness",
    "movement": "movement",
    "special_attacks": "attack",
    "qualities": "quality",
}
_FIGURE_FIRST = re.compile(r"([+-]?\d{1,4}) (?:vs\. |ft\. with )?(.*)")
_FIGURE_LAST = re.compile(r"(.*\S) (\d{1,4})(?: ft\.?)?")
_BESIDE = {label.lower(): only for only, label in words.BESIDE.items()}
_SPECIAL = re.compile(r"([^:]{1,80}?)(?: \((Ex|Su|Sp)\))?(?:: (.*))?", re.S)


class Entry(NamedTuple):
    kind: Any  # the type of one entry
    write: Callable[[Any], str]
    read: Callable[[str], tuple[Any, ...]]  # raises ValueError


def _not_like(text: str, example: str) -> ValueError:
    return ValueError(f'{quoted(text)} is not understood; write it like "{example}"')


def _as_printed(
    reader: Callable[[Draft, Field], None], key: str, example: str, label: str = ""
) -> Callable[[str], tuple[Any, ...]]:
    def read(text: str) -> tuple[Any, ...]:
        draft = Draft()
        reader(draft, Field(key, label, [Line(1, " ".join(row.split())) for row in text.strip().split("\n")]))
        if draft.problems or not draft.values.get(key) or draft.values.get("traits"):
            raise _not_like(text, example)
        return tuple(draft.values[key])

    return read


def _routines(key: str) -> Entry:
    read = _as_printed(attacks.read_attacks, key, "bite +7 (1d8+4 plus grab), 2 claws +7 (1d6+4)")
    return Entry(tuple[Attack, ...], lambda routine: words.routines((routine,)), read)


def _traits(section: Section) -> Entry:
    def read(text: str) -> tuple[Trait]:
        if not (found := traits.trait(plain_signs(text), section)):
            raise _not_like(text, "constrict (2d6+4)")
        return (found,)

    return Entry(Trait, words.trait, read)


def _situational(form: str) -> Entry:
    def read(text: str) -> tuple[Situational]:
        label, colon, rest = text.partition(": ")
        only, text = (_BESIDE[label.lower()], rest) if colon and label.lower() in _BESIDE else ("", text)
        if found := _FIGURE_FIRST.fullmatch(plain_signs(text).lower()):
            return (Situational(value=int(found[1]), when=found[2], only=only),)
        return (Situational(value=None, when=text, only=only),)

    def write(each: Situational) -> str:
        wording = form.replace(" vs.", "") if "vs." in each.when else form
        label = f"{words.BESIDE[each.only]}: " if each.only else ""
        return label + (each.when if each.value is None else wording.format(each.value, each.when))

    return Entry(Situational, write, read)


def _named_figure(form: str, example: str) -> Entry:
    def read(text: str) -> tuple[tuple[str, int]]:
        plain = plain_signs(text).lower()
        if found := _FIGURE_LAST.fullmatch(plain):
            return ((found[1], int(found[2])),)
        if found := _FIGURE_FIRST.fullmatch(plain):
            return ((found[2], int(found[1])),)
        raise _not_like(text, example)

    return Entry(tuple[str, int], lambda pair: form.format(*pair), read)


def _write_casting(casting: Casting) -> str:
    heading = words.bracketed(words.casting_title(casting), words.caster_figures(casting))
    lines = (f"{words.line_title(line)}—{', '.join(map(words.spell, line.spells))}" for line in casting.lines)
    return "\n".join((heading, *lines))


def _read_casting(text: str) -> tuple[Casting, ...]:
    example = "Spell-Like Abilities (CL 3rd); 1/day—darkness"
    if not (title := re.match(r"\s*([^\n]{0,80}?)(spells prepared|spells known|spell-like abilities)", text, re.I)):
        raise _not_like(text, example)
    found = _as_printed(spells.read_casting, "casting", example, title[2])(text[title.end() :])
    return tuple(replace(each, source=title[1].strip().lower()) for each in found)


def _write_special(special: SpecialAbility) -> str:
    return words.bracketed(special.name, special.kind) + (special.text and f": {special.text}")


def _read_special(text: str) -> tuple[SpecialAbility]:
    if not (found := _SPECIAL.fullmatch(text)):
        raise _not_like(text, "Name (Ex): what it does")
    return (SpecialAbility(name=found[1], kind=found[2] or "", text=found[3] or ""),)


ENTRIES: dict[str, Entry] = {
    "classes": _named_figure("{} {}", "warrior 3"),
    "ac_parts": _named_figure("{1:+d} {0}", "+2 natural"),
    "resist": _named_figure("{} {}", "fire 10"),
    "other_speeds": _named_figure("{} {} ft.", "fly 60 ft."),
    "ac_situational": _situational("{:+d} vs. {}"),
    "save_situational": _situational("{:+d} vs. {}"),
    "cmb_situational": _situational("{:+d} {}"),
    "cmd_situational": _situational("{} vs. {}"),
    "special_reach": _situational("{} ft. with {}"),
    "dr": Entry(Reduction, lambda each: f"{each.amount}/{each.bypass}", _as_printed(defenses.read_dr, "dr", "5/magic")),
    "melee": _routines("melee"),
    "ranged": _routines("ranged"),
    "casting": Entry(Casting, _write_casting, _read_casting),
    "feats": Entry(Feat, words.feat, _as_printed(statistics.read_feats, "feats", "Weapon Focus (bite)")),
    "skills": Entry(Skill, words.skill, _as_printed(statistics.read_skills, "skills", "Stealth +6")),
    "gear": Entry(Belonging, words.belonging, _as_printed(gear.read_gear, "gear", "20 arrows")),
    "specials": Entry(SpecialAbility, _write_special, _read_special),
    **{key: _traits(section) for key, section in TRAIT_KEYS.items()},
}

"""A creature as named fields, laid out as a standard stat block and read as one.

The names are the monster spreadsheet's column headings, in lower case and without punctuation. Combat Manager uses the
same ones, and the readers of other tools translate into them.
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.formats.statblock.cleaning import clean_lines, plain_signs
from roundkeeper.systems.pathfinder.formats.statblock.reading import read_assembled
from roundkeeper.systems.pathfinder.formats.unstated import unstated_figures
from roundkeeper.systems.pathfinder.model.profile import Profile, SpecialAbility
from roundkeeper.systems.pathfinder.model.steps import ABILITIES

LONGEST_VALUE = 20_000

_SPELL_LISTS = {
    "spelllikeabilities": "Spell-Like Abilities",
    "spellsknown": "Spells Known",
    "spellsprepared": "Spells Prepared",
}
_SPELL_HEADING = re.compile(
    r"(?:^| )((?:^(?:[A-Za-z]+ ){0,3}|(?:[A-Z][a-z]+ ){0,3})"
    r"(?i:Spell-Like Abilities|(?:Spells|Extracts) (?:Prepared|Known))) ?(?=\()"
)
_SPELL_LINE = re.compile(
    r" (?=(?:\d{1,2}/[a-z]{3,7}|at[ -]will|constant|\d(?:st|nd|rd|th)|0)(?: \([^()]{1,30}\))? ?[-–—])", re.I
)
_NEXT_SPECIAL = re.compile(r"(?<=[.)]) (?=[A-Z][\w'’ -]{1,40} \((?:Ex|Su|Sp)\b)")
_TACTICS = ("Before Combat", "During Combat", "Morale", "Base Statistics")
_LAST_LINES = ("Languages", "SQ", "Gear", "Other Gear", "Environment", "Organization", "Treasure", "Source")
_NAME_LENGTH = 120


@dataclass
class Record:
    place: str  # where the file holds it: "row 12"
    values: dict[str, str]
    specials: list[SpecialAbility] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class NotACreature(ValueError):
    """The message names the record's place and the cause."""


def read_record(record: Record) -> Profile:
    values = _Values((key, " ".join(text[:LONGEST_VALUE].split())) for key, text in record.values.items())
    name = " ".join(line.text for line in clean_lines([values["name"]]))[:_NAME_LENGTH]
    if not name:
        raise NotACreature(f"{record.place}: there is no name")
    try:
        profile = read_assembled(_rows(values))
        worked_out = {key: text for key, text in unstated_figures(profile).items() if not values[key]}
        if worked_out:
            values.update(worked_out)
            profile = read_assembled(_rows(values))
    except ValueError as cause:
        raise NotACreature(f'{record.place}: "{name}" {cause}') from None
    return _finished(profile, name, record, values, list(worked_out))


class _Values(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""

    def labelled(self, label: str, key: str, unit: str = "") -> str:
        """Nothing for an empty field. A bare number gets its unit, and a label is not said twice."""
        text = self[key].strip(" ,;")
        if text.lower().startswith(f"{label.lower()} "):
            text = text[len(label) + 1 :]
        if unit and re.fullmatch(r"[\d./ -]*\d", text):
            text += unit
        return f"{label} {text}" if text else ""

    def signed(self, label: str, key: str) -> str:
        return f"{label} +{self[key]}" if self[key][:1].isdigit() else self.labelled(label, key)


def _finished(profile: Profile, name: str, record: Record, values: _Values, worked_out: list[str]) -> Profile:
    """The title is put in last, so that no name can be mistaken for a field."""
    rows = [name + (f" CR {profile.cr}" if profile.cr else ""), *profile.text.split("\n")[1:]]
    if record.specials:
        rows += [] if "SPECIAL ABILITIES" in rows else ["SPECIAL ABILITIES"]
        rows += [f"{each.name}{f' ({each.kind})' if each.kind else ':'} {each.text}" for each in record.specials]
    notes = [*profile.notes, *((key.title(), values[key]) for key in ("description", "note") if values[key])]
    if worked_out:
        labels = {"init": "Init", "baseatk": "Base Atk", "cmb": "CMB", "cmd": "CMD"}
        notes.append(("Worked Out", f"The file does not state {', '.join(labels[key] for key in worked_out)}."))
    problems = [re.sub(r"^line \d+: ", "", problem) for problem in profile.problems] + record.problems
    problems += [f"the block gives no {key}" for key in ("size", "type") if not values[key]]
    return replace(
        profile,
        name=name,
        specials=(*profile.specials, *record.specials),
        notes=tuple(notes),
        problems=tuple(f"{record.place}: {problem}" for problem in problems),
        text="\n".join(rows),
    )


def _rows(values: _Values) -> list[str]:
    title = ["Creature CR " + values["cr"]] if re.fullmatch(r"\d\d?(?:/\d)?|[-–—]", values["cr"]) else ["Creature"]
    if title == ["Creature"]:
        title.append(values.labelled("CR", "cr"))
    rows = [*title, *_top(values), *_defense(values), *_offense(values), *_statistics(values)]
    if specials := values["specialabilities"]:
        rows += ["SPECIAL ABILITIES", *_NEXT_SPECIAL.split(specials)]
    return [row for row in rows if row]


def _joined(*parts: str, by: str = "; ") -> str:
    return by.join(filter(None, parts))


def _bracketed(text: str) -> str:
    return text if not text or text.startswith("(") else f"({text})"


def _top(values: _Values) -> list[str]:
    levels = (_joined(values[f"class{n}"], values[f"class{n}lvl"], by=" ") for n in (1, 2))
    subtypes = values["subtype"] or _joined(*(values[f"subtype{n}"] for n in range(1, 7)), by=", ")
    kind = (values["alignment"], values["size"] or "Medium", values["type"] or "humanoid", _bracketed(subtypes))
    return [
        values.labelled("XP", "xp"),
        _joined(values["gender"], values["race"], values["class"] or _joined(*levels, by="/"), by=" "),
        _joined(*kind, by=" "),
        _joined(values.signed("Init", "init"), values.labelled("Senses", "senses")),
        values.labelled("Aura", "aura"),
    ]


def _defense(values: _Values) -> list[str]:
    others = (values.labelled("touch", "actouch"), values.labelled("flat-footed", "acflatfooted"))
    armor = _joined(values.labelled("AC", "ac"), *(() if "touch" in values["ac"].lower() else others), by=", ")
    health = _joined(values.labelled("hp", "hp"), _bracketed(values["hd"]), by=" ")
    saves = _joined(*(values.signed(save, save.lower()) for save in ("Fort", "Ref", "Will")), by=", ")
    if "(" in values["saves"] or not saves:  # only the printed line has the figures that count sometimes
        saves = values["saves"]
    vulnerable = values.labelled("Weaknesses vulnerable to", "vulnerability")
    return [
        "DEFENSE",
        values["ac"] and _joined(armor, _bracketed(values["acmods"]), by=" "),
        values["hp"] and _joined(health, values["hpmods"]),
        saves and _joined(saves, values["savemods"]),
        values.labelled("Defensive Abilities", "defensiveabilities"),
        *(values.labelled(label, label.lower()) for label in ("DR", "Immune", "Resist")),
        values.labelled("SR", "sr") if values["sr"] != "0" else "",
        values.labelled("Weaknesses", "weaknesses") or vulnerable,
    ]


def _offense(values: _Values) -> list[str]:
    return [
        "OFFENSE",
        values["speed"] and _joined(values.labelled("Speed", "speed", " ft."), values["speedmod"]),
        values.labelled("Melee", "melee"),
        values.labelled("Ranged", "ranged"),
        _joined(values.labelled("Space", "space", " ft."), values.labelled("Reach", "reach", " ft.")),
        values.labelled("Special Attacks", "specialattacks"),
        *(row for key, heading in _SPELL_LISTS.items() for row in _spell_rows(heading, values[key])),
        values.labelled("Domains", "spelldomains"),
        values.labelled("Opposition Schools", "prohibitedschools"),
        *(values.labelled(label, label.lower()) for label in ("Bloodline", "Mystery", "Patron")),
    ]


def _spell_rows(heading: str, text: str) -> list[str]:
    """A cell runs a list's heading and lines together, and may hold several lists or leave the heading out."""
    if not text:
        return []
    if not _SPELL_HEADING.search(text[:100]) and not text.lower().startswith(heading.lower()):
        text = f"{heading} {text}" if text.startswith("(") else f"{heading}: {text}"
    return _SPELL_LINE.sub("\n", _SPELL_HEADING.sub(r"\n\1 ", text)).split("\n")


def _statistics(values: _Values) -> list[str]:
    scores = _joined(*(values.labelled(key.title(), key) for key in ABILITIES), by=", ")
    feats, skills = (values.labelled(label, label.lower()).replace(";", ",") for label in ("Feats", "Skills"))
    tactics = [values.labelled(label, label.lower().replace(" ", "")) for label in _TACTICS]
    return [
        *(["TACTICS", *tactics] if any(tactics) else []),
        "STATISTICS",
        scores or plain_signs(values["abilityscores"]),
        _joined(values.signed("Base Atk", "baseatk"), values.signed("CMB", "cmb"), values.labelled("CMD", "cmd")),
        feats,
        skills,
        "" if "racial mod" in skills.lower() else values.labelled("Racial Modifiers", "racialmods"),
        *(values.labelled(label, label.lower().replace(" ", "")) for label in _LAST_LINES),
    ]

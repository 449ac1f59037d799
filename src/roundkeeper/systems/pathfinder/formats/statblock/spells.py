"""Spell lists and spell-like abilities."""

import re
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.printed_words import any_of
from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.labels import CASTING, SPELL_LINE
from roundkeeper.systems.pathfinder.formats.statblock.phrases import (
    NUMBER,
    entries,
    masked,
    number,
    without_brackets,
    without_marks,
)
from roundkeeper.systems.pathfinder.model.profile import Casting, ListedSpell, SpellLine

_CASTER_LEVEL = re.compile(r"(?:CL|caster level):? ?(\d{1,2}) ?(?:st|nd|rd|th)?", re.I)
_CONCENTRATION = re.compile(rf"conc(?:entration|\.)?:? ?({NUMBER})", re.I)
_LINE_PLACE = re.compile(
    r"^|\n|(?<=[;:}]) ?| (?=(?:\d/day|[Aa]t [Ww]ill|[Cc]onstant|\d(?:st|nd|rd|th)|0)(?: \{_*\})?-)"
)
_METAMAGIC = re.compile(rf"(?!{any_of('not_metamagic')})({any_of('metamagic')}) ")
_GRADES = ("greater", "lesser", "mass", "communal")
_LOST_COMMA = re.compile(
    r"\b([a-z]{1,20})\n(?=(?:quickened|empowered|maximized|extended|greater|lesser|mass|detect|summon|cure) [a-z])"
)
_STRAY_LETTER = re.compile(r"(?<=[a-z]{2}) [a-hj-uw-z]$|(?:(?<= i)|(?<= v)|(?<= ii)|(?<= vi)|(?<= vii)) [ivx]$")
_ABBREVIATIONS = {
    "g.": "greater", "gr.": "greater", "vs.": "against", "&": "and", "crit.": "critical", "mod.": "moderate",
    "trans.": "transmute", "prot.": "protection",
}  # fmt: skip
_DC = re.compile(r"(?:(?:Fort|Ref|Will)\w* )?DC ?(\d{1,2})(?!\d)", re.I)
_COPIES = re.compile(r"[x×]? ?(\d{1,2})[x×]?")


def read_casting(draft: Draft, field: Field) -> None:
    text = field.text
    starts = _line_starts(text)
    heading = (text[: starts[0].start()] if starts else text).replace("\n", " ")
    lines = []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        listed = text[start.end() : following.start() if following else None]
        lines.append(_spell_line(start, _spells(draft, field, listed)))
    if not starts:
        draft.problem(field.lines[0].number, f"{field.label} lists no spells")
    level, concentration = _CASTER_LEVEL.search(heading), _CONCENTRATION.search(heading)
    unlisted, remarks = without_brackets(heading)
    draft.not_understood(field, _CONCENTRATION.sub("", _CASTER_LEVEL.sub("", unlisted)))
    draft.note(field.label, _CONCENTRATION.sub("", _CASTER_LEVEL.sub("", "; ".join(remarks))).strip(" ,;"))
    title = CASTING.match(f"{field.label} (CL")
    casting = Casting(
        kind=_kind(field.label.lower()),
        source=without_brackets((title["source"] or "").lower())[0].strip() if title else "",
        caster_level=int(level[1]) if level else None,
        concentration=number(concentration[1]) if concentration else None,
        lines=tuple(lines),
    )
    draft.add("casting", casting)


def _kind(label: str) -> Literal["prepared", "known", "spell-like"]:
    if "like" in label or "psychic magic" in label:
        return "spell-like"
    return "known" if "known" in label else "prepared"


def _line_starts(text: str) -> list[re.Match[str]]:
    starts: list[re.Match[str]] = []
    for place in _LINE_PLACE.finditer(masked(text)):
        if (not starts or place.end() >= starts[-1].end()) and (start := SPELL_LINE.match(text, place.end())):
            starts.append(start)
    return starts


def _spell_line(start: re.Match[str], spells: tuple[ListedSpell, ...]) -> SpellLine:
    if start["always"]:
        return SpellLine(period="constant" if start["always"].lower() == "constant" else "at will", spells=spells)
    if start["uses"]:
        return SpellLine(uses=int(start["uses"]), period=start["period"].lower(), spells=spells)
    level = int(start["level"]) if start["level"].isdecimal() else 0
    allowance = (start["allowance"] or "").lower()
    if slots := re.match(r"\d{1,3}", allowance):
        return SpellLine(level=level, uses=int(slots[0]), period="day", spells=spells)
    return SpellLine(level=level, period="at will" if "will" in allowance else "", spells=spells)


def _spells(draft: Draft, field: Field, text: str) -> tuple[ListedSpell, ...]:
    spells: list[ListedSpell] = []
    for entry in entries(_LOST_COMMA.sub(_comma, text) if "\n" in text.strip() else text):
        spell = listed_spell(entry)
        if re.fullmatch(r"\d+ more", entry):
            draft.note(field.label, f"{entry}, not named")
        elif spell is None:
            if entry == "D" and spells:  # the second of two raised marks
                spells[-1] = replace(spells[-1], domain=True)
            elif not entry.isupper():
                draft.not_understood(field, entry)
        elif spells and spell.name in _GRADES:  # index order: "dispel magic, greater"
            spells[-1] = replace(spell, name=f"{spell.name} {spells[-1].name}", metamagic=spells[-1].metamagic)
        elif spells and spell.name == spells[-1].name and spell == replace(spells[-1], count=spell.count):
            spells[-1] = replace(spell, count=spell.count + spells[-1].count)
        else:
            spells.append(spell)
    return tuple(spells)


def _comma(end: re.Match[str]) -> str:
    """A PDF can lose the comma at a line's end; the words that only start a spell's name show where."""
    return f"{end[1]} " if end[1] in _GRADES or _METAMAGIC.match(f"{end[1]} ") else f"{end[1]}, "


def _spelled_out(name: str) -> str:
    """Mends abbreviations, and the last letter that a raised mark pushes off a word: `fog clou d`."""
    if stray := _STRAY_LETTER.search(name):
        name = name[: stray.start()] + name[stray.start() + 1 :]
    return " ".join(_ABBREVIATIONS.get(word, word) for word in name.split())


@lru_cache(maxsize=4096)
def listed_spell(entry: str) -> ListedSpell | None:
    """Reads `empowered flame strikeD (2, DC 19)`."""
    entry, marks = without_marks(entry)
    words, brackets = without_brackets(entry)
    if not words[:1].isalnum() or (words.isupper() and len(words) < 4 and words not in ("AID", "FLY", "WEB")):
        return None
    name = _spelled_out(words.lower().strip(" .)"))
    metamagic = []
    while found := _METAMAGIC.match(name):
        metamagic.append(found[1])
        name = name[found.end() :]
    count, dc, notes = 1, None, []
    if trailing := re.search(r" (?:dc ?\d{1,2}|[x×]\d)$|\d(?:st|nd|rd|th)$", name):
        name, brackets = name[: trailing.start()], [trailing[0].strip(), *brackets]
    for remark in (remark for bracket in brackets for remark in entries(bracket)):
        if save := _DC.fullmatch(remark):
            dc = int(save[1])
        elif copies := _COPIES.fullmatch(remark):
            count = int(copies[1])
        elif remark.lower() in _GRADES:
            name = f"{remark.lower()} {name}"
        else:
            notes.append(remark)
            if dc is None and (save := _DC.search(remark)):
                dc = int(save[1])
    note = ", ".join(notes)
    return ListedSpell(name=name, count=count, dc=dc, domain="D" in marks, metamagic=tuple(metamagic), note=note)

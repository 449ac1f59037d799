"""Poisons, diseases and curses: `Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; ..`."""

import re
from typing import Literal

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.model.steps import SAVES, Affliction, Power, Step
from roundkeeper.systems.pathfinder.stats.printed_powers.effects import read_effects
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, size_beside
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import DC, SAVE, SPAN, UNIT, dc_in, sentences

Kind = Literal["poison", "disease", "curse"]

_OPENING = re.compile(rf"\bsave:? (?={SAVE}(?: dc \d| ?[;,])|dc \d+ {SAVE})")
_LABEL = re.compile(r"[;,.] ?(onset|frequency|initial effect|secondary effect|effect|cure):? ")
_FREQUENCY = re.compile(rf"(?:1/|once per |1 (?=day|hour))({UNIT})(?: for ([1-9]\d{{0,2}}) \1s?)?")
_CURE = re.compile(r"(?:cure )?([1-9]) (?:consecutive )?saves?")
_DELIVERY = r"injury|contact|inhaled|ingested"
_LYCANTHROPY_DC = 15


def prints_affliction(entry: Entry) -> bool:
    return bool(_OPENING.search(entry.text) and _LABEL.search(entry.text))


def affliction_power(entry: Entry) -> Power | None:
    """None unless the paragraph holds exactly one affliction, and its course is understood."""
    pieces = _OPENING.split(entry.text)
    if len(pieces) != 2:
        return None
    *before, heading = sentences(pieces[0]) or [""]
    saving, *labelled = _LABEL.split(pieces[1])
    # A field ends with its sentence. A label that comes again is a word of the prose below.
    fields: dict[str, str] = {}
    has_more = any(sentence in entry.sentences for sentence in before)
    for label, words in zip(labelled[::2], labelled[1::2], strict=True):
        value, *below = sentences(words) or [""]
        has_more |= label in fields or any(sentence in entry.sentences for sentence in below)
        fields.setdefault(label, value.strip(" ;,"))

    course = _course(fields.get("frequency", "once"))
    onset = fields.get("onset", "immediate")
    if course is None or not re.fullmatch(rf"{SPAN}|immediate|instant|none", onset):
        return None
    every, times = course
    first = read_effects(fields.get("effect") or fields.get("initial effect", ""), lasts=every)
    later = read_effects(fields.get("secondary effect", ""), lasts=every)
    if not first.steps or (later.rest and not later.steps) or re.match(r"per |each |or ", first.rest):
        return None
    cure = _CURE.match(fields.get("cure", ""))
    has_more |= fields.get("cure", "")[cure.end() if cure else 0 :].strip("—- ") not in ("", "none")
    kinds = _kinds(entry, heading, every)
    delivery = re.search(_DELIVERY, heading)
    affliction = Affliction(
        name=_name(entry, heading),
        kind=kinds[0],
        delivery=delivery[0] if delivery else "injury",
        save=next(save for save in SAVES if re.search(rf"\b{save}\b", saving)),
        dc=dc_in(saving) if re.search(DC, saving) else entry.dc("cha" if kinds[0] == "curse" else "con"),
        onset=onset if onset[0].isdigit() else "",
        every=every,
        times=times,
        does=first.steps + entry.reminder_if(first.rest),
        later=later.steps + entry.reminder_if(later.rest),
        cure=int(cure[1]) if cure else 0,
    )
    does = (Step(affliction=affliction), *entry.reminder_if(has_more))
    return Power(name=entry.name, use="rider", against=kinds, does=does) if affliction.dc else None


def known_affliction(entry: Entry) -> Power | None:
    """`filth fever` or `poison (deathblade, DC 21)`: one of the bundled afflictions, by its name alone."""
    names = [entry.name, *re.split(r" ?[,;] ?", entry.detail)]
    spellings = [spelling for name in names for spelling in (name, name.removesuffix(" poison"), f"{name} poison")]
    name = next((spelling for spelling in spellings if spelling in afflictions()), None)
    if name is None:
        return None
    known, dc = afflictions()[name], dc_in(entry.detail)
    does: tuple[Step, ...] = (Step(affliction=replace(known, name=name, dc=dc or known.dc)),)
    if not dc and known.kind != "poison":
        does += (Step(remind=f"No DC is printed, so this is common {name}, at DC {known.dc}."),)
    return Power(name=entry.name, use="rider", against=(known.kind,), does=does)


def lycanthropy(entry: Entry) -> Power:
    curse = Affliction(
        name="lycanthropy",
        kind="curse",
        dc=dc_in(entry.detail) or dc_in(entry.text) or _LYCANTHROPY_DC,
        does=(Step(remind="It has caught lycanthropy, which shows at the next full moon."),),
    )
    only = ("humanoid", f"size<={size_beside(entry.profile, 1)}", f"size>={size_beside(entry.profile, -1)}")
    return Power(name=entry.name, use="rider", against=("curse",), does=(Step(only=only, affliction=curse),))


def _course(frequency: str) -> tuple[str, int] | None:
    """How often the saves come, and how many there are."""
    if frequency in ("once", "1 round"):
        return "", 0
    found = _FREQUENCY.fullmatch(frequency)
    return (f"1 {found[1]}", int(found[2] or 0)) if found else None


def _kinds(entry: Entry, heading: str, every: str) -> tuple[Kind, ...]:
    """The title and the heading speak first, then the prose; failing both, a quick course is a poison's."""
    signs: dict[Kind, str] = {"disease": r"disease|fever|plague", "curse": r"curse", "poison": r"poison|venom|toxi"}
    for words in (f"{entry.name} {heading}", entry.text):
        if kinds := tuple(kind for kind, sign in signs.items() if re.search(sign, words)):
            return kinds
    return ("disease",) if every in ("1 day", "1 week") else ("poison",)


def _name(entry: Entry, heading: str) -> str:
    """Books print `Bite: Filth Fever—injury` and `Filth Fever: Bite—injury` alike."""
    title = re.sub(rf"(?:—| ?- ?(?={_DELIVERY}))[^:]*$|;.*", "", heading)
    blows = {word for attack in attacks_of(entry.profile) for word in attack.name.split()[-1:]}
    blows |= {"bite", "claw", "sting", "touch", "breath", "skin", "or", "and", entry.name}
    for piece in reversed(title.split(":")):
        name = piece.partition(",")[0].strip()
        words = {word.removesuffix("s") for word in name.split()}
        is_venom = bool(re.search(r" (?:venom|poison)$", name))
        if 0 < len(words) < 6 and (is_venom or words.isdisjoint(blows)):
            return name
    # Doses of one poison add up, so two creatures' poisons must not share a name.
    is_common = entry.name in ("poison", "disease", "curse")
    return f"{entry.profile.name.lower()} {entry.name}" if is_common else entry.name

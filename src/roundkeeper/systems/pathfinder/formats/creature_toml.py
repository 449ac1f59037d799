"""Roundkeeper's own creature file. docs/bestiary.md describes it."""

import re
from contextlib import suppress
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import replace

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.engine.mistakes import worded
from roundkeeper.engine.toml_files import BadToml, read_toml
from roundkeeper.files.toml_writing import assignment, key_of
from roundkeeper.systems.pathfinder.content.homebrew import TABLES
from roundkeeper.systems.pathfinder.content.vocabulary import check_steps
from roundkeeper.systems.pathfinder.formats.creature_entries import ENTRIES, TRAIT_KEYS, Entry
from roundkeeper.systems.pathfinder.formats.creature_homebrew import unnamed_in, with_its_homebrew, written_homebrew
from roundkeeper.systems.pathfinder.formats.statblock import Reading
from roundkeeper.systems.pathfinder.formats.statblock.fields import LONGEST_FIELD
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, dice_of, number_of, split_span
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Power
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.wording import DASH, figure

VERSION = 1

_NO_KEYS = ("text", "problems", "traits", "experience", "origin", "homebrew", "own_magic", "given", "withheld")
_TYPES = {key: kind for key, kind in get_type_hints(Profile).items() if key not in _NO_KEYS}
_KEYS = (*(key for key in _TYPES if key not in ("powers", "notes")), *TRAIT_KEYS, "notes", "powers")
_REQUIRED = ("name", "ac", "hp")
_ALWAYS_WRITTEN = (*_REQUIRED, "size", "type", "init", "touch", "flat_footed", "fort", "ref", "will", "speed", "bab")
_MAY_BE_A_DASH = ("speed", "cmb", "cmd", "value")
_RANGES = {"xp": (0, 10**9), "hp": (0, 99_999), "level": (0, 999), "speed": (0, 9999), "space": (0, 999)}
_RANGES |= {"reach": (0, 999), "count": (1, 9_999_999), "threat": (2, 20), "multiplier": (1, 9)}
_SHAPES = {
    "name": (r"\S.{0,119}", "Bog Troll"),
    "cr": (r"\d{1,2}(?:/[1-9]|\.\d{1,3})?", "1/2"),
    "hit_dice": (r"(?:\d{1,3}d\d{1,3}(?:[+-]\d{1,4}(?:d\d{1,3})?){0,12})?", "3d8+6"),
}
_DAMAGE = re.compile(r"(?:[1-9]\d{0,2}d[1-9]\d{0,2}|\d{1,3})(?:[+-]\d{1,3}){0,3}")
_SCORES = re.compile(", ?".join(rf"{ability} (\d{{1,3}}|[-–—])" for ability in ABILITIES), re.I)


def is_creature_file(text: str) -> bool:
    return bool(re.search(r"^[^\S\n]*\[\[\s?creature\s?\]\]", text, re.M))


def write_creature(profile: Profile) -> str:
    """A whole file, which `read_creatures` reads back as a creature with the same numbers and powers."""
    lines = [f"version = {VERSION}", "", "[[creature]]"]
    lines += [f"# Not understood: {' '.join(filter(str.isprintable, each.split()))}" for each in profile.problems]
    data = _with_dashes(msgspec.to_builtins(replace(profile, powers=(), abilities=profile.abilities + profile.given)))
    data = {key: getattr(profile, key) for key in _ALWAYS_WRITTEN} | data
    data["scores"] = ", ".join(
        f"{ability.title()} {figure(score)}" for ability, score in zip(ABILITIES, profile.scores, strict=True)
    )
    data["notes"] = None  # written below, one to a line
    data["level"] = None if profile.level == _level_of(profile.hit_dice) else profile.level
    for key, entry in ENTRIES.items():
        section = TRAIT_KEYS.get(key)
        listed = [each for each in profile.traits if each.section == section] if section else getattr(profile, key)
        data[key] = [_written(entry, each) for each in listed] or None
    lines += [assignment(key, data[key]) for key in _KEYS if data.get(key) is not None]
    for label in dict(profile.notes):
        texts = [text for each, text in profile.notes if each == label]
        lines.append(assignment(f"notes.{key_of(label)}", texts if len(texts) > 1 else texts[0]))
    for power in _stated_powers(profile):
        lines += ["[[creature.powers]]", *(assignment(*pair) for pair in msgspec.to_builtins(power).items())]
    return "\n".join((*lines, *written_homebrew(profile))) + "\n"


def _written(entry: Entry, item: object) -> Any:
    with suppress(ValueError):
        if _entries(entry, [text := entry.write(item)]) == (item,):
            return text
    return _with_dashes(msgspec.to_builtins(item))


def _with_dashes(data: Any) -> Any:
    """TOML has no null."""
    if isinstance(data, dict):
        return {key: DASH if each is None else _with_dashes(each) for key, each in data.items()}
    return [_with_dashes(each) for each in data] if isinstance(data, list | tuple) else data


def _stated_powers(profile: Profile) -> list[Power]:
    """Those that a line such as `constrict (2d6+4)` gives by itself are corrected on that line."""
    from_lines = powers_of(replace(profile, specials=()))
    from_prose = {name: power for name, power in powers_of(profile).items() if from_lines.get(name) != power}
    return list((from_prose | {power.name: power for power in profile.powers}).values())


def read_creatures(text: str, place: str = "") -> Reading:
    """A bad creature becomes a failure, which starts with `place`, and never stops the others."""
    reading, lead = Reading(), f"{place}: " if place else ""
    try:
        tables, shared = _tables(text)
    except (BadToml, ValueError) as error:
        return Reading(failures=[f"{lead}{error}"])
    for number, table in enumerate(tables, 1):
        try:
            own = {key: table.pop(key) for key in TABLES if key in table}
            reading.profiles.append(with_its_homebrew(_profile(table), shared, own))
        except ValueError as error:
            name = f'"{table["name"][:120]}"' if isinstance(table.get("name"), str) else number
            reading.failures.append(f"{lead}creature {name}, {error}")
    if not reading.failures:
        reading.failures += (f"{lead}{fault}" for fault in unnamed_in(shared, reading.profiles))
    return reading


def _tables(text: str) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The creatures, and the homebrew that they share."""
    document = read_toml(text, "the file", VERSION)
    tables = document.pop("creature", None)
    if not (tables and isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
        raise ValueError("each creature needs a [[creature]] line above it")
    shared = {key: document.pop(key) for key in TABLES if key in document}
    if document:
        raise ValueError(f'key "{min(document)}" belongs to no [[creature]]')
    return tables, shared


def _profile(table: dict[str, Any]) -> Profile:
    values: dict[str, Any] = {}
    for key, given in table.items():
        try:
            values[key] = _value(key, _checked(key, given))
        except (ValueError, RecursionError) as error:
            raise ValueError(f'key "{key}": {error}') from None
    if missing := [key for key in _REQUIRED if key not in values]:
        raise ValueError(f'key "{missing[0]}": it is missing')
    traits = [replace(each, section=section) for key, section in TRAIT_KEYS.items() for each in values.pop(key, ())]
    implied = {"touch": values["ac"], "flat_footed": values["ac"], "level": _level_of(values.get("hit_dice", ""))}
    return Profile(**(implied | values), traits=tuple(traits))


def _level_of(hit_dice: str) -> int:
    return sum(map(int, re.findall(r"(\d+)d", hit_dice))) or 1


def _checked(key: str, given: Any) -> Any:
    """With its dashes as None, and no figure so large that a fight would choke on it."""
    if isinstance(given, dict):
        return {name: _checked(name, each) for name, each in given.items()}
    if isinstance(given, list):
        return [_checked(key, each) for each in given]
    least, most = _RANGES.get(key, (-9999, 9999))
    if isinstance(given, int | float) and not least <= given <= most:
        raise ValueError(f"{given} is not between {least:,} and {most:,}")
    return None if key in _MAY_BE_A_DASH and given in ("-", "–", DASH) else given


def _value(key: str, given: Any) -> Any:
    if key not in _KEYS:
        raise ValueError(f"a creature has no such key.{did_you_mean(key, _KEYS)}")
    if key in ENTRIES:
        return _entries(ENTRIES[key], given if isinstance(given, list) else [given])
    if key == "scores":
        if not (scores := _SCORES.fullmatch(str(given).strip())):
            raise ValueError('write them like "Str 15, Dex 14, Con —, Int —, Wis 10, Cha 10"')
        return tuple(int(score) if score.isdecimal() else None for score in scores.groups())
    if key == "notes":
        notes = _converted(given, dict[str, str | list[str]]).items()
        return tuple((label, text) for label, said in notes for text in ([said] if isinstance(said, str) else said))
    value = _converted(str(given) if key == "cr" else given, _TYPES[key])
    if key in _SHAPES and not re.fullmatch(_SHAPES[key][0], value):
        raise ValueError(f'write it like "{_SHAPES[key][1]}"')
    if key == "bonuses" and any(isinstance(modifier.value, str) for _, modifier in value):
        raise ValueError("the value of each must be a whole number")
    for power in value if key == "powers" else ():
        _check_power(power)
    return value


def _converted(given: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise ValueError(worded(error, kind)) from None


def _check_power(power: Power) -> None:
    check_steps(power.does)
    if power.area:
        number_of(power.area.feet, SAMPLE_FIGURES)
    afflictions = [step.affliction for step in power.does if step.affliction]
    for span in filter(None, (power.recharge, *(span for each in afflictions for span in (each.onset, each.every)))):
        dice_of(split_span(span)[0], SAMPLE_FIGURES)


def _entries(entry: Entry, listed: list[Any]) -> tuple[Any, ...]:
    found: list[Any] = []
    for given in listed:
        if not isinstance(given, str):
            found.append(_converted(given, entry.kind))
            _check_parts(given, found[-1])
        elif len(given) > LONGEST_FIELD and entry is not ENTRIES["specials"]:
            raise ValueError(f"an entry is longer than {LONGEST_FIELD} characters")
        else:
            found += entry.read(given)
    return tuple(found)


def _check_parts(given: Any, read: Any) -> None:
    """Stored profiles pass over a key that they do not know, but here it is a typo."""
    if isinstance(given, list):
        for pair in zip(given, read, strict=True):
            _check_parts(*pair)
    for key, each in given.items() if isinstance(given, dict) else ():
        if key not in read.__struct_fields__:
            raise ValueError(f'an entry has no "{key}".{did_you_mean(key, read.__struct_fields__)}')
        if key == "damage" and not _DAMAGE.fullmatch(each):
            raise ValueError(f'"{each}" is not damage; write it like "1d8+4"')
        _check_parts(each, getattr(read, key))

"""Speed, space and reach."""

import re

from roundkeeper.systems.pathfinder.formats.statblock.draft import Draft, Field
from roundkeeper.systems.pathfinder.formats.statblock.phrases import FEET, entries, singular, without_brackets
from roundkeeper.systems.pathfinder.formats.statblock.traits import add_traits, one_each, situations
from roundkeeper.systems.pathfinder.model.profile import Situational

_MODES = {
    "fly": "fly", "flight": "fly", "flying": "fly", "swim": "swim", "swimming": "swim", "climb": "climb",
    "climbing": "climb", "burrow": "burrow", "burrowing": "burrow", "jet": "jet", "glide": "glide",
    "": "land", "land": "land", "base": "land", "walk": "land",
}  # fmt: skip
_SPEED = re.compile(rf"([a-z]{{0,12}})(?: speed)? ?\(?(\d{{1,4}})(?!\d){FEET}?(.*)", re.I)
_LOST_COMMA = re.compile(r"(?<=[.)t]) ?(?=(?:fly|swim|climb|burrow) ?\d)", re.I)
_MANEUVERABILITY = re.compile(r"clumsy|poor|average|good|perfect", re.I)
_DISTANCE = re.compile(rf"(?:(\d)[ -]{{0,3}}(?=1/2))?(1/2|\d{{1,3}}(?:\.\d{{1,2}})?)(?!\d){FEET}?", re.I)


def read_speed(draft: Draft, field: Field) -> None:
    speeds: dict[str, int] = {}
    has_more = False  # a second set of speeds, as in armor
    for entry in entries(_LOST_COMMA.sub(", ", field.flat)):
        found = _SPEED.fullmatch(entry)
        if not found or (mode := _MODES.get(found[1].lower())) is None:
            add_traits(draft, field, entry, "movement")
            continue
        has_more |= mode in speeds or bool(_MANEUVERABILITY.sub("", found[3]).strip(" ().,"))
        speeds.setdefault(mode, int(found[2]))
        if mode == "fly" and (grace := _MANEUVERABILITY.search(found[3])):
            draft.values.setdefault("maneuverability", grace[0].lower())
    if has_more:
        draft.note("Speed", field.flat)
    if speeds or not field.flat.strip("-"):
        draft.values["speed"] = speeds.pop("land", None)
        draft.values["other_speeds"] = tuple(speeds.items())


def read_space(draft: Draft, field: Field) -> None:
    feet, rest = _distance(field.flat)
    draft.values["space"] = feet
    draft.not_understood(field, rest)


def read_reach(draft: Draft, field: Field) -> None:
    feet, rest = _distance(field.flat)
    draft.values["reach"] = None if feet is None else int(feet)
    outside, brackets = without_brackets(rest)
    if outside.strip(". ").startswith("with ") and feet is not None:
        outside = f"{int(feet)} {outside.strip('. ')}"
    for each in one_each(situations("; ".join([*brackets, outside]))):
        if each.value is not None:
            draft.add("special_reach", Situational(value=each.value, when=singular(each.when)))
        else:
            draft.not_understood(field, each.when)


def _distance(text: str) -> tuple[float | None, str]:
    """The feet that a text starts with, `2-1/2 ft.` included, and the rest of it."""
    if not (found := _DISTANCE.match(text)):
        return None, text
    feet = int(found[1] or 0) + (0.5 if found[2] == "1/2" else float(found[2]))
    return feet, text[found.end() :]

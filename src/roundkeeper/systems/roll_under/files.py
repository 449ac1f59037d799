"""TOML files: a character, a table's own skills, and the skills that ship with the project."""

from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.toml_files import converted, read_toml
from roundkeeper.systems.roll_under.creature import Scores
from roundkeeper.systems.roll_under.skills import ClassName, Skill, check_dice, check_name, check_skill

SYSTEM_NAME = "roll-under"
FILE_VERSION = 1
T = TypeVar("T")


class Character(Scores, frozen=True, kw_only=True):
    name: str
    class_: ClassName = msgspec.field(name="class")

    @property
    def scores(self) -> Scores:
        return Scores(**{name: getattr(self, name) for name in Scores.__struct_fields__})


class Contents(msgspec.Struct, frozen=True):
    character: Character | None
    skills: list[Skill]


def read_file(text: str, place: str) -> Contents:
    """A character, any number of `[[skill]]` tables, or both."""
    document = read_toml(text, place, FILE_VERSION)
    if document.pop("system", None) != SYSTEM_NAME:
        raise Refused(f'{place} is not for this game: it needs the line system = "{SYSTEM_NAME}".')
    entries = document.pop("skill", [])
    if not isinstance(entries, list):
        raise Refused(f"{place}: each skill goes under a heading [[skill]].")
    if not (document or entries):
        raise Refused(f"{place} holds neither a character nor a skill.")
    if "attack" in document:
        raise Refused(f"{place}: only a foe has `attack`. A character rolls against its core stat.")
    skills = [_checked(entry, Skill, f"{place}, skill {number}") for number, entry in enumerate(entries, 1)]
    return Contents(_checked(document, Character, place) if document else None, skills)


def read_character(text: str, place: str) -> tuple[Character, list[Skill]]:
    contents = read_file(text, place)
    if contents.character is None:
        raise Refused(f"{place} holds skills but no character. Read it with: skills from FILE")
    return contents.character, contents.skills


@cache
def shipped_skills() -> dict[str, Skill]:
    text = files(__package__).joinpath("skills.toml").read_text(encoding="utf-8")
    return {skill.key: skill for skill in read_file(text, "skills.toml").skills}


def _checked(entry: Any, kind: type[T], place: str) -> T:
    if isinstance(entry, dict) and isinstance(entry.get("class"), str):  # as in commands, letter case is ignored
        entry = entry | {"class": entry["class"].lower()}
    read = converted(entry, kind, place)
    try:
        if isinstance(read, Skill):
            check_skill(read)
        elif isinstance(read, Character):
            check_name(read.name)
            check_dice(read.damage, "damage")
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from None
    return read

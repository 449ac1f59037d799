"""A skill or a character as the command that defines it."""

from collections.abc import Iterator
from typing import Any

import msgspec

from roundkeeper.engine.language import quoted
from roundkeeper.systems.roll_under.skills import Skill

_APOSTROPHES = str.maketrans('"“”', "'''")  # a command's word cannot hold a quotation mark


def options(values: dict[str, Any]) -> Iterator[str]:
    """A file's keys are the command's words."""
    for key, value in values.items():
        if value is True:
            yield key
        else:
            each = value if isinstance(value, tuple | list) else [value]
            yield " ".join([key, *(quoted(" ".join(str(one).translate(_APOSTROPHES).split())) for one in each)])


def skill_command(skill: Skill, earlier_name: str = "") -> str:
    """It says the whole skill, so nothing stays of a namesake, and one undo takes it back."""
    tags = msgspec.to_builtins(skill)
    name, does, rider = tags.pop("name"), tags.pop("does", {}), tags.pop("rider", {})
    words = ["skill", f'"{earlier_name or name}"', *options(tags | does), "anew"]
    if rider:
        words += ["rider", '"' + " ".join(options(rider)).replace('"', "'") + '"']
    if earlier_name not in ("", name):
        words += ["called", f'"{name}"']
    return " ".join(words)

"""A pasted TOML file as the commands that say the same, since a command from the network reads no file."""

from collections.abc import Iterator
from typing import Any

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.files import read_file
from roundkeeper.systems.roll_under.setup import id_from


def _options(values: dict[str, Any]) -> Iterator[str]:
    """A file's keys are the command's words."""
    for key, value in values.items():
        if value is True:
            yield key
        else:
            each = value if isinstance(value, tuple | list) else [value]
            yield " ".join([key, *(quoted(" ".join(str(one).split())) for one in each)])


def read_pasted(campaign: Campaign, text: str) -> dict[str, Any]:
    try:
        contents = read_file(text, "The text")
    except Refused as refusal:
        return {"error": str(refusal), "commands": []}
    commands = []
    for skill in contents.skills:
        tags = msgspec.to_builtins(skill)
        name, does, rider = f'"{tags.pop("name")}"', tags.pop("does", {}), tags.pop("rider", {})
        commands.append(" ".join(["skill", name, *_options(tags | does)]))
        if rider:
            commands.append(" ".join(["rider", name, *_options(rider)]))
    if character := contents.character:
        scores = msgspec.to_builtins(character.scores)
        options = _options(scores | {"named": character.name})
        commands.append(" ".join(["add", id_from(character.name), character.class_, *options]))
    return {"error": "", "commands": commands}

"""A pasted TOML file as the commands that say the same, since a command from the network reads no file."""

import msgspec
from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.roll_under.files import read_file
from roundkeeper.systems.roll_under.setup import id_from
from roundkeeper.systems.roll_under.wording import effect_text
from roundkeeper.web.roll_under.spelling import options, skill_command


class Addition(Struct):
    name: str
    summary: str
    command: str


class Pasted(Struct):
    additions: list[Addition]
    error: str = ""


def read_pasted(campaign: Campaign, text: str) -> Pasted:
    try:
        contents = read_file(text, "The text")
    except Refused as refusal:
        return Pasted([], str(refusal))
    additions = [
        Addition(
            each.name, f"A {each.class_}'s skill, from level {each.level}. {effect_text(each)}", skill_command(each)
        )
        for each in contents.skills
    ]
    if character := contents.character:
        scores = character.scores
        words = options(msgspec.to_builtins(scores) | {"named": character.name})
        command = " ".join(["add", id_from(character.name), character.class_, *words])
        additions.append(Addition(character.name, f"Level {scores.level} {character.class_}, {scores.hp} hp", command))
    return Pasted(additions)

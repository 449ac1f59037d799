"""Foundry VTT actors: one, a list, or a compendium with one a line. Only Cypher opponents hold their totals."""

import json
import re
from typing import Any, NamedTuple

from roundkeeper.files.containers import Unsupported, check_json_nesting

MOST_ACTORS = 50_000

_PATHFINDER = (
    "is a Foundry Pathfinder actor, which holds build choices and no totals; "
    "paste its stat block, or export the character from Hero Lab or PCGen as XML"
)
_CHARACTER = "is a Cypher player character; add it with: add ID might N speed N intellect N"
_OTHER_GAMES = {"dnd5e": "D&D Fifth Edition", "pf2e": "Pathfinder Second Edition", "sfrpg": "Starfinder"}
_WRAPPING = re.compile(r"^(?:```|//).*", re.M)  # a code fence or a comment
_HEALTH_PER_LEVEL = 3


class CypherOpponent(NamedTuple):
    name: str
    level: int
    health: int
    damage: int
    armor: int

    @property
    def command(self) -> str:
        """What brings it to a Cypher table."""
        who = "-".join(re.findall(r"[^\W\d]+", self.name.lower())[:3])[:40] or "opponent"
        health = f" health {self.health}" if self.health else ""
        name = self.name.replace('"', "'")
        return f'add {who} level {self.level}{health} damage {self.damage} armor {self.armor} named "{name}"'


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*["}]', _WRAPPING.sub("", text[:2000])))


def read_actors(text: str) -> list[CypherOpponent | str]:
    """An opponent or a failure for each actor."""
    return [_actor(each, f"actor {number}") for number, each in enumerate(_documents(_WRAPPING.sub("", text)), 1)]


def _documents(text: str) -> list[Any]:
    check_json_nesting(text)
    documents: list[Any] = []
    decoder = json.JSONDecoder()
    next_word = re.compile(r"\S")
    end = 0
    while start := next_word.search(text, end):
        try:
            document, end = decoder.raw_decode(text, start.start())
        except ValueError as error:
            raise Unsupported(f"the JSON is damaged or cut short ({error}); export it again") from None
        documents += document if isinstance(document, list) else [document]
        if len(documents) > MOST_ACTORS:
            raise Unsupported(f"there are more than {MOST_ACTORS:,} entries; split them into several files")
    if not any(isinstance(_figures(each), dict) for each in documents):
        raise Unsupported("this JSON holds no Foundry actor; paste the creature's stat block instead")
    return documents


def _at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _figures(actor: Any) -> Any:
    return _at(actor, "system") or _at(actor, "data")  # Foundry 10 renamed the key


def _number(figures: Any, *paths: str) -> int | None:
    """The first of these that starts with a figure. A sheet's boxes take text too, such as `4 points`."""
    for path in paths:
        value = _at(figures, path)
        if isinstance(value, int | float | str) and (found := re.match(r" ?(\d{1,4})(?![\dd])", str(value))):
            return int(found[1])
    return None


def _actor(actor: Any, place: str) -> CypherOpponent | str:
    figures, name = _figures(actor), _at(actor, "name")
    if not isinstance(name, str) or not name.strip():
        return f"{place}: there is no name"
    name = " ".join(name.encode(errors="replace").decode().split())[:120]
    system = str(_at(actor, "_stats.systemId") or _at(actor, "flags.exportSource.system") or "")
    if system not in ("", "pf1", "cyphersystem"):
        game = _OTHER_GAMES.get(system, f'the system "{system[:40]}"')
        return f'{place}: "{name}" is an actor for {game}; paste a Pathfinder First Edition stat block instead'
    if system == "pf1" or _at(figures, "attributes") is not None or _at(figures, "abilities.str") is not None:
        return f'{place}: "{name}" {_PATHFINDER}'
    if _at(figures, "pools.might") is not None and str(_at(actor, "type")).lower() != "npc":
        return f'{place}: "{name}" {_CHARACTER}'
    level = _number(figures, "basic.level", "level")
    if level is None or level > 99:
        return f'{place}: "{name}" has no level from 0 to 99, so it is not a Cypher opponent'
    health = _number(figures, "pools.health.max", "health.max", "pools.health.value", "health.value")
    damage = _number(figures, "combat.damage", "damage")
    return CypherOpponent(
        name=name,
        level=level,
        health=_HEALTH_PER_LEVEL * level if health is None else health,
        damage=level if damage is None else damage,
        armor=_number(figures, "combat.armor", "armor") or 0,
    )

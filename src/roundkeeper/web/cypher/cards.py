"""A card for each level of Effort on a task: what it costs, what it buys, and the command that rolls it."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import Language, split
from roundkeeper.engine.table import Library, Table
from roundkeeper.systems.cypher.odds import OddsRow
from roundkeeper.systems.cypher.scene import Scene

_AVERAGES = {"attack": "avg. dealt", "defend": "avg. taken"}


class Line(Struct):
    label: str
    text: str
    parts: list[str] = []


class Card(Struct, kw_only=True):
    effort: int
    headline: str
    caption: str
    lines: list[Line]
    warning: str
    command: str
    obstacle: str


class Cards(Struct):
    cards: list[Card] = []
    error: str = ""
    asks_gm: bool = False

    @classmethod
    def refused(cls, refusal: Refused) -> "Cards":
        return cls(error=str(refusal).partition(" Usage: ")[0])


class Wording(Struct):
    headline: str
    caption: str
    lines: list[Line]


def verb_of(deed: str) -> str:
    return split(deed)[0].lower()


def odds_rows(language: Language, library: Library, scene: Scene, who: str, deed: str) -> list[OddsRow]:
    table = Table(scene.fork(), library, seed="")
    usage, given = language.parse([who, "odds", *split(deed)], table.state, library)
    if not usage.reads_only or "actor" not in given:
        raise Refused(f'"{who}" is not a character here.')
    usage.run(table, given)
    return msgspec.convert(table.result["odds"], list[OddsRow])


def card(row: OddsRow, wording: Wording, command: str, obstacle_to: Callable[[str], str | None]) -> Card:
    command += f" effort {row.effort}" if row.effort else ""
    bonus = [Line("on the roll", f"{row.bonus:+}", row.parts["bonus"])] if row.bonus else []
    return Card(
        effort=row.effort,
        headline=wording.headline,
        caption=wording.caption,
        lines=[Line("cost", str(row.cost), row.parts["cost"]), *bonus, *wording.lines],
        warning=row.warning,
        command=command,
        obstacle=obstacle_to(command) or "",
    )


def in_the_open(row: OddsRow, verb: str) -> Wording:
    """For whoever knows the difficulty."""
    needed = f"roll {max(1, row.target - row.bonus)}+" if row.percent else "out of reach"
    lines = [Line("difficulty", str(row.difficulty), row.parts["difficulty"])]
    if verb in _AVERAGES:
        lines.append(Line(_AVERAGES[verb], f"{row.expected_damage:g}"))
    return Wording(f"{row.percent}%", needed if row.target else "no roll needed", lines)


def against_a_secret(row: OddsRow, verb: str, chance: str) -> Wording:
    """Only what the character brings, since the row was worked out against a stand-in. `chance` may be empty."""
    lines = [Line("eased by", str(row.eased), row.parts["eased"])]
    if verb == "attack":
        lines.append(Line("damage", str(row.amount), row.parts["amount"]))
    return Wording(chance or "Roll", "to succeed" if chance else "secret odds", lines)

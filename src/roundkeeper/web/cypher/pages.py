"""What the Cypher screen shows, and what it may ask for."""

from pathlib import Path
from typing import Any

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import split
from roundkeeper.engine.table import Table
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene
from roundkeeper.systems.cypher.sheet import armor_in_words, identity, sections
from roundkeeper.systems.cypher.view import away_rows, creature_view, notes
from roundkeeper.web.cypher.panel import panel
from roundkeeper.web.cypher.seat import CYPHER_SEATS
from roundkeeper.web.pages import Pages, play_demo


def _row(scene: Scene, creature: Character | Opponent) -> dict[str, Any]:
    row = creature_view(creature) | {
        "id": creature.id,
        "side": "party" if isinstance(creature, Character) else "foes",
        "acting": creature.id == scene.turn,
        "out": creature.out,
        "notes": notes(scene, creature),
        "armor": armor_in_words(creature.kit),
    }
    if isinstance(creature, Character):
        row |= {"identity": identity(creature), "sections": sections(creature)}
    return row


def _actor(scene: Scene, selected: str) -> Character | None:
    """Only players roll, so on an opponent's turn the panel is that of somebody who may have to defend."""
    candidates = (scene.creatures.get(selected), scene.creatures.get(scene.turn))
    living_first = sorted(scene.characters, key=lambda character: character.out)
    return next((each for each in (*candidates, *living_first) if isinstance(each, Character)), None)


def _data(campaign: Campaign, scene: Scene, selected: str) -> dict[str, Any]:
    actor = _actor(scene, selected)
    return {
        "running": scene.running,
        "round": scene.round,
        "clock": word_span(scene.clock, 2),
        "order": [_row(scene, creature) for creature in scene.order],
        "away": away_rows(scene),
        "panel": actor and panel(scene, actor),
    }


def _odds(campaign: Campaign, who: str, deed: str) -> dict[str, Any]:
    """Each level of Effort for a command, with the line that rolls it and what stands in that line's way."""
    table = Table(campaign.state.fork(), campaign.shelf, seed="")
    try:
        usage, given = campaign.language.parse([who, "odds", *split(deed)], table.state, table.library)
        if not usage.reads_only:
            raise Refused(f'"{who}" is not a character here.')
        usage.run(table, given)
    except Refused as refusal:
        return {"rows": [], "error": str(refusal)}
    rows: Any = table.result["odds"]
    for row in rows:
        row["command"] = f"{who} {deed}" + (f" effort {row['effort']}" if row["effort"] else "")
        row["obstacle"] = campaign.obstacle(row["command"])
    return {"rows": rows, "error": ""}


CYPHER_PAGES = Pages[Scene](
    title="Cypher house rules",
    turn=lambda scene: scene.turn,
    data=_data,
    requests={"odds": _odds},
    seats=CYPHER_SEATS,
    set_up_demo=lambda campaign: play_demo(campaign, Path(__file__).with_name("demo.rk")),
)

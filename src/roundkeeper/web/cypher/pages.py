"""What the Cypher screen shows, and what it may ask for."""

from pathlib import Path
from typing import Any, cast

from msgspec import Struct

from roundkeeper.engine.clock import word_span
from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.cypher.pools import Pools
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene, Track
from roundkeeper.systems.cypher.sheet import Item, armor_in_words, identity, sections
from roundkeeper.systems.cypher.slots import damage_kinds
from roundkeeper.systems.cypher.view import away_rows, notes
from roundkeeper.web.cypher.cards import Cards, card, in_the_open, odds_rows, verb_of
from roundkeeper.web.cypher.offers import steps
from roundkeeper.web.cypher.panel import Panel, panel
from roundkeeper.web.cypher.seat import CYPHER_SEATS
from roundkeeper.web.pages import Pages, play_demo


class Threat(Struct):
    level: int
    health: int
    max_health: int
    damage: int


class Sheet(Struct, kw_only=True):
    identity: str
    pools: Pools
    max_pools: Pools
    edge: Pools
    effort: int
    tier: int
    track: Track
    rests_used: int
    brownie_points: int
    xp: int
    sections: dict[str, list[Item]]


class Row(Struct, kw_only=True):
    """A character has a `sheet`, and an opponent a `threat`."""

    id: str
    word: str
    name: str
    side: str
    hidden: bool
    acting: bool
    out: bool
    notes: list[str]
    armor: str
    sheet: Sheet | None
    threat: Threat | None


class TableView(Struct, kw_only=True):
    running: bool
    round: int
    clock: str
    order: list[Row]
    away: list[dict[str, Any]]
    kinds: list[str]  # of damage
    panel: Panel | None


def _sheet(character: Character) -> Sheet:
    return Sheet(
        identity=identity(character),
        pools=character.pools,
        max_pools=character.max_pools,
        edge=character.edge,
        effort=character.effort,
        tier=character.tier,
        track=character.track,
        rests_used=character.rests_used,
        brownie_points=character.brownie_points,
        xp=character.xp,
        sections=sections(character),
    )


def _row(scene: Scene, each: Character | Opponent) -> Row:
    return Row(
        id=each.id,
        word=each.id,
        name=each.name,
        side="party" if isinstance(each, Character) else "foes",
        hidden=each.hidden,
        acting=each.id == scene.turn,
        out=each.out,
        notes=notes(scene, each),
        armor=armor_in_words(each.kit),
        sheet=_sheet(each) if isinstance(each, Character) else None,
        threat=Threat(each.level, each.health, each.max_health, each.damage) if isinstance(each, Opponent) else None,
    )


def _actor(scene: Scene, selected: str) -> Character | None:
    """Only players roll, so on an opponent's turn the panel is that of somebody who may have to defend."""
    candidates = (scene.creatures.get(selected), scene.creatures.get(scene.turn))
    living_first = sorted(scene.characters, key=lambda character: character.out)
    return next((each for each in (*candidates, *living_first) if isinstance(each, Character)), None)


def _data(campaign: Campaign, scene: Scene, selected: str) -> TableView:
    actor = _actor(scene, selected)
    return TableView(
        running=scene.running,
        round=scene.round,
        clock=word_span(scene.clock, 2),
        order=[_row(scene, creature) for creature in scene.order],
        away=away_rows(scene),
        kinds=damage_kinds(scene),
        panel=panel(scene, actor, is_gm=True) if actor else None,
    )


def _cards(campaign: Campaign, who: str, deed: str) -> Cards:
    try:
        rows = odds_rows(campaign.language, campaign.shelf, cast(Scene, campaign.state), who, deed)
    except Refused as refusal:
        return Cards.refused(refusal)
    return Cards([card(row, in_the_open(row, verb_of(deed)), f"{who} {deed}", campaign.obstacle) for row in rows])


CYPHER_PAGES = Pages[Scene](
    title="Cypher house rules",
    turn=lambda scene: scene.turn,
    data=_data,
    requests={"cards": _cards},
    steps=steps,
    seats=CYPHER_SEATS,
    set_up_demo=lambda campaign: play_demo(campaign, Path(__file__).with_name("demo.rk")),
)

"""The map: what lies on it, and where a dragged token would go."""

from collections.abc import Container, Sequence
from typing import cast

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.engine.offers import Sketch
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.content.terrains import terrains
from roundkeeper.systems.pathfinder.model.geometry import Box, around
from roundkeeper.systems.pathfinder.play.offer_steps.routes import route_by, sketch_of_route, spelled
from roundkeeper.systems.pathfinder.rules.movement.travel import Gait, body_of, plan
from roundkeeper.systems.pathfinder.rules.slots import MAP_EDGE
from roundkeeper.systems.pathfinder.rules.space.areas import surrounding
from roundkeeper.systems.pathfinder.rules.space.screens import is_screened
from roundkeeper.systems.pathfinder.rules.space.space import (
    box_of,
    flanks,
    reaches_from,
    threatening_weapons,
    threatens_with,
)
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import WALL, Backdrop, Fight
from roundkeeper.systems.pathfinder.stats.antimagic import SOURCE, SUPPRESSED
from roundkeeper.systems.pathfinder.stats.holdings import Figures
from roundkeeper.systems.pathfinder.stats.weapons import reach_of
from roundkeeper.web.pathfinder.drawn_walls import DrawnWall, drawn_walls
from roundkeeper.web.pathfinder.token_labels import token_labels
from roundkeeper.web.pathfinder.traps import DrawnTrap, drawn_traps


class Token(Struct):
    id: str
    word: str
    name: str
    label: str
    side: str
    x: int
    y: int
    size: int
    height: int
    health: float  # the share that is left; for a player's view of a foe, a rough one
    down: bool
    prone: bool
    faint: bool
    flanked: bool


class ShownZone(Struct):
    name: str
    squares: Sequence[Square]


class Unplaced(Struct):
    word: str
    name: str


class Board(Struct):
    tokens: list[Token]
    terrain: dict[str, list[Square]]
    zones: list[ShownZone]
    walls: list[DrawnWall] = []
    traps: list[DrawnTrap] = []
    unplaced: list[Unplaced] = []
    kinds: list[str] = []  # of terrain that can be painted
    reach: list[Square] = []
    backdrop: Backdrop | None = None
    light: str = ""


class Drag(Struct):
    command: str
    sketch: Sketch


def _threatened(fight: Fight, creature: Creature | None) -> list[Square]:
    if creature is None or (box := box_of(fight, creature)) is None:
        return []
    weapons = threatening_weapons(fight, creature)
    farthest = max((reach_of(creature.sheet, weapon)[1] for weapon in weapons), default=0)
    near = set(around(box, 1, min(farthest, 100) // 5)) - set(box.squares) - fight.squares_of(WALL)
    return [
        square
        for square in sorted(near)
        if any(reaches_from(fight, creature, weapon, box, Box(*square)) for weapon in weapons)
        if not is_screened(fight, box, Box(*square), "effects", "blows")
    ]


def _token(fight: Fight, creature: Creature, box: Box, label: str, actor: Creature | None) -> Token:
    is_open = actor is not None and actor.opposes(creature) and not creature.is_down
    return Token(
        id=creature.id,
        word=quoted(creature.id),
        name=creature.name,
        label=label,
        side=creature.side,
        x=box.x,
        y=box.y,
        size=1 if creature.mount else box.side,
        height=creature.height,
        health=max(0, creature.hp) / max(1, creature.sheet.max_hp.value),
        down=creature.is_down,
        prone=creature.has("prone"),
        faint=creature.hidden or creature.has("invisible"),
        flanked=bool(is_open and actor and threatens_with(fight, actor, creature) and flanks(fight, actor, creature)),
    )


def tokens(fight: Fight, actor: Creature | None) -> list[Token]:
    """In the order of drawing."""
    placed = [(creature, box) for creature in fight.order if (box := box_of(fight, creature))]
    placed.sort(key=lambda each: (not each[0].is_down, bool(each[0].mount), -each[1].side))
    labels = token_labels({creature.id: creature.name for creature, _ in placed})
    return [_token(fight, creature, box, labels[creature.id], actor) for creature, box in placed]


def shown_zones(fight: Fight, casters: Container[str] | None) -> list[ShownZone]:
    """Of these casters, or of all. A field of antimagic goes where its caster goes."""
    lying = [(zone.cause.source, ShownZone(zone.cause.name, zone.squares)) for zone in fight.zones if zone.squares]
    for bearer in fight.creatures.values():
        if bearer.has(SOURCE) and (box := box_of(fight, bearer)) and (field := bearer.granting(SOURCE)):
            feet = max(
                Figures(bearer.sheet, each).number(aura.feet)
                for each, aura in bearer.sheet.auras
                if SUPPRESSED in aura.grants
            )
            lying.append((bearer.id, ShownZone(field.name, sorted(surrounding(fight, box, feet)))))
    return [zone for source, zone in lying if casters is None or source in casters]


def board(fight: Fight, actor: Creature | None, shown: Creature | None) -> Board:
    return Board(
        tokens=tokens(fight, actor),
        terrain={kind: sorted(squares) for kind, squares in fight.terrain.items()},
        zones=shown_zones(fight, None),
        walls=drawn_walls(fight, is_gm=True),
        traps=drawn_traps(fight),
        unplaced=[Unplaced(quoted(each.id), each.name) for each in fight.order if each.at is None],
        kinds=list(terrains()),
        reach=_threatened(fight, shown),
        backdrop=fight.backdrop,
        light=fight.light,
    )


def dragged(campaign: Campaign, who: str, squares: list[list[int]]) -> Drag | None:
    """A token that is dragged by way of these squares takes a step if it can, and otherwise moves."""
    fight = cast(Fight, campaign.state)
    goals = [(x, y) for x, y in squares if max(abs(x), abs(y)) <= MAP_EDGE]
    if who not in fight.creatures or not goals:
        return None
    mover = body_of(fight, fight.creatures[who])
    waypoints = route_by(fight, mover, goals)
    if not (strides := plan(fight, mover, waypoints, Gait())):
        return None
    verbs = ("crawl",) if mover.has("prone") else ("step", "move") if len(strides) == 1 else ("move",)
    tried = {
        command: campaign.obstacle(command)
        for verb in verbs
        for command in [f"{quoted(who)} {verb} {spelled(waypoints)}"]
    }
    command = next((each for each, obstacle in tried.items() if not obstacle), list(tried)[-1])
    return Drag(command, sketch_of_route(fight, mover, waypoints, command, tried[command] or ""))

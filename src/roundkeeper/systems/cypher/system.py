"""The Cypher house rules, as the engine sees them."""

from roundkeeper.engine.absence import ABSENCE_EVENTS
from roundkeeper.engine.clock import ClockSet
from roundkeeper.engine.events import kinds_of
from roundkeeper.engine.muster import Muster
from roundkeeper.engine.system import System
from roundkeeper.systems.cypher import (
    abilities,
    announcing,
    brownie_points,
    checks,
    clock,
    effects,
    experience,
    harm,
    outfitting,
    rests,
    rewriting,
    setup,
    tasks,
    turns,
)
from roundkeeper.systems.cypher.bots import BOTS
from roundkeeper.systems.cypher.events import SceneEvent
from roundkeeper.systems.cypher.house import HOUSE
from roundkeeper.systems.cypher.rulebook import RULEBOOK
from roundkeeper.systems.cypher.scene import Scene
from roundkeeper.systems.cypher.view import listing, view

_CHAPTERS = (
    setup,
    turns,
    tasks,
    checks,
    announcing,
    abilities,
    effects,
    harm,
    rests,
    clock,
    brownie_points,
    experience,
    outfitting,
    rewriting,
)

CYPHER = System(
    "cypher",
    Scene,
    (*kinds_of(SceneEvent), *ABSENCE_EVENTS, ClockSet),
    [chapter.command for chapter in _CHAPTERS],
    HOUSE,
    view,
    listing=listing,
    rulebook=RULEBOOK,
    muster=Muster(setup.reinforce),
    bots=BOTS,
)

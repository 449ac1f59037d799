"""Pathfinder, as the engine sees it."""

from roundkeeper.engine.events import kinds_of
from roundkeeper.engine.muster import Muster
from roundkeeper.engine.system import System
from roundkeeper.systems.pathfinder import (
    board,
    clearing,
    digest,
    encounters,
    explain,
    joining,
    paper,
    rulings,
    setup,
    updating,
)
from roundkeeper.systems.pathfinder.bots.turn import BOTS
from roundkeeper.systems.pathfinder.combat import (
    attacks,
    charge,
    coup_de_grace,
    feats,
    grapple,
    groping,
    hands,
    maneuvers,
    mounted,
    movement,
    opportunity,
    readied,
    rushes,
    special,
    splash,
    spring,
    stunning_fist,
    surroundings,  # noqa: F401  (it has no commands, but listens to moments)
    swallow,
    turns,
)
from roundkeeper.systems.pathfinder.events import FightEvent
from roundkeeper.systems.pathfinder.features import (
    fighter,  # noqa: F401  (it has no commands, but listens to moments)
    monk,
    paladin,
    performance,
    rage,
    rage_powers,
    ranger,
    rogue,  # noqa: F401  (it has no commands, but listens to moments)
    wild_shape,
)
from roundkeeper.systems.pathfinder.fight import Fight
from roundkeeper.systems.pathfinder.house import HOUSE
from roundkeeper.systems.pathfinder.listing import listing
from roundkeeper.systems.pathfinder.magic import abilities, casting, channeling, counters, items, workings
from roundkeeper.systems.pathfinder.odds import telling
from roundkeeper.systems.pathfinder.rewards import accounts, carrying, coins, experience, finds, levelling
from roundkeeper.systems.pathfinder.skills import checks, healing
from roundkeeper.systems.pathfinder.view import view
from roundkeeper.systems.pathfinder.world import clock, hazards, loads, objects, wand_healing

# In the order that help lists their commands.
_CHAPTERS = [
    paper,  # first, so that the forms of `add` and `update` open on its totals
    joining,
    setup,
    clearing,
    updating,
    encounters,
    turns,
    rulings,
    explain,
    telling,
    movement,
    attacks,
    charge,
    coup_de_grace,
    splash,
    special,
    maneuvers,
    rushes,
    grapple,
    spring,
    swallow,
    groping,
    opportunity,
    readied,
    hands,
    mounted,
    feats,
    checks,
    healing,
    rage,
    rage_powers,
    paladin,
    monk,
    stunning_fist,
    performance,
    ranger,
    wild_shape,
    casting,
    items,
    channeling,
    counters,
    abilities,
    workings,
    clock,
    wand_healing,
    hazards,
    objects,
    loads,
    board,
    experience,
    levelling,
    coins,
    finds,
    carrying,
    accounts,
]

PATHFINDER = System(
    "pathfinder",
    Fight,
    kinds_of(FightEvent),
    [chapter.command for chapter in _CHAPTERS],
    HOUSE,
    view,
    listing=listing,
    rulebook=digest,
    muster=Muster(setup.reinforce, updating.TEMPLATE_CHANGES),
    bots=BOTS,
)

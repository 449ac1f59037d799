"""Pathfinder, as the engine sees it."""

from roundkeeper.engine.events import kinds_of
from roundkeeper.engine.muster import Muster
from roundkeeper.engine.system import System
from roundkeeper.systems.pathfinder.abilities import (  # noqa: F401  (they only listen)
    assassin,
    awesome_blow,
    carried_spells,
    casting_powers,
    channeling,
    chronicler,
    claws,
    dragon_form,
    duelist,
    enchanting,
    familiars,
    hiding,
    item_areas,
    item_calling,
    item_handling,
    item_tables,
    magic_arms,
    magic_items,
    magic_rods,
    monk,
    monsters,
    named_arms,
    paladin,
    performance,
    rage,
    ranger,
    rogue,
    sanctuaries,
    specialties,
    spell_storing,
    spells,
    swaying,
    synthesis,
    travel,
    using,
    walls,
    wild_shape,
)
from roundkeeper.systems.pathfinder.analysis.bots.turn import BOTS
from roundkeeper.systems.pathfinder.analysis.odds import telling
from roundkeeper.systems.pathfinder.model.house import HOUSE
from roundkeeper.systems.pathfinder.play import (
    board,
    clearing,
    cues,
    digest,
    doors,
    encounters,
    explain,
    giving,
    granting,
    joining,
    offer_listing,
    own_effects,
    paper,
    partitions,
    rulings,
    setup,
    traps,
    updating,
)
from roundkeeper.systems.pathfinder.play.digest.own import own_entry
from roundkeeper.systems.pathfinder.play.drafts import taking
from roundkeeper.systems.pathfinder.play.listing import listing
from roundkeeper.systems.pathfinder.play.rewards import accounts, carrying, coins, experience, finds, levelling
from roundkeeper.systems.pathfinder.play.view import view, view_of_changes
from roundkeeper.systems.pathfinder.rules import (
    mounted,
    opportunity,
)
from roundkeeper.systems.pathfinder.rules.attack import (
    attacks,
    coup_de_grace,
    feat_actions,
    groping,
    splash,
)
from roundkeeper.systems.pathfinder.rules.gear import (
    handling,
    returning,  # noqa: F401  (it only listens)
)
from roundkeeper.systems.pathfinder.rules.grappling import (
    grapple,
    swallow,
)
from roundkeeper.systems.pathfinder.rules.magic import casting, counters, items, preparing
from roundkeeper.systems.pathfinder.rules.maneuvers import special_actions, weapon_maneuvers
from roundkeeper.systems.pathfinder.rules.movement import (
    charge,
    flyby,
    moves,
    rushes,
    spring_attack,
)
from roundkeeper.systems.pathfinder.rules.outcomes import surroundings  # noqa: F401  (it has no commands, but listens to moments)
from roundkeeper.systems.pathfinder.rules.skills import checks, healing, knowledge
from roundkeeper.systems.pathfinder.rules.turns import readied, rounds
from roundkeeper.systems.pathfinder.rules.using import (
    triggers,  # noqa: F401  (it only listens)
    wearing,
)
from roundkeeper.systems.pathfinder.rules.world import clock, flight, hazards, loads, objects, wand_healing
from roundkeeper.systems.pathfinder.rules.world.traps import disabling, finding, searching, springing
from roundkeeper.systems.pathfinder.state.events import FightEvent
from roundkeeper.systems.pathfinder.state.fight import Fight

# In the order that help lists their commands.
_CHAPTERS = [
    paper,  # first, so that the forms of `add` and `update` open on its totals
    joining,
    setup,
    clearing,
    updating,
    taking,
    encounters,
    rounds,
    rulings,
    granting,
    giving,
    explain,
    offer_listing,
    cues,
    telling,
    moves,
    doors,
    attacks,
    charge,
    coup_de_grace,
    splash,
    special_actions,
    weapon_maneuvers,
    rushes,
    grapple,
    spring_attack,
    flyby,
    flight,
    swallow,
    groping,
    opportunity,
    readied,
    handling,
    wearing,
    mounted,
    feat_actions,
    checks,
    knowledge,
    searching,
    disabling,
    healing,
    rage,
    paladin,
    monk,
    performance,
    ranger,
    wild_shape,
    casting,
    casting_powers,
    preparing,
    items,
    channeling,
    counters,
    using,
    own_effects,
    clock,
    wand_healing,
    hazards,
    traps,
    springing,
    finding,
    objects,
    loads,
    board,
    partitions,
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
    view_of_changes=view_of_changes,
    own_entry=own_entry,
    muster=Muster(setup.reinforce, updating.TEMPLATE_CHANGES),
    bots=BOTS,
)

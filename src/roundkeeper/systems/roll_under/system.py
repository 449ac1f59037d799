"""The roll-under game, as the engine sees it."""

from roundkeeper.engine.absence import ABSENCE_EVENTS
from roundkeeper.engine.clock import ClockSet
from roundkeeper.engine.events import kinds_of
from roundkeeper.engine.muster import Muster
from roundkeeper.engine.system import System
from roundkeeper.systems.roll_under import clock, defining, odds, play, rulebook, rulings, setup, turns
from roundkeeper.systems.roll_under.bots import BOTS
from roundkeeper.systems.roll_under.encounter import Encounter
from roundkeeper.systems.roll_under.events import EncounterEvent
from roundkeeper.systems.roll_under.files import SYSTEM_NAME
from roundkeeper.systems.roll_under.house import HOUSE
from roundkeeper.systems.roll_under.view import listing, view

ROLL_UNDER = System(
    SYSTEM_NAME,
    Encounter,
    (*kinds_of(EncounterEvent), *ABSENCE_EVENTS, ClockSet),
    [chapter.command for chapter in (setup, defining, turns, play, odds, rulings, clock)],
    HOUSE,
    view,
    listing=listing,
    rulebook=rulebook,
    own_entry=rulebook.own_entry,
    muster=Muster(setup.reinforce),
    bots=BOTS,
)

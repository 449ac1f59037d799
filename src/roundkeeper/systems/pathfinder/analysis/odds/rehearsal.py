"""A dry run of a command, to learn which blows it strikes and what the rules have against it."""

from collections.abc import Sequence
from typing import NamedTuple

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Overruled
from roundkeeper.engine.language import Language
from roundkeeper.engine.table import Library
from roundkeeper.systems.pathfinder.abilities import casting_powers, channeling, using
from roundkeeper.systems.pathfinder.analysis.odds.loaded import Loaded
from roundkeeper.systems.pathfinder.rules.attack import attacks
from roundkeeper.systems.pathfinder.rules.attack.strike import Striking
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.grappling import grapple
from roundkeeper.systems.pathfinder.rules.magic import casting, items
from roundkeeper.systems.pathfinder.rules.maneuvers import special_actions, weapon_maneuvers
from roundkeeper.systems.pathfinder.rules.moments import Order, listens
from roundkeeper.systems.pathfinder.rules.movement import charge, rushes
from roundkeeper.systems.pathfinder.rules.skills import checks
from roundkeeper.systems.pathfinder.state.fight import Fight, Table

VERBS = (
    *("attack", "full-attack", "follow-up", "charge"),
    *("trip", "disarm", "sunder", "bull-rush", "overrun", "grapple", "maintain", "escape"),
    *("feint", "demoralize", "stabilize", "aid", "check", "save"),
)
MAGIC_VERBS = ("cast", "touch", "use", "channel", "activate", "read")
LANGUAGE = Language(
    usage
    for chapter in (
        attacks,
        charge,
        weapon_maneuvers,
        rushes,
        grapple,
        special_actions,
        checks,
        casting,
        casting_powers,
        using,
        channeling,
        items,
    )
    for usage in chapter.command
    if usage.position == 1 and usage.verb in VERBS + MAGIC_VERBS
)


class Planned(NamedTuple):
    """A blow, and the fight just before its roll."""

    fight: Fight
    attacker: str
    target: str
    blow: Blow


class Rehearsal(Loaded):
    """Every blow misses, so that none cuts the others short."""

    def __init__(self, fight: Fight, library: Library) -> None:
        super().__init__(fight, library)
        self.blows: list[Planned] = []

    @property
    def objections(self) -> list[str]:
        return [event.message for event in self.events if isinstance(event, Overruled)]


@listens(Striking, Order.CONSEQUENCE)
def note_blow(table: Table, moment: Striking) -> None:
    if isinstance(table, Rehearsal):
        table.blows.append(Planned(table.state.fork(), moment.actor.id, moment.target.id, moment.blow))
        table.shown = [*[0] * len(table.rolled), 1]


def uninterrupted(fight: Fight) -> Fight:
    calm = fight.fork()
    for creature in calm.creatures.values():
        creature.opportunities, creature.readied = "never", None
    return calm


def perform(table: Loaded, words: Sequence[str]) -> str:
    """Run the command, and return the id of its actor."""
    usage, given = LANGUAGE.parse(list(words), table.state, table.library)
    if usage.verb in ("check", "save") and given.keys().isdisjoint(("dc", "task", "who")):
        raise Refused(f"The odds of a {usage.verb} need a DC. Add: dc N")
    usage.run(table, given)
    return str(given["actor"].id)

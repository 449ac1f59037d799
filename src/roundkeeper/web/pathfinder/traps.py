"""Traps as the map draws them and their dialog lists them."""

from typing import cast

from msgspec import Struct

from roundkeeper.engine.language import quoted
from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.content.homebrew import traps_in
from roundkeeper.systems.pathfinder.play.traps import figures_of, heading_of, kinds_of_trap, state_of
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.challenge import rating_of


class DrawnTrap(Struct):
    name: str
    x: int
    y: int
    size: int
    live: bool
    secret: bool


class TrapRow(Struct, kw_only=True, rename="camel"):
    word: str
    name: str
    state: str
    is_armed: bool
    is_live: bool
    is_known: bool
    place: str
    heading: str
    effect: str


class TrapKind(Struct, rename="camel"):
    name: str
    cr: str
    summary: str
    is_defined: bool  # by the form, so it can be forgotten


class TrapKinds(Struct):
    kinds: list[TrapKind]
    faults: list[str]


def drawn_traps(fight: Fight) -> list[DrawnTrap]:
    """Players get those of the table as they know it."""
    return [
        DrawnTrap(trap.name, box.x, box.y, box.side, trap.readiness == "armed" or bool(trap.going), not trap.handle)
        for trap in fight.traps.values()
        if (box := trap.box)
    ]


def trap_rows(fight: Fight) -> list[TrapRow]:
    return [
        TrapRow(
            word=quoted(which),
            name=trap.name.capitalize(),
            state=state_of(trap),
            is_armed=trap.readiness == "armed" and not trap.going,
            is_live=trap.readiness == "armed" or bool(trap.going),
            is_known=bool(trap.handle),
            place=f"{trap.at[0]},{trap.at[1]}" if trap.at else "",
            heading=heading_of(trap),
            effect=figures_of(trap.facts),
        )
        for which, trap in fight.traps.items()
    ]


def trap_kinds(campaign: Campaign) -> TrapKinds:
    fight = cast(Fight, campaign.state)
    kinds = [
        TrapKind(name, str(facts.cr), facts.summary, name in fight.own_traps)
        for name, facts in kinds_of_trap(fight, campaign.shelf).items()
    ]
    kinds.sort(key=lambda each: (not each.is_defined, rating_of(each.cr) or 0))
    return TrapKinds(kinds, list(traps_in(campaign.shelf.homebrew())[1]))

"""A trap at the table."""

from typing import Literal

from roundkeeper.systems.pathfinder.model.effects import Instant, Stored
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.traps import TrapFacts

Readiness = Literal["armed", "sprung", "disabled"]


class Going(Stored, frozen=True, kw_only=True):
    """It has been sprung, and will strike again or for the first time."""

    due: Instant
    left: int  # rounds
    caught: dict[str, tuple[int, int] | None]  # by identity: where each stood


class Trap(Stored, frozen=True, kw_only=True):
    name: str
    facts: TrapFacts  # with its spell filled in, so that a campaign needs no file to play on
    at: tuple[int, int] | None = None
    readiness: Readiness = "armed"
    handle: str = ""  # what players call it once they know of it, since its id may say too much
    is_understood: bool = False  # they know its name too
    is_counted: bool = False  # its XP is due, or given
    passed_by: tuple[str, ...] = ()  # the identities of those who have had their free check to spot it
    work: dict[str, int] = {}  # by identity: the rounds of disabling that are left
    going: Going | None = None

    @property
    def box(self) -> Box | None:
        """The squares that set it off."""
        area = self.facts.area
        side = max(1, int(area.feet) // 5) if area and area.shape == "cube" else 1
        return Box(*self.at, side) if self.at else None

    @property
    def known_as(self) -> str:
        return self.name if self.is_understood else "magic trap" if self.facts.magic else "trap"

    @property
    def as_foe(self) -> Profile:
        """For its XP and its share of an encounter's difficulty."""
        return Profile(name=self.name, cr=str(self.facts.cr))

    def as_new(self) -> "Trap":
        return Trap(name=self.name, facts=self.facts, at=self.at)

    def as_known(self) -> "Trap":
        box = self.box
        facts = TrapFacts(magic=self.facts.magic, area=self.facts.area if box and box.side > 1 else None)
        return Trap(
            name=self.known_as,
            facts=facts,
            at=self.at,
            readiness=self.readiness if self.going is None else "armed",
            handle=self.handle,
            is_understood=True,
            work=self.work,
        )

"""The state of a Cypher table."""

from typing import Literal

from msgspec import Struct, structs

from roundkeeper.engine.absence import Company
from roundkeeper.engine.gathering import Participant, rekeyed
from roundkeeper.engine.table import Table as AnyTable
from roundkeeper.systems.cypher.kit import Kit, Trait, TraitKind
from roundkeeper.systems.cypher.pools import STATS, Pools, Stat
from roundkeeper.systems.cypher.rolls import Effect, Plan, RestRoll, TaskRoll

Track = Literal["hale", "impaired", "debilitated", "dead"]
TRACK: tuple[Track, ...] = ("hale", "impaired", "debilitated", "dead")  # by the number of empty pools
Treated = Literal["", "failed", "healed"]
AdvanceKind = Literal["pools", "edge", "effort", "skill"]


class Boon(Struct, frozen=True, omit_defaults=True):
    """Help with the next task, or with the next one that involves a certain creature."""

    source: str
    bonus: int = 0
    assets: int = 0
    against: str = ""


class Announcement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the GM has told a player to roll: a task of an open difficulty, or a defense against `foe`."""

    stat: Stat
    difficulty: int = 0
    skill: str = ""
    failed: bool = False  # so another try is a retry
    foe: str = ""
    pool: Stat | None = None  # that the foe's damage is aimed at

    def covers(self, plan: Plan) -> bool:
        if self.foe:
            return plan.purpose == "defense" and plan.other == self.foe
        return plan.purpose == "task" and (plan.stat, plan.steps.parts[0].value) == (self.stat, self.difficulty)


class Lasting(Struct, frozen=True):
    rounds: int  # in all
    left: int


class Creature(Participant, kw_only=True, omit_defaults=True):
    kit: Kit = Kit()
    lasting: dict[str, Lasting] = {}
    loses_turn: bool = False


class Opponent(Creature, kw_only=True, tag="opponent"):
    level: int
    health: int
    max_health: int
    damage: int
    kind: str = ""  # of the damage that it deals

    @property
    def out(self) -> bool:
        return self.health == 0


class Character(Creature, kw_only=True, tag="character"):
    pools: Pools
    max_pools: Pools
    edge: Pools = Pools()
    effort: int = 1
    tier: int = 1
    traits: dict[str, TraitKind] = {}
    xp: int = 0
    advances: tuple[AdvanceKind, ...] = ()  # bought at this tier
    brownie_points: int = 0
    rests_used: int = 0
    recovery: int = 0  # points from a rest, still to be divided

    early: bool | None = None  # acts before the opponents; unknown until initiative is rolled
    tasks_left: int = 1
    feet_moved: int = 0  # this round, as part of another task
    last_roll: TaskRoll | RestRoll | None = None
    effect: Effect | None = None  # from the last roll, and not yet settled
    unspent: tuple[Effect, ...] = ()  # the minor and major effects of earlier rolls
    treated: Treated = ""  # how healing by skill has gone for it today
    boons: tuple[Boon, ...] = ()
    may_retry: bool = True
    announced: Announcement | None = None

    @property
    def to_spend(self) -> tuple[Effect, ...]:
        """Its minor and major effects, the latest first."""
        return (self.effect, *self.unspent) if self.effect in ("minor", "major") else self.unspent

    @property
    def at_ease(self) -> "Character":
        """Without all that is of its moment: its place in a fight, its last roll and what that gave it."""
        return structs.replace(
            self,
            loses_turn=False,
            recovery=0,
            early=None,
            tasks_left=1,
            feet_moved=0,
            last_roll=None,
            effect=None,
            unspent=(),
            boons=(),
            may_retry=True,
            announced=None,
        )

    @property
    def track(self) -> Track:
        return TRACK[sum(self.pools[stat] == 0 for stat in STATS)]

    @property
    def out(self) -> bool:
        return self.track == "dead"


class Scene(Company[Character | Opponent], kw_only=True):
    traits: dict[str, Trait] = {}  # the table's own
    round: int = 0  # 0 outside an encounter
    turn: str = ""
    clock: int = 0  # rounds since the table began
    rested: dict[str, int] = {}  # the rounds that each has rested in the present break

    def sides(self) -> dict[str, str]:
        return {who: "party" if isinstance(each, Character) else "foes" for who, each in self.creatures.items()}

    def let_go(self, who: str) -> None:
        if isinstance(leaving := self.creatures[who], Character):
            self.creatures[who] = leaving.at_ease
        for each in self.characters:
            if each.announced and each.announced.foe == who:
                each.announced = None
        super().let_go(who)

    def refile(self, old: str, new: str) -> None:
        super().refile(old, new)
        self.rested = rekeyed(self.rested, old, new)
        for each in self.characters:
            each.boons = tuple(
                structs.replace(boon, against=new) if boon.against == old else boon for boon in each.boons
            )

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def characters(self) -> list[Character]:
        return [each for each in self.creatures.values() if isinstance(each, Character)]

    @property
    def opponents(self) -> list[Opponent]:
        return [each for each in self.creatures.values() if isinstance(each, Opponent)]

    @property
    def order(self) -> list[Character | Opponent]:
        """Those who won initiative, the opponents, then the rest; each group in the order added."""
        return sorted(self.creatures.values(), key=group_of)


def group_of(creature: Character | Opponent) -> int:
    if isinstance(creature, Opponent):
        return 1
    return 2 if creature.early is False else 0


Table = AnyTable[Scene]

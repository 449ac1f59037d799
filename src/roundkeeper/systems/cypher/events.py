"""All that can change a Cypher table. Each event does its bookkeeping and holds no rule."""

import copy

from msgspec import structs

from roundkeeper.engine.events import PARTY, Event, Said, joining
from roundkeeper.systems.cypher.kit import Kit, Trait, TraitKind
from roundkeeper.systems.cypher.pools import Pools
from roundkeeper.systems.cypher.rolls import Effect, RestRoll, TaskRoll
from roundkeeper.systems.cypher.scene import (
    AdvanceKind,
    Announcement,
    Boon,
    Character,
    Lasting,
    Opponent,
    Scene,
    Treated,
)


class SceneEvent(Event, frozen=True):
    pass


class CreatureEvent(SceneEvent, frozen=True):
    """Unless it says otherwise, it sets the creature's fields of the same names as its own."""

    who: str

    def apply(self, state: Scene) -> None:
        self.copy_onto(state.creatures[self.who], leaving_out="who")


class Joined(SceneEvent, frozen=True, tag="joined"):
    creature: Character | Opponent

    def apply(self, state: Scene) -> None:
        state.creatures[self.creature.id] = copy.copy(self.creature)

    def tell(self) -> Said:
        side = PARTY if isinstance(self.creature, Character) else "foes"
        return joining(self.creature.id, self.creature.name, side)


class TurnSet(SceneEvent, frozen=True, tag="turn-set"):
    round: int
    turn: str

    def apply(self, state: Scene) -> None:
        state.round, state.turn = self.round, self.turn


class RestedSet(SceneEvent, frozen=True, tag="rested-set"):
    rested: dict[str, int]

    def apply(self, state: Scene) -> None:
        state.rested = self.rested


class DawnedAway(SceneEvent, frozen=True, tag="dawned-away"):
    """A new day comes to those who are not at the table too."""

    def apply(self, state: Scene) -> None:
        state.away = {key: structs.replace(each, rests_used=0, treated="") for key, each in state.away.items()}


class TraitDefined(SceneEvent, frozen=True, tag="trait-defined"):
    name: str
    trait: Trait

    def apply(self, state: Scene) -> None:
        state.traits = {**state.traits, self.name: self.trait}


class KitSet(CreatureEvent, frozen=True, tag="kit-set"):
    kit: Kit


class TraitsSet(CreatureEvent, frozen=True, tag="traits-set"):
    traits: dict[str, TraitKind]


class PoolsSet(CreatureEvent, frozen=True, tag="pools-set"):
    pools: Pools


class HealthSet(CreatureEvent, frozen=True, tag="health-set"):
    health: int


class InitiativeSet(CreatureEvent, frozen=True, tag="initiative-set"):
    early: bool | None


class BudgetSet(CreatureEvent, frozen=True, tag="budget-set"):
    tasks_left: int = 1
    feet_moved: int = 0


class RollKept(CreatureEvent, frozen=True, tag="roll-kept"):
    last_roll: TaskRoll | RestRoll | None


class EffectSet(CreatureEvent, frozen=True, tag="effect-set"):
    effect: Effect | None


class UnspentSet(CreatureEvent, frozen=True, tag="unspent-set"):
    unspent: tuple[Effect, ...]


class TreatedSet(CreatureEvent, frozen=True, tag="treated-set"):
    treated: Treated


class BoonsSet(CreatureEvent, frozen=True, tag="boons-set"):
    boons: tuple[Boon, ...]


class RetrySet(CreatureEvent, frozen=True, tag="retry-set"):
    may_retry: bool


class AnnouncedSet(CreatureEvent, frozen=True, tag="announced-set"):
    announced: Announcement | None


class LastingSet(CreatureEvent, frozen=True, tag="lasting-set"):
    lasting: dict[str, Lasting]


class TurnLossSet(CreatureEvent, frozen=True, tag="turn-loss-set"):
    loses_turn: bool


class RestsSet(CreatureEvent, frozen=True, tag="rests-set"):
    rests_used: int


class RecoverySet(CreatureEvent, frozen=True, tag="recovery-set"):
    recovery: int


class BrowniePointsSet(CreatureEvent, frozen=True, tag="brownie-points-set"):
    brownie_points: int


class XpSet(CreatureEvent, frozen=True, tag="xp-set"):
    xp: int


class Advanced(CreatureEvent, frozen=True, tag="advanced"):
    pools: Pools
    max_pools: Pools
    edge: Pools
    effort: int
    kit: Kit
    tier: int
    advances: tuple[AdvanceKind, ...]


class FiguresSet(CreatureEvent, frozen=True, tag="figures-set"):
    max_pools: Pools
    edge: Pools
    effort: int
    tier: int
    xp: int


class ThreatSet(CreatureEvent, frozen=True, tag="threat-set"):
    level: int
    health: int
    max_health: int
    damage: int

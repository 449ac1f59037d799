"""All that can change a Pathfinder table. Each event does its bookkeeping and holds no rule."""

from collections.abc import Collection

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY, Audience
from roundkeeper.engine.events import Detail, Event, Said, Tone, Who, joining
from roundkeeper.engine.phrases import Phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.edges import Edge
from roundkeeper.systems.pathfinder.model.effects import Effect, Instant
from roundkeeper.systems.pathfinder.model.profile import PreparedLevel, Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.model.walls import Wall
from roundkeeper.systems.pathfinder.state.cards import Cards
from roundkeeper.systems.pathfinder.state.creature import Budget, Creature, Readied, Recovery, Square, Standing
from roundkeeper.systems.pathfinder.state.fight import Backdrop, Fight, Light, Thing, Zone
from roundkeeper.systems.pathfinder.stats.gear import Item


class FightEvent(Event, frozen=True):
    """Unless it says otherwise, an event sets the fight's fields of the same names as its own."""

    def apply(self, state: Fight) -> None:
        self.copy_onto(state)


class CreatureEvent(FightEvent, frozen=True):
    """Likewise for one creature's fields."""

    who: str

    def apply(self, state: Fight) -> None:
        self.copy_onto(state.creatures[self.who], leaving_out="who")


class Joined(CreatureEvent, frozen=True, tag="joined"):
    name: str
    profile: Profile
    gear: tuple[Item, ...]
    side: str
    group: str = ""

    def apply(self, state: Fight) -> None:
        state.creatures[self.who] = Creature(
            id=self.who, name=self.name, profile=self.profile, gear=self.gear, side=self.side, group=self.group
        )
        state.own_magic = state.own_magic.joined(self.profile.own_magic)

    def tell(self) -> Said:
        return joining(self.who, self.name, self.side)


class RecordsSet(CreatureEvent, frozen=True, tag="records-set"):
    homebrew: tuple[Held, ...]
    own_magic: OwnMagic | None
    given: tuple[Held, ...]
    withheld: tuple[str, ...]

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        creature.profile = structs.replace(
            creature.profile, homebrew=self.homebrew, own_magic=self.own_magic, given=self.given, withheld=self.withheld
        )
        state.own_magic = state.own_magic.joined(self.own_magic)


class OwnMagicSet(FightEvent, frozen=True, tag="own-magic-set"):
    own_magic: OwnMagic


class Placed(CreatureEvent, frozen=True, tag="placed"):
    at: Square | None
    height: int = 0


class SummonerSet(CreatureEvent, frozen=True, tag="summoner-set"):
    summoner: str

    def apply(self, state: Fight) -> None:
        state.creatures[self.who].summoner = state.identity_of(self.summoner)


class InitiativeSet(CreatureEvent, frozen=True, tag="initiative-set"):
    initiative: tuple[float, float] | None


class BudgetSet(CreatureEvent, frozen=True, tag="budget-set"):
    budget: Budget


class WaitSet(CreatureEvent, frozen=True, tag="wait-set"):
    delaying: bool = False
    readied: Readied | None = None


class StandingAnswerSet(CreatureEvent, frozen=True, tag="standing-answer-set"):
    opportunities: Standing


class MountSet(CreatureEvent, frozen=True, tag="mount-set"):
    mount: str


class EngagedSet(CreatureEvent, frozen=True, tag="engaged-set"):
    engaged: tuple[str, ...]


class SideSet(CreatureEvent, frozen=True, tag="side-set"):
    side: str


class UsesSet(CreatureEvent, frozen=True, tag="uses-set"):
    used: dict[str, int]


class PreparedSet(CreatureEvent, frozen=True, tag="prepared-set"):
    prepared: tuple[PreparedLevel, ...]
    used: dict[str, int]


class LastCastSet(CreatureEvent, frozen=True, tag="last-cast-set"):
    last_cast: int


class RecoverySet(CreatureEvent, frozen=True, tag="recovery-set"):
    recovery: Recovery


class HealthChanged(CreatureEvent, frozen=True, tag="health-changed"):
    health: tuple[str, ...]
    falls: bool = False  # it was up until now

    def tell_players(self, party: Collection[str]) -> Said | None:
        """A foe that is down may be dying, stable or dead, and they cannot tell which."""
        if self.who in party:
            return self.tell()
        return Said("{} is down.", (Who(self.who),)) if self.falls else None

    def apply(self, state: Fight) -> None:
        state.creatures[self.who].health = self.health

    def tell(self) -> Said:
        if not self.health:
            return Said("{} is able to fight again.", (Who(self.who),), "good")
        tone: Tone = "good" if "stable" in self.health else "bad"
        return Said("{} is {}.", (Who(self.who), " and ".join(self.health)), tone, self.health[0])


class Damaged(CreatureEvent, frozen=True, tag="damaged"):
    amount: Total
    kind: str
    wounds: int  # how much of it went to hit points
    nonlethal: int
    hp: int  # left afterwards

    def apply(self, state: Fight) -> None:
        state.creatures[self.who].wounds += self.wounds
        state.creatures[self.who].nonlethal += self.nonlethal

    def tell(self) -> Said:
        kind = f"{self.kind} damage".strip()
        return Said(
            "{} takes {} {} ({} hp left).",
            (Who(self.who), self.amount, kind, self.hp),
            "bad" if self.amount.value else "plain",
            heard=Audience("", "{0} takes {1} damage."),
        )


class Healed(CreatureEvent, frozen=True, tag="healed"):
    amount: Total
    wounds: int
    nonlethal: int
    hp: int

    def apply(self, state: Fight) -> None:
        state.creatures[self.who].wounds -= self.wounds
        state.creatures[self.who].nonlethal -= self.nonlethal

    def tell(self) -> Said:
        return Said("{} heals {} (now {} hp).", (Who(self.who), self.amount, self.hp), "good", heard=ITS_PARTY)


class EffectSet(CreatureEvent, frozen=True, tag="effect-set"):
    """An effect begins, or takes the place of the one with its id."""

    effect: Effect

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        effects = {effect.id: effect for effect in (*creature.effects, self.effect)}
        creature.effects = tuple(effects.values())
        state.serial = max(state.serial, self.effect.id)


class EffectEnded(CreatureEvent, frozen=True, tag="effect-ended"):
    effect: int

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        creature.effects = tuple(effect for effect in creature.effects if effect.id != self.effect)


class ItemSet(CreatureEvent, frozen=True, tag="item-set"):
    """An item changes; or, at the index past the last, is gained."""

    index: int
    item: Item

    def apply(self, state: Fight) -> None:
        creature = state.creatures[self.who]
        creature.gear = (*creature.gear[: self.index], self.item, *creature.gear[self.index + 1 :])


class Checked(CreatureEvent, frozen=True, tag="checked"):
    """A d20 roll: an attack, a maneuver, a save or a check."""

    doing: str  # "attacks", "rolls Will"
    roll: Total
    natural: int | None
    target: str = ""
    means: str = ""  # "with longsword"
    measure: str = "DC"
    needed: Total | None = None
    verdict: str = ""
    topic: str = ""
    told: Phrase | None = None  # `doing`, for players; without it they hear nothing

    @property
    def succeeded(self) -> bool:
        return self.verdict in ("a hit", "a success")

    def apply(self, state: Fight) -> None:
        """It only tells."""

    def verdict_on(self, who: str) -> bool | None:
        return self.succeeded if self.who == who and self.needed else None

    def tell_players(self, party: Collection[str]) -> Said | None:
        """Never the number to beat. Of a foe, only its attacks; of a check, not whether it was enough."""
        is_theirs = self.who in party
        if self.told is None or not (is_theirs or self.target):
            return None
        aimed = (Who(self.target),) if self.target else ()
        is_judged = self.target or (self.topic == "saving throw" and self.needed)
        outcome: list[Detail] = [*([self.roll] if is_theirs else ()), *([self.verdict] if is_judged else ())]
        template = f"{{}} {self.told.template}{' {}' * len(aimed)}: {', '.join('{}' for _ in outcome)}."
        return Said(template, (Who(self.who), *self.told.details, *aimed, *outcome))

    def tell(self) -> Said:
        template, details = "{} {}", list[Detail]((Who(self.who), self.doing))
        for detail in (Who(self.target) if self.target else "", self.means):
            if detail:
                template += " {}"
                details.append(detail)
        template += ": "
        if self.natural is not None:
            bonus = self.roll.value - self.natural
            template += "{} − {} = " if bonus < 0 else "{} + {} = "
            details += [self.natural, abs(bonus)]
        template += "{}"
        details.append(self.roll)
        if self.needed:
            template += " against {} {}, {}"
            details += [self.measure, self.needed, self.verdict]
        return Said(template + ".", tuple(details), topic=self.topic)


class EncounterSet(FightEvent, frozen=True, tag="encounter-set"):
    running: bool
    aware: tuple[str, ...] = ()


class TimeSet(FightEvent, frozen=True, tag="time-set"):
    now: Instant
    round: int


class TurnSet(FightEvent, frozen=True, tag="turn-set"):
    turn: str
    turns: int
    interrupted: tuple[str, ...] = ()


class Lapsed(FightEvent, frozen=True, tag="lapsed"):
    lapsed: tuple[tuple[str, Effect], ...]


class TerrainSet(FightEvent, frozen=True, tag="terrain-set"):
    kind: str
    squares: tuple[Square, ...]
    painted: bool = True

    def apply(self, state: Fight) -> None:
        before = state.terrain.get(self.kind, frozenset())
        after = before.union(self.squares) if self.painted else before.difference(self.squares)
        state.terrain = {kind: squares for kind, squares in {**state.terrain, self.kind: after}.items() if squares}


class PartitionsSet(FightEvent, frozen=True, tag="partitions-set"):
    """An edge holds one kind at a time. Without a kind, these are cleared."""

    kind: str
    edges: tuple[Edge, ...]

    def apply(self, state: Fight) -> None:
        after = {kind: edges.difference(self.edges) for kind, edges in state.partitions.items()}
        after[self.kind] = after.get(self.kind, frozenset()).union(self.edges)
        state.partitions = {kind: edges for kind, edges in after.items() if kind and edges}


class LightSet(FightEvent, frozen=True, tag="light-set"):
    light: Light


class WaterSet(FightEvent, frozen=True, tag="water-set"):
    underwater: bool


class BackdropSet(FightEvent, frozen=True, tag="backdrop-set"):
    backdrop: Backdrop | None


class ZoneBegan(FightEvent, frozen=True, tag="zone-began"):
    zone: Zone

    def apply(self, state: Fight) -> None:
        state.zones += (self.zone,)
        state.serial = max(state.serial, self.zone.id)


class ZoneEnded(FightEvent, frozen=True, tag="zone-ended"):
    zone: int

    def apply(self, state: Fight) -> None:
        state.zones = tuple(zone for zone in state.zones if zone.id != self.zone)


class WallChanged(FightEvent, frozen=True, tag="wall-changed"):
    zone: int
    wall: Wall

    def apply(self, state: Fight) -> None:
        state.zones = tuple(
            structs.replace(zone, wall=self.wall) if zone.id == self.zone else zone for zone in state.zones
        )


class ThingSet(FightEvent, frozen=True, tag="thing-set"):
    name: str
    thing: Thing | None

    def apply(self, state: Fight) -> None:
        state.things = {name: thing for name, thing in {**state.things, self.name: self.thing}.items() if thing}


class PowerDefined(FightEvent, frozen=True, tag="power-defined"):
    power: Power

    def apply(self, state: Fight) -> None:
        state.defined = {**state.defined, self.power.name: self.power}


class CardsSet(FightEvent, frozen=True, tag="cards-set"):
    cards: Cards

    def apply(self, state: Fight) -> None:
        state.cards = self.cards

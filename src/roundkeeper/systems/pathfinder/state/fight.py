"""The state of a Pathfinder table."""

from collections.abc import Iterable
from typing import Literal

from msgspec import structs

from roundkeeper.engine.absence import Company
from roundkeeper.engine.events import PARTY
from roundkeeper.engine.table import Table as AnyTable
from roundkeeper.systems.pathfinder.model.edges import Edge
from roundkeeper.systems.pathfinder.model.effects import TOP, Cause, Effect, Instant, Stored
from roundkeeper.systems.pathfinder.model.profile import PreparedLevel, Profile
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.model.traps import TrapFacts
from roundkeeper.systems.pathfinder.model.walls import Wall
from roundkeeper.systems.pathfinder.state.cards import Cards
from roundkeeper.systems.pathfinder.state.creature import Creature, Square, Standing
from roundkeeper.systems.pathfinder.state.ledger import Ledger
from roundkeeper.systems.pathfinder.state.lore import Lore
from roundkeeper.systems.pathfinder.state.refiling import Refiling
from roundkeeper.systems.pathfinder.state.traps import Trap
from roundkeeper.systems.pathfinder.stats.gear import Item

Light = Literal["normal", "bright", "dim", "dark"]
WALL = "wall"


class Zone(Stored, frozen=True, kw_only=True):
    """A lasting area, such as a fog cloud. Without a map it has no squares, and only names who is in it."""

    id: int = 0
    cause: Cause
    squares: tuple[Square, ...] = ()
    caught: tuple[str, ...] = ()
    terrain: tuple[str, ...] = ()
    does: tuple[Step, ...] = ()  # to each creature in it, as that creature's turn starts
    ends: Instant | None = None
    span: tuple[int, int] | None = None  # the feet above the ground at which it begins and ends
    keeps_out: int = 0  # spells of up to this level
    bearer: str = ""  # the creature that it goes along with
    drift: tuple[int, int] | None = None  # the squares that it moves as its caster's turn starts
    wall: Wall | None = None  # it then has edges in place of squares


class Backdrop(Stored, frozen=True, kw_only=True):
    picture: str  # its name among the campaign's pictures
    squares_wide: int
    at: Square = (0, 0)


class Thing(Stored, frozen=True, kw_only=True):
    """A door, a chest or another object that can be smashed."""

    hardness: int
    hp: int
    break_dc: int
    size: int
    damage: int = 0


class Prepared(Stored, frozen=True, kw_only=True):
    """What was done to a creature before the table was saved. Its effects end so many rounds after 0."""

    group: str = ""
    identity: str = ""  # under which the ledger keeps its purse and finds
    is_fresh: bool = False  # it had fallen, so it comes as its block prints it
    gear: tuple[Item, ...] = ()
    effects: tuple[Effect, ...] = ()
    used: dict[str, int] = {}
    spells: tuple[PreparedLevel, ...] = ()  # those chosen at the table
    mount: str = ""
    opportunities: Standing = "ask"
    initiative: tuple[float, float] | None = None


class Member(Stored, frozen=True, kw_only=True):
    """One creature of a saved encounter."""

    profile: Profile
    who: str = ""  # its id if it is prepared; else nothing, or in version 0.1.0 its id or its group's
    name: str = ""
    side: str = "foes"
    at: Square | None = None
    height: int = 0
    hidden: bool = False
    prepared: Prepared | None = None


class Start(Stored, frozen=True, kw_only=True):
    """Where one of the party stands as a saved encounter begins."""

    who: str
    name: str
    at: Square
    height: int = 0


class Encounter(Stored, frozen=True, kw_only=True):
    members: tuple[Member, ...] = ()
    starts: tuple[Start, ...] = ()
    things: dict[str, Thing] = {}
    traps: dict[str, Trap] = {}
    zones: tuple[Zone, ...] = ()  # each ends so many rounds after 0
    terrain: dict[str, tuple[Square, ...]] = {}
    partitions: dict[str, tuple[Edge, ...]] = {}
    light: Light = "normal"
    underwater: bool = False
    backdrop: Backdrop | None = None
    notes: str = ""
    treasure: str = ""


def in_order(creatures: Iterable[Creature]) -> list[Creature]:
    """From the highest count down; those without one come last, in the order given."""
    return sorted(creatures, key=lambda each: each.initiative or (TOP, TOP), reverse=True)


class Fight(Company[Creature], kw_only=True):
    things: dict[str, Thing] = {}
    terrain: dict[str, frozenset[Square]] = {}  # by kind, walls too
    partitions: dict[str, frozenset[Edge]] = {}  # the GM's thin walls and doors, by kind
    zones: tuple[Zone, ...] = ()
    light: Light = "normal"
    underwater: bool = False
    backdrop: Backdrop | None = None
    defined: dict[str, Power] = {}  # the GM's own effects
    traps: dict[str, Trap] = {}
    own_traps: dict[str, TrapFacts] = {}  # the kinds that the GM has defined
    lore: dict[str, Lore] = {}  # by kind of creature
    own_magic: OwnMagic = OwnMagic()  # the homebrew spells that have come to this table
    encounters: dict[str, Encounter] = {}
    ledger: Ledger = Ledger()
    cards: Cards = Cards()

    running: bool = False
    round: int = 0  # 0 is the surprise round
    turn: str = ""
    aware: tuple[str, ...] = ()  # who acts in the surprise round
    now: Instant = (0, TOP, TOP)
    turns: int = 0  # how many have begun
    interrupted: tuple[str, ...] = ()  # whose turn had begun when a delayer stepped in before it
    lapsed: tuple[tuple[str, Effect], ...] = ()  # what ended as this turn began, should a delayer step in
    serial: int = 0  # the last id given to an effect or a zone

    def sides(self) -> dict[str, str]:
        return {who: creature.side for who, creature in self.creatures.items()}

    def keeps(self, who: str) -> bool:
        creature, origin = self.creatures[who], self.creatures[who].profile.origin
        if creature.side == PARTY:
            is_character = bool(origin or creature.profile.classes or creature.profile.on_paper)
        else:
            is_character = bool(origin and not origin.npc and not creature.is_down and not creature.group)
        return is_character or self.ledger.knows(who)

    def let_go(self, who: str) -> None:
        """`away` has the same keys as the ledger, and the last to leave comes last."""
        self.ledger = self.ledger.taking_back(self.creatures[who].gear)
        self.away = {key: each for key, each in self.away.items() if key != who}
        super().let_go(who)

    def built_from(self, character: str) -> list[str]:
        origins = {who: each.profile.origin for who, each in self.creatures.items()}
        own = [(bool(origin.companion), who) for who, origin in origins.items() if origin and origin.id == character]
        return [who for _, who in sorted(own)]

    def refile(self, old: str, new: str) -> None:
        super().refile(old, new)
        self.ledger = self.ledger.refiled(old, new)
        refiling = Refiling(old, new)
        for creature in self.creatures.values():
            refiling.creature(creature)
        self.aware, self.interrupted = refiling.ids(self.aware), refiling.ids(self.interrupted)
        self.lapsed = tuple((refiling.id(who), refiling.effect(effect)) for who, effect in self.lapsed)
        kept = (card for card in self.cards.waiting if all(old not in (e.holder, *e.targets) for e in card.reached))
        self.cards = structs.replace(self.cards, waiting=tuple(kept))
        self.zones = tuple(
            structs.replace(zone, cause=refiling.cause(zone.cause), caught=refiling.ids(zone.caught))
            for zone in self.zones
        )

    @property
    def clock(self) -> int:
        """Rounds since the campaign began."""
        return self.now[0]

    @property
    def surprise(self) -> bool:
        return self.running and self.round == 0

    @property
    def order(self) -> list[Creature]:
        return in_order(self.creatures.values())

    def after(self, rounds: int) -> Instant:
        """When something that begins now ends: just before this count, so many rounds on."""
        return self.now[0] + rounds, self.now[1], self.now[2]

    def foes_of(self, creature: Creature) -> list[Creature]:
        return in_order([other for other in self.creatures.values() if other.side != creature.side and not other.dead])

    def rider_of(self, mount: Creature) -> Creature | None:
        return next((creature for creature in self.creatures.values() if creature.mount == mount.id), None)

    def squares_of(self, kind: str) -> frozenset[Square]:
        painted = self.terrain.get(kind, frozenset())
        return painted.union(*(zone.squares for zone in self.zones if kind in zone.terrain)) if self.zones else painted

    def terrain_at(self, square: Square, height: int | None = None) -> list[str]:
        kinds = [kind for kind, squares in self.terrain.items() if square in squares]
        for zone in self.zones:
            is_level = height is None or zone.span is None or zone.span[0] <= height < zone.span[1]
            kinds += zone.terrain if is_level and square in zone.squares else ()
        return kinds


Table = AnyTable[Fight]

"""What is laid on a creature: conditions, spells, stances, and the GM's bonuses."""

from typing import Literal

from msgspec import Struct, structs

from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.earlier_effects import EARLIER_KINDS, changes_to
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Affliction, Modifier, Save, Step

# The round on the game clock, then the initiative count and its tie-breaker, negated so that later is greater.
Instant = tuple[int, float, float]
TOP = -1e9
KEPT_UP = "kept up"  # the kind of effect that marks a use which is paid for by the round
SWITCHED_OFF = "switched off"  # the kind of effect that stops a quality, whose key is the name of its cause
ADDS_UP = "critical"  # the kind of effect whose time or bleed adds to another's, as that of a critical feat does
A_NEGATIVE_LEVEL = (
    *(Modifier(to=stat, value=-1) for stat in ("attack", "cmd", "saves", "skills", "ability-checks", "caster-level")),
    Modifier(to="hp", value=-5),
)
WORN = "worn item"  # older campaigns hold a worn find's bonuses in such an effect; its record comes first
EXTRAORDINARY = "extraordinary"  # a power that is no magic counts as this
SUSPENDED = "suspended:"  # granted by an effect that counts for nothing while one of the name that follows lasts
_OWN_ORIGINS = ("gm", "aid", "drain")


class Stored(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Campaigns store these, so a field is never renamed and a new one has a default."""


class Cause(Stored, frozen=True, kw_only=True):
    """A spell, power or hazard at work: the figures that its steps need."""

    name: str
    source: str = ""  # a creature's id
    kind: str = "power"  # "spell", "power", "hazard", "poison", "disease", "curse"
    level: int = 0
    caster_level: int = 0
    ability: int = 0  # the casting ability's modifier
    save: Save | None = None
    dc: int = 0
    on_save: str = "negates"
    against: tuple[str, ...] = ()  # what it counts as, for immunities and bonuses on saves
    harmless: bool = False
    resistible: bool = False  # spell resistance applies
    lasts: str = ""  # a span, or nothing for no end
    sustained: bool = False  # it ends when its caster stops concentrating
    choice: str = ""
    metamagic: tuple[str, ...] = ()
    more_damage: int = 0  # on its first damage roll
    more_a_die: int = 0  # of damage
    more_from: str = ""  # the abilities behind those two
    more_rounds: int = 0
    more_time: int = 0  # in hundredths of its duration
    energy: str = ""  # that it deals in place of its own
    sways_undead: bool = False  # corporeal undead count as humanoids with minds
    may_stay: str = ""  # the kind of spells of which its caster may keep one permanent
    side_was: str = ""  # of the creature that it commands
    heals_more: bool = False  # as if empowered
    key: str = ""  # of the ability behind it


class Aim(Stored, frozen=True, kw_only=True):
    targets: tuple[str, ...] = ()
    square: tuple[int, int] | None = None
    summon: str = ""
    far: tuple[int, int] | None = None  # the other end of a wall
    height: int | None = None  # in feet: of an area's center or base, or of what a line or cone is pointed at


class Course(Stored, frozen=True, kw_only=True):
    """How far an affliction has run."""

    affliction: Affliction
    dc: int
    next_save: int  # a round on the game clock
    left: int | None  # saves to come; None until cured
    doses: int = 1
    saved: int = 0  # in a row
    struck: bool = False  # its initial effect has come


class Effect(Stored, frozen=True, kw_only=True):
    name: str
    id: int = 0  # given as it begins
    kind: str = ""  # a Cause's kind, "gm", "stance", "holding", "held", or another that a rule looks for
    source: str = ""  # the creature behind it
    conditions: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()  # their values are numbers by now
    grants: tuple[str, ...] = ()
    abilities: tuple[Held, ...] = ()
    temp_hp: int = 0
    amount: int = 0
    cause: Cause | None = None
    course: Course | None = None
    each_turn: tuple[Step, ...] = ()
    afterwards: tuple[Step, ...] = ()
    delivers: tuple[Step, ...] = ()  # a touch spell that is still held
    limb: str = ""  # the attack that made a hold
    aim: Aim | None = None  # where a long casting will go when it is complete
    form: Profile | None = None  # the body that it has taken: its size, speed and natural attacks
    save_ends: bool | Literal["once"] = False
    reminder: str = ""
    find: int = 0  # the worn item behind it, by its number in the ledger

    ends: Instant | None = None
    ends_on: tuple[str, ...] = ()
    turn_of: str = ""  # or it ends at an edge of this creature's turn
    edge: Literal["start", "end", "next-end"] = "start"
    began: int = 0  # the fight's count of turns at the time

    def __post_init__(self) -> None:
        if self.kind in EARLIER_KINDS:
            name, source, changes = changes_to(self)
            for field, value in (changes | {"cause": Cause(name=name, source=source, key=f"class:{name}")}).items():
                structs.force_setattr(self, field, None if field == "cause" and changes["kind"] == "aura" else value)

    @property
    def origin(self) -> str:
        """Effects of one origin do not stack. Each of the GM's commands is an origin of its own."""
        return f"{self.name} {self.id}" if self.kind in _OWN_ORIGINS else self.name

    def without_timing(self) -> "Effect":
        """Only what bears on a sheet's numbers. A shared sheet sees no more, so a field that it reads must be here."""
        return Effect(
            name=self.name,
            id=self.id if self.kind in _OWN_ORIGINS else 0,
            kind=self.kind,
            conditions=self.conditions,
            modifiers=self.modifiers,
            grants=self.grants,
            abilities=self.abilities,
            amount=self.amount,
            cause=self.cause and Cause(name=self.cause.name, against=self.cause.against),
        )


def is_suspended(effect: Effect, effects: tuple[Effect, ...]) -> bool:
    wards = [grant.removeprefix(SUSPENDED) for grant in effect.grants if grant.startswith(SUSPENDED)]
    return bool(wards) and any(each.name in wards for each in effects)

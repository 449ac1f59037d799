"""A creature in the fight: its printed self, and all that has happened to it."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Literal, Self, TypeVar

from msgspec import structs

from roundkeeper.engine.gathering import Participant
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP, Effect, Stored
from roundkeeper.systems.pathfinder.model.geometry import Box
from roundkeeper.systems.pathfinder.model.profile import PreparedLevel, Profile
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.arsenal import (
    Arsenal,
    arsenal_in_form,
    arsenal_of,
    with_changed_forms,
    with_what_is_lent,
)
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.printed_spells import IN_ITS_HP
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, sheet_of
from roundkeeper.systems.pathfinder.stats.weapons import Weapon

T = TypeVar("T")
Square = tuple[int, int]
Standing = Literal["ask", "always", "never"]
# Below 0 hit points: stable by its own check, stable by another's help, or awake again.
Recovery = Literal["", "stable", "tended", "awake"]
_SOURCES = frozenset(("profile", "gear", "effects", "health", "at", "height"))  # of the cached properties


class Swing(Stored, frozen=True, kw_only=True):
    """One attack of a full attack."""

    weapon: int  # an index into the arsenal
    penalties: tuple[tuple[str, int], ...] = ()
    role: Literal["", "main", "off-hand", "secondary"] = ""  # where it is not used as printed
    arrows: int = 1
    helpless_only: bool = False


class Budget(Stored, frozen=True, kw_only=True):
    """What a creature has used since its turn last began."""

    standard: bool = False
    move: bool = False
    swift: bool = False
    moved: int = 0  # feet
    diagonals: int = 0
    opportunities: int = 0
    marks: tuple[str, ...] = ()  # once-a-round things done: "step", "immediate", "hit:orc:claw"
    swings: tuple[Swing, ...] = ()  # the attacks of a full attack that are still to come


class Readied(Stored, frozen=True, kw_only=True):
    action: Literal["attack", "brace", "counterspell", "other"]
    trigger: str  # "approaches", "attacks", "casts", "moves", "charges", or the GM's own words
    watching: str = ""  # a creature's id; nothing for any foe
    target: str = ""
    weapon: str = ""


class Creature(Participant, kw_only=True, omit_defaults=True, dict=True):
    """Only events change one, and they replace a field's value rather than alter it."""

    profile: Profile
    side: str
    gear: tuple[Item, ...] = ()
    effects: tuple[Effect, ...] = ()
    health: tuple[str, ...] = ()  # the conditions that its wounds give it
    wounds: int = 0
    nonlethal: int = 0
    recovery: Recovery = ""
    at: Square | None = None
    height: int = 0  # feet above the ground
    initiative: tuple[float, float] | None = None  # the count, and what breaks a tie
    budget: Budget = Budget()
    delaying: bool = False
    readied: Readied | None = None
    opportunities: Standing = "ask"
    mount: str = ""
    summoner: str = ""  # the identity of whoever called it, if it is here to stay
    engaged: tuple[str, ...] = ()  # with whom it has lately traded blows; this stands in for a map
    used: dict[str, int] = {}  # of what comes back with a night's rest
    prepared: tuple[PreparedLevel, ...] = ()  # at the table, in place of its profile's
    last_cast: int | None = None  # the round on the game clock, for one who prepares spells

    def __setattr__(self, field: str, value: object) -> None:
        """The rules read what is derived hundreds of times for each change, so it is kept until one."""
        if field in _SOURCES:
            self.__dict__.clear()
        else:
            self.__dict__.pop("memory", None)
        super().__setattr__(field, value)

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what depends on the creature and the key alone. Any change forgets it."""
        memory: dict[Hashable, T] = self.__dict__.setdefault("memory", {})
        if key not in memory:
            memory[key] = work_out()
        return memory[key]

    def fork(self) -> Self:
        twin = structs.replace(self)
        twin.__dict__.update(self.__dict__)
        return twin

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.profile, self.gear, self.effects, self.health)

    @cached_property
    def has(self) -> Callable[[str], bool]:
        """A condition, feat, trait or anything that those grant."""
        return self.sheet.has

    @cached_property
    def box(self) -> Box | None:
        """Its own space. A rider's is its mount's: see `box_of`."""
        return Box(*self.at, self.sheet.squares, self.height // 5) if self.at else None

    @cached_property
    def arsenal(self) -> Arsenal:
        sheet = self.sheet
        if not (sheet.lent_to_weapons or sheet.switched_off or sheet.has(SUPPRESSED)):
            return self._own_arsenal()
        return sheet.remember("with what is lent", lambda: with_what_is_lent(sheet, self._own_arsenal()))

    def _own_arsenal(self) -> Arsenal:
        sheet = self.sheet
        if form := sheet.form:
            return sheet.remember("arsenal", lambda: arsenal_in_form(sheet, form))
        arsenal = arsenal_of(self.profile, self.gear)
        if any(item.form for item in self.gear):
            return sheet.remember("with changed forms", lambda: with_changed_forms(sheet, arsenal))
        return arsenal

    @property
    def hp(self) -> int:
        return self.sheet.max_hp.value - self.wounds

    @property
    def temp_hp(self) -> int:
        return sum(effect.temp_hp for effect in self.effects)

    @property
    def counted_temp_hp(self) -> int:
        """Those that its block prints among its hit points. They are lost first, and never healed."""
        return sum(effect.amount for effect in self.effects if IN_ITS_HP in effect.grants)

    @property
    def hurt(self) -> int:
        """Rises by exactly the damage taken, so that a rule can tell what an interruption cost."""
        return self.wounds + self.nonlethal - self.temp_hp - self.counted_temp_hp

    @cached_property
    def dead(self) -> bool:
        return "dead" in self.health

    @cached_property
    def can_act(self) -> bool:
        return not self.has("no-actions")

    @cached_property
    def is_down(self) -> bool:
        return self.dead or self.has("unconscious")

    @property
    def is_living(self) -> bool:
        return not (self.has("type:undead") or self.has("type:construct"))

    def opposes(self, other: "Creature") -> bool:
        return self.side != other.side

    def effects_of(self, kind: str, source: str | None = None) -> list[Effect]:
        if not self.effects:
            return []
        return [effect for effect in self.effects if effect.kind == kind and source in (None, effect.source)]

    def keeping_up(self, key: str) -> Effect | None:
        return next((effect for effect in self.effects_of(KEPT_UP) if effect.cause and effect.cause.key == key), None)

    def granting(self, feature: str) -> Effect | None:
        return next((effect for effect in self.effects if feature in effect.grants), None)

    def trait(self, name: str) -> str | None:
        """What the block prints after a trait's name; None without the trait."""
        of_its_form = self.sheet.form.traits if self.sheet.form else ()
        return next((trait.detail for trait in (*of_its_form, *self.profile.traits) if trait.name == name), None)

    def item_for(self, weapon: Weapon) -> int | None:
        """Where in its gear the thing behind an attack is: the one in hand, or else one not lost."""
        is_shield = weapon.has("shield")
        return self.sheet.remember(
            ("item", is_shield, weapon.base, weapon.name, weapon.off_hand), lambda: self._find_item(weapon, is_shield)
        )

    def _find_item(self, weapon: Weapon, is_shield: bool) -> int | None:
        if is_shield:
            owned = [index for index, item in enumerate(self.gear) if item.kind == "shield"]
        else:
            owned = [
                index for index, item in enumerate(self.gear) if item.kind == "weapon" and item.serves_as == weapon.base
            ]
        gear = self.gear
        magic = {each.item for each in weapon.holdings}  # no other of its kind stands in for one with qualities

        def rank(index: int) -> tuple[bool, ...]:
            item = gear[index]
            is_other = item.name not in magic, enhancement_of(item.form or item.name) < weapon.enhancement
            return *is_other, item.lost, item.place not in ("held", "worn"), item.name != weapon.name

        return min(reversed(owned) if weapon.off_hand else owned, key=rank, default=None)  # each hand has its own

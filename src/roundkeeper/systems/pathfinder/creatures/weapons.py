"""One way of attacking, and its bonuses today."""

from typing import Literal

from msgspec import Struct

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.equipment import WeaponFacts
from roundkeeper.systems.pathfinder.content.sizes import SIZES, resized
from roundkeeper.systems.pathfinder.content.steps import Ability
from roundkeeper.systems.pathfinder.creatures.sheet import Sheet
from roundkeeper.systems.pathfinder.creatures.stacking import NO_TAGS, Bonus, Tags, stack

_HALVES = {1: "half Strength", 2: "Strength", 3: "1½ × Strength"}


class Weapon(Struct, frozen=True, kw_only=True):
    name: str
    base: str = ""  # its entry in the weapon table, or its kind of natural attack
    facts: WeaponFacts | None = None
    ranged: bool = False
    natural: bool = False
    secondary: bool = False
    off_hand: bool = False
    touch: bool = False
    printed: bool = False
    automatic: bool = False  # it hits without a roll, as a swarm does
    on_paper: bool = False  # the player calls out its totals
    count: int = 1
    iteratives: tuple[int, ...] = (0,)

    ability: Ability = "str"
    enhancement: int = 0
    masterwork: bool = False
    paired: int = 0  # the two-weapon penalty that its printed bonus holds
    fixed: tuple[Part, ...] = ()

    pools: tuple[tuple[int, int], ...] = ()
    harms: bool = True  # false for an attack that only carries riders
    strength: int = 2  # in halves
    most_strength: int = 99  # a bow adds no more than it is built for
    fixed_damage: tuple[Part, ...] = ()
    words: frozenset[str] = frozenset()  # of its damage: "slashing", "cold iron", "fire", "nonlethal"
    threat: int = 20
    multiplier: int = 2
    riders: tuple[str, ...] = ()

    reach: int | None = None  # where the block prints one for this attack
    increment: int = 0

    def has(self, feature: str) -> bool:
        return self.facts is not None and feature in self.facts.features

    @property
    def tags(self) -> Tags:
        kind = "natural" if self.natural else "unarmed" if self.has("unarmed") else "manufactured"
        grip: Literal["off", "one", "two"] = (
            "off" if self.strength < 2 or self.off_hand else "two" if self.strength > 2 else "one"
        )
        sort = (kind, "weapon") if self.base != "spell" else ()
        return frozenset({"ranged" if self.ranged else "melee", f"grip:{grip}", *sort, *("touch",) * self.touch})

    @property
    def hands(self) -> int:
        return self.facts.hands if self.facts else 0

    @property
    def is_light(self) -> bool:
        return self.natural or (self.facts is not None and self.facts.grip == "light")

    @property
    def thrown(self) -> bool:
        return self.ranged and not self.natural and not (self.facts and self.facts.ammunition)


def attack_bonus(sheet: Sheet, weapon: Weapon, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    parts = [
        Part("base attack", sheet.profile.bab),
        sheet.ability_part(weapon.ability),
        Part("size", SIZES[sheet.size].modifier),
    ]
    quality = Bonus(
        "magic weapon" if weapon.enhancement else "masterwork", weapon.enhancement or weapon.masterwork, "enhancement"
    )
    modifiers = stack([quality, *sheet.bonuses("attack", tags=tags | weapon.tags), *extra])
    return Total.of([*(part for part in parts if part.value), *modifiers, *weapon.fixed])


def strength_damage(modifier: int, halves: int, most: int = 99) -> int:
    """A penalty is neither halved nor multiplied."""
    return min(modifier * halves // 2, most) if modifier > 0 else modifier * bool(halves)


def damage_bonus(sheet: Sheet, weapon: Weapon, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    if not weapon.strength and not weapon.words & {"bludgeoning", "piercing", "slashing"}:
        return Total.of([*weapon.fixed_damage, *stack(extra)])  # energy is no weapon damage
    strength = strength_damage(sheet.modifier("str"), weapon.strength, weapon.most_strength)
    parts = [Part(_HALVES[weapon.strength], strength)] if strength else []
    magic = Bonus("magic weapon", weapon.enhancement, "enhancement")
    return Total.of(
        [*parts, *stack([magic, *sheet.bonuses("damage", tags=tags | weapon.tags), *extra]), *weapon.fixed_damage]
    )


def damage_dice(sheet: Sheet, weapon: Weapon, times: int = 1) -> str:
    """The weapon's dice at today's size, rolled so many times. "0" if it has none."""
    sized = [resized(f"{count}d{sides}", sheet.growth).partition("d") for count, sides in weapon.pools]
    return "+".join(f"{int(count) * times}{d}{sides}" for count, d, sides in sized) or "0"


def reach_of(sheet: Sheet, weapon: Weapon) -> tuple[int, int]:
    """It strikes what is farther than the first distance and no farther than the second."""
    natural = sheet.reach
    if weapon.has("lash"):
        farthest, nearest = max(natural, 5) * 3, -1
    elif weapon.has("reach"):
        farthest, nearest = max(natural * 2, 5), natural or -1
    else:
        farthest, nearest = natural, -1
    if weapon.reach is not None and not (sheet.growth and weapon.facts):
        farthest = weapon.reach + natural - sheet.as_printed.reach
    return nearest, farthest + sheet.sum("reach")


def spelled(sheet: Sheet, weapon: Weapon) -> str:
    """Today's line for it, as a block would print it: `longsword +6/+1 (1d8+3/19–20)`."""
    if weapon.on_paper:
        return f"{weapon.name} (totals called out)"
    best = attack_bonus(sheet, weapon).value + weapon.paired
    bonuses = "" if weapon.automatic else " " + "/".join(f"{best + step:+d}" for step in weapon.iteratives)
    flat = damage_bonus(sheet, weapon).value
    damage = f"{damage_dice(sheet, weapon)}{f'{flat:+d}' if flat else ''}" if weapon.pools else str(flat)
    damage += (f"/{weapon.threat}–20" if weapon.threat < 20 else "") + (
        f"/×{weapon.multiplier}" * (weapon.multiplier > 2)
    )
    effects = " plus ".join([damage] * weapon.harms + list(weapon.riders))
    count = f"{weapon.count} × " if weapon.count > 1 else ""
    return f"{count}{weapon.name}{bonuses}{' touch' * weapon.touch}" + (f" ({effects})" if effects else "")

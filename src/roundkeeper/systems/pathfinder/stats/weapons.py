"""One way of attacking, and its bonuses today."""

from functools import cached_property

from msgspec import Struct

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.equipment import WeaponFacts, weapons
from roundkeeper.systems.pathfinder.model.sizes import SIZES, resized
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, ENERGIES, Score
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.burden import shield_penalty
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags, stack
from roundkeeper.systems.pathfinder.stats.unarmed_training import unarmed_dice

PHYSICAL = frozenset({"bludgeoning", "piercing", "slashing"})
NOT_PHYSICAL = frozenset({*ENERGIES, "force", "negative", "positive", "holy", "energy", *ABILITIES})
ANY_STRENGTH = 99
_HALVES = {1: "half Strength", 2: "Strength", 3: "1½ × Strength", 4: "2 × Strength"}


class Weapon(Struct, frozen=True, kw_only=True, dict=True):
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
    unaided: bool = False  # it strikes by itself, with nothing of its owner's but the base attack bonus
    hastened: bool = False  # its printed line has the extra attack that its magic gives
    count: int = 1
    iteratives: tuple[int, ...] = (0,)

    ability: Score = "str"
    enhancement: int = 0
    masterwork: bool = False
    paired: int = 0  # the two-weapon or Rapid Shot penalty that its printed bonus holds
    rapid: str = ""  # the toggle whose extra attack its printed line has
    fixed: tuple[Part, ...] = ()

    pools: tuple[tuple[int, int], ...] = ()
    sized: bool = False  # its dice are those of today's size already
    harms: bool = True  # false for an attack that only carries riders
    strength: int = 2  # in halves
    most_strength: int = ANY_STRENGTH  # a bow adds no more than it is built for
    fixed_damage: tuple[Part, ...] = ()
    calm_damage: tuple[Part, ...] = ()  # these count only while it is not raging
    words: frozenset[str] = frozenset()  # of its damage: "slashing", "cold iron", "fire", "nonlethal"
    threat: int = 20
    multiplier: int = 2
    riders: tuple[str, ...] = ()

    reach: int | None = None  # where the block prints one for this attack
    increment: int = 0
    needs: str = ""  # the capability without which its wielder lacks it
    holdings: tuple[Holding, ...] = ()  # its magic

    def has(self, feature: str) -> bool:
        """One of the weapon table's, or a capability that its magic grants."""
        return feature in self.granted or (self.facts is not None and feature in self.facts.features)

    @cached_property
    def granted(self) -> frozenset[str]:
        return frozenset(grant for each in self.holdings for grant in each.words(each.ability.grants))

    @cached_property
    def handles_as(self) -> tuple[str, ...]:
        """The other weapons of the table that its magic makes it feel like."""
        return tuple(each.removeprefix("handles-as:") for each in self.granted if each.startswith("handles-as:"))

    def own_bonuses(self, sheet: Sheet, stat: str, tags: Tags = NO_TAGS) -> list[Bonus]:
        own = (
            Bonus(each.name, int(modifier.value), modifier.type, when=modifier.when)
            for each in self.holdings
            for modifier in Figures(sheet, each).modifiers(m for m in each.ability.modifiers if m.to == stat)
        )
        return [bonus for bonus in own if bonus.counts_in(tags)]

    def bonuses(self, sheet: Sheet, stat: str, tags: Tags) -> list[Bonus]:
        """Its own and its wielder's."""
        tags |= self.tags
        wielders = [] if self.unaided else sheet.bonuses(stat, tags=tags)
        return [*wielders, *self.own_bonuses(sheet, stat, tags)] if self.holdings else wielders

    @property
    def keen_threat(self) -> int:
        """Nothing that doubles a threat range adds to another."""
        return min(self.threat, self.facts.doubled_threat if self.facts else 19)

    @property
    def grip(self) -> str:
        """What decides its share of Power Attack: "off", "one" or "two"."""
        if self.off_hand or self.secondary or self.strength < 2:
            return "off"
        return "two" if self.strength > 2 else "one"

    @cached_property
    def tags(self) -> Tags:
        tags = {"ranged" if self.ranged else "melee", f"grip:{self.grip}"}
        if self.base != "spell":
            tags |= {"weapon", "natural" if self.natural else "unarmed" if self.has("unarmed") else "manufactured"}
        if self.touch:
            tags.add("touch")
        if self.has("reach") or self.has("lash"):
            tags.add("reach")
        tags |= {
            tag
            for tag, holds in (
                ("bow", self.has("bow")),
                ("thrown", self.thrown),
                ("shield-bash", self.has("shield")),
                ("splash", self.has("splash")),
            )
            if holds
        }
        tags |= {f"weapon:{kind}" for kind in (self.kind, *self.handles_as)} | (self.words & PHYSICAL)
        tags |= {f"group:{group}" for group in (self.facts.groups if self.facts else ())}
        return frozenset(tags)

    @property
    def kind(self) -> str:
        """What a feat for one weapon is chosen for. One for a bow serves its composite kind too."""
        if self.base == "spell":
            return "ray" if self.ranged else "touch"
        return self.base.removeprefix("composite ") or self.name

    @property
    def paired_label(self) -> str:
        return self.rapid or "two weapons"

    @property
    def hands(self) -> int:
        return self.facts.hands if self.facts else 0

    @property
    def is_light(self) -> bool:
        kinds = (self.facts, *(weapons()[each] for each in self.handles_as))
        return self.natural or any(facts and facts.grip == "light" for facts in kinds)

    @property
    def thrown(self) -> bool:
        return self.ranged and not self.natural and not (self.facts and self.facts.ammunition)


def enhancement_today(sheet: Sheet, weapon: Weapon, tags: Tags = NO_TAGS) -> int:
    """A modifier of the enhancement type takes the place of a lower bonus, and any other adds to it."""
    if sheet.has(SUPPRESSED):
        return 0
    changes = weapon.bonuses(sheet, "enhancement", tags)
    own = Bonus("magic weapon", weapon.enhancement, "enhancement")
    return max(0, Total.of(stack([own, *changes])).value) if changes else weapon.enhancement


def _magic_bonuses(sheet: Sheet, weapon: Weapon, tags: Tags) -> list[Bonus]:
    if sheet.has(SUPPRESSED):
        return []
    return [Bonus("magic weapon", weapon.enhancement, "enhancement"), *weapon.bonuses(sheet, "enhancement", tags)]


def critical_multiplier(sheet: Sheet, weapon: Weapon, tags: Tags) -> int:
    return weapon.multiplier + Total.of(stack(weapon.bonuses(sheet, "multiplier", tags))).value


def attack_bonus(sheet: Sheet, weapon: Weapon, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    parts = [
        Part("base attack", sheet.profile.bab),
        sheet.ability_part(weapon.ability),
        Part("size", SIZES[sheet.size].modifier),
    ]
    if weapon.unaided:
        del parts[1]
    is_masterwork = weapon.masterwork and not enhancement_today(sheet, weapon, tags) and not weapon.enhancement
    is_masterwork = is_masterwork or bool(weapon.enhancement and sheet.has(SUPPRESSED))
    quality = [*_magic_bonuses(sheet, weapon, tags), Bonus("masterwork", int(is_masterwork), "enhancement")]
    modifiers = stack([*quality, *weapon.bonuses(sheet, "attack", tags), *extra])
    return Total.of([*(part for part in parts if part.value), *modifiers, *_shield_parts(sheet, weapon), *weapon.fixed])


def _shield_parts(sheet: Sheet, weapon: Weapon) -> list[Part]:
    """A shield hampers a blow that goes by Dexterity."""
    return shield_penalty(sheet) if weapon.ability == "dex" and not (weapon.ranged or weapon.unaided) else []


def two_weapon_penalties(sheet: Sheet, light_off_hand: bool) -> tuple[int, int]:
    """For the main hand and the off hand. (Core, Combat: Two-Weapon Fighting)"""
    main, off = sheet.rating("main-hand") - 6, sheet.rating("off-hand") - 10
    return (min(0, main + 2), min(0, off + 2)) if light_off_hand else (main, off)


def off_hand_steps(sheet: Sheet) -> list[int]:
    """What each attack of the off hand takes, beyond its two-weapon penalty."""
    return [-5 * later for later in range(1 + sheet.sum("off-hand-attacks"))]


def secondary_penalty(sheet: Sheet) -> int:
    return min(0, sheet.sum("secondary-attacks") - 5)


def strength_damage(modifier: int, halves: int, most: int = ANY_STRENGTH) -> int:
    """A penalty is neither halved nor multiplied."""
    if modifier > 0:
        return min(modifier * halves // 2, most)
    return modifier if halves else 0


def bonuses_to_energy(sheet: Sheet, weapon: Weapon, tags: Tags) -> list[Bonus]:
    """For a ray, a touch or a flask. It has no blade to enhance, and a loss of ability gains nothing."""
    if not weapon.words.isdisjoint(ABILITIES):
        return []
    return [each for each in weapon.bonuses(sheet, "damage", tags) if each.type != "enhancement"]


def damage_bonus(sheet: Sheet, weapon: Weapon, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    if not weapon.strength and not weapon.words & PHYSICAL:
        return Total.of([*weapon.fixed_damage, *stack([*bonuses_to_energy(sheet, weapon, tags), *extra])])
    strength = strength_damage(sheet.modifier("str"), weapon.strength, weapon.most_strength)
    parts = [Part(_HALVES[weapon.strength], strength)] if strength else []
    if not sheet.has("raging"):
        parts += weapon.calm_damage
    magic = _magic_bonuses(sheet, weapon, tags)
    return Total.of([*parts, *stack([*magic, *weapon.bonuses(sheet, "damage", tags), *extra]), *weapon.fixed_damage])


def damage_dice(sheet: Sheet, weapon: Weapon, times: int = 1) -> str:
    """The weapon's dice at today's size, rolled so many times. "0" if it has none."""
    growth = 0 if weapon.sized else sheet.growth
    if weapon.ranged and not weapon.natural:  # what leaves its wielder returns to its own size
        growth = 0 if weapon.thrown else min(growth, 0)
    pools = [f"{count}d{sides}" for count, sides in weapon.pools]
    if weapon.has("unarmed"):
        pools[:1] = [unarmed_dice(sheet, each) for each in pools[:1]]
    sized = [resized(each, growth).partition("d") for each in pools]
    return "+".join(f"{int(count) * times}{d}{sides}" for count, d, sides in sized) or "0"


def reach_of(sheet: Sheet, weapon: Weapon) -> tuple[int, int]:
    """It strikes what is farther than the first distance and no farther than the second."""
    return sheet.remember(("reach", weapon.base, weapon.facts is None, weapon.reach), lambda: _reach(sheet, weapon))


def _reach(sheet: Sheet, weapon: Weapon) -> tuple[int, int]:
    natural = sheet.reach
    if weapon.has("lash"):
        farthest, nearest = max(natural, 5) * 3, -1
    elif weapon.has("reach"):
        farthest, nearest = max(natural * 2, 5), natural or -1
    else:
        farthest, nearest = natural, -1
    if weapon.reach is not None and not (sheet.growth and weapon.facts):
        farthest = weapon.reach + natural - sheet.as_printed.reach
    return nearest, farthest + sheet.sum("reach") + (sheet.sum("touch-reach") if weapon.base == "spell" else 0)


def spelled(sheet: Sheet, weapon: Weapon) -> str:
    """Today's line for it, as a block would print it: `longsword +6/+1 (1d8+3/19–20)`."""
    if weapon.on_paper:
        return f"{weapon.name} (totals called out)"
    best = attack_bonus(sheet, weapon).value + weapon.paired
    words = [f"{weapon.count} × {weapon.name}" if weapon.count > 1 else weapon.name]
    if not weapon.automatic:
        words.append("/".join(f"{best + step:+d}" for step in weapon.iteratives))
    if weapon.touch:
        words.append("touch")
    effects = [_spelled_damage(sheet, weapon), *weapon.riders] if weapon.harms else list(weapon.riders)
    if effects:
        words.append(f"({' plus '.join(effects)})")
    return " ".join(words)


def _spelled_damage(sheet: Sheet, weapon: Weapon) -> str:
    flat = damage_bonus(sheet, weapon).value
    damage = damage_dice(sheet, weapon) + (f"{flat:+d}" if flat else "") if weapon.pools else str(flat)
    if weapon.threat < 20:
        damage += f"/{weapon.threat}–20"
    if weapon.multiplier > 2:
        damage += f"/×{weapon.multiplier}"
    return damage

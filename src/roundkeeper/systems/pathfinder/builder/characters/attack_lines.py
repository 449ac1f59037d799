"""A built character's Melee and Ranged lines, from the fight's own attack and damage bonuses."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.builder.characters.advancement import base_attack
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.model.profile import Attack, Profile
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.stats.burden import check_penalty, worn
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.innate import first_number
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.systems.pathfinder.stats.table_attacks import from_table, has_for, uses_of
from roundkeeper.systems.pathfinder.stats.unarmed_training import trained_dice
from roundkeeper.systems.pathfinder.stats.weapons import (
    Weapon,
    attack_bonus,
    damage_bonus,
    damage_dice,
    off_hand_steps,
    two_weapon_penalties,
)

NOT_PROFICIENT = -4
BOW_TOO_STRONG = -2
BUCKLER_ARM = -1
FLURRY = -2
_HALF, _FULL, _ONE_AND_A_HALF = 1, 2, 3  # shares of Strength
_LOADS = ("medium load", "heavy load")
_EACH_END = re.compile(r"\+\d+/(\+\d+)")

Line = tuple[Attack, ...]


class _Arm(NamedTuple):
    """One use of one piece of gear."""

    weapon: Weapon
    other_end: Weapon | None = None
    is_pair: bool = False  # there is one for each hand


class _Lines:
    def __init__(self, progress: Progress, profile: Profile, riders: dict[str, tuple[str, ...]]) -> None:
        self.progress, self.riders = progress, riders
        self.sheet = sheet = printed_sheet(profile)
        unladen = printed_sheet(structs.replace(profile, grants=())) if any(map(sheet.has, _LOADS)) else sheet
        unfamiliar = {item.name for item, _ in worn(sheet) if not progress.is_proficient(item.base)}
        self.armor_penalty = Total.of(part for part in check_penalty(unladen) if part.label in unfamiliar).value
        self.shield = next((item for item, _ in worn(sheet) if item.kind == "shield"), None)
        self.has_both_hands = not (self.shield and self.shield.hands)
        self.mastered = {trait.detail for trait in profile.traits if trait.name == "weapon mastery"}
        monk = next((source.owner for boon, source in progress.gifts() if boon.name == "flurry of blows"), "")
        self.flurrying_class = "" if worn(sheet) or unladen is not sheet else monk

    def _is_proficient(self, weapon: Weapon) -> bool:
        in_two_hands = weapon.strength == _ONE_AND_A_HALF and _is_hand_and_a_half(weapon)
        return self.progress.is_proficient(weapon.base) or (in_two_hands and self.progress.is_proficient("martial"))

    def _penalties(self, weapon: Weapon) -> int:
        """What a printed line holds, and the fight's own bonus does not."""
        uses_shield_arm = not weapon.ranged and (weapon.off_hand or weapon.strength == _ONE_AND_A_HALF)
        too_strong = weapon.has("composite") and weapon.most_strength > self.sheet.modifier("str")
        return (
            self.armor_penalty
            + NOT_PROFICIENT * (not self._is_proficient(weapon))
            + BOW_TOO_STRONG * too_strong
            + BUCKLER_ARM * (uses_shield_arm and self.shield is not None and self.shield.base == "buckler")
        )

    def attack(self, weapon: Weapon, steps: tuple[int, ...] | None = None) -> Attack:
        """`steps` are the changes to the bonus of each blow, where they are not the weapon's own."""
        sheet, steps = self.sheet, steps or weapon.iteratives
        if weapon.has("extra-attack"):
            steps = (steps[0], *steps)
        best = attack_bonus(sheet, weapon).value + self._penalties(weapon)
        flat = damage_bonus(sheet, weapon).value
        damage = damage_dice(sheet, weapon) + (f"{flat:+d}" if flat else "") if weapon.pools else str(max(1, flat))
        return Attack(
            name=weapon.name.replace("masterwork", "mwk"),
            bonuses=tuple(best + step for step in steps),
            damage=damage if weapon.harms else None,
            damage_kind=" ".join(sorted(weapon.words & {"nonlethal", "acid", "fire"})),
            threat=weapon.threat,
            multiplier=weapon.multiplier + (weapon.base in self.mastered),
            touch=weapon.touch,
            riders=weapon.riders,
        )

    def arms_of(self, item: Item) -> Iterator[_Arm]:
        uses = [use for use in uses_of(self.sheet, item) if not use.has("alchemical")]
        end = next((use for use in uses if use.name.endswith(" other end")), None)
        if end:
            second = _EACH_END.search(item.name)
            end = structs.replace(end, name=item.name, enhancement=int(second[1]) if second else end.enhancement)
        for use in uses:
            if use.name == item.name and (use.ranged or not use.has("stabs")):
                weapon = structs.replace(use, riders=(*_dice_of_every_hit(use), *self.riders.get(item.name, ())))
                if weapon.has("composite") and "str" in item.detail.lower():
                    weapon = structs.replace(weapon, most_strength=first_number(item.detail))
                yield _Arm(weapon, end, (item.count or 0) > 1)

    def _fists(self) -> _Arm:
        fists = from_table(self.sheet, "unarmed strike", "unarmed strike", False)
        if level := self.progress.amount_of("unarmed strike"):
            trained = trained_dice(level // 4, self.sheet.size)
            fists = structs.replace(fists, pools=dice.parse(trained).pools)
        return _Arm(fists, is_pair=True)

    def _bash(self) -> _Arm | None:
        """It gets a line from one who keeps the shield's AC while bashing."""
        shield = self.shield
        if not (shield and self.sheet.has("bashes-on-guard")):
            return None
        if (bash := next(uses_of(self.sheet, shield), None)) is None:
            return None
        return _Arm(structs.replace(bash, name=f"{bash.base} bash"))

    def _gripped(self, weapon: Weapon, two_handed: Collection[str]) -> Weapon:
        """In two hands if its wielder wishes, or is proficient only so."""
        if weapon.has("lance") and not self.has_both_hands:  # a rider holds it in one
            return structs.replace(weapon, strength=_FULL)
        both = structs.replace(weapon, strength=_ONE_AND_A_HALF)
        can = weapon.facts is not None and weapon.facts.grip == "one-handed" and not weapon.has("one-hand-only")
        wants = weapon.name in two_handed or self._is_proficient(both) > self._is_proficient(weapon)
        return both if can and wants and self.has_both_hands else weapon

    def _flurries(self, arms: list[_Arm]) -> Iterator[Line]:
        """As if with Two-Weapon Fighting and its sequels, and with the monk's level for its base attack."""
        if not self.flurrying_class:
            return
        level = self.progress.levels[self.flurrying_class]
        gained = level - base_attack(self.progress.classes[self.flurrying_class], level)
        main = range(0, -min(self.progress.bab + gained, 20), -5)
        extra = [step for step, since in ((0, 1), (-5, 8), (-10, 15)) if level >= since]
        steps = tuple(gained + FLURRY + step for step in sorted([*main, *extra], reverse=True))
        for weapon in (arm.weapon for arm in arms if arm.weapon.base == "unarmed strike" or arm.weapon.has("monk")):
            yield (self.attack(structs.replace(weapon, name=f"{weapon.name} flurry of blows", strength=_FULL), steps),)

    def _off_hand(self, main: _Arm, arms: list[_Arm]) -> Weapon | None:
        if not self.has_both_hands:
            return next((arm.weapon for arm in arms if arm.weapon.has("shield") and arm is not main), None)
        seconds = [arm.weapon for arm in arms if arm.weapon.hands < 2 and (arm is not main or arm.is_pair)]
        return main.other_end or min(seconds, key=lambda each: (each.has("attached"), not each.is_light), default=None)

    def _paired(self, arms: list[_Arm]) -> Iterator[Line]:
        """The first weapon that leaves room for another, and the lightest other."""
        sheet = self.sheet
        main = next((arm for arm in arms if arm.weapon.hands < 2 or (arm.other_end and self.has_both_hands)), None)
        if not (sheet.rating("off-hand") and main and (off := self._off_hand(main, arms))):
            return
        main_penalty, off_penalty = two_weapon_penalties(sheet, off.is_light or off is main.other_end)
        if off.has("shield") and sheet.has("shield-as-weapon"):
            off_penalty = 0
        is_full = sheet.has("strong-off-hand") or (off.base == "unarmed strike" and "monk" in self.progress.levels)
        first = structs.replace(main.weapon, strength=_FULL)
        second = structs.replace(off, strength=_FULL if is_full else _HALF, off_hand=True)
        yield (
            self.attack(first, tuple(main_penalty + step for step in first.iteratives)),
            self.attack(second, tuple(off_penalty + step for step in off_hand_steps(sheet))),
        )

    def melee(self, arms: list[_Arm], two_handed: Collection[str]) -> Iterator[Line]:
        if self.progress.amount_of("unarmed strike"):
            arms = [self._fists(), *arms]
        elif self.sheet.has("armed-when-unarmed") or not arms:
            arms = [*arms, self._fists()]
        if bash := self._bash():
            arms = [*arms, bash]
        yield from ((self.attack(self._gripped(arm.weapon, two_handed)),) for arm in arms)
        yield from self._flurries(arms)
        yield from self._paired(arms)

    def ranged(self, arms: list[_Arm]) -> Iterator[Line]:
        """What is made for shooting or throwing comes before what can also be thrown."""
        for weapon in sorted(
            (arm.weapon for arm in arms), key=lambda each: not each.facts or each.facts.grip != "ranged"
        ):
            yield (self.attack(weapon, self._shots(weapon)),)
        yield from self._flurries(arms)

    def _shots(self, weapon: Weapon) -> tuple[int, ...]:
        """A weapon that takes an action to load shoots once."""
        loading = weapon.facts.loading if weapon.facts and weapon.facts.shots == 1 else None
        quickened = loading == "move" and has_for(self.sheet, "loads-faster", weapon.base)
        return weapon.iteratives if loading in (None, "free") or quickened else (0,)


def _dice_of_every_hit(weapon: Weapon) -> Iterator[str]:
    """As a block prints them after "plus". A fight counts them once."""
    for each in (extra for holding in weapon.holdings for extra in holding.ability.dice):
        if not each.when and re.fullmatch(r"\d+d\d+", str(each.dice)):
            yield " ".join((str(each.dice), *(kind for kind in each.kind if kind in ENERGIES)))


def _is_hand_and_a_half(weapon: Weapon) -> bool:
    """A bastard sword or a dwarven waraxe, which is martial in two hands."""
    facts = weapon.facts
    return facts is not None and (facts.grip, facts.proficiency) == ("one-handed", "exotic") and not weapon.has("lash")


def with_attacks(
    progress: Progress,
    profile: Profile,
    wielded: list[str],
    riders: dict[str, tuple[str, ...]],
    two_handed: Collection[str] = (),
) -> Profile:
    """`wielded` names the weapons of its gear that get a line, and `two_handed` those gripped so by choice."""
    lines = _Lines(progress, profile, riders)
    items = {item.name: item for item in lines.sheet.gear if item.kind == "weapon" and item.name in wielded}
    arms = [arm for item in items.values() for arm in lines.arms_of(item)]
    arms = [arm._replace(is_pair=True) if wielded.count(arm.weapon.name) > 1 else arm for arm in arms]
    return structs.replace(
        profile,
        melee=tuple(lines.melee([arm for arm in arms if not arm.weapon.ranged], two_handed)),
        ranged=tuple(lines.ranged([arm for arm in arms if arm.weapon.ranged])),
    )

"""A built character's Melee and Ranged lines, from the fight's own attack and damage bonuses."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper import dice
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.characters.advancement import base_attack
from roundkeeper.systems.pathfinder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.content.sizes import MEDIUM, resized
from roundkeeper.systems.pathfinder.creatures.burden import check_penalty, worn
from roundkeeper.systems.pathfinder.creatures.profile import Attack, Profile
from roundkeeper.systems.pathfinder.creatures.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.creatures.table_attacks import from_table, uses_of
from roundkeeper.systems.pathfinder.creatures.weapons import (
    Weapon,
    attack_bonus,
    damage_bonus,
    damage_dice,
    two_weapon_penalties,
)

NOT_PROFICIENT = -4


class _Lines:
    def __init__(self, progress: Progress, profile: Profile, riders: dict[str, tuple[str, ...]]) -> None:
        self.progress, self.riders = progress, riders
        self.sheet: Sheet = printed_sheet(profile)
        unfamiliar = {item.name for item, _ in worn(self.sheet) if not progress.is_proficient(item.base)}
        self.armor_penalty = Total.of(part for part in check_penalty(self.sheet) if part.label in unfamiliar).value
        self.has_shield = any(item.hands for item in self.sheet.gear if item.kind == "shield")

    def attack(self, weapon: Weapon, steps: tuple[int, ...] | None = None) -> Attack:
        """`steps` are the changes to the bonus of each blow, where they are not the weapon's own."""
        sheet = self.sheet
        facts = weapon.facts
        # A bastard sword or a dwarven waraxe is martial in two hands.
        heavy = (
            facts is not None
            and facts.grip == "one-handed"
            and facts.proficiency == "exotic"
            and not weapon.has("lash")
        )
        proficient = self.progress.is_proficient(weapon.base)
        if heavy and not proficient and not self.has_shield and self.progress.is_proficient("martial"):
            weapon, proficient = structs.replace(weapon, strength=3), True
        best = attack_bonus(sheet, weapon).value + self.armor_penalty + (0 if proficient else NOT_PROFICIENT)
        flat = damage_bonus(sheet, weapon).value
        damage = damage_dice(sheet, weapon) + (f"{flat:+d}" if flat else "") if weapon.pools else str(max(1, flat))
        return Attack(
            name=weapon.name.replace("masterwork", "mwk"),
            bonuses=tuple(best + step for step in steps or weapon.iteratives),
            damage=damage if weapon.harms else None,
            damage_kind=" ".join(sorted(weapon.words & {"nonlethal", "acid", "fire"})),
            threat=weapon.threat,
            multiplier=weapon.multiplier,
            touch=weapon.touch,
            riders=self.riders.get(weapon.name, ()),
        )

    def trait(self, name: str) -> str | None:
        return next((trait.detail for trait in self.sheet.profile.traits if trait.name == name), None)

    def unarmed(self) -> Weapon:
        fists = from_table(self.sheet, "unarmed strike", "unarmed strike", False)
        trained = self.trait("unarmed strike")
        return (
            structs.replace(fists, pools=dice.parse(resized(trained, self.sheet.size - MEDIUM)).pools)
            if trained
            else fists
        )

    def flurry(self, weapon: Weapon) -> Attack:
        """As if with Two-Weapon Fighting and its sequels, and with the monk's level for its base attack."""
        monk, facts = self.progress.levels["monk"], self.progress.classes["monk"]
        gained = monk - base_attack(facts, monk)
        main = range(0, -min(self.progress.bab + gained, 20), -5)
        extra = [0, *([-5] if monk >= 8 else []), *([-10] if monk >= 15 else [])]
        steps = tuple(gained - 2 + step for step in sorted([*main, *extra], reverse=True))
        attack = self.attack(structs.replace(weapon, strength=2), steps)
        return structs.replace(
            attack, name="flurry of blows" if weapon.has("unarmed") else f"{attack.name} flurry of blows"
        )

    def paired(self, main: Weapon, off: Weapon) -> tuple[Attack, ...]:
        sheet = self.sheet
        main_penalty, off_penalty = two_weapon_penalties(sheet, off.is_light or main.has("double"))
        later = [
            step for step, feat in ((-5, "improved"), (-10, "greater")) if sheet.has(f"{feat} two-weapon fighting")
        ]
        off = structs.replace(
            off, strength=2 if sheet.has("double slice") else 1, name=main.name if main.has("double") else off.name
        )
        return (
            self.attack(structs.replace(main, strength=2), tuple(main_penalty + step for step in main.iteratives)),
            self.attack(off, tuple(off_penalty + step for step in (0, *later))),
        )

    def melee(self, wielded: list[Weapon], doubled: set[str]) -> Iterator[tuple[Attack, ...]]:
        ends = [weapon for weapon in wielded if weapon.name.endswith(" other end")]
        singles = [weapon for weapon in wielded if weapon not in ends]
        if self.sheet.has("improved unarmed strike") or not singles:
            singles.insert(0 if self.trait("unarmed strike") else len(singles), self.unarmed())
        yield from ((self.attack(weapon),) for weapon in singles)
        if self.trait("flurry of blows") is not None and "monk" in self.progress.levels and not worn(self.sheet):
            yield from ((self.flurry(weapon),) for weapon in singles if weapon.has("unarmed") or weapon.has("monk"))
        if self.sheet.has("two-weapon fighting") and not self.has_shield:
            main = singles[0]
            seconds = [each for each in singles if each.hands < 2 and (each is not main or each.name in doubled)]
            if off := next(iter(ends if main.has("double") else seconds if main.hands < 2 else ()), None):
                yield self.paired(main, off)


def with_attacks(
    progress: Progress, profile: Profile, wielded: list[str], riders: dict[str, tuple[str, ...]]
) -> Profile:
    """`wielded` names the weapons of its gear that get a line, in order."""
    lines = _Lines(progress, profile, riders)
    items = [item for item in lines.sheet.gear if item.kind == "weapon" and item.name in wielded]
    uses = [(use, item) for item in items for use in uses_of(lines.sheet, item) if not use.has("splash")]
    close = [use for use, item in uses if not use.ranged and weapons()[item.base].grip != "ranged"]
    doubled = {item.name for item in items if (item.count or 0) > 1}
    ranged = sorted(
        (use for use, _ in uses if use.ranged), key=lambda use: use.facts is not None and use.facts.grip != "ranged"
    )
    return structs.replace(
        profile, melee=tuple(lines.melee(close, doubled)), ranged=tuple((lines.attack(use),) for use in ranged)
    )

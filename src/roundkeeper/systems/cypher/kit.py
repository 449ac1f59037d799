"""What a character has and knows, and the descriptors, distinctions, races and roles that grant it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundkeeper.systems.cypher.pools import Points, Stat

Training = Literal["untrained", "trained", "specialized"]
TRAININGS: tuple[Training, ...] = ("untrained", "trained", "specialized")  # each eases a task by its index
TraitKind = Literal["descriptor", "distinction", "race", "role"]
TRAIT_KINDS: tuple[TraitKind, ...] = ("descriptor", "distinction", "race", "role")


class Written(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something that people write in a file, where a mistyped key must not pass."""


class Ability(Written, frozen=True, kw_only=True):
    summary: str = ""
    cost: Points = 0
    stat: Stat = "intellect"  # the pool that pays
    assets: Annotated[int, Meta(ge=0, le=99)] = 0
    damage: Points = 0
    heals: str = ""  # dice
    extra_tasks: Points = 0  # this round; such an ability is no task itself


class Weapon(Written, frozen=True, kw_only=True):
    damage: Points
    stat: Stat = "might"
    light: bool = False
    kind: str = ""  # of damage
    skill: str = ""


class Kit(Written, frozen=True, kw_only=True):
    """Every name is in lower case."""

    skills: dict[str, Training] = {}
    assets: dict[str, tuple[str, ...]] = {}  # each with the skills whose tasks it eases unasked
    abilities: dict[str, Ability] = {}
    weapons: dict[str, Weapon] = {}
    armor: Points = 0
    armor_against: dict[str, Points] = {}  # by kind of damage

    def training(self, skill: str) -> int:
        return TRAININGS.index(self.skills.get(skill, "untrained"))

    def __add__(self, other: "Kit") -> "Kit":
        """Armor adds up, and training from two sources makes a specialist."""
        skills = {name: self.training(name) + other.training(name) for name in self.skills | other.skills}
        kinds = self.armor_against | other.armor_against
        return Kit(
            skills={name: TRAININGS[min(steps, len(TRAININGS) - 1)] for name, steps in skills.items()},
            assets=self.assets | other.assets,
            abilities=self.abilities | other.abilities,
            weapons=self.weapons | other.weapons,
            armor=self.armor + other.armor,
            armor_against={kind: self.armor_against.get(kind, 0) + other.armor_against.get(kind, 0) for kind in kinds},
        )


class Trait(Kit, frozen=True, kw_only=True):
    kind: TraitKind
    summary: str = ""

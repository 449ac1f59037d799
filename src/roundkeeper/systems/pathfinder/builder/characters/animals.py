"""An animal's body at one level, from its forms. Companions and familiars both start here."""

from collections import Counter

from msgspec import Struct, structs

from roundkeeper.systems.pathfinder.builder.characters.derivation import Body, derive
from roundkeeper.systems.pathfinder.builder.characters.natural_lines import natural_routines
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source
from roundkeeper.systems.pathfinder.content.build_options import Boon, Form, NaturalAttack
from roundkeeper.systems.pathfinder.model.profile import Profile, Size, Trait
from roundkeeper.systems.pathfinder.model.sizes import SIZE_NAMES
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier, Score

CLASS_SKILLS = ("acrobatics", "climb", "fly", "perception", "stealth", "swim")
_AT_HOME = 8  # the bonus on Climb or Swim that comes with such a speed
_MANEUVERABILITY = {"clumsy": -8, "poor": -4, "good": 4, "perfect": 8}


class Animal(Struct, kw_only=True):
    kind: str
    size: Size = "medium"
    speeds: dict[str, int] = {}
    maneuverability: str = ""
    natural_armor: int = 0
    scores: dict[Score, int] = {}
    attacks: tuple[NaturalAttack, ...] = ()
    skills: tuple[str, ...] = ()
    boons: list[Boon] = []

    def modifier(self, ability: Score) -> int:
        return (self.scores[ability] - 10) // 2


def grown(kind: str, forms: tuple[Form, ...], level: int) -> Animal:
    animal = Animal(kind=kind)
    scores: Counter[Score] = Counter()
    for form in sorted(forms, key=lambda each: each.level):
        if form.level <= level:
            animal.size = form.size or animal.size
            animal.speeds |= form.speeds
            animal.maneuverability = form.maneuverability or animal.maneuverability
            animal.natural_armor += form.natural_armor
            animal.attacks = form.attacks or animal.attacks
            animal.skills = form.skills or animal.skills
            animal.boons += form.boons
            scores.update(form.scores)
    animal.scores = {ability: scores.get(ability, 10) for ability in ABILITIES}
    return animal


def _inborn(animal: Animal) -> list[tuple[str, Modifier]]:
    modifiers = [("natural", Modifier(to="ac", value=animal.natural_armor, type="natural"))]
    is_tiny = SIZE_NAMES.index(animal.size) <= SIZE_NAMES.index("tiny")
    for mode in ("climb", "swim"):
        if mode in animal.speeds:
            modifiers.append((f"{mode} speed", Modifier(to=f"skill:{mode}", value=_AT_HOME, type="racial")))
        if is_tiny:
            nimbleness = animal.modifier("dex") - animal.modifier("str")
            modifiers.append(("Dexterity for Strength", Modifier(to=f"skill:{mode}", value=nimbleness)))
    agility = _MANEUVERABILITY.get(animal.maneuverability, 0)
    modifiers.append(("maneuverability", Modifier(to="skill:fly", value=agility)))
    return [(label, modifier) for label, modifier in modifiers if modifier.value]


def profile_of(animal: Animal, progress: Progress, master: Profile, creature_type: str, hit_points: int) -> Profile:
    """`progress` holds its levels, ranks and feats; `hit_points` are before Constitution."""
    progress.scores = dict(animal.scores)
    progress.add_source(Source(animal.kind, tuple(animal.boons)))
    base = Profile(
        name=f"{master.name}'s {animal.kind}",
        alignment="N",
        size=animal.size,
        type=creature_type,
        speed=animal.speeds.get("land"),
        other_speeds=tuple((mode, feet) for mode, feet in animal.speeds.items() if mode != "land"),
        maneuverability=animal.maneuverability,
        traits=(Trait(name="low-light vision", section="sense"),),
    )
    profile = derive(progress, Body(profile=base, hit_points=hit_points, modifiers=_inborn(animal)))
    return structs.replace(profile, speed=profile.speed or None, melee=natural_routines(profile, animal.attacks))

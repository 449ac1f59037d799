"""The kinds of value in Cypher's commands."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

from roundkeeper.engine.gathering import SEVERAL
from roundkeeper.engine.slots import Context, Slot, number_from, plain
from roundkeeper.systems.cypher.files import known_traits
from roundkeeper.systems.cypher.pools import STATS, Stat
from roundkeeper.systems.cypher.scene import Character, Opponent, Scene

USUAL_KINDS = ("acid", "bludgeoning", "cold", "electricity", "fire", "piercing", "poison", "psychic", "slashing")


def _creature(wanted: str, among: Callable[[Scene], Iterable[Character | Opponent]]) -> Slot:
    def read(text: str, context: Context) -> Character | Opponent | None:
        return next((each for each in among(context.state) if each.id == text.lower()), None)

    return Slot(wanted, read, lambda context: [each.id for each in among(context.state)])


def listed(wanted: str, names: Callable[[Context], Iterable[str]]) -> Slot:
    def read(text: str, context: Context) -> str | None:
        return next((name for name in names(context) if plain(name) == plain(text)), None)

    return Slot(wanted, read, names, 8)


def skills_known(scene: Scene) -> list[str]:
    """A helper's skill or a tool's counts too, so these are more than one character's."""
    kits = [character.kit for character in scene.characters]
    eased = (skill for kit in kits for skills in kit.assets.values() for skill in skills)
    return sorted({*(skill for kit in kits for skill in kit.skills), *eased})


def damage_kinds(scene: Scene) -> list[str]:
    warded = (kind for each in scene.creatures.values() for kind in each.kit.armor_against)
    return sorted({*USUAL_KINDS, *warded})


def _usable(context: Context) -> list[str]:
    kit = context.given["actor"].kit
    return [*kit.assets, *kit.abilities]


def _holders(context: Context) -> list[str]:
    return [*context.state.creatures, *context.state.traits]


def _lasting(context: Context) -> list[str]:
    return list(context.given["bearer"].lasting)


def _read_share(text: str, context: Context) -> tuple[str, int] | None:
    found = re.fullmatch(rf"({'|'.join(STATS)}) ([0-9]{{1,6}})", text.lower())
    return (found[1], int(found[2])) if found else None


def read_label(text: str, context: Context) -> str | None:
    return " ".join(text.lower().split()) or None


Player = Annotated[Character, _creature("a character here", lambda scene: scene.characters)]
Foe = Annotated[Opponent, _creature("an opponent here", lambda scene: scene.opponents)]
Anyone = Annotated[Character | Opponent, _creature("a creature here", lambda scene: scene.creatures.values())]
Several = Annotated[tuple[Character | Opponent, ...], SEVERAL]
Holder = Annotated[str, listed("a creature here, or a trait of the table's own", _holders)]
TraitName = Annotated[str, listed("a descriptor, distinction, race or role", lambda at: known_traits(at.state))]
SkillName = Annotated[str, listed("a skill on a sheet here", lambda context: skills_known(context.state))]
DamageKind = Annotated[str, listed("a kind of damage", lambda context: damage_kinds(context.state))]
Usable = Annotated[str, listed("one of its assets or abilities", _usable)]
AbilityName = Annotated[str, listed("one of its abilities", lambda context: context.given["actor"].kit.abilities)]
WeaponName = Annotated[str, listed("one of its weapons", lambda context: context.given["actor"].kit.weapons)]
LastingName = Annotated[str, listed("an effect on it", _lasting)]
Share = Annotated[tuple[Stat, int], Slot("a stat and points, such as might 3", _read_share, most_words=2)]
Label = Annotated[str, Slot("a name", read_label)]
LongLabel = Annotated[str, Slot("a name", read_label, most_words=8)]
Positive = Annotated[int, number_from(1)]
Steps = Annotated[int, number_from(0, 99)]

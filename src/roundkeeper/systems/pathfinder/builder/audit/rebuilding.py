"""From a printed block back to what the builder would have gathered: a Progress and a Body."""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.builder.audit.hit_dice import hit_points_for_size, racial_class, racial_levels
from roundkeeper.systems.pathfinder.builder.audit.standing import spells_behind, standing_bonuses
from roundkeeper.systems.pathfinder.builder.characters.derivation import Body
from roundkeeper.systems.pathfinder.builder.characters.item_boons import boons_of
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source
from roundkeeper.systems.pathfinder.builder.characters.shop import Ware, ware_named
from roundkeeper.systems.pathfinder.content.build_options import Boon, ClassFacts, Giver
from roundkeeper.systems.pathfinder.content.casters import casting_class
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier, Save
from roundkeeper.systems.pathfinder.stats.gear import Item, is_its_mounts, item_of
from roundkeeper.systems.pathfinder.stats.natures import natures_of

_SPECIALISTS = {
    "abjurer": "abjuration",
    "conjurer": "conjuration",
    "diviner": "divination",
    "enchanter": "enchantment",
    "evoker": "evocation",
    "illusionist": "illusion",
    "necromancer": "necromancy",
    "transmuter": "transmutation",
    "universalist": "universal",
}
_CHOICE_LINES = ("Domain", "Domains", "Bloodline")
# A class that the catalog lacks still holds its place among the Hit Dice.
_UNKNOWN_CLASS = ClassFacts(die=8, bab="three-quarters", ranks=0)


def class_name(printed: str) -> str:
    return casting_class(printed).name if printed in _SPECIALISTS else printed.removeprefix("ex-")


def unknown_classes(profile: Profile, catalog: Catalog) -> list[str]:
    return [name for name, _ in profile.classes if class_name(name) not in catalog.classes]


def progress_of(profile: Profile, catalog: Catalog, good_saves: tuple[Save, ...]) -> Progress:
    progress = Progress(catalog=catalog, scores=dict(zip(ABILITIES, profile.scores, strict=True)))
    if race := next((word for word in (profile.race, *profile.race.split()) if word in catalog.races), None):
        progress.race_name, progress.race = race, catalog.races[race]
        progress.add_source(Source(race, progress.race.boons))
    racial = racial_class(profile, good_saves)
    for _ in range(racial_levels(profile)):
        progress.add_level(profile.type, racial)
    choices = _choices(profile)
    for printed, level in profile.classes:
        name = class_name(printed)
        facts = catalog.classes.get(name, _UNKNOWN_CLASS)
        for _ in range(level):
            progress.add_level(name, facts)
        _add_options(progress, facts, name, choices)
    for feat in profile.feats:
        progress.add_feat(feat)
    for ware in _wares(profile, catalog):
        progress.add_source(Source(ware.name, boons_of(ware, progress, natures_of(profile)), is_item=True))
    for source in progress.sources:
        source.boons = tuple(map(_without_given, source.boons))
    return progress


def _choices(profile: Profile) -> str:
    """Where a block names its domains, bloodline, school, familiar, talents and powers."""
    lines = [text for label, text in profile.notes if label in _CHOICE_LINES]
    schools = [_SPECIALISTS.get(name, "") for name, _ in profile.classes]
    bonds = [trait.detail for trait in profile.traits if re.search(r"bond|familiar|talent|powers|secret", trait.name)]
    return ", ".join([*lines, *schools, *bonds]).lower()


def _add_options(
    progress: Progress, giver: Giver, owner: str, choices: str, seen: frozenset[str] = frozenset()
) -> None:
    for listed in dict.fromkeys(pick.options for pick in giver.picks if pick.options not in seen):
        for name, option in progress.catalog.options.get(listed, {}).items():
            is_named = bool(re.search(rf"\b{re.escape(name)}\b", choices))
            if is_named:
                progress.add_source(Source(name, option.boons, owner, choice=listed))
            if is_named or not option.boons:  # "arcane bond (rat)" names the animal, and not the familiar
                _add_options(progress, option, owner, choices, seen | {listed})


def _is_given(modifier: Modifier) -> bool:
    """Scores and natural armor are taken as printed, so what raises them must not count again."""
    return modifier.to in (*ABILITIES, "size") or modifier.type.startswith("natural")


def _without_given(boon: Boon) -> Boon:
    kept = (each for each in boon.modifiers if not _is_given(each) and boon.name != "natural")
    return structs.replace(boon, modifiers=tuple(kept))


def _wares(profile: Profile, catalog: Catalog) -> list[Ware]:
    """Its gear as the shop knows it, so that a lion's shield is a +2 heavy steel shield."""
    wares = {}
    for item in (item for item in profile.gear if not is_its_mounts(profile, item.name)):
        printed = f"{item.name} ({item.detail})" if item.detail else item.name
        ware = ware_named(catalog, printed, profile.size)
        is_changed = ware and ("broken" in item.name) != ("broken" in ware.name)
        wares[printed] = ware if ware and not is_changed else Ware(name=item.name, detail=item.detail, category="gear")
    return list(wares.values())


def _worn(profile: Profile, gear: list[Belonging]) -> Iterator[Item]:
    """Its best armor and shield. The AC line says whether each is in use, but not what it gives."""
    items = [item_of(profile, each) for each in gear]
    for kind in ("armor", "shield"):
        owned = [item for item in items if item.kind == kind]
        if owned and (kind in dict(profile.ac_parts) or not profile.ac_parts):
            yield max(owned, key=lambda item: item.ac)


def _beyond_own_magic(modifier: Modifier, worn: list[Item]) -> Modifier:
    """A spell's enhancement replaces that of the armor or shield."""
    own = sum(enhancement_of(item.name) for item in worn if modifier.type == f"{item.kind}-enhancement")
    return structs.replace(modifier, value=max(0, int(modifier.value) - own)) if own else modifier


def body_of(profile: Profile, catalog: Catalog, unexplained: Iterable[str] = ()) -> Body:
    """`unexplained` holds the parts of its AC line for which one of its spells may account."""
    gear = [Belonging(name=ware.name, detail=ware.detail) for ware in _wares(profile, catalog)]
    worn = list(_worn(profile, gear))
    standing = standing_bonuses(profile) + spells_behind(profile, unexplained)
    modifiers = [
        *((label, _beyond_own_magic(each, worn)) for label, each in standing if not _is_given(each)),
        ("natural", Modifier(to="ac", type="natural", value=dict(profile.ac_parts).get("natural", 0))),
        ("size", Modifier(to="hp", value=hit_points_for_size(profile))),
    ]
    in_use = [Belonging(name=item.name) for item in worn]
    carried = [each for each in gear if not item_of(profile, each).armor]
    totals = dict.fromkeys(("init", "ac", "touch", "flat_footed", "hp", "fort", "ref", "will", "bab", "cmb", "cmd"), 0)
    blank = structs.replace(profile, ac_parts=(), precast=(), gear=(*in_use, *carried), **totals)
    return Body(profile=blank, worn=in_use, modifiers=modifiers)

"""The share of an item's record that a sheet's own lines must print: scores, AC, speed, senses and defenses."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware
from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier
from roundkeeper.systems.pathfinder.stats.printed_items import fits_wearer, standing_modifiers

_PRINTED = (*ABILITIES, "ac", "speed", "hp", "resist", "dr", "sr", "sense")


def modifiers_of(ware: Ware) -> Iterator[Modifier]:
    return (modifier for holding in ware.abilities for modifier in standing_modifiers(holding))


def boons_of(ware: Ware, progress: Progress, natures: set[str]) -> tuple[Boon, ...]:
    """Every other total is read from a sheet, which takes the record itself."""
    holdings = [each for each in ware.abilities if fits_wearer(each, natures)]
    modifiers = [modifier for each in holdings for modifier in standing_modifiers(each, hd=progress.level)]
    recorded = Boon(
        name=ware.name,
        section="unlisted",
        modifiers=tuple(each for each in modifiers if each.to.partition(":")[0] in _PRINTED),
        grants=tuple(name for each in holdings for name in each.words(each.ability.grants)),
    )
    return (recorded, *ware.boons) if recorded.modifiers or recorded.grants else ware.boons

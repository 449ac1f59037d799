"""The share of an item's record that a sheet's own lines must print: scores, AC, speed, senses and defenses."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.builder.characters.ware import Ware
from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Formula, Modifier
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_items import fits_wearer, standing_modifiers

_PRINTED = (*ABILITIES, "ac", "speed", "hp", "resist", "dr", "sr", "sense")


def doubling(level: Formula) -> str:
    """The feature of one whose arcane spells a day are doubled at this spell level."""
    return f"doubled arcane spells {level}"


def modifiers_of(ware: Ware) -> Iterator[Modifier]:
    return (modifier for holding in ware.abilities for modifier in standing_modifiers(holding))


def _worked_out(holding: Holding, progress: Progress) -> Iterator[Modifier]:
    class_level = sum(progress.levels[name] for name in holding.ability.of)
    return standing_modifiers(holding, hd=progress.level, class_level=class_level)


def boons_of(ware: Ware, progress: Progress, natures: set[str]) -> tuple[Boon, ...]:
    """Every other total is read from a sheet, which takes the record itself."""
    holdings = [each for each in ware.abilities if fits_wearer(each, natures)]
    modifiers = [modifier for each in holdings for modifier in _worked_out(each, progress)]
    recorded = Boon(
        name=ware.name,
        section="unlisted",
        modifiers=tuple(each for each in modifiers if each.to.partition(":")[0] in _PRINTED),
        grants=tuple(name for each in holdings for name in each.words(each.ability.grants)),
    )
    more_uses = [
        Boon(name=f"{ware.name}, {pool}", section="unlisted", amount=each.value, adds_to=(pool,))
        for each in modifiers
        if (pool := each.to.removeprefix("pool:")) != each.to
    ]
    doubled = [
        Boon(name=doubling(int(level)), section="unlisted")
        for each in modifiers
        if (level := each.to.removeprefix("arcane-slots:")) != each.to
    ]
    return (*[recorded] * bool(recorded.modifiers or recorded.grants), *more_uses, *doubled, *ware.boons)

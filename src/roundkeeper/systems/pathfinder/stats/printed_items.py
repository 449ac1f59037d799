"""What a sheet prints only because of its gear. That is left to the item's record, so that it goes with the item."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.model.tags import holds
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_spells import spell_modifiers
from roundkeeper.systems.pathfinder.stats.stacking import STACKING_TYPES, Bonus

_RATED = ("resist", "dr", "sr", "sense", "speed")
_ALWAYS = ((), ("land",))


class _OwnFigures(dict[str, int]):
    """An item's alone. Without a sheet, those of its holder are 0."""

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> int:
        return 0


def fits_wearer(holding: Holding, natures: set[str]) -> bool:
    is_alive = natures.isdisjoint(("undead", "construct"))
    return all(
        holds(tag, lambda atom: is_alive if atom == "living" else atom in natures) for tag in holding.ability.when
    )


def standing_modifiers(holding: Holding, **of_its_holder: int) -> Iterator[Modifier]:
    """Those that always count, with numbers for their values."""
    figures = _OwnFigures(of_its_holder)
    figures |= {name: number_of(formula, figures) for name, formula in holding.ability.figures.items()}
    figures |= holding.fixed | holding.printed
    for each in holding.ability.modifiers:
        for stat in holding.words((each.to,)) if each.when in _ALWAYS else ():
            if value := number_of(each.value, figures):
                yield structs.replace(each, to=stat, value=value, when=())


def without_items(
    features: set[str], bonuses: Iterable[tuple[str, Bonus]], worn: list[Holding], profile: Profile
) -> tuple[set[str], list[tuple[str, Bonus]]]:
    """A built character's bonuses bear the item's name. Printed ones are known by their type and size.

    A spell that is cast before the fight vies with an item for the same bonus, so its share goes here too.
    """
    names = {each.item for each in worn if each.ability.modifiers}
    given = [modifier for each in worn for modifier in standing_modifiers(each, hd=profile.level)]
    given += [each for each in spell_modifiers(profile) if not each.when]
    granted = {name for each in worn for name in each.words(each.ability.grants)}
    rest = ((stat, _beyond(stat, bonus, given)) for stat, bonus in bonuses if bonus.label not in names)
    return features - granted, [(stat, bonus) for stat, bonus in rest if bonus]


def _beyond(stat: str, bonus: Bonus, given: list[Modifier]) -> Bonus | None:
    def best(kind: str) -> int:
        return max((int(each.value) for each in given if each.to == stat and kind in ("", each.type)), default=0)

    if bonus.when or bonus.value <= 0:
        return bonus
    if stat == "ac" and bonus.type == "natural":  # an AC line adds natural armor and its enhancement up
        enhancement = best("natural-enhancement")
        return bonus._replace(value=bonus.value - enhancement) if enhancement <= bonus.value else bonus
    if stat == "ac" and bonus.type not in STACKING_TYPES:
        return None if best(bonus.type) >= bonus.value else bonus
    return None if stat != "speed" and stat.partition(":")[0] in _RATED and best("") == bonus.value else bonus

"""What a rule may ask of a creature's feats and other abilities without knowing their names."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from string import capwords

from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.model.abilities import KINDS, kind_in, title_of
from roundkeeper.systems.pathfinder.model.profile import Feat, Profile
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.sheet import Sheet
from roundkeeper.systems.pathfinder.stats.stacking import Tags


@cache
def giver_of(capability: str) -> str:
    """The key of the bundled ability that is known for it, or nothing."""
    givers = (key for key, each in abilities().items() if capability in each.grants)
    return min(givers, key=lambda key: KINDS.index(kind_in(key)), default="")


def name_behind(sheet: Sheet, word: str) -> str:
    """For the log: what gives it this capability or statistic, or else the bundled ability that would."""
    own = (
        key
        for key, each in sheet.active.items()
        if word in each.ability.grants or any(modifier.to == word for modifier in each.ability.modifiers)
    )
    key = next(own, "") or giver_of(word)
    return title_of(key) if key else capwords(word)


def sheet_of_feats(feats: Iterable[Feat], level: int = 1, bab: int = 0) -> Sheet:
    """That of a creature with nothing else, to see what they give."""
    return Sheet(Profile(name="", feats=tuple(feats), level=level, bab=bab), (), is_printed=True)


def toggles_with(sheet: Sheet, verb: str, weapon: Tags = frozenset({"melee", "ranged"})) -> list[Holding]:
    """Those that go with this command alone, and suit a weapon with these tags."""
    return [
        each
        for each in sheet.active.values()
        if (toggle := each.ability.toggle) and toggle.goes_with == verb and toggle.needs in ("", *weapon)
    ]


def numbers_of(sheet: Sheet, holding: Holding) -> Counter[str]:
    """What its toggle adds to each statistic."""
    numbers: Counter[str] = Counter()
    for each in Figures(sheet, holding).modifiers(holding.ability.toggle.modifiers if holding.ability.toggle else ()):
        numbers[each.to] += int(each.value)
    return numbers

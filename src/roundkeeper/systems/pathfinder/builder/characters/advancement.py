"""The tables that go by level. (Core, Classes: Character Advancement; Gamemastering: Placing Treasure)"""

from bisect import bisect_right

from roundkeeper.systems.pathfinder.builder.characters.build import Track
from roundkeeper.systems.pathfinder.content.build_options import ClassFacts, Rate
from roundkeeper.systems.pathfinder.model.steps import Save

HIGHEST_LEVEL = 20
# In hundreds, for levels 2 to 20.
_XP: dict[Track, tuple[int, ...]] = {
    "slow": (30, 75, 140, 230, 350, 530, 770, 1150, 1600, 2350,
             3300, 4750, 6650, 9550, 13500, 19000, 27000, 38500, 53500),
    "medium": (20, 50, 90, 150, 230, 350, 510, 750, 1050, 1550,
               2200, 3150, 4450, 6350, 8900, 13000, 18000, 25500, 36000),
    "fast": (13, 33, 60, 100, 150, 230, 340, 500, 710, 1050,
             1450, 2100, 2950, 4250, 6000, 8500, 12000, 17000, 24000),
}  # fmt: skip
_WEALTH = (10, 30, 60, 105, 160, 235, 330, 460, 620, 820, 1080, 1400, 1850, 2400, 3150, 4100, 5300, 6850, 8800)
_QUARTERS: dict[Rate, int] = {"full": 4, "three-quarters": 3, "half": 2}


def xp_for(level: int, track: Track) -> int:
    return 0 if level <= 1 else 100 * _XP[track][level - 2]


def level_at(xp: int, track: Track) -> int:
    return 1 + bisect_right(_XP[track], xp // 100)


def wealth_at(level: int) -> int:
    """From level 2; at level 1 the class's own dice decide."""
    return 100 * _WEALTH[level - 2]


def base_attack(facts: ClassFacts, level: int) -> int:
    return level * _QUARTERS[facts.bab] // 4


def base_save(facts: ClassFacts, save: Save, level: int) -> int:
    if facts.kind == "prestige":
        return (level + 1) // (2 if save in facts.good_saves else 3)
    return 2 + level // 2 if save in facts.good_saves else level // 3

"""How much a Strength score carries. (Core, Additional Rules: Carrying Capacity)"""

from roundkeeper.systems.pathfinder.model.sizes import MEDIUM, SIZES

LOAD = "load"  # the kind of effect whose amount is the pounds carried
FOUR_LEGGED = "four-legged"
_HEAVY_FROM_10 = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)  # four times as much for each 10 more
_ON_FOUR_LEGS = (1 / 4, 1 / 2, 3 / 4, 1, 1.5, 3, 6, 12, 24)  # by size


def load_limits(strength: int, size: int = MEDIUM, quadruped: bool = False) -> tuple[int, int, int]:
    """The most pounds in a light, a medium and a heavy load."""
    heavy = 10 * strength if strength < 10 else _HEAVY_FROM_10[strength % 10] * 4 ** (strength // 10 - 1)
    times = _ON_FOUR_LEGS[size] if quadruped else SIZES[size].carrying
    return int(heavy // 3 * times), int(heavy * 2 // 3 * times), int(heavy * times)


def load_of(pounds: int, limits: tuple[int, int, int]) -> str:
    return ("light", "medium", "heavy", "staggering")[sum(pounds > limit for limit in limits)]

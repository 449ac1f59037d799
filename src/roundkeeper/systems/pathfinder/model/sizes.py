"""The size categories, and damage dice from one size to the next."""

from typing import NamedTuple, get_args

from roundkeeper.systems.pathfinder.model.profile import Size


class SizeFacts(NamedTuple):
    modifier: int  # on attack rolls and AC; CMB and CMD take its opposite
    space: float
    reach: int  # of a tall creature
    carrying: float  # times a Medium biped's load


SIZE_NAMES: tuple[Size, ...] = get_args(Size)
SIZES = (
    SizeFacts(8, 0.5, 0, 1 / 8),
    SizeFacts(4, 1, 0, 1 / 4),
    SizeFacts(2, 2.5, 0, 1 / 2),
    SizeFacts(1, 5, 5, 3 / 4),
    SizeFacts(0, 5, 5, 1),
    SizeFacts(-1, 10, 10, 2),
    SizeFacts(-2, 15, 15, 4),
    SizeFacts(-4, 20, 20, 8),
    SizeFacts(-8, 30, 30, 16),
)
TINY, MEDIUM = 2, 4

_LARGER = {
    "1": "1d2",
    "1d2": "1d3",
    "1d3": "1d4",
    "1d4": "1d6",
    "1d6": "1d8",
    "1d8": "2d6",
    "1d10": "2d8",
    "1d12": "3d6",
    "2d4": "2d6",
    "2d6": "3d6",
    "2d8": "3d8",
    "2d10": "4d8",
    "3d6": "4d6",
    "3d8": "4d8",
    "4d6": "6d6",
    "4d8": "6d8",
    "6d6": "8d6",
    "6d8": "8d8",
    "8d6": "12d6",
}
_SMALLER = {larger: dice for dice, larger in _LARGER.items()} | {
    "1d10": "1d8",
    "1d12": "1d10",
    "2d4": "1d6",
    "2d6": "1d10",
    "2d8": "2d6",
    "2d10": "2d8",
    "3d6": "2d6",
}


def resized(dice: str, steps: int) -> str:
    """Damage dice for a wielder so many sizes larger. Dice off the table stay as they are."""
    for _ in range(abs(steps)):
        dice = (_LARGER if steps > 0 else _SMALLER).get(dice, dice)
    return dice

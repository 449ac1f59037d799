"""What is worked out once for a profile."""

from collections.abc import Callable
from typing import TypeVar

from roundkeeper.systems.pathfinder.model.profile import Profile

T = TypeVar("T")


def kept_with(profile: Profile, key: str, work_out: Callable[[], T]) -> T:
    """Work something out once for a profile, however many creatures share it."""
    kept = profile.__dict__
    if key not in kept:
        kept[key] = work_out()
    value: T = kept[key]
    return value

"""The creatures that come with Roundkeeper."""

from functools import cache

from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures
from roundkeeper.systems.pathfinder.model.profile import Profile


@cache
def starter_creatures() -> dict[str, Profile]:
    """By their names in lower case."""
    files = sorted((DATA / "bestiary").glob("*.toml"))
    readings = [read_creatures(file.read_text(encoding="utf-8"), file.name) for file in files]
    if failures := [failure for reading in readings for failure in reading.failures]:
        raise ContentError("\n".join(failures))
    return {profile.name.casefold(): profile for reading in readings for profile in reading.profiles}

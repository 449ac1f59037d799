"""The creatures that come with Roundkeeper."""

from functools import cache

from roundkeeper.formats.importing import read_any
from roundkeeper.systems.pathfinder.content.loading import DATA, ContentError
from roundkeeper.systems.pathfinder.creatures.profile import Profile


@cache
def starter_creatures() -> dict[str, Profile]:
    """By their names in lower case."""
    readings = [read_any(file.read_bytes(), file.name) for file in sorted((DATA / "bestiary").glob("*.toml"))]
    if failures := [failure for reading in readings for failure in reading.failures]:
        raise ContentError("\n".join(failures))
    return {profile.name.casefold(): profile for reading in readings for profile in reading.profiles}

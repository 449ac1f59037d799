"""`roundkeeper import`."""

from pathlib import Path

from roundkeeper.cli.console import complain, console, print_json, print_table, safe
from roundkeeper.formats.creature_json import creature_json
from roundkeeper.formats.statblock import read_blocks
from roundkeeper.formats.text import UnreadableFile, read_text
from roundkeeper.systems.pathfinder.creatures.profile import Profile


def read_files(files: list[Path]) -> tuple[list[Profile], bool]:
    """Every creature that could be read, and whether that was all. Each failure is told on standard error."""
    profiles: list[Profile] = []
    failures: list[str] = []
    for file in files:
        try:
            reading = read_blocks(read_text(file))
        except UnreadableFile as error:
            failures.append(str(error))
        else:
            profiles += reading.profiles
            failures += [f"{file}: {failure}" for failure in reading.failures]
    for failure in failures:
        complain(failure)
    return profiles, not failures


def import_files(files: list[Path], campaign: Path | None, library: bool, as_json: bool) -> bool:
    profiles, whole = read_files(files)
    if campaign and profiles:
        from roundkeeper.campaign.campaign import Campaign

        with Campaign(campaign) as opened:
            opened.shelf.store(profiles)
    if library and profiles:
        from roundkeeper.campaign.library import CreatureLibrary

        CreatureLibrary().store(profiles)
    if as_json:
        print_json([creature_json(profile) for profile in profiles])
    elif profiles:
        rows = ((each.name, each.cr or "", each.hp, each.ac, len(each.problems) or "") for each in profiles)
        print_table(("Name", "CR", "HP", "AC", "Problems"), rows)
        for profile in profiles:
            for problem in profile.problems:
                console().print(safe(f"{profile.name}: {problem}"), style="yellow")
        places = " and ".join(str(each) for each in (campaign, library and "the library") if each)
        stored = f"stored in {places}" if places else "read, not stored. To keep them: --library"
        console().print(safe(f"{len(profiles)} {stored}"))
    return whole

"""`roundkeeper import`."""

import mimetypes
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import to_builtins

from roundkeeper.cli.console import complain, console, print_json, print_table, safe
from roundkeeper.files.text import UnreadableFile, read_bytes
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.importing import FileReading, read_any
from roundkeeper.systems.pathfinder.model.profile import Profile

if TYPE_CHECKING:  # reading alone never needs the campaign
    from roundkeeper.games.intake import Taken

_PATIENCE = 0.5  # seconds before a progress bar appears


def read_files(files: list[Path]) -> tuple[list[Profile], bool]:
    """Every Pathfinder creature that could be read, and whether that was all. Failures are told on standard error."""
    reading, _ = _read_all(files)
    for opponent in reading.opponents:
        complain(f"{opponent.name} is a Cypher opponent, and this command is for Pathfinder creatures.")
    return reading.profiles, not (reading.failures or reading.opponents)


def import_files(files: list[Path], campaign: Path | None, library: bool, as_json: bool, replace: bool = False) -> bool:
    reading, origins = _read_all(files)
    profiles = reading.profiles
    taken: dict[str, list[Taken]] = {}
    if profiles and (campaign or library):
        from roundkeeper.games.campaign import Campaign
        from roundkeeper.games.intake import Offered, Policy

        offers = list(map(Offered, profiles, origins))
        policy: Policy = "replace" if replace else "keep"
        with Campaign(campaign) as opened:
            if campaign:
                taken[str(campaign)] = opened.shelf.stored.take(offers, "campaign", policy)
            if library:
                taken["the library"] = opened.shelf.stored.take(offers, "library", policy)
    if as_json:
        creatures = list(map(creature_json, profiles))
        for creature, *stored in zip(creatures, *taken.values(), strict=True) if taken else ():
            creature["stored"] = [to_builtins(each.as_card()) for each in stored]
        print_json([*creatures, *(each._asdict() | {"command": each.command} for each in reading.opponents)])
        return not reading.failures
    if profiles:
        _print_creatures(profiles)
        for place, each in taken.items():
            _print_taken(each, place)
        if not taken:
            console().print(f"{len(profiles)} read, not stored. To keep them: --library")
    if reading.opponents:
        console().print("# Cypher opponents are not stored. These commands add them:")
        for opponent in reading.opponents:
            console().print(safe(opponent.command))
    return not reading.failures


def _print_creatures(profiles: list[Profile]) -> None:
    rows = ((each.name, each.cr or "", each.hp, each.ac, len(each.problems) or "") for each in profiles)
    print_table(("Name", "CR", "HP", "AC", "Problems"), rows)
    for profile in profiles:
        for problem in profile.problems:
            console().print(safe(f"{profile.name}: {problem}"), style="yellow")


def _print_taken(taken: "list[Taken]", place: str) -> None:
    from roundkeeper.games.intake import summary_of

    shared = {card.id: card for each in taken if each.namesakes for card in (each.card, *each.namesakes)}
    if shared:
        rows = sorted((card.name, card.id, card.marks) for card in shared.values())
        print_table(("Name", "Id", ""), rows, "Namesakes, which `add` takes by id")
    for each in taken:
        if each.outcome == "corrected":
            console().print(safe(f"{each.card.name} ({each.card.id}) was changed since, and stays as it is now."))
        elif each.outcome == "replaced":
            console().print(
                safe(f'{each.card.name} is replaced. Back: roundkeeper creatures "{each.card.id}" --restore')
            )
    console().print(safe(summary_of(taken, place)))


def _read_all(paths: list[Path]) -> tuple[FileReading, list[str]]:
    """With the name of each profile's file."""
    whole = FileReading()
    files: list[Path] = []
    origins: list[str] = []
    for path in paths:
        found = _files_under(path, whole.failures) if os.path.isdir(path) else [path]
        files += found
        if not found:
            whole.failures.append(f"{path}: the folder holds no file to read")
    with _progress_bar(len(files)) as show:
        for done, file in enumerate(files):
            show(done, 0)
            try:
                reading = read_any(read_bytes(file), str(file), partial(show, done), file.parent)
            except UnreadableFile as error:
                reading = FileReading(failures=[str(error)])
            whole.profiles += reading.profiles
            origins += [file.name.encode(errors="replace").decode()] * len(reading.profiles)
            whole.opponents += reading.opponents
            whole.failures += reading.failures
    for failure in whole.failures:
        complain(failure)
    return whole, origins


def _files_under(folder: Path, failures: list[str]) -> list[Path]:
    """At any depth, but not hidden files, pictures and other media, or what lies behind a link to a folder."""

    def report(error: OSError) -> None:
        failures.append(f"{error.filename}: cannot be read ({error.strerror})")

    files = []
    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            is_media = (mimetypes.guess_type(name)[0] or "").startswith(("image/", "audio/", "video/", "font/"))
            if not name.startswith((".", "~$")) and not is_media and os.path.isfile(Path(parent, name)):
                files.append(Path(parent, name))
    return sorted(files)


@contextmanager
def _progress_bar(files: int) -> Iterator[Callable[[int, float], None]]:
    """Gives a function to tell the files done and the share of the next. Only a terminal kept waiting sees a bar."""
    if not sys.stderr.isatty():
        yield lambda done, share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True)
    task = bar.add_task("Reading", total=files)
    due = time.monotonic() + _PATIENCE
    with ExitStack() as showing:

        def show(done: int, share: float) -> None:
            bar.update(task, completed=done + share)
            if not bar.live.is_started and time.monotonic() > due:
                showing.enter_context(bar)

        yield show

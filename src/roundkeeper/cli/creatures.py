"""`roundkeeper creatures`: finding a stored creature, printing one, and changing or bringing back one."""

from pathlib import Path

from msgspec import to_builtins

from roundkeeper.cli.console import console, print_json, print_table, safe
from roundkeeper.cli.importing import read_files
from roundkeeper.engine.errors import Refused
from roundkeeper.games.campaign import Campaign
from roundkeeper.games.cards import Card, matching
from roundkeeper.games.stored_creatures import NotStored
from roundkeeper.systems.pathfinder.formats.creature_toml import write_creature
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock


def print_creatures(text: str, campaign: Path | None, export: str | None, as_json: bool, removed: bool = False) -> None:
    with Campaign(campaign) as opened:
        if export:
            write = write_creature if export == "toml" else write_statblock
            print(safe(write(opened.shelf.creature(text))))
            return
        found = matching(opened.shelf.stored.cards(removed), text)
    if as_json:
        print_json(to_builtins(found))
    elif found:
        rows = ((card.name, card.cr, card.kind, card.environment, card.source) for card in found)
        print_table(("Name", "CR", "Kind", "Environment", "In"), rows)
        if told_apart := [(card.name, card.id, card.marks) for card in found if card.figures]:
            print_table(("Name", "Id", ""), told_apart, "Removed" if removed else "Namesakes")
    elif removed:
        console().print("No removed creature fits.")
    else:
        console().print("No creature fits. To bring your own in: roundkeeper import FILE --library")


def print_versions(reference: str, campaign: Path | None, as_json: bool) -> None:
    with Campaign(campaign) as opened:
        found = opened.shelf.stored.history(reference)
    if found is None:
        raise NotStored(f'No creature called "{reference}" has been imported.')
    versions = [to_builtins(each) | {"in_use": each.version == found.version} for each in found.listed()]
    if as_json:
        print_json(versions)
    else:
        rows = ((each | {"in_use": "in use" if each["in_use"] else ""}).values() for each in versions)
        print_table(("Version", "Name", "CR", "Figures", "From", ""), rows, found.card.id)


def remove_creature(reference: str, campaign: Path | None, as_json: bool) -> None:
    with Campaign(campaign) as opened:
        _tell(opened.shelf.stored.remove(reference), "is removed; --restore brings it back", as_json)


def restore_creature(reference: str, version: int | None, campaign: Path | None, as_json: bool) -> None:
    with Campaign(campaign) as opened:
        _tell(opened.shelf.stored.restore(reference, version), "is restored", as_json)


def replace_creature(reference: str, file: Path, campaign: Path | None, as_json: bool) -> None:
    profiles, is_whole = read_files([file])
    if len(profiles) != 1 or not is_whole:
        raise Refused(f"Nothing was replaced: {file} must hold one Pathfinder creature, and no more.")
    with Campaign(campaign) as opened:
        card = opened.shelf.stored.correct(reference, profiles[0], file.name.encode(errors="replace").decode())
    _tell(card, "is replaced; --restore takes that back", as_json)


def _tell(card: Card, what: str, as_json: bool) -> None:
    if as_json:
        print_json(to_builtins(card))
    else:
        console().print(safe(f"{card.name} ({card.id}; {card.marks}) {what}."))

"""`roundkeeper creatures`: finding a stored creature, or printing one."""

from pathlib import Path

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.cards import matching
from roundkeeper.cli.console import console, print_json, print_table, safe
from roundkeeper.formats.creature_toml import write_creature
from roundkeeper.formats.statblock_writer import write_statblock


def print_creatures(text: str, campaign: Path | None, export: str | None, as_json: bool) -> None:
    with Campaign(campaign) as opened:
        if export:
            write = write_creature if export == "toml" else write_statblock
            print(safe(write(opened.shelf.creature(text))))
            return
        found = matching(opened.shelf.cards(), text)
    if as_json:
        print_json([card._asdict() for card in found])
    elif found:
        print_table(("Name", "CR", "Kind", "Environment", "In"), found)
    else:
        console().print("No creature fits. To bring your own in: roundkeeper import FILE --library")

"""The fight that a new GM finds on the screen."""

from pathlib import Path

from roundkeeper.games.campaign import Campaign
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.web.pages import play_demo

_HERE = Path(__file__).parent


def set_up_demo(campaign: Campaign) -> None:
    profiles = read_blocks((_HERE / "creatures.txt").read_text(encoding="utf-8")).profiles
    cards = campaign.shelf.store(profiles, policy="beside")
    play_demo(campaign, _HERE / "bridge.rk", {card.name: card.id for card in cards})

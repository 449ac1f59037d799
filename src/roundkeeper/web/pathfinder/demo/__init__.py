"""The fight that a new GM finds on the screen."""

from pathlib import Path

from roundkeeper.campaign.campaign import Campaign
from roundkeeper.campaign.journal import CampaignError
from roundkeeper.formats.statblock import read_blocks

_HERE = Path(__file__).parent


def set_up_demo(campaign: Campaign) -> None:
    campaign.shelf.store(read_blocks((_HERE / "creatures.txt").read_text(encoding="utf-8")).profiles)
    for line in (_HERE / "bridge.rk").read_text(encoding="utf-8").splitlines():
        if not (reply := campaign.run(line)).ok:
            raise CampaignError(f"The demo fight could not be set up: {reply.error}")

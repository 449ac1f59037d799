"""A rules engine and game master's screen for people who play at a real table. docs/api.md names what is public."""

from typing import TYPE_CHECKING

from roundkeeper.version import __version__

if TYPE_CHECKING:
    from roundkeeper.campaign.game import Reply
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

__all__ = ["Campaign", "CampaignError", "Reply", "__version__"]


def __getattr__(name: str) -> object:
    """The rules load on first use, so that rolling a die starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'roundkeeper' has no attribute '{name}'")
    from roundkeeper.campaign.game import Reply
    from roundkeeper.campaign.journal import CampaignError
    from roundkeeper.games.campaign import Campaign

    return {"Campaign": Campaign, "CampaignError": CampaignError, "Reply": Reply}[name]

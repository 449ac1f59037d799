"""A campaign of the three games."""

import io
from contextlib import closing, nullcontext
from pathlib import Path
from typing import IO

from roundkeeper.campaign.journal import Journal
from roundkeeper.campaign.running import RunningCampaign
from roundkeeper.games import archive
from roundkeeper.games.registry import GAMES
from roundkeeper.games.shelf import Shelf


class Campaign(RunningCampaign[Shelf]):
    """A game in progress, stored at `path`, or in memory without one. `seed` makes generated dice repeat."""

    def __init__(self, path: str | Path | None = None, *, seed: int | None = None) -> None:
        super().__init__(GAMES, path, seed)

    def export_to(self, out: IO[bytes], *folders: Path) -> None:
        """Characters' files are also looked for beside the campaign, and in `folders`.

        A stored campaign is read through a connection of its own, so another thread may call this.
        """
        beside = [self.path.parent] if self.path else []
        with closing(Journal(self.path)) if self.path else nullcontext(self._journal) as journal:
            archive.export_campaign(journal, out, [*beside, *folders])

    def exported(self) -> bytes:
        self.export_to(out := io.BytesIO())
        return out.getvalue()

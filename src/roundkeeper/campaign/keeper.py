"""Looking after an open campaign's file: when it is backed up, and when it is tidied."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from roundkeeper.campaign import pictures, presence
from roundkeeper.campaign.backups import backups_folder
from roundkeeper.campaign.journal import CampaignError, Journal
from roundkeeper.campaign.shared_backups import back_up_shared_files

BACKUP_EVERY = 200  # changes
BACKUP_SECONDS = 600

logger = logging.getLogger(__name__)


@contextmanager
def _stopping_no_game() -> Iterator[None]:
    try:
        yield
    except (CampaignError, OSError):
        logger.debug("The campaign could not be tidied", exc_info=True)


class Keeper:
    def __init__(self, journal: Journal, revision: int) -> None:
        """For a campaign that has been read and found good."""
        self._journal, self._path, self._presence = journal, journal.path, None
        if self._path:
            self._presence = presence.announce(self._path)
            journal.fold_log_in()
            with _stopping_no_game():  # it may be a backup, copied back by hand or opened where it lies
                pictures.take_back_borrowed(journal, backups_folder(self._path), self._path.parent)
        self._back_up(revision)

    def look_in(self, revision: int) -> None:
        """Call it often, outside a transaction."""
        if revision >= self._revision + BACKUP_EVERY or time.monotonic() >= self._time + BACKUP_SECONDS:
            self._back_up(revision)

    def leave(self) -> None:
        """Before the journal closes. Only the first call does anything."""
        if self._path is None:
            return
        try:
            with _stopping_no_game():
                pictures.drop_unused(self._journal)
                self._journal.shrink()
            self._back_up(self._revision)
        finally:
            self.let_go()

    def let_go(self) -> None:
        self._path = None
        if self._presence:
            self._presence.close()

    def _back_up(self, revision: int) -> None:
        self._revision, self._time = revision, time.monotonic()
        if self._path:
            self._journal.back_up()
            back_up_shared_files()

"""Which of a campaign's pictures are still needed, and bringing back those that a backup only names."""

import logging
import time
from pathlib import Path

from roundkeeper.campaign.backups import BORROWED, is_there, picture_file
from roundkeeper.campaign.journal import Journal

UNUSED_FOR = 3600  # seconds that a new picture waits for its `backdrop` command

logger = logging.getLogger(__name__)


def is_used(journal: Journal, name: str) -> bool:
    """By a command that undo or redo can reach, which covers saved encounters, or by the one that waits."""
    query = """
        SELECT 1 FROM position WHERE instr(waiting, :name)
        UNION ALL SELECT 1 FROM entries WHERE live AND (instr(events, :name) OR instr(tape, :name)) LIMIT 1
    """.replace(":name", "CAST(?1 AS BLOB)")
    return bool(journal.execute(query, (name,)).fetchone())


def drop_unused(journal: Journal) -> None:
    with journal.transaction(writes=False):
        names = journal.picture_names(before=time.time() - UNUSED_FOR)
    for name in names:
        with journal.transaction():
            if not is_used(journal, name):
                journal.drop_picture(name)


def take_back_borrowed(journal: Journal, *folders: Path) -> None:
    """Make a whole campaign of a backup, from the first of these folders of backups that has each picture."""
    with journal.transaction(writes=False):
        if not journal.has_table(BORROWED):
            return
        borrowed = journal.execute(f"SELECT name, size FROM {BORROWED}").fetchall()
    missing = 0
    for name, size in borrowed:
        files = (picture_file(folder, name, size) for folder in folders)
        if file := next((each for each in files if is_there(each, size)), None):
            with journal.transaction():
                journal.store_picture(name, file.read_bytes())
                journal.execute(f"DELETE FROM {BORROWED} WHERE name = ?", (name,))
        else:
            missing += 1
    if missing:
        logger.warning("This campaign came from a backup, and %s lacks %d of its pictures.", folders[0], missing)

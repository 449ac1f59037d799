"""What a file holds now that one of its backups does not."""

import difflib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.campaign import backups, rotation
from roundkeeper.campaign.history import History
from roundkeeper.campaign.journal import FORMAT_VERSION, CampaignError, Journal
from roundkeeper.campaign.seats import Seat, Seating
from roundkeeper.files.text import UnreadableFile, read_text
from roundkeeper.games.creature_rows import Rows
from roundkeeper.games.library import CreatureLibrary
from roundkeeper.games.registry import GAMES
from roundkeeper.games.shelf_table import ShelfTable


class Loss(Struct):
    what: str
    items: list[str]


_Creatures = dict[str, tuple[str, bytes]]  # by key: the name, and all that is stored


class _Held(NamedTuple):
    commands: list[tuple[str, int]]  # as typed, with a hash of what came of it
    at_table: dict[str, str]
    creatures: _Creatures
    pictures: list[str]
    seats: list[Seat]


@contextmanager
def readable(campaign: Path) -> Iterator[Journal]:
    """In a reading transaction. A campaign that is gone is not made, and a damaged one is left as it is."""
    if not campaign.exists():
        raise CampaignError(f"{campaign} is gone.")
    journal = Journal(campaign)
    try:
        with journal.transaction(writes=False):
            yield journal
    finally:
        journal.abandon()


def _held_by(campaign: Path) -> _Held:
    with readable(campaign) as journal:
        head = journal.position().head
        state = History(journal, GAMES).state_at(head)
        return _Held(
            [(entry.command, hash(entry.events)) for entry in journal.entries(1, head)],
            {who: state.name_of(who) for who in state.sides()},
            _creatures_in(ShelfTable(journal)),
            journal.picture_names(),
            Seating(journal).all(),
        )


def campaign_losses(campaign: Path, backup: Path, seats: list[Seat]) -> list[Loss]:
    """`seats` are those that it would have. Of a damaged or deleted campaign, only the newest backup can speak."""
    then, unknown = _held_by(backup), []
    try:
        now = _held_by(campaign)
    except CampaignError:
        newest = backups.newest_good_backup(campaign, FORMAT_VERSION) or backup
        now, unknown = _held_by(newest), [f"Whatever was played after {rotation.made_at(newest)}"]
    pairs = list(zip(now.commands, then.commands, strict=False))
    shared = next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))
    with closing(backups.opened(backup)) as db:
        borrowed = backups.borrowed_by(db)
    gone = [
        name for name, size in borrowed if not backups.is_there(backups.picture_file(backup.parent, name, size), size)
    ]
    return _some(
        Loss("Play that no backup holds", unknown),
        Loss("Commands", [command for command, _ in now.commands[shared:]]),
        Loss("At the table", [name for who, name in now.at_table.items() if who not in then.at_table]),
        *_creature_losses(now.creatures, then.creatures),
        Loss("Pictures", sorted({*now.pictures} - {*then.pictures, *dict(borrowed)} | {*gone})),
        Loss("Seats, to be dealt again", [seat.name for seat in now.seats if seat not in seats]),
    )


def library_losses(library: Path, backup: Path) -> list[Loss]:
    with CreatureLibrary(backup).reading() as rows:
        then = _creatures_in(rows)
    with suppress(CampaignError), CreatureLibrary(library).reading() as rows:
        return _some(*_creature_losses(_creatures_in(rows), then))
    return [Loss("Creatures that cannot be told", [f"Any stored after {rotation.made_at(backup)}"])]


def _creatures_in(rows: Rows) -> _Creatures:
    return {row.key: (row.name, rows.profile(row.key)) for row in rows.listed() if not row.record.removed}


def _creature_losses(now: _Creatures, then: _Creatures) -> list[Loss]:
    return [
        Loss("Stored creatures", [name for key, (name, _) in now.items() if key not in then]),
        Loss("Changes to stored creatures", [held[0] for key, held in now.items() if then.get(key, held) != held]),
    ]


def text_losses(file: Path, backup: Path) -> list[Loss]:
    try:
        now, then = read_text(file).splitlines(), read_text(backup).splitlines()
    except UnreadableFile:
        return [Loss("Lines that cannot be told", [f"Any written after {rotation.made_at(backup)}"])]
    changes = [change for change in difflib.SequenceMatcher(None, then, now).get_opcodes() if change[0] != "equal"]
    return _some(
        Loss("Lines that go", [line for *_, start, end in changes for line in now[start:end] if line.strip()]),
        Loss(
            "Lines that come back", [line for _, start, end, *_ in changes for line in then[start:end] if line.strip()]
        ),
    )


def _some(*losses: Loss) -> list[Loss]:
    return [loss for loss in losses if loss.items]

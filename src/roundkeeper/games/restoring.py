"""Listing backups, saying what going back to one loses, and going back. Nothing is lost for good by it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from roundkeeper.campaign import backups, collection, pictures, rotation, shared_backups
from roundkeeper.campaign.journal import FORMAT_VERSION, CampaignError, Journal
from roundkeeper.campaign.seats import Seat, Seating, unrevoked
from roundkeeper.engine.errors import did_you_mean
from roundkeeper.engine.wording import counted
from roundkeeper.folders import characters_folder, data_folder
from roundkeeper.games.losses import Loss, campaign_losses, library_losses, readable, text_losses

Kind = Literal["campaign", "library", "character", "homebrew"]


class Backup(Struct):
    number: int
    made: str  # in local time
    kept: str  # "before a restore" or "from an import", for one that stays for good
    holds: str = ""  # in a few words, to tell it from the others


class BackedUp(Struct):
    """A file that has backups."""

    file: str  # within the data folder, if it lies there
    kind: Kind
    name: str
    deleted: bool
    backups: list[Backup]  # the newest first


class Preview(Struct):
    """What restoring one backup would do."""

    does: str
    loses: list[Loss]


class Original(NamedTuple):
    """A file that is backed up, whether or not it is still there."""

    path: Path
    kind: Kind

    @property
    def folder(self) -> Path:
        return backups.backups_folder(self.path) if self.kind == "campaign" else shared_backups.folder_for(self.path)

    @property
    def label(self) -> str:
        is_within = self.path.is_relative_to(data_folder())
        return self.path.relative_to(data_folder()).as_posix() if is_within else str(self.path.absolute())

    def described(self) -> BackedUp:
        copies = [
            Backup(rotation.number_of(copy), rotation.made_at(copy), rotation.kept_as(copy), self._holds(copy))
            for copy in rotation.copies_in(self.folder)
        ]
        return BackedUp(self.label, self.kind, self.path.stem, not self.path.exists(), copies)

    def _holds(self, copy: Path) -> str:
        try:
            if self.kind != "campaign":
                return f"{copy.stat().st_size / 1000:,.1f} kB"
            with closing(backups.opened(copy)) as db:
                last = db.execute("SELECT depth, command FROM entries, position WHERE live AND depth = head").fetchone()
        except (OSError, sqlite3.Error):
            return "It cannot be read."
        return f"{counted(last[0], 'command')}, up to: {str(last[1])[:80]}" if last else "No commands"

    def backup(self, number: int) -> Path:
        for copy in rotation.copies_in(self.folder):
            if rotation.number_of(copy) == number:
                return copy
        raise CampaignError(f"{self.label} has no backup {number}.")


def originals(also: Path | None = None) -> list[Original]:
    """All in the data folder that has backups, after `also`, a campaign that may lie elsewhere."""
    paths = [*map(collection.existing, collection.campaign_names()), *collection.deleted_campaigns()]
    paths = [also, *(path for path in paths if path.resolve() != also.resolve())] if also else paths
    found = [Original(path, "campaign") for path in paths if backups.backups_of(path)]
    return found + [Original(file, _kind_of(file)) for file in shared_backups.backed_up_files()]


def _kind_of(shared: Path) -> Kind:
    if shared.name == shared_backups.LIBRARY:
        return "library"
    return "character" if shared.is_relative_to(characters_folder()) else "homebrew"


def original(word: str, also: Path | None = None) -> Original:
    """By its file as it is listed, or by a name that only one has. No other file is ever reached."""
    listed = originals(also)
    found = [each for each in listed if each.label == word]
    found = found or [each for each in listed if each.path.stem.casefold() == word.casefold()]
    if len(found) > 1:
        raise CampaignError(f'"{word}" could be {" or ".join(each.label for each in found)}. Say which.')
    if not found:
        near = did_you_mean(word, (each.path.stem for each in listed))
        raise CampaignError(f'There are no backups of "{word[:200]}".{near}')
    return found[0]


def newest_good(campaign: Path) -> Path:
    if (backup := backups.newest_good_backup(campaign, FORMAT_VERSION)) is None:
        raise CampaignError(f"{campaign} has no good backup in {backups.backups_folder(campaign)}.")
    return backup


def preview(of: Original, backup: Path) -> Preview:
    with _checked(of, backup):
        if of.kind == "campaign":
            beside = f' "{of.path.stem}" itself stays as it is.' if of.path.exists() else ""
            does = f'This makes the campaign "{_place_for(of.path, backup).stem}" from the backup.{beside}'
            return Preview(does, campaign_losses(of.path, backup, _seats_after(of.path, backup)))
        if not of.path.exists():
            return Preview(f"This brings {of.label} back.", [])
        does = f"This replaces {of.label}. What it holds now is kept as one more backup."
        return Preview(does, (library_losses if of.kind == "library" else text_losses)(of.path, backup))


def restore(of: Original, backup: Path) -> Path:
    """A campaign is restored beside itself, and any other file in its place. Gives the restored file."""
    with _checked(of, backup):
        if of.kind == "campaign":
            return _restore_campaign(of.path, backup)
        shared_backups.put_back(of.path, backup)
        return of.path


@contextmanager
def _checked(of: Original, backup: Path) -> Iterator[None]:
    try:
        is_good = of.kind != "campaign" or backups.is_sound(backup, FORMAT_VERSION)
        if of.kind == "library":
            with closing(backups.opened(backup)) as library:
                is_good = backups.is_whole(library)
        if not is_good:
            raise sqlite3.DatabaseError
        yield
    except sqlite3.Error:
        cause = "is damaged, or from a newer Roundkeeper"
        raise CampaignError(f"Backup {rotation.number_of(backup)} of {of.label} {cause}. Choose another.") from None
    except OSError as error:
        raise CampaignError(f"{of.label} cannot be restored: {error.strerror or error}.") from None


def _place_for(campaign: Path, backup: Path) -> Path:
    """A deleted campaign gets its own name back, but not from an older backup: play would push out the newer ones."""
    names = (f"{campaign.stem[:45]} restored{f' {number}' * (number > 1)}{collection.SUFFIX}" for number in count(1))
    unused = (each for each in map(campaign.with_name, names) if not (each.exists() or backups.backups_of(each)))
    return campaign if not campaign.exists() and backup == newest_good(campaign) else next(unused)


def _restore_campaign(campaign: Path, backup: Path) -> Path:
    target, seats = _place_for(campaign, backup), _seats_after(campaign, backup)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".restoring-") as folder:
        with closing(Journal(draft := Path(shutil.copyfile(backup, Path(folder) / "restored")))) as journal:
            pictures.take_back_borrowed(journal, backup.parent)
            with journal.transaction():
                journal.keep_seats(msgspec.json.encode(seats))
        rotation.finish(draft, target)
    if campaign.resolve() == collection.usual_campaign().resolve():
        collection.make_usual(target)
    return target


def _seats_after(campaign: Path, backup: Path) -> list[Seat]:
    """Those of the backup that are known not to have been revoked."""
    with closing(Journal(backup)) as journal:
        seats = unrevoked(Seating(journal).all(), campaign)
    with suppress(CampaignError), readable(campaign) as journal:
        return [seat for seat in seats if seat.key in Seating(journal).live_keys()]
    # Release 0.1.0 listed no revocations, so only a backup made since then can vouch for a seat.
    with closing(Journal(newest_good(campaign))) as journal:
        return [
            seat for seat in seats if seat.key in Seating(journal).live_keys() and journal.has_table(backups.BORROWED)
        ]

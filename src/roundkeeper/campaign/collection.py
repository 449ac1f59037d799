"""The campaigns in the data folder, by name."""

import os
import re
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path, PurePath

from roundkeeper.campaign import presence
from roundkeeper.campaign.backups import backups_folder, backups_of, make_way
from roundkeeper.campaign.journal import CampaignError, Journal, is_campaign
from roundkeeper.engine.errors import did_you_mean
from roundkeeper.folders import data_folder, files_in, is_kept_by_windows

SUFFIX = ".roundkeeper"
FIRST_NAME = "campaign"
_NAME = re.compile(r"\w(?:[\w '’,&()!-]{0,58}[\w)!])?")


def campaign_names() -> list[str]:
    return sorted((file.stem for file in files_in(data_folder(), SUFFIX)), key=str.casefold)


def deleted_campaigns() -> list[Path]:
    """Where each was, if its backups are still there."""
    paths = (folder.with_suffix("") for folder in files_in(data_folder(), f"{SUFFIX}.backups"))
    return [path for path in paths if not path.exists() and backups_of(path)]


def restorable(name: str) -> Path:
    """A campaign in the data folder, or one that was deleted."""
    deleted = (path for path in deleted_campaigns() if path.stem.casefold() == name.casefold())
    return called(name) or next(deleted, None) or existing(name)


def called(name: str) -> Path | None:
    names = campaign_names()
    found = name if name in names else next((each for each in names if each.casefold() == name.casefold()), None)
    return None if found is None else data_folder() / f"{found}{SUFFIX}"


def no_such_campaign(name: str) -> str:
    return f'No campaign is called "{name}".{did_you_mean(name, campaign_names())}'


def existing(name: str) -> Path:
    if (path := called(name)) is None:
        raise CampaignError(no_such_campaign(name))
    return path


def located(word: str) -> Path:
    """What a word in the terminal means, whether or not it exists yet. With a dot or a slash it is a file."""
    if is_campaign(Path(word)):
        return Path(word)
    is_new_name = _can_name(word) and not os.path.isfile(word)
    return called(word) or (data_folder() / f"{word}{SUFFIX}" if is_new_name else Path(word))


def _can_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not is_kept_by_windows(name)


def unused(name: str, folder: Path | None = None) -> Path:
    """Where a campaign of this name would go. The name must make a file's name on any system."""
    if not _can_name(name):
        raise CampaignError(f'"{name[:80]}" cannot name a campaign. Use up to 60 letters, digits, spaces and hyphens.')
    folder = folder or data_folder()
    if (free := _free_name(name, folder)) != name:
        raise CampaignError(f'There is a campaign called "{name}" already. "{free}" is free.')
    return folder / f"{name}{SUFFIX}"


def _free_name(name: str, folder: Path) -> str:
    taken = {file.stem.casefold() for file in files_in(folder, SUFFIX)}
    names = chain([name], (f"{name[:55].rstrip()} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken and _can_name(each))


def place_for_import(name: str, file_name: str) -> tuple[Path, list[str]]:
    """Where it goes, and a note if that is not as its file is called. Only a name that was chosen can be refused."""
    if name or not file_name:
        return unused(name), []
    stem = PurePath(file_name).stem
    wanted = stem if _can_name(stem) else " ".join(re.findall(r"\w+", stem))[:55].rstrip() or FIRST_NAME
    path = unused(_free_name(wanted, data_folder()))
    why = f'There is a campaign called "{wanted}" already' if called(wanted) else f'"{stem}" cannot name a campaign'
    return path, [f'{why}, so this one is "{path.stem}".'] * (path.stem != stem)


def create(name: str) -> Path:
    path = unused(name)
    Journal(path).close()
    return path


def rename(path: Path, name: str) -> Path:
    """With its backups. Nobody may have it open."""
    target, was_usual = unused(name, path.parent), path == usual_campaign()
    with closing(Journal(path)) as journal:  # so that nothing a crash left beside it stays behind
        journal.fold_log_in()
    if presence.is_open(path) or path.with_name(f"{path.name}-wal").exists():
        raise CampaignError(f"{path} is open in another program. Close it there first.")
    try:
        make_way(target)
        path.rename(target)
    except OSError as error:
        raise CampaignError(f"{path} cannot be renamed: {error.strerror}.") from None
    with suppress(OSError):  # there may be none
        for each in list(backups_folder(path).iterdir()):  # one by one, since a deleted namesake may have left a folder
            backups_folder(target).mkdir(exist_ok=True)
            each.replace(backups_folder(target) / each.name)
        backups_folder(path).rmdir()
    if was_usual:
        make_usual(target)
    return target


def usual_campaign() -> Path:
    """The one that the GM screen last switched to."""
    try:
        return existing(_pointer().read_text(encoding="utf-8"))
    except (OSError, UnicodeError, CampaignError):
        return data_folder() / f"{FIRST_NAME}{SUFFIX}"


def make_usual(path: Path) -> None:
    with suppress(OSError):  # the GM can switch again
        if path.parent.samefile(data_folder()):
            _pointer().write_text(path.stem, encoding="utf-8")


def _pointer() -> Path:
    return data_folder() / "last-campaign"

"""The players' drafts, which wait beside the characters' files."""

import re
from pathlib import Path

import msgspec

from roundkeeper.engine.errors import Refused
from roundkeeper.files.saving import save_whole
from roundkeeper.folders import characters_folder
from roundkeeper.systems.pathfinder.builder.characters.draft import Draft, mark_of


def _file(name: str) -> Path:
    return characters_folder() / "drafts" / f"{name}.json"


def read_draft(name: str) -> Draft | None:
    try:
        return msgspec.json.decode(_file(name).read_bytes(), type=Draft)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return None


def keep_draft(name: str, draft: Draft) -> None:
    _file(name).parent.mkdir(parents=True, exist_ok=True)
    save_whole(_file(name), msgspec.json.encode(draft))


def drop_draft(name: str) -> None:
    _file(name).unlink(missing_ok=True)


def reference_to(name: str, draft: Draft) -> str:
    """It stands for the draft only as it is now, so that the GM allows what was asked and nothing later."""
    return f"{name}-{mark_of(draft.build)}"


def draft_at(reference: str) -> Draft:
    name = reference.rpartition("-")[0]
    draft = read_draft(name) if re.fullmatch("[0-9a-f]{1,40}", name) else None
    if draft is None or reference_to(name, draft) != reference:
        raise Refused("That draft has been changed or dropped since. Its player can send it again.")
    return draft

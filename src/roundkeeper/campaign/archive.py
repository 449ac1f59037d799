"""A campaign as text: one JSON file that can be read back, and its log as Markdown."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from roundkeeper.campaign.history import History
from roundkeeper.campaign.journal import CampaignError, Entry, Journal
from roundkeeper.campaign.shelf_table import ShelfTable
from roundkeeper.engine.errors import from_newer_release
from roundkeeper.engine.events import State
from roundkeeper.engine.wording import Line, lines_of

FORMAT = "roundkeeper campaign"
ARCHIVE_VERSION = 1
LARGEST_EXPORT = 200_000_000  # bytes that an import reads
_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&!$@]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.")


class Heading(Struct):
    format: str = ""
    version: Annotated[int, Meta(ge=1)] = 1


class Written(Struct):
    """An entry, with its JSON in the open."""

    system: str
    command: str
    events: Raw
    tape: Raw

    @classmethod
    def of(cls, entry: Entry) -> "Written":
        return cls(entry.system, entry.command, Raw(entry.events), Raw(entry.tape))

    def at(self, depth: int) -> Entry:
        return Entry(depth, self.system, self.command, bytes(self.events), bytes(self.tape))


class Archive(Struct):
    head: int
    entries: list[Written]
    creatures: dict[str, Raw] = {}
    pictures: dict[str, bytes] = {}


def exported(journal: Journal) -> bytes:
    """One line for each command, creature and picture. What was undone and can be redone is included."""
    encode = msgspec.json.encode
    with journal.transaction(writes=False):
        entries = []
        for entry in journal.entries(1, journal.last_depth()):
            if not (_is_json(entry.events) and _is_json(entry.tape)):
                raise journal.damaged(f"command {entry.depth} cannot be read")
            entries.append(encode(Written.of(entry)))
        shelved = ShelfTable(journal).exported().items()
        creatures = [b"%s: %s" % (encode(name), stored if _is_json(stored) else b"null") for name, stored in shelved]
        pictures = [b"%s: %s" % (encode(name), encode(journal.picture(name))) for name in journal.picture_names()]
        head = journal.position().head
    lists = [b",\n".join(lines) for lines in (entries, creatures, pictures)]
    opening = b'{"format": %s, "version": %d, "head": %d,\n' % (encode(FORMAT), ARCHIVE_VERSION, head)
    return opening + b'"entries": [\n%s\n],\n"creatures": {\n%s\n},\n"pictures": {\n%s\n}}\n' % tuple(lists)


def _is_json(stored: bytes) -> bool:
    try:
        msgspec.json.decode(stored)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
    return True


def import_campaign(text: bytes, source: str, path: Path) -> None:
    """Make a new campaign at `path`. Nothing is there until all of it has been replayed."""
    archive = _read(text, source)
    if path.exists():
        raise CampaignError(f"{path} exists already. Give the imported campaign another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            journal = Journal(Path(folder) / "imported")
            try:
                with journal.transaction():
                    _fill(journal, archive, source)
            finally:
                journal.close()
            shutil.move(Path(folder) / "imported", path)
    except OSError as error:
        raise CampaignError(f"{path} cannot be written: {error.strerror}.") from None


def _read(text: bytes, source: str) -> Archive:
    if len(text) > LARGEST_EXPORT:
        raise CampaignError(f"{source} is too large; the limit is {LARGEST_EXPORT // 1_000_000} MB.")
    text = text.removeprefix(b"\xef\xbb\xbf")
    try:
        heading = msgspec.json.decode(text, type=Heading)
        if heading.format != FORMAT:
            raise CampaignError(f"{source} is not an exported campaign.")
        if heading.version > ARCHIVE_VERSION:
            raise CampaignError(from_newer_release(source, heading.version, ARCHIVE_VERSION))
        archive = msgspec.json.decode(text, type=Archive)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CampaignError(f"{source} is not an exported campaign: {error}.") from None
    if not 0 <= archive.head <= len(archive.entries):
        raise CampaignError(f"{source}: `head` is {archive.head}, and there are {len(archive.entries)} entries.")
    return archive


def _fill(journal: Journal, archive: Archive, source: str) -> None:
    history, states = History(journal), dict[str, State]()
    for depth, written in enumerate(archive.entries, 1):
        journal.append(written.at(depth))
        try:
            system = history.system_at(depth)
            state = states.setdefault(system.name, system.state())
            events = system.read_events(bytes(written.events))
            for event in events:
                event.apply(state)
            lines_of(events, state)
            if depth == archive.head:
                system.view(state)
        except Exception as error:  # the file may have been edited into anything
            cause = f'"{written.system}" is no game' if isinstance(error, CampaignError) else repr(error)
            raise CampaignError(f"{source}: entry {depth} cannot be replayed ({cause}).") from None
    journal.move(archive.head)
    for name, creature in archive.creatures.items():
        ShelfTable(journal).take_in(name, bytes(creature))
    for name, picture in archive.pictures.items():
        if not picture.startswith(_PICTURE_MARKS):
            raise CampaignError(f'{source}: picture "{name}" is no PNG, JPEG, GIF or WebP file.')
        journal.store_picture(name, picture)


def log_as_markdown(journal: Journal, title: str) -> str:
    """Each line is worded as it stood then, so a creature keeps the name that it had."""
    history, states, written = History(journal), dict[str, Any](), [f"# {_escaped(title)}\n"]
    with journal.transaction(writes=False):
        for entry in list(journal.entries(1, journal.position().head)):
            state = states.setdefault(entry.system, history.system_at(entry.depth).state())
            history.replay(entry, state)
            written += map(_marked_up, lines_of(history.events_of(entry), state))
    return re.sub("\n{3,}", "\n\n", "\n".join(written)).rstrip() + "\n"


def _marked_up(line: Line) -> str:
    return f"\n## {_escaped(line.text)}\n" if line.tone == "heading" else f"- {_escaped(line.text)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip())

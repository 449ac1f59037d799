"""A campaign as one JSON file. It is written and read piece by piece, so it may be of any size."""

import hashlib
import io
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from roundkeeper.campaign import pictures, rotation
from roundkeeper.campaign.backups import make_way
from roundkeeper.campaign.history import History
from roundkeeper.campaign.journal import CampaignError, Entry, Journal
from roundkeeper.campaign.written import Written
from roundkeeper.engine.errors import Refused, from_newer_release
from roundkeeper.engine.events import State
from roundkeeper.engine.wording import lines_of
from roundkeeper.files.json_stream import BadJson, JsonStream
from roundkeeper.files.text import decode_stream
from roundkeeper.games.registry import GAMES, SYSTEMS
from roundkeeper.games.shelf_table import ShelfTable
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.state.fight import Fight

FORMAT = "roundkeeper campaign"
ARCHIVE_VERSION = 1
_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_BATCH = 500  # commands that are read while no other process can write

_encode = msgspec.json.encode


class Heading(Struct):
    format: str = ""
    version: Annotated[int, Meta(ge=1)] = 1


class Archive(Struct):
    """An export's keys. Its `entries` and `pictures` are stored as they are read, and never gathered here."""

    head: int
    entries: list[Written]
    creatures: dict[str, Raw] = {}
    pictures: dict[str, bytes] = {}
    library: dict[str, Profile] = {}
    files: dict[str, str] = {}  # characters and homebrew, by their place in a data folder


class _Unplayable(Exception):
    pass


class _Replay:
    """The same check on the way out and on the way in, so that whatever exports also imports."""

    def __init__(self) -> None:
        self._states: dict[str, State] = {}

    def after(self, entry: Entry) -> State:
        if (system := SYSTEMS.get(entry.system)) is None:
            raise _Unplayable(f'"{entry.system}" is no game')
        try:
            if (state := self._states.get(system.name)) is None:
                state = self._states[system.name] = system.state()
            events = system.read_events(entry.events)
            for event in events:
                event.apply(state)
            lines_of(events, state)
            msgspec.json.decode(entry.tape)
        except Exception as error:  # the file may have been edited into anything
            raise _Unplayable(repr(error)) from None
        return state


class _Played:
    """Who was ever at the table, and all that was typed. It tells what the campaign uses outside its file."""

    def __init__(self) -> None:
        self.profiles: dict[bytes, Profile] = {}
        self.commands: set[str] = set()
        self._last: dict[str, Profile] = {}

    def note(self, entry: Entry, state: State) -> None:
        self.commands.add(entry.command)
        for who, creature in state.creatures.items() if isinstance(state, Fight) else ():
            if self._last.get(who) is not creature.profile:
                self._last[who] = self.profiles[hashlib.sha256(_encode(creature.profile)).digest()] = creature.profile


def export_campaign(journal: Journal, out: IO[bytes], folders: Iterable[Path] = ()) -> None:
    """One line for each command, creature, file and picture. What was undone and can be redone is included.

    Characters' files are looked for in the builder's folder, and in `folders`.
    """
    from roundkeeper.games import carried  # it needs the builder, which most fights never do

    played = _Played()
    with journal.transaction(writes=False):
        head, rows = journal.position().head, journal.live_rows()
        creatures = ShelfTable(journal).exported()
        used = [name for name in journal.picture_names() if pictures.is_used(journal, name)]
    if head > len(rows):
        raise journal.damaged("some of its commands are missing")
    out.write(b'{"format": %s, "version": %d, "head": %d,\n"entries": [' % (_encode(FORMAT), ARCHIVE_VERSION, head))
    _write_lines(out, (_encode(Written.of(entry)) for entry in _checked_entries(journal, rows, played)))
    out.write(b"]")
    _write_object(out, "creatures", ((name, _as_json(stored)) for name, stored in creatures.items()))
    profiles, commands = list(played.profiles.values()), "\n".join(played.commands)
    _write_object(out, "library", carried.library_creatures(journal, profiles, commands).items())
    _write_object(out, "files", carried.files_for(profiles, commands, folders).items())
    _write_object(out, "pictures", _checked_pictures(journal, used))
    out.write(b"}\n")


def _checked_entries(journal: Journal, rows: list[int], played: _Played) -> Iterator[Entry]:
    replay = _Replay()
    for start in range(0, len(rows), _BATCH):
        with journal.transaction(writes=False):
            entries = journal.entries_in(rows[start : start + _BATCH])
        for entry in entries:
            try:
                played.note(entry, replay.after(entry))
            except _Unplayable:
                raise journal.damaged(f"command {entry.depth} cannot be read") from None
            yield entry


def _checked_pictures(journal: Journal, names: list[str]) -> Iterator[tuple[str, bytes]]:
    for name in names:
        with journal.transaction(writes=False):
            picture = journal.picture(name)
        if not (isinstance(picture, bytes) and picture.startswith(_PICTURE_MARKS)):
            raise journal.damaged(f'picture "{name}" cannot be read')
        yield name, picture


def _as_json(stored: bytes) -> Raw | None:
    try:
        msgspec.json.decode(stored)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return Raw(stored)


def _write_object(out: IO[bytes], key: str, members: Iterable[tuple[str, object]]) -> None:
    out.write(b",\n%s: {" % _encode(key))
    _write_lines(out, (b"%s: %s" % (_encode(name), _encode(value)) for name, value in members))
    out.write(b"}")


def _write_lines(out: IO[bytes], lines: Iterable[bytes]) -> None:
    for number, line in enumerate(lines):
        out.write(b",\n" if number else b"\n")
        out.write(line)
    out.write(b"\n")


def import_campaign(export: IO[bytes] | bytes, source: str, path: Path) -> list[str]:
    """Make a new campaign at `path`, and say what became of the files that came with it.

    Nothing is written until all of it has been replayed.
    """
    from roundkeeper.games import carried

    stream = JsonStream(decode_stream(io.BytesIO(export) if isinstance(export, bytes) else export, source))
    _refuse_if_taken(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".importing-") as folder:
            with closing(Journal(draft := Path(folder) / "imported")) as journal, journal.transaction():
                archive = _fill(journal, stream, source)
                carried.take_creatures(journal, list(archive.library.values()))
            _refuse_if_taken(path)
            notes = carried.take_files(archive.files)
            make_way(path)
            rotation.finish(draft, path)
    except OSError as error:
        raise CampaignError(f"{error.filename or path} cannot be written: {error.strerror}.") from None
    except (BadJson, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CampaignError(f"{source} is not an exported campaign: {error}.") from None
    except Refused as error:
        raise CampaignError(str(error)) from None
    return notes


def _refuse_if_taken(path: Path) -> None:
    if path.exists():
        raise CampaignError(f"{path} exists already. Give the imported campaign another name.")


def _fill(journal: Journal, stream: JsonStream, source: str) -> Archive:
    """The keys may come in any order, since another program may have written the file again."""
    gathered: dict[str, Raw] = {}
    for key in stream.members():
        if key == "entries":
            _take_entries(journal, stream, source)
            gathered[key] = Raw(b"[]")
        elif key == "pictures":
            _take_pictures(journal, stream, source)
        elif key in ("creatures", "library", "files"):
            gathered[key] = Raw(_encode({name: Raw(stream.value()) for name in stream.members()}))
        elif key in ("format", "version", "head"):
            gathered[key] = Raw(stream.value())
            _check_heading({"format": Raw(_encode(FORMAT))} | gathered, source)  # before anything else is refused
        else:
            stream.value()
    stream.end()
    _check_heading(gathered, source)
    archive = msgspec.json.decode(_encode(gathered), type=Archive)
    if not 0 <= (head := archive.head) <= journal.last_depth():
        raise CampaignError(f"{source}: `head` is {head}, and there are {journal.last_depth()} entries.")
    journal.move(head)
    for name, creature in archive.creatures.items():
        ShelfTable(journal).take_in(name, bytes(creature))
    history = History(journal, GAMES)
    try:
        history.system_at(head).view(history.state_at(head))
    except Exception as error:
        raise CampaignError(f"{source}: entry {head} cannot be replayed ({error!r}).") from None
    return archive


def _check_heading(keys: dict[str, Raw], source: str) -> None:
    heading = msgspec.json.decode(_encode(keys), type=Heading)
    if heading.format != FORMAT:
        raise CampaignError(f"{source} is not an exported campaign.")
    if heading.version > ARCHIVE_VERSION:
        raise CampaignError(from_newer_release(source, heading.version, ARCHIVE_VERSION))


def _take_entries(journal: Journal, stream: JsonStream, source: str) -> None:
    replay, history = _Replay(), History(journal, GAMES)
    for depth, text in enumerate(stream.items(), 1):
        entry = msgspec.json.decode(text, type=Written).at(depth)
        try:
            state = replay.after(entry)
        except _Unplayable as cause:
            raise CampaignError(f"{source}: entry {depth} cannot be replayed ({cause}).") from None
        history.record(entry, state)  # with its snapshots, so that a long campaign opens at once


def _take_pictures(journal: Journal, stream: JsonStream, source: str) -> None:
    for name in stream.members():
        picture = msgspec.json.decode(stream.value(), type=bytes)
        if not picture.startswith(_PICTURE_MARKS):
            raise CampaignError(f'{source}: picture "{name}" is no PNG, JPEG, GIF or WebP file.')
        journal.store_picture(name, picture)

"""A campaign's file: one SQLite database that holds every command's events.

It uses the rollback journal, so between two commands the one file is whole, and can be copied.
"""

import math
import os
import sqlite3
import struct
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from roundkeeper.campaign.backups import back_up, is_whole, make_way, newest_good_backup
from roundkeeper.campaign.leftovers import set_aside_stale

FORMAT_VERSION = 1
APPLICATION_ID = 0x526B6570  # "Rkep"
SNAPSHOTS_KEPT = 4
REPLIES_KEPT = 1000
PATIENCE = 5.0  # seconds to wait for another process's command

_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY,
    depth INTEGER NOT NULL,  -- 1 for the first command
    live INTEGER NOT NULL,   -- 0 once it was undone and another took its place
    system TEXT NOT NULL,
    command TEXT NOT NULL,
    events BLOB NOT NULL,
    tape BLOB NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS live_entries ON entries (depth) WHERE live;
CREATE TABLE IF NOT EXISTS position (
    id INTEGER PRIMARY KEY CHECK (id = 1), head INTEGER NOT NULL, revision INTEGER NOT NULL, waiting BLOB
);
INSERT OR IGNORE INTO position VALUES (1, 0, 0, NULL);
CREATE TABLE IF NOT EXISTS snapshots (depth INTEGER PRIMARY KEY, shape TEXT NOT NULL, state BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS requests (id TEXT PRIMARY KEY, reply BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS shelf (key TEXT PRIMARY KEY, name TEXT NOT NULL, creature BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS pictures (name TEXT PRIMARY KEY, picture BLOB NOT NULL);
COMMIT;
"""

_ENTRIES = (
    "SELECT depth, CAST(system AS TEXT), CAST(command AS TEXT), CAST(events AS BLOB), CAST(tape AS BLOB) FROM entries"
)
_DAMAGE_WITHOUT_A_CODE = ("Could not decode", "no such table", "no such column", "unsupported file format")

# On POSIX, closing a file drops every lock that the process has on it. So a file that is open is not read again.
_open_here: Counter[Path] = Counter()


class CampaignError(Exception):
    """A campaign's file cannot be opened, read or written."""


class Unusable(CampaignError):
    """A campaign's file is damaged or too new. The message offers its newest good backup."""

    def __init__(self, path: Path | None, verdict: str) -> None:
        self.verdict = verdict
        self.backup = newest_good_backup(path, FORMAT_VERSION) if path else None
        rescue = f' Its newest good backup is {self.backup}. To go on from that: roundkeeper campaign restore "{path}"'
        super().__init__(f"{path or 'The campaign'} {verdict}. It was left as it is.{rescue if self.backup else ''}")


class Entry(NamedTuple):
    depth: int
    system: str
    command: str
    events: bytes
    tape: bytes


class Position(NamedTuple):
    head: int  # the depth of the last command that is not undone
    revision: int  # rises with every change, so that another process's change is noticed
    waiting: bytes | None


class _Database(sqlite3.Connection):
    """Waits for a lock by trying often. SQLite tries ten times a second, and misses the gaps in a running script."""

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return super().execute(sql, values)
            except sqlite3.OperationalError as error:
                is_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)


def _check_marks(path: Path, application_id: int, version: int) -> None:
    if application_id != APPLICATION_ID:
        raise Unusable(path, "is not a Roundkeeper campaign, or its start is damaged")
    if version > FORMAT_VERSION:
        raise Unusable(path, f"is from a newer Roundkeeper (format {version}; this one reads {FORMAT_VERSION})")


def _check_header(path: Path) -> None:
    """Judge the file by its first bytes, because SQLite may write to a file just by opening it."""
    if not path.is_file():
        raise CampaignError(f"{path} is not a file, so it cannot hold a campaign.")
    if _open_here[path.resolve()]:
        return
    with path.open("rb") as file:
        header = file.read(100)
    if header:
        is_database = len(header) == 100 and header.startswith(b"SQLite format 3\0")
        version, _, application_id = struct.unpack(">III", header[60:72]) if is_database else (0, 0, 0)
        _check_marks(path, application_id, version)
    elif (emptied := Unusable(path, "is damaged: it is empty")).backup:  # without one, it is a new campaign
        raise emptied


def is_campaign(path: Path) -> bool:
    """By its first bytes."""
    with suppress(OSError, ValueError, CampaignError):
        _check_header(path)
        return path.stat().st_size > 0
    return False


def _is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError) or str(error).startswith(_DAMAGE_WITHOUT_A_CODE):
        return True
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Journal:
    def __init__(self, path: Path | None) -> None:
        """Open or create the file; with no path, the journal lives in memory."""
        self.path = path
        self._broken: CampaignError | None = None  # once SQLite has met damage, nothing more is written
        self._had_log = False
        self._repairs: list[Callable[[], None]] = []
        try:
            self._files = [path.resolve()] if path else []
            if path and path.exists():
                _check_header(path)
            elif path:
                path.parent.mkdir(parents=True, exist_ok=True)
                make_way(path)
            for file in self._files:
                if not _open_here[file]:
                    set_aside_stale(file, PATIENCE)
                self._had_log = Path(f"{file}-wal").exists()
            where = self._files[0] if path else ":memory:"
            self._db = sqlite3.connect(
                where, timeout=0, factory=_Database, isolation_level=None, check_same_thread=False
            )
            _open_here.update(self._files)
            try:
                self._prepare()
            except BaseException:
                self.abandon()
                raise
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if _is_damage(error):
                raise self.damaged(str(error)) from None
            raise CampaignError(f"{path} cannot be opened: {getattr(error, 'strerror', None) or error}.") from None

    def _prepare(self) -> None:
        if version := self._db.execute("PRAGMA user_version").fetchone()[0]:
            _check_marks(self.path or Path(), APPLICATION_ID, version)
            if not is_whole(self._db):
                raise self.damaged("some of its pages cannot be read")
        elif self._db.execute("SELECT 1 FROM sqlite_master, pragma_user_version WHERE user_version = 0").fetchone():
            raise self.damaged("it does not give its format")
        else:
            for statement in _SCHEMA.split(";"):
                self._db.execute(statement)
        self._db.execute("PRAGMA synchronous = EXTRA")  # a commit is the journal's removal, so that is synced too
        self._db.execute("PRAGMA fullfsync = ON")

    def fold_log_in(self) -> None:
        """Release 0.1.0 kept the latest commands in a write-ahead log beside the file."""
        with suppress(sqlite3.Error):  # what is stored is stored either way
            try:
                self._db.cursor().execute("PRAGMA main.journal_mode = DELETE").fetchall()
            except sqlite3.OperationalError:  # another program still has the log open, so there is no use in waiting
                self._db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")  # for that program's readers
                self._db.execute("PRAGMA wal_checkpoint(FULL)").fetchall()

    def close(self) -> None:
        self._db.close()
        _open_here.subtract(self._files)
        self._files = []

    def abandon(self) -> None:
        """Close a file that was refused. The last to close would fold a crash's log into it; a reader never does."""
        if self._had_log and self._files:
            as_reader = f"{self._files[0].as_uri()}?mode=ro"
            with suppress(sqlite3.Error), closing(sqlite3.connect(as_reader, uri=True)) as reader:
                with suppress(sqlite3.Error, UnicodeDecodeError):
                    reader.execute("PRAGMA user_version").fetchall()
                self.close()
        self.close()

    def damaged(self, cause: str, verdict: str = "is damaged") -> CampaignError:
        return Unusable(self.path, f"{verdict}: {cause}")

    def take_over(self, other: "Journal") -> None:
        """Go on in the other's file, so that all who hold this journal follow."""
        self.close()
        self.path, self._db, self._files, self._broken = other.path, other._db, other._files, None

    def back_up(self) -> None:
        if self.path and not self._broken:
            back_up(self._db, self.path, FORMAT_VERSION)

    def shrink(self) -> None:
        """Give room back to the disk, once that is worth writing the file again."""
        with suppress(sqlite3.Error):
            free, pages = self._db.execute("SELECT * FROM pragma_freelist_count, pragma_page_count").fetchone()
            if free > max(pages // 4, 256):
                self._db.execute("VACUUM")

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[None]:
        """All or nothing, and on the disk before it returns. One writer at a time holds the file."""
        if writes and self._broken:
            raise self._broken.with_traceback(None)
        try:
            self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            try:
                yield
                self._db.execute("COMMIT")
            except BaseException as error:
                if isinstance(error, Exception) or self._db.in_transaction:  # Ctrl+C may come just after the commit
                    for repair in self._repairs:
                        repair()
                raise
            finally:
                self._repairs.clear()
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        except sqlite3.Error as error:
            if _is_damage(error):
                self._broken = self.damaged(str(error))
                raise self._broken from None
            verb = "written" if writes else "read"
            is_gone = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED"
            cause = "it was moved, replaced or deleted while it was open" if is_gone else error
            raise CampaignError(f"{self.path} cannot be {verb}: {cause}. Nothing was changed.") from None
        if writes and self.path and os.path.exists(f"{self._files[0]}-wal"):
            self.fold_log_in()

    def if_it_fails(self, repair: Callable[[], None]) -> None:
        """For what the open transaction has changed outside this file."""
        self._repairs.append(repair)

    def position(self) -> Position:
        row = self._db.execute("SELECT head, revision, waiting FROM position").fetchone()
        try:
            return Position(*msgspec.convert(row, tuple[int, int, bytes | None]))
        except msgspec.ValidationError:
            raise self.damaged("it does not say which command was the last") from None

    def move(self, head: int, waiting: bytes | None = None) -> None:
        self._db.execute("UPDATE position SET head = ?, revision = revision + 1, waiting = ?", (head, waiting))

    def append(self, entry: Entry) -> None:
        self._db.execute("UPDATE entries SET live = 0 WHERE live AND depth >= ?", (entry.depth,))
        self._db.execute("DELETE FROM snapshots WHERE depth >= ?", (entry.depth,))
        self._db.execute(
            "INSERT INTO entries (live, depth, system, command, events, tape) VALUES (1, ?, ?, ?, ?, ?)", entry
        )
        self.move(entry.depth)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        rows = self._db.execute(f"{_ENTRIES} WHERE live AND depth BETWEEN ? AND ? ORDER BY depth", (first, last))
        return map(Entry._make, rows)

    def live_rows(self) -> list[int]:
        """For `entries_in`. A row is never rewritten or removed, so it can be read in a later transaction."""
        return [row for (row,) in self._db.execute("SELECT id FROM entries WHERE live ORDER BY depth")]

    def entries_in(self, rows: Sequence[int]) -> list[Entry]:
        query = f"{_ENTRIES} WHERE id IN ({', '.join('?' * len(rows))}) ORDER BY depth"
        return list(map(Entry._make, self._db.execute(query, rows)))

    def entry(self, depth: int) -> Entry | None:
        return next(self.entries(depth, depth), None)

    def last_depth(self) -> int:
        """Counting what was undone and can be redone."""
        return int(self._db.execute("SELECT coalesce(max(depth), 0) FROM entries WHERE live").fetchone()[0])

    def snapshot(self, at_most: int, shape: str) -> tuple[int, bytes] | None:
        row: tuple[int, bytes] | None = self._db.execute(
            "SELECT depth, state FROM snapshots WHERE depth <= ? AND shape = ? ORDER BY depth DESC", (at_most, shape)
        ).fetchone()
        return row

    def keep_snapshot(self, depth: int, shape: str, state: bytes) -> None:
        self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (depth, shape, state))
        self._db.execute(
            "DELETE FROM snapshots WHERE depth NOT IN (SELECT depth FROM snapshots ORDER BY depth DESC LIMIT ?)",
            (SNAPSHOTS_KEPT,),
        )

    def reply_to(self, request_id: str) -> bytes | None:
        row = self._db.execute("SELECT reply FROM requests WHERE id = ?", (request_id,)).fetchone()
        return row[0] if row else None

    def keep_reply(self, request_id: str, reply: bytes) -> None:
        self._db.execute("INSERT INTO requests VALUES (?, ?)", (request_id, reply))
        self._db.execute("DELETE FROM requests WHERE rowid <= last_insert_rowid() - ?", (REPLIES_KEPT,))

    def execute(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        """For a module that keeps a table of its own in this file."""
        return self._db.execute(sql, values)

    def has_table(self, name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())

    def store_picture(self, name: str, picture: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (name, picture))
        self._db.execute("CREATE TABLE IF NOT EXISTS picture_times (name TEXT PRIMARY KEY, stored REAL NOT NULL)")
        self._db.execute("INSERT OR REPLACE INTO picture_times VALUES (?, ?)", (name, time.time()))

    def drop_picture(self, name: str) -> None:
        for table in filter(self.has_table, ("pictures", "picture_times")):
            self._db.execute(f"DELETE FROM {table} WHERE name = ?", (name,))

    def picture(self, name: str) -> bytes | None:
        row = self._db.execute("SELECT picture FROM pictures WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def picture_names(self, before: float = math.inf) -> list[str]:
        """`before` leaves out those stored since that time."""
        times = dict(self._db.execute("SELECT * FROM picture_times")) if self.has_table("picture_times") else {}
        names = self._db.execute("SELECT name FROM pictures ORDER BY name")
        return [name for (name,) in names if times.get(name, 0) <= before]

    def seats(self) -> bytes | None:
        if not self.has_table("seats"):
            return None
        row = self._db.execute("SELECT seats FROM seats").fetchone()
        return row[0] if row else None

    def keep_seats(self, seats: bytes) -> None:
        self._db.execute("CREATE TABLE IF NOT EXISTS seats (id INTEGER PRIMARY KEY, seats BLOB NOT NULL)")
        self._db.execute("INSERT OR REPLACE INTO seats VALUES (1, ?)", (seats,))

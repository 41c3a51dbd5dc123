"""The SQLite file that holds a contest's accounts, submissions and challenges.

It is apart from league.db because it is written differently. Any command may write to it while a
server runs, and every change reaches the disk before it is acknowledged.
"""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from arena.errors import InputError, RefereeError, from_newer_arena
from arena.messages import msg

FILE = "contest.db"
VERSION = 1
_APPLICATION = int.from_bytes(b"arnc")
_BUSY_SECONDS = 60

# Times are seconds since 1970.
_TABLES = (
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE accounts (
        name TEXT PRIMARY KEY,
        token TEXT UNIQUE,  -- its SHA-256, or null if the entrant has no link
        playing INTEGER REFERENCES submissions
    )""",
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL REFERENCES accounts, version INTEGER NOT NULL,
        time REAL NOT NULL, file_name TEXT NOT NULL, size INTEGER NOT NULL,
        status TEXT NOT NULL, detail TEXT NOT NULL DEFAULT '',
        checks TEXT NOT NULL DEFAULT '[]',  -- JSON
        digest TEXT NOT NULL DEFAULT '',
        disk INTEGER NOT NULL,  -- the bytes that count against its author's limit
        replay BLOB,  -- the game in which it failed its check
        UNIQUE (name, version)
    )""",
    "CREATE INDEX submissions_by_status ON submissions (status)",
    """CREATE TABLE challenges (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL REFERENCES accounts,
        opponent TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
        seats TEXT NOT NULL DEFAULT '[]',  -- JSON
        replay BLOB
    )""",
    "CREATE INDEX challenges_by_name ON challenges (name)",
    "CREATE INDEX challenges_by_status ON challenges (status)",
    """CREATE TABLE ratings (
        name TEXT NOT NULL, time REAL NOT NULL, version INTEGER,
        elo REAL NOT NULL, elo_error REAL NOT NULL, rank INTEGER NOT NULL,
        PRIMARY KEY (name, time)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class NoSpace(RefereeError):
    """The disk is full, and nothing was changed."""


class Database:
    """Threads may share it. Each read takes a free connection, so none waits for another."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.folder, self._path = folder, folder / FILE
        self._watching, self._writing = threading.Lock(), threading.Lock()
        self._readers: list[sqlite3.Connection] = []
        with self._explained(), ExitStack() as stack:
            self._watcher = stack.enter_context(closing(self._connect()))
            self._writer = stack.enter_context(closing(self._connect()))
            self.blank = self._check(self._watcher)
            if self.blank and create:
                self._create()
            self._connections = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        while reader := self._free_reader():
            reader.close()
        with self._watching, self._writing, self._connections:
            self._watcher.close()
            # The last to close it makes it one file again, which opens in a read-only folder too.
            with suppress(sqlite3.Error):
                self._writer.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")

    def log_ahead(self) -> None:
        """Until it is closed, readers don't wait while a write reaches the disk: SQLite's WAL."""
        with self._writing, suppress(sqlite3.Error):  # On a full disk, it stays as it is.
            self._writer.execute("PRAGMA journal_mode = WAL")

    @property
    def revision(self) -> int:
        """A number that changes with every write, by any process."""
        with self._watching, self._explained():
            return int(self._watcher.execute("PRAGMA data_version").fetchall()[0][0])

    def rows(self, query: str, *arguments: object) -> list[Any]:
        with self._explained():
            reader = self._free_reader() or self._connect()
            try:
                return reader.execute(query, arguments).fetchall()
            finally:
                self._readers.append(reader)

    def value(self, query: str, *arguments: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *arguments)
        return rows[0][0] if rows else None

    def write(self, statement: str, *arguments: object) -> None:
        with self.transaction() as db:
            db.execute(statement, arguments)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """No one else writes during the block, so what it reads with `rows` stays true."""
        with self._writing, self._explained(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def setting(self, key: str) -> str:
        return str(self.value("SELECT value FROM settings WHERE key = ?", key) or "")

    def set(self, key: str, value: str) -> None:
        self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)

    def _free_reader(self) -> sqlite3.Connection | None:
        try:
            return self._readers.pop()
        except IndexError:
            return None

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(
            self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        # A write that spilled to the file before its commit would lock out our own reader.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = 1; PRAGMA cache_spill = 0")
        return db

    def _create(self) -> None:
        with self.transaction() as db:
            if self._check(db):  # Another process may have made the tables meanwhile.
                for statement in _TABLES:
                    db.execute(statement)
        self.blank = False

    def _check(self, db: sqlite3.Connection) -> bool:
        """Refuse a file that isn't ours to read. Returns whether it is still blank."""
        application, version, tables, page = db.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version,"
            " (SELECT count(*) FROM sqlite_master), pragma_page_size"
        ).fetchone()
        if version > VERSION:
            raise from_newer_arena(self._path)
        if tables and application != _APPLICATION:
            raise InputError(
                msg("{file} is some other program's database. Move it away.", file=self._path)
            )
        if self._path.stat().st_size % page:
            raise sqlite3.DatabaseError(msg("it has been cut short"))
        return not tables

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            fields = {"file": self._path, "reason": getattr(error, "strerror", None) or error}
            if type(error) is sqlite3.DatabaseError:
                message = msg("{file} is damaged ({reason}). Restore a copy.", **fields)
                raise InputError(message) from error
            if _is_lack_of_space(error):
                raise NoSpace(msg("The disk that holds {file} is full.", **fields)) from error
            raise RefereeError(msg("Can't use {file}: {reason}.", **fields)) from error


def _is_lack_of_space(error: sqlite3.Error | OSError) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    # SQLite reports a quota that is used up only as a write that failed.
    codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(error, "sqlite_errorcode", None) in codes

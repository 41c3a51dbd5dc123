"""contest.db: a contest's accounts, submissions and challenges, and what its league reads of them.

It is apart from league.db because it is written differently. Any command may write to it while a
server runs, and every change reaches the disk before it is acknowledged.
"""

import math
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from arena import database
from arena.database import Schema
from arena.tournaments.league.settings import with_offset

CONTEST_FILE = "contest.db"
PAUSED = "paused"
DECIDED = "decided"
"""The setting that names a closing, once all the games of its table are played."""
SUBMISSIONS_FOLDER = "submissions"
UNSETTLED = "status IN ('queued', 'checking')"

# Times are seconds since 1970.
CONTEST_SCHEMA = Schema(
    b"arnc",
    # A write that spilled to the file before its commit would lock out our own readers.
    pragmas="PRAGMA synchronous = EXTRA; PRAGMA fullfsync = 1; PRAGMA cache_spill = 0",
    bulky=["challenges"],
    migrations=[
        [
            "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
            """CREATE TABLE accounts (
                name TEXT PRIMARY KEY,
                token TEXT UNIQUE,  -- its SHA-256, or null if the entrant has no link
                playing INTEGER REFERENCES submissions
            )""",
            """CREATE TABLE submissions (
                id INTEGER PRIMARY KEY, name TEXT NOT NULL REFERENCES accounts,
                version INTEGER NOT NULL,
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
        ],
        # From here on, a submission's detail and checks may hold messages.
        [
            # The newest submission at the time when the entrant last chose a version.
            "ALTER TABLE accounts ADD chosen_after INTEGER NOT NULL DEFAULT 0",
            # The SHA-256 of the secret in the card's link, which works once.
            "ALTER TABLE accounts ADD link TEXT",
            "ALTER TABLE accounts ADD link_is_used INTEGER NOT NULL DEFAULT 0",
            """CREATE TABLE sessions (
                cookie TEXT PRIMARY KEY,  -- its SHA-256
                name TEXT NOT NULL REFERENCES accounts, ends REAL NOT NULL
            )""",
            # The name that its games are filed under, which outlives a change of name.
            "ALTER TABLE submissions ADD label TEXT NOT NULL DEFAULT ''",
            "UPDATE submissions SET label = name",
            # A club's: the cards of leagues that were moved into it. An ended one has no name.
            "CREATE TABLE adopted_cards (token TEXT PRIMARY KEY, name TEXT)",
            "CREATE TABLE announcements (id INTEGER PRIMARY KEY, time REAL NOT NULL, text TEXT)",
        ],
        [
            """CREATE TABLE rungs (
                name TEXT NOT NULL, rung TEXT NOT NULL,
                wins INTEGER, draws INTEGER, losses INTEGER, score NUMERIC, rungs_score NUMERIC,
                beaten INTEGER, finished INTEGER,
                PRIMARY KEY (name, rung)
            ) WITHOUT ROWID""",
        ],
    ],
)


class Playing(NamedTuple):
    """The version that an entrant plays."""

    name: str
    version: int
    program: str
    """As for BOT, from the league's folder. The file stays there for good."""
    digest: str
    label: str


VERSION_MARK = "\u00a0v"
"""In a problem's league, each version is an entrant, whose name is its author's, this and a number.
No account's name has such a space."""


def author_of(name: str) -> str:
    return name.partition(VERSION_MARK)[0]


class ContestDb:
    """Threads may share it. Each read takes a free connection, so none waits for another."""

    def __init__(self, folder: Path, *, write: bool = True) -> None:
        self.folder, self._path, self._write = folder, folder / CONTEST_FILE, write
        self._watching, self._writing = threading.Lock(), threading.Lock()
        self._free: list[sqlite3.Connection] = []
        self._writer = self._watcher = self._connect()
        if write:
            self._watcher = self._connect()
        else:
            self._free.append(self._writer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._watching, self._writing:
            for connection in {*self._free, self._watcher} - {self._writer}:
                connection.close()
            database.close(self._writer)

    @property
    def revision(self) -> int:
        """A number that changes with every write, by any process."""
        with self._watching, self._explained():
            return database.revision(self._watcher)

    def rows(self, query: str, *arguments: object) -> list[Any]:
        try:
            reader = self._free.pop()
        except IndexError:
            reader = self._connect()
        try:
            with self._explained():
                return reader.execute(query, arguments).fetchall()
        finally:
            self._free.append(reader)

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
        with self._writing, self._explained(), database.transaction(self._writer) as db:
            yield db

    def setting(self, key: str) -> str:
        return str(self.value("SELECT value FROM settings WHERE key = ?", key) or "")

    def set(self, key: str, value: str) -> None:
        self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)

    def playing(self, *, every: bool = False, before: float = math.inf) -> list[Playing]:
        """Each entrant's version, or `every` accepted one, of those handed in `before` then."""
        rows = self.rows(
            "SELECT name, version, id, file_name, digest, label FROM accounts"
            " JOIN submissions USING (name) WHERE status = 'accepted' AND time < ?"
            " AND playing IS NOT NULL ORDER BY accounts.rowid, id = playing, id",
            before,
        )
        found = {}
        for name, version, id, file_name, digest, label in rows:
            if every:
                name, label = f"{name}{VERSION_MARK}{version}", f"{label}{VERSION_MARK}{id}"
            found[name] = Playing(name, version, program_path(id, file_name), digest, label)
        return list(found.values())

    def first_seen_from(self, time: float) -> "frozenset[tuple[str, str]]":
        """The label and digest of each program that was not handed in before then."""
        query = "SELECT label, digest FROM submissions GROUP BY label, digest HAVING min(time) >= ?"
        return frozenset(self.rows(query, time))

    def waiting(self) -> int:
        """How many uploads have yet to get their verdict."""
        return int(self.value(f"SELECT count(*) FROM submissions WHERE {UNSETTLED}"))

    def ask_to_close(self, deadline: str) -> None:
        """From now on no version is taken, unless the deadline is moved from this one."""
        self.set("close", with_offset(deadline) or "now")
        self.set(PAUSED, "")

    def is_asked_to_close(self, deadline: str) -> bool:
        return self.setting("close") == (with_offset(deadline) or "now")

    def _connect(self) -> sqlite3.Connection:
        with self._explained():
            return database.connect(self._path, CONTEST_SCHEMA, write=self._write)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise database.explain(error, self._path, write=self._write) from error


class Submitted(NamedTuple):
    """All that a league needs to know of its contest."""

    accounts: list[str]
    playing: list[Playing]
    waiting: int
    """The uploads that have yet to get their verdict."""


def read_submitted(folder: Path, *, every: bool = False, before: float = math.inf) -> Submitted:
    """The keywords are as for `ContestDb.playing`."""
    with ContestDb(folder, write=False) as db:
        accounts = [name for (name,) in db.rows("SELECT name FROM accounts")]
        return Submitted(accounts, db.playing(every=every, before=before), db.waiting())


def read_unseen(folder: Path, time: float) -> frozenset[tuple[str, str]]:
    with ContestDb(folder, write=False) as db:
        return db.first_seen_from(time)


def program_path(id: int, file_name: str) -> str:
    """Each file is alone in its folder, so that it can't import another submission."""
    return f"./{SUBMISSIONS_FOLDER}/{id}/{file_name}"


def moved_program(spec: str) -> str | None:
    """The program for a submission that was once at the path `spec`, if that was a submission's."""
    folder, id, file_name = ("", "", "", *Path(spec).parts)[-3:]
    return (
        program_path(int(id), file_name)
        if folder == SUBMISSIONS_FOLDER and id.isdecimal()
        else None
    )

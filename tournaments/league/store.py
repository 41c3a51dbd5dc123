"""The one SQLite file that holds a league's games.

A game is filed under its *terms* (rules, limits and seed), the *versions* of its bots, its size and
its round, and nothing is ever deleted. Which games count is decided when they are read.

During a run the file is in WAL mode, so that readers never wait and a game costs no fsync; a power
cut can lose the last few games, but can't damage the file. Between runs it is a plain file again,
which can be copied alone or read from a read-only disk.
"""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from arena.errors import InputError, RefereeError
from arena.tournaments.league.renames import Entrant
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size

FILE = "league.db"
VERSION = 1
_APPLICATION = int.from_bytes(b"arna")
_BUSY_SECONDS = 60

_SCHEMA = f"""
BEGIN;
CREATE TABLE terms (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, digest TEXT NOT NULL, UNIQUE (label, digest)
);
CREATE TABLE entrants (  -- as the last run found them
    name TEXT PRIMARY KEY, program TEXT NOT NULL, listed INTEGER NOT NULL,
    label TEXT NOT NULL, digest TEXT NOT NULL, problem TEXT NOT NULL
);
CREATE TABLE replays (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE games (
    terms INTEGER NOT NULL REFERENCES terms,
    lineup TEXT NOT NULL,  -- ids of versions in seat order, with spaces between
    size TEXT NOT NULL,  -- ROWSxCOLS, or empty
    round INTEGER NOT NULL,
    id INTEGER NOT NULL REFERENCES replays,
    summary BLOB NOT NULL,  -- MessagePack
    PRIMARY KEY (terms, lineup, size, round)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""

_decode = msgspec.msgpack.Decoder(Summary).decode


class Key(NamedTuple):
    """What a game is filed under."""

    terms: int
    lineup: Sequence[int]
    size: Size
    round: int


class Store:
    """Use it in a `with` block, which turns SQLite's errors into arena's.

    A reader sees the games as they were when it opened. With no path, the store is temporary.
    """

    def __init__(self, path: Path | None, *, write: bool) -> None:
        self._path, self._write = path, write
        try:
            self._db = self._open(path if path and (write or path.exists()) else None)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._write:
            # This fails while someone is reading, or on a full disk; the file is sound either way.
            with contextlib.suppress(sqlite3.Error):
                self._db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")
        self._db.close()
        if isinstance(error, sqlite3.Error):
            raise self._explain(error) from error

    def terms_id(self, terms: str) -> int:
        """The id of these terms. A read-only store gives 0 for terms that it doesn't have."""
        if self._write:
            self._db.execute("INSERT OR IGNORE INTO terms (json) VALUES (?)", [terms])
        row = self._db.execute("SELECT id FROM terms WHERE json = ?", [terms]).fetchone()
        return int(row[0]) if row else 0

    def versions(self) -> dict[tuple[str, str], int]:
        """The id for each label and digest."""
        rows = self._db.execute("SELECT label, digest, id FROM versions")
        return {(label, digest): id for label, digest, id in rows}

    def entrants(self) -> list[Entrant]:
        rows = self._db.execute(
            "SELECT name, program, listed, label, digest, problem FROM entrants"
        )
        return [Entrant(*row) for row in rows]

    def enter(self, entrants: Sequence[Entrant]) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM entrants")
            self._db.executemany("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?)", entrants)
            self._db.execute(
                "INSERT OR IGNORE INTO versions (label, digest)"
                " SELECT label, digest FROM entrants WHERE problem = ''"
            )

    def add(self, key: Key, summary: Summary, replay: bytes) -> int:
        """Keep a result and its replay, both or neither. Returns the game's lasting id."""
        with self._transaction():
            id = self._db.execute("INSERT INTO replays (data) VALUES (?)", [replay]).lastrowid or 0
            row = (*_columns(key), id, msgspec.msgpack.encode(summary))
            self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
        return id

    def summary(self, key: Key) -> Summary | None:
        row = self._db.execute(
            "SELECT summary FROM games WHERE terms = ? AND lineup = ? AND size = ? AND round = ?",
            _columns(key),
        ).fetchone()
        return _decode(row[0]) if row else None

    def games(self, terms: int) -> Iterator[tuple[list[int], Size, int, int, Summary]]:
        """Each game's lineup, size, round, id and summary.

        Games with the same lineup and size come together, and share one list for the lineup.
        """
        rows = self._db.execute(
            "SELECT lineup, size, round, id, summary FROM games WHERE terms = ?"
            " ORDER BY lineup, size, round",
            [terms],
        )
        last = None
        try:
            for lineup_text, size_text, number, id, summary in rows:
                if last != (lineup_text, size_text):
                    last = lineup_text, size_text
                    lineup, size = list(map(int, lineup_text.split())), _size(size_text)
                yield lineup, size, number, id, _decode(summary)
        except ValueError as error:
            raise sqlite3.DatabaseError(f"a result is unreadable: {error}") from error

    def count(self) -> int:
        """Every game that is stored, whether or not it counts."""
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM replays").fetchone()[0])

    def replay(self, id: int) -> bytes | None:
        row = self._db.execute("SELECT data FROM replays WHERE id = ?", [id]).fetchone()
        return bytes(row[0]) if row else None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _open(self, path: Path | None) -> sqlite3.Connection:
        # Even a reader opens the file for writing, if it may, to recover after a crash.
        db = sqlite3.connect(path or "", timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            db.execute("BEGIN")
            blank = self._check(db)
            if self._write:
                db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            elif blank and path:
                db.close()
                return self._open(None)
            if blank:
                db.executescript(_SCHEMA)
        except BaseException:
            db.close()
            raise
        return db

    def _check(self, db: sqlite3.Connection) -> bool:
        """Refuse a file that isn't ours to read. Returns whether it is still blank."""
        application, version, tables = db.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version,"
            " (SELECT count(*) FROM sqlite_master)"
        ).fetchone()
        if version > VERSION:
            raise InputError(f"{self._path} is from a newer arena. Upgrade arena to use it.")
        if tables and application != _APPLICATION:
            raise InputError(f"{self._path} is some other program's database. Move it away.")
        return not tables

    def _explain(self, error: sqlite3.Error) -> InputError | RefereeError:
        place = self._path or "a temporary file"
        if type(error) is sqlite3.DatabaseError:
            return InputError(
                f"{place} is damaged ({error}). Restore a copy, or move it away to start again."
            )
        if "locked" in str(error):
            return RefereeError(f"Another program has kept {place} locked. Close it and try again.")
        if not self._write:
            return RefereeError(f"Can't read {place}: {error}.")
        return RefereeError(
            f"Can't write to {place}: {error}. Is the disk full, or read-only?"
            " The games stored so far are safe, and the next run plays the rest."
        )


def _columns(key: Key) -> tuple[int, str, str, int]:
    size = "{}x{}".format(*key.size) if key.size else ""
    return key.terms, " ".join(map(str, key.lineup)), size, key.round


def _size(text: str) -> Size:
    rows, _, columns = text.partition("x")
    return (int(rows), int(columns)) if text else None

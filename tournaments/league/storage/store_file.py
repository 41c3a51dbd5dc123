"""Opening and closing league.db, and explaining what went wrong with it.

During a run the file is in WAL mode, so that readers never wait and a game costs no fsync; a power
cut can lose the last few games, but can't damage the file. Whoever closes it last makes it a plain
file again, which can be copied alone or read from a read-only disk.
"""

import contextlib
import os
import sqlite3
from pathlib import Path

from arena.errors import InputError, RefereeError, from_newer_arena
from arena.messages import msg

VERSION = 1
_APPLICATION = int.from_bytes(b"arna")
_BUSY_SECONDS = 60

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS terms (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, digest TEXT NOT NULL, UNIQUE (label, digest)
);
CREATE TABLE IF NOT EXISTS entrants (  -- as the last run found them
    name TEXT PRIMARY KEY, program TEXT NOT NULL, listed INTEGER NOT NULL,
    label TEXT NOT NULL, digest TEXT NOT NULL, problem TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS replays (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS games (
    terms INTEGER NOT NULL REFERENCES terms,
    lineup TEXT NOT NULL,  -- ids of versions in seat order, with spaces between
    size TEXT NOT NULL,  -- ROWSxCOLS, or empty
    round INTEGER NOT NULL,
    id INTEGER NOT NULL REFERENCES replays,
    summary BLOB NOT NULL,  -- MessagePack
    PRIMARY KEY (terms, lineup, size, round)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS programs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS games_by_id ON games (id);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_PARTS = _SCHEMA.count("CREATE")
"""An older file lacks `programs` and the index, and gains them when it is next written to."""


def connect(path: Path | None, *, write: bool) -> sqlite3.Connection:
    """A reader is left inside a transaction. With no path, the database is temporary."""
    # Even a reader opens the file for writing, if it may, to recover after a crash.
    address = _address(path, write) if path else ""
    db = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
    try:
        db.execute("BEGIN")
        parts = _check(db, path)
        if write:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        elif path and not parts:
            db.close()
            return connect(None, write=False)
        if parts < (_PARTS if write else 1):
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def close(db: sqlite3.Connection) -> None:
    # This fails while someone else has the file open, or on a full disk, and does no harm then.
    with contextlib.suppress(sqlite3.Error):
        db.rollback()
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")
    db.close()


def explain(error: sqlite3.Error, path: Path | None, *, write: bool) -> InputError | RefereeError:
    place = path or msg("a temporary file")
    if type(error) is sqlite3.DatabaseError:
        return InputError(
            msg(
                "{place} is damaged ({error}). Restore a copy, or move it away to start again.",
                place=place,
                error=error,
            )
        )
    if "locked" in str(error):
        return RefereeError(
            msg("Another program has kept {place} locked. Close it and try again.", place=place)
        )
    if not write:
        return RefereeError(msg("Can't read {place}: {error}.", place=place, error=error))
    return RefereeError(
        msg(
            "Can't write to {place}: {error}. Is the disk full, or read-only? The games"
            " stored so far are safe, and the next run plays the rest.",
            place=place,
            error=error,
        )
    )


def _address(path: Path, write: bool) -> str:
    """SQLite reads a file in WAL mode only if it can make a log beside it, or is told not to.

    Another program that had the file open as a run ended leaves it in that mode, with no log.
    """
    address = path.absolute().as_uri()
    if write or os.access(path.parent, os.W_OK) or _log(path).exists():
        return address
    try:
        with contextlib.closing(sqlite3.connect(address, uri=True)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        return f"{address}?immutable=1"
    return address


def _check(db: sqlite3.Connection, path: Path | None) -> int:
    """Refuse a file that isn't ours to read. Returns how many tables and indexes it has."""
    application, version, page, tables = db.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_size,"
        " (SELECT count(*) FROM sqlite_master WHERE sql IS NOT NULL)"
    ).fetchone()
    if version > VERSION:
        raise from_newer_arena(path)
    if tables and application != _APPLICATION:
        raise InputError(msg("{file} is some other program's database. Move it away.", file=path))
    # SQLite notices whole pages that are missing, but reads the lost end of a page as zeros.
    if path and _size(path) % page and not _size(_log(path)):
        raise sqlite3.DatabaseError(msg("it has been cut short"))
    return int(tables)


def _log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0

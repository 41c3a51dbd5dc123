"""Opening any of arena's SQLite files, bringing it up to date, and explaining what went wrong.

While a file is being written it is in WAL mode, so that readers never wait. Whoever closes it last
makes it a plain file again, which can be copied alone or read from a read-only disk.
"""

import os
import re
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from arena.errors import (
    ArenaError,
    InputError,
    NoSpace,
    RefereeError,
    from_newer_arena,
    is_disk_full,
    os_reason,
)
from arena.messages import AnyText, Message, msg

_BUSY_SECONDS = 60
_sound: set[Path] = set()
"""The files that this process has checked."""

Step = str | Callable[[sqlite3.Connection], None]
"""A statement, or a function for what SQL can't do."""


class Schema(NamedTuple):
    application: bytes
    """Four bytes that mark the file as this kind."""
    migrations: Sequence[Sequence[Step]]
    """The first makes the tables. A file's version is the number that it has been through."""
    pragmas: str
    """For a connection that writes."""
    bulky: Collection[str]
    """Tables of replays and the like, too large to check at every opening."""


def connect(path: Path | None, schema: Schema, *, write: bool) -> sqlite3.Connection:
    """With no path, the database is temporary.

    A reader sees the file as it was when it opened, and never changes it: of an older file, or a
    missing one, it gets a temporary copy that is up to date.
    """
    path = path if path and (write or path.exists()) else None
    db = _open(_address(path, write) if path else "")
    try:
        db.execute("BEGIN")
        version = _version(db, path, schema)
        if path and path not in _sound:
            _check(db, schema.bulky)
            _sound.add(path)
        if version < len(schema.migrations):
            if path and not write:
                with closing(db) as original:
                    original.backup(db := _open(""))
            db.rollback()
            _migrate(db, schema)
        if write:
            db.executescript(schema.pragmas)
            with suppress(sqlite3.OperationalError):  # On a full disk it can still be read.
                db.execute("PRAGMA journal_mode = WAL")
    except BaseException:
        db.close()
        raise
    return db


def copy(path: Path, schema: Schema, target: Path) -> None:
    """The file as it is at one moment, even while it is being written, and checked in full."""
    try:
        with (
            closing(connect(path, schema, write=False)) as db,
            closing(_open(_address(target, True))) as to,
        ):
            db.backup(to)
            to.execute("PRAGMA journal_mode = DELETE")
            _check(to, ())
    except sqlite3.Error as error:
        raise explain(error, path, write=False) from error


def close(db: sqlite3.Connection) -> None:
    # This fails while someone else has the file open, or on a full disk, and does no harm then.
    with suppress(sqlite3.Error):
        db.rollback()
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")
    db.close()


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """No one else writes during the block."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def revision(db: sqlite3.Connection) -> int:
    """A number that changes whenever another connection writes."""
    return int(db.execute("PRAGMA data_version").fetchall()[0][0])


def explain(error: sqlite3.Error | OSError, path: Path | None, *, write: bool) -> ArenaError:
    given = {
        "place": path or msg("a temporary file"),
        "error": os_reason(error) if isinstance(error, OSError) else error,
    }
    if type(error) is sqlite3.DatabaseError:
        return InputError(
            msg(
                "{place} is damaged ({error}), as happens to a copy made while it was in use."
                " Restore a backup, or copy the original again with `arena league backup`. With"
                " neither, move it away: games are then played again, but a contest's accounts"
                " are lost.",
                **given,
            )
        )
    if "locked" in str(error):
        return RefereeError(
            msg("Another program has kept {place} locked. Close it and try again.", **given)
        )
    if not write:
        return RefereeError(msg("Can't read {place}: {error}.", **given))
    return (NoSpace if _is_lack_of_space(error) else RefereeError)(
        msg(
            "Can't write to {place}: {error}. Is the disk full, or read-only? What was stored so"
            " far is safe.",
            **given,
        )
    )


def to_column(text: AnyText) -> str | bytes:
    """A plain string is stored as text, and a message as a blob of JSON."""
    return text if isinstance(text, str) else msgspec.json.encode(text)


def from_column(value: str | bytes) -> AnyText:
    return value if isinstance(value, str) else msgspec.json.decode(value, type=Message)


def _open(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _address(path: Path, write: bool) -> str:
    """Even a reader opens the file for writing if it may, to recover after a crash.

    Another program may have left the file in WAL mode. On a read-only disk SQLite then reads it
    only if it is told that the file can't change.
    """
    # A share's server must be part of the path, since SQLite refuses a URI that has a host.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    if write or os.access(path.parent, os.W_OK) or _log(path).exists():
        return address
    try:
        with closing(_open(address)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        return f"{address}?immutable=1"
    return address


def _version(db: sqlite3.Connection, path: Path | None, schema: Schema) -> int:
    """Refuses a file that isn't ours to read."""
    application, version, page, tables = db.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_size,"
        " (SELECT count(*) FROM sqlite_master)"
    ).fetchone()
    if version > len(schema.migrations):
        raise from_newer_arena(path)
    if tables and application != int.from_bytes(schema.application):
        raise InputError(msg("{file} is some other program's database. Move it away.", file=path))
    # SQLite notices whole pages that are missing, but reads the lost end of a page as zeros.
    if path and _size(path) % page and not _size(_log(path)):
        raise sqlite3.DatabaseError(msg("it has been cut short"))
    return int(version)


def _check(db: sqlite3.Connection, except_for: Collection[str]) -> None:
    """A file that was copied while it was written may be read without an error, but wrongly."""
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if table not in except_for:
            found = db.execute("SELECT * FROM pragma_integrity_check(?)", [table]).fetchone()
            missing = db.execute("SELECT * FROM pragma_foreign_key_check(?)", [table]).fetchone()
            if found != ("ok",) or missing:
                raise sqlite3.DatabaseError(msg("its parts don't fit together"))


def _migrate(db: sqlite3.Connection, schema: Schema) -> None:
    with transaction(db):
        # It is read again, since another process may have migrated the file meanwhile.
        (version,) = db.execute("PRAGMA user_version").fetchone()
        for step in (step for migration in schema.migrations[version:] for step in migration):
            db.execute(step) if isinstance(step, str) else step(db)
        db.execute(f"PRAGMA application_id = {int.from_bytes(schema.application)}")
        db.execute(f"PRAGMA user_version = {len(schema.migrations)}")


def _is_lack_of_space(error: sqlite3.Error | OSError) -> bool:
    if isinstance(error, OSError):
        return is_disk_full(error)
    # SQLite reports a quota that is used up only as a write that failed.
    codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(error, "sqlite_errorcode", None) in codes


def _log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0

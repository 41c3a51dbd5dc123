"""The one SQLite file that holds a league's games.

A game is filed under its *terms* (rules, limits and seed), the *versions* of its bots, its size and
its round. No replay is ever deleted, and a result only when its game is to be played again. Which
games count is decided when they are read.
"""

import contextlib
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import msgspec

from arena.database import from_column, to_column
from arena.messages import msg
from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.storage import store_file
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size

if TYPE_CHECKING:
    from arena.referees.programs.program import Program

FILE = "league.db"

_SELECT_GAMES = "SELECT lineup, size, round, id, summary FROM games"
_AMONG_IDS = "id IN (SELECT value FROM json_each(?))"

_decode = msgspec.msgpack.Decoder(Summary).decode


class Key(NamedTuple):
    """What a game is filed under."""

    terms: int
    lineup: Sequence[int]
    size: Size
    round: int


StoredGame = tuple[list[int], Size, int, int, Summary]
"""A game's lineup, size, round, id and summary."""


class Store:
    """Use it in a `with` block, which turns SQLite's errors into arena's.

    A reader sees the games as they were when it opened. With no path, the store is temporary.
    """

    def __init__(self, path: Path | None, *, write: bool) -> None:
        self._path, self._write = path, write
        stored = path if path and (write or path.exists()) else None
        try:
            self._db = store_file.connect(stored, write=write)
        except sqlite3.Error as error:
            raise store_file.explain(error, path, write=write) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        store_file.close(self._db)
        if isinstance(error, sqlite3.Error):
            raise store_file.explain(error, self._path, write=self._write) from error

    @property
    def revision(self) -> int:
        """A number that changes whenever another connection writes."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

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
        return [Entrant(*row)._replace(problem=from_column(row[5])) for row in rows]

    def enter(self, entrants: Sequence[Entrant]) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM entrants")
            rows = [
                (e.name, e.program, e.listed, e.label, e.digest, to_column(e.problem))
                for e in entrants
            ]
            self._db.executemany("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?)", rows)
            self._db.execute(
                "INSERT OR IGNORE INTO versions (label, digest)"
                " SELECT label, digest FROM entrants WHERE problem = ''"
            )

    def keep_programs(self, programs: Iterable["Program"]) -> None:
        """Keep the bots' files, so that the versions that played outlive edits to them."""
        from arena.referees.programs.program import pack

        kept = {digest for (digest,) in self._db.execute("SELECT digest FROM programs")}
        new = ((each.digest, pack(each)) for each in programs if each.digest not in kept)
        with self._transaction():
            self._db.executemany("INSERT OR IGNORE INTO programs VALUES (?, ?)", new)

    def program(self, digest: str) -> "Program | None":
        from arena.referees.programs.program import unpack

        if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'programs'").fetchall():
            return None
        row = self._db.execute("SELECT data FROM programs WHERE digest = ?", [digest]).fetchone()
        return unpack(row[0]) if row else None

    def add(self, key: Key, summary: Summary, replay: bytes) -> int:
        """Keep a result and its replay, both or neither. Returns the game's lasting id."""
        with self._transaction():
            id = self._db.execute("INSERT INTO replays (data) VALUES (?)", [replay]).lastrowid or 0
            row = (*_columns(key), id, msgspec.msgpack.encode(summary))
            self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
        return id

    def forget(self, ids: Collection[int]) -> None:
        """Make these games' fixtures unplayed again. Their replays stay."""
        with self._transaction():
            self._db.execute(f"DELETE FROM games WHERE {_AMONG_IDS}", [str(list(ids))])

    def summary(self, key: Key) -> Summary | None:
        row = self._db.execute(
            "SELECT summary FROM games WHERE terms = ? AND lineup = ? AND size = ? AND round = ?",
            _columns(key),
        ).fetchone()
        return _decode(row[0]) if row else None

    def games(
        self, terms: int, wanted: Callable[[list[int]], bool] = lambda lineup: True
    ) -> Iterator[StoredGame]:
        """The games of each lineup that is `wanted`.

        Games with the same lineup and size come together, and share one list for the lineup.
        """
        query = f"{_SELECT_GAMES} WHERE terms = ? ORDER BY lineup, size, round"
        return _decoded(self._db.execute(query, [terms]), wanted)

    def after(self, terms: int, id: int) -> Iterator[StoredGame]:
        """The games that were stored after the one with this id, oldest first."""
        # The plus sign keeps SQLite from choosing the primary key over the index of ids.
        query = f"{_SELECT_GAMES} WHERE +terms = ? AND id > ? ORDER BY id"
        return _decoded(self._db.execute(query, [terms, id]))

    def newest(self, ids: Collection[int]) -> Iterator[StoredGame]:
        """The games with these ids, newest first."""
        query = f"{_SELECT_GAMES} WHERE {_AMONG_IDS} ORDER BY id DESC"
        return _decoded(self._db.execute(query, [str(list(ids))]))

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


def _decoded(
    rows: sqlite3.Cursor, wanted: Callable[[list[int]], bool] = bool
) -> Iterator[StoredGame]:
    last = None
    try:
        for lineup_text, size_text, number, id, summary in rows:
            if last != (lineup_text, size_text):
                last = lineup_text, size_text
                lineup, size = list(map(int, lineup_text.split())), _size(size_text)
                is_wanted = wanted(lineup)
            if is_wanted:
                yield lineup, size, number, id, _decode(summary)
    except ValueError as error:
        raise sqlite3.DatabaseError(msg("a result is unreadable: {error}", error=error)) from error


def _columns(key: Key) -> tuple[int, str, str, int]:
    size = "{}x{}".format(*key.size) if key.size else ""
    return key.terms, " ".join(map(str, key.lineup)), size, key.round


def _size(text: str) -> Size:
    rows, _, columns = text.partition("x")
    return (int(rows), int(columns)) if text else None

"""The one SQLite file that holds a league's games.

A game is filed under its *terms* (rules, limits and seed), the *versions* of its bots, its size and
its round. No replay is ever deleted, and a result only when its game is to be played again. Which
games count is decided when they are read.
"""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import msgspec

from arena import database
from arena.database import from_column, to_column
from arena.messages import msg
from arena.referees.records.faults import Status
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.results.summary import Summary, outcomes
from arena.tournaments.systems.base import Size

if TYPE_CHECKING:
    from arena.referees.programs.program import Program

STORE_FILE = "league.db"

_SELECT_GAMES = "SELECT lineup, size, round, id, summary FROM games"
_LIST = "(SELECT value FROM json_each(?))"

_decode = msgspec.msgpack.Decoder(Summary).decode


class Key(NamedTuple):
    """What a game is filed under."""

    terms: int
    """The id of the rules and limits that it was played by."""
    lineup: Sequence[int]
    """The id of the bot's version in each seat."""
    size: Size
    round: int


class VersionResults(NamedTuple):
    games: int
    wins: int
    draws: int
    losses: int
    faults: int


StoredGame = tuple[list[int], Size, int, int, Summary]
"""A game's lineup, size, round, id and summary."""


class Store:
    """Use it in a `with` block, which turns SQLite's errors into arena's.

    A reader sees the games as they were when it opened. With no folder, the store is temporary.
    """

    def __init__(self, folder: Path | None, *, write: bool) -> None:
        self._path, self._write = folder and folder / STORE_FILE, write
        try:
            self._db = database.connect(self._path, STORE_SCHEMA, write=write)
        except sqlite3.Error as error:
            raise database.explain(error, self._path, write=write) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        database.close(self._db)
        if isinstance(error, sqlite3.Error):
            raise database.explain(error, self._path, write=self._write) from error

    @property
    def revision(self) -> int:
        return database.revision(self._db)

    def terms_id(self, terms: Mapping[str, object]) -> int:
        """The id of these terms. A read-only store gives 0 for terms that it doesn't have."""
        text = _terms_column(terms)
        if self._write:
            self._db.execute("INSERT OR IGNORE INTO terms (json) VALUES (?)", [text])
        row = self._db.execute("SELECT id FROM terms WHERE json = ?", [text]).fetchone()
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
        with database.transaction(self._db):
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

    def draw(self) -> dict[str, str]:
        """The digest of each bot in a knockout's draw, by label, from the first seed down."""
        return dict(self._db.execute("SELECT label, digest FROM draw ORDER BY rowid"))

    def keep_draw(self, draw: Mapping[str, str]) -> None:
        with database.transaction(self._db):
            self._db.execute("DELETE FROM draw")
            self._db.executemany("INSERT INTO draw VALUES (?, ?)", draw.items())

    def keep_programs(self, programs: Iterable["Program"]) -> None:
        """Keep the bots' files, so that the versions that played outlive edits to them."""
        from arena.referees.programs.program import pack

        kept = {digest for (digest,) in self._db.execute("SELECT digest FROM programs")}
        new = ((each.digest, pack(each)) for each in programs if each.digest not in kept)
        with database.transaction(self._db):
            self._db.executemany("INSERT OR IGNORE INTO programs VALUES (?, ?)", new)

    def program(self, digest: str) -> "Program | None":
        from arena.referees.programs.program import unpack

        row = self._db.execute("SELECT data FROM programs WHERE digest = ?", [digest]).fetchone()
        return unpack(row[0]) if row else None

    def add(self, key: Key, summary: Summary, replay: bytes) -> int:
        """Keep a result and its replay, both or neither. Returns the game's lasting id."""
        with database.transaction(self._db):
            id = self._db.execute("INSERT INTO replays (data) VALUES (?)", [replay]).lastrowid or 0
            row = (*_columns(key), id, msgspec.msgpack.encode(summary))
            self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
            _add_seats(self._db, id, key.terms, key.lineup, summary)
        return id

    def forget(self, ids: Collection[int]) -> None:
        """Make these games' fixtures unplayed again. Their replays stay."""
        with database.transaction(self._db):
            for table in ("games", "seats"):
                self._db.execute(f"DELETE FROM {table} WHERE id IN {_LIST}", [str(list(ids))])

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

    def latest(
        self,
        terms: int,
        versions: Collection[int] | None = None,
        *,
        faults: bool = False,
        before: int | None = None,
        limit: int = -1,
        without: Collection[int] = (),
    ) -> Iterator[StoredGame]:
        """These versions' games, newest first. With `faults`, those in which one faulted.

        The games of the versions in `without` are left out.
        """
        own = "" if versions is None else f"AND version IN {_LIST}"
        others = f"SELECT 1 FROM seats WHERE id = own.id AND +version IN {_LIST}"
        query = (
            f"{_SELECT_GAMES} WHERE id IN (SELECT DISTINCT id FROM seats AS own WHERE terms = ?"
            f" AND faulted >= ? AND id < ? {own} AND NOT EXISTS ({others})"
            " ORDER BY id DESC LIMIT ?) ORDER BY id DESC"
        )
        listed = [str(list(each)) for each in (versions, without) if each is not None]
        return _decoded(self._db.execute(query, [terms, faults, before or 2**62, *listed, limit]))

    def results(self, terms: int, label: str, digest: str) -> VersionResults:
        return VersionResults(
            *self._db.execute(
                "SELECT count(*), count(*) FILTER (WHERE outcome = 'win'),"
                " count(*) FILTER (WHERE outcome = 'draw'),"
                " count(*) FILTER (WHERE outcome = 'loss'),"
                " count(*) FILTER (WHERE faulted) FROM seats WHERE terms = ?"
                " AND version = (SELECT id FROM versions WHERE label = ? AND digest = ?)",
                [terms, label, digest],
            ).fetchone()
        )

    def count(self) -> int:
        """Every game that is stored, whether or not it counts."""
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM replays").fetchone()[0])

    def replay(self, id: int) -> bytes | None:
        row = self._db.execute("SELECT data FROM replays WHERE id = ?", [id]).fetchone()
        return bytes(row[0]) if row else None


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


def _add_seats(
    db: sqlite3.Connection, id: int, terms: int, lineup: Sequence[int], summary: Summary
) -> None:
    results = outcomes(summary.ranks)
    rows = [
        (id, version, terms, outcome, seat.status is not Status.OK)
        for version, outcome, seat in zip(lineup, results, summary.seats, strict=True)
    ]
    db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", rows)


def _fill_seats(db: sqlite3.Connection) -> None:
    for (terms,) in db.execute("SELECT id FROM terms").fetchall():
        rows = db.execute(f"{_SELECT_GAMES} WHERE terms = ?", [terms])
        for lineup, _, _, id, summary in _decoded(rows):
            _add_seats(db, id, terms, lineup, summary)


def _complete_terms(db: sqlite3.Connection) -> None:
    """Version 1 left out the terms that didn't apply."""
    unset = {"options": (), "same_opening": False, "knockout_rounds": None, "deciding": ""}
    for id, text in db.execute("SELECT id, json FROM terms").fetchall():
        terms = unset | msgspec.json.decode(text)
        db.execute("UPDATE terms SET json = ? WHERE id = ?", [_terms_column(terms), id])


def _terms_column(terms: Mapping[str, object]) -> str:
    return msgspec.json.encode(terms, order="sorted").decode()


STORE_SCHEMA = database.Schema(
    b"arna",
    # A game costs no fsync. A power cut can lose the last few games, but can't damage the file.
    pragmas="PRAGMA synchronous = NORMAL",
    bulky=["replays", "programs"],
    migrations=[
        [
            "CREATE TABLE terms (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE)",
            """CREATE TABLE versions (
                id INTEGER PRIMARY KEY, label TEXT NOT NULL, digest TEXT NOT NULL,
                UNIQUE (label, digest)
            )""",
            """CREATE TABLE entrants (  -- as the last run found them
                name TEXT PRIMARY KEY, program TEXT NOT NULL, listed INTEGER NOT NULL,
                label TEXT NOT NULL, digest TEXT NOT NULL, problem TEXT NOT NULL
            )""",
            "CREATE TABLE replays (id INTEGER PRIMARY KEY, data BLOB NOT NULL)",
            """CREATE TABLE games (
                terms INTEGER NOT NULL REFERENCES terms,
                lineup TEXT NOT NULL,  -- ids of versions in seat order, with spaces between
                size TEXT NOT NULL,  -- ROWSxCOLS, or empty
                round INTEGER NOT NULL,
                id INTEGER NOT NULL REFERENCES replays,
                summary BLOB NOT NULL,  -- MessagePack
                PRIMARY KEY (terms, lineup, size, round)
            ) WITHOUT ROWID""",
        ],
        [
            # Some files of version 1 have these two already.
            "CREATE TABLE IF NOT EXISTS programs (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
            "CREATE INDEX IF NOT EXISTS games_by_id ON games (id)",
            """CREATE TABLE seats (  -- to find one bot's games without reading them all
                id INTEGER NOT NULL, version INTEGER NOT NULL, terms INTEGER NOT NULL,
                outcome TEXT NOT NULL, faulted INTEGER NOT NULL,
                PRIMARY KEY (id, version)
            ) WITHOUT ROWID""",
            "CREATE INDEX seats_by_version ON seats (version, terms, outcome, faulted)",
            _fill_seats,
            "CREATE TABLE draw (label TEXT NOT NULL, digest TEXT NOT NULL)",  # a knockout's
            "INSERT INTO draw SELECT label, digest FROM entrants WHERE problem = ''",
            _complete_terms,
        ],
    ],
)

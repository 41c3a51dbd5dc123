"""What a contest remembers besides its table: every version's games, and ratings over time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from arena.referees.judge.score_sheet import ScoreSheet
from arena.tournaments.contest.versions import Versions, local_time
from arena.tournaments.league.contest_db import VERSION_MARK
from arena.tournaments.league.snapshot import Snapshot
from arena.tournaments.league.store import Store, VersionResults
from arena.tournaments.league.watching import WatchedLeague
from arena.tournaments.results.standings import Table
from arena.tournaments.results.summary import Summary

RATING_SECONDS = 300
"""While games are pending, ratings are noted this often."""


class SeatRow(Struct, frozen=True):
    """Part of the format of contest.db, for challenges."""

    name: str
    version: int | None
    score: int | float
    rank: int
    status: str


class GameRow(NamedTuple):
    """A game as a line in a list. It holds nothing private."""

    id: int
    seats: tuple[SeatRow, ...]


def seat_rows(players: Iterable[tuple[str, int | None]], summary: Summary) -> tuple[SeatRow, ...]:
    """`players` are each seat's name and version."""
    return tuple(
        SeatRow(name, version, seat.score, seat.rank, seat.status.value)
        for (name, version), seat in zip(players, summary.seats, strict=True)
    )


class RatingPoint(NamedTuple):
    time: datetime
    version: int | None
    elo: float
    elo_error: float
    rank: int


class History:
    def __init__(self, league: WatchedLeague, versions: Versions) -> None:
        self._league, self._db, self._versions = league, league.contest_db, versions
        self._rated: tuple[float, Table | None] = (0, None)

    def games(
        self,
        name: str | None = None,
        version: int | None = None,
        *,
        faults: bool = False,
        before: int | None = None,
        limit: int = 50,
        frozen: bool = False,
    ) -> list[GameRow]:
        """Newest first. With `faults`, those in which this bot faulted, or else any.

        With `frozen`, they are those that the public may see during a freeze.
        """
        names = {each.label: each.name for each in self._league.snapshot.entrants}
        owners, withdrawn = self._versions.owners(), self._league.config.withdrawn
        only = {
            each.digest for each in self._versions.accepted(name or "") if each.version == version
        }
        unseen = self.unseen() if frozen else ()
        with self._store() as (store, terms):
            players: dict[int, tuple[str, int | None]] = {}
            own, hidden = [], []
            for (label, digest), id in store.versions().items():
                owner = owners.get((label, digest))
                players[id] = (
                    (owner.name, owner.version) if owner else (names.get(label, label), None)
                )
                if players[id][0] == name and (not version or digest in only):
                    own.append(id)
                elif players[id][0] in withdrawn:
                    hidden.append(id)
                if (label, digest) in unseen:
                    hidden.append(id)
            games = store.latest(
                terms,
                None if name is None else own,
                faults=faults,
                before=before,
                limit=limit,
                without=hidden,
            )
            return [
                GameRow(id, seat_rows([players[each] for each in lineup], summary))
                for lineup, _, _, id, summary in games
            ]

    def unseen(self) -> frozenset[tuple[str, str]]:
        """The label and digest of each version that a freeze keeps from the public."""
        moment = self._league.config.frozen_at
        return self._db.first_seen_from(moment.timestamp()) if moment else frozenset()

    def version_results(self, name: str) -> dict[int, VersionResults]:
        """By the number of each accepted version."""
        with self._store() as (store, terms):
            return {
                each.version: store.results(terms, each.label, each.digest)
                for each in self._versions.accepted(name)
            }

    def score_sheets(self, name: str) -> dict[int, ScoreSheet]:
        """In a problem's contest, by the number of each version that has been judged."""
        sheets = {}
        with self._store() as (store, terms):
            ids = store.versions()
            for each in self._versions.accepted(name):
                own = ids.get((f"{each.label}{VERSION_MARK}{each.id}", each.digest), 0)
                for *_, id, _ in store.latest(terms, [own], limit=1):
                    sheet = msgspec.msgpack.decode(store.replay(id) or b"", type=ScoreSheet)
                    sheets[each.version] = sheet
        return sheets

    def ratings(self, name: str) -> list[RatingPoint]:
        rows = self._db.rows(
            "SELECT time, version, elo, elo_error, rank FROM ratings WHERE name = ? ORDER BY time",
            name,
        )
        return [RatingPoint(local_time(at), *rest) for at, *rest in rows]

    def note_ratings(self, snapshot: Snapshot) -> None:
        """A complete table's are always noted, and a provisional one's now and then."""
        (then, rated), table, now = self._rated, snapshot.table, time.time()
        if table == rated or not table.games or (table.provisional and now < then + RATING_SECONDS):
            return
        self._rated = now, table
        rows = [
            (row.name, now, snapshot.versions.get(row.name), row.elo, row.elo_error, row.rank)
            for row in table.standings
            if row.games and row.elo is not None
        ]
        with self._db.transaction() as db:
            db.executemany(
                "INSERT OR REPLACE INTO ratings SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS"
                " (SELECT 1 FROM ratings WHERE name = ?1 AND version IS ?3 AND elo = ?4"
                " AND rank = ?6 AND time = (SELECT max(time) FROM ratings WHERE name = ?1))",
                rows,
            )

    @contextmanager
    def _store(self) -> Iterator[tuple[Store, int]]:
        with Store(self._league.folder, write=False) as store:
            yield store, store.terms_id(self._league.config.terms)

"""What a served contest shows of its games. The table is worked out as `league table` does it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import msgspec

from arena.messages import msg
from arena.referees.records.files import unpack_record
from arena.referees.records.record import Record
from arena.tournaments.contest.cached import Cached
from arena.tournaments.contest.games.history import History, VersionResults, Wanted
from arena.tournaments.contest.games.privacy import public_detail, seen_from
from arena.tournaments.contest.games.rows import GameRow
from arena.tournaments.contest.games.scanner import is_large
from arena.tournaments.contest.people.who import Who, not_found
from arena.tournaments.contest.state import State
from arena.tournaments.league.entrants.known import known_entrants
from arena.tournaments.league.league import League
from arena.tournaments.league.overviews.bracket import Bracket, read_bracket
from arena.tournaments.league.overviews.documents import games_document, table_document
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store
from arena.tournaments.results.table import Table
from arena.tournaments.submissions.submission import local_time

LATEST = 20
RATING_SECONDS = 300
"""While games are pending, ratings are noted this often."""


class Standings(NamedTuple):
    table: Table
    bracket: Bracket | None
    league: League
    """Its store is closed, and the reasons why bots are absent are left out."""
    document: bytes
    """The JSON of `league table`."""
    versions: dict[str, int]
    latest: list[GameRow]


class Shown(NamedTuple):
    record: Record
    """With only what the asker may see."""
    versions: tuple[int | None, ...]
    own: frozenset[int]
    """The seats whose logs the asker may see."""


class RatingPoint(NamedTuple):
    time: datetime
    version: int | None
    elo: float
    elo_error: float
    rank: int


class Results:
    def __init__(self, state: State) -> None:
        self._state, self._history = state, History(state)
        self._standings = Cached(self._read_standings, self._stamp, self.is_large)
        self._games = Cached(self._read_games, self._stamp, self.is_large)
        self._rated: tuple[float, Table | None] = (0, None)
        self._large = False

    def is_large(self) -> bool:
        """Whether the table takes long enough to make that readers don't wait for it."""
        return self._large

    def standings(self, *, patient: bool = False) -> Standings:
        asked, standings, provisional = self._standings.get(patient=patient)
        # A large table lags a little, but must not look final once more games are called for.
        if standings.document == provisional.document or asked == self._games_asked():
            return standings
        return provisional

    def games_document(self) -> bytes:
        return self._games.get()

    def games(self, wanted: Wanted) -> list[GameRow]:
        return self._history.games(self.standings().league, wanted)

    def version_results(self, name: str) -> dict[int, VersionResults]:
        return self._history.version_results(self.standings().league, name)

    def replay(self, who: Who, id: int) -> Shown:
        with self._league() as (league, games):
            data = games.replay(id) if 0 < id < 2**63 else None
        if data is None:
            raise not_found()
        record, numbers = unpack_record(data, f"#{id}"), self._state.version_numbers
        bots = [(bot.name, bot.digest) for bot in record.players]
        # A name alone proves nothing: it may once have been another bot's.
        known = {*numbers, *((each.name, each.digest) for each in league.entrants)}
        owners = [bot[0] if bot in known else "" for bot in bots]
        return self.shown(who, record, owners, tuple(map(numbers.get, bots)))

    def shown(
        self, who: Who, record: Record, owners: list[str], versions: tuple[int | None, ...]
    ) -> Shown:
        own = frozenset(seat for seat, name in enumerate(owners) if who.host or name == who.name)
        seen = record if who.host else seen_from(record, own, self._state.paths)
        return Shown(seen, versions, own)

    def ratings(self, name: str) -> list[RatingPoint]:
        rows = self._state.database.rows(
            "SELECT time, version, elo, elo_error, rank FROM ratings WHERE name = ? ORDER BY time",
            name,
        )
        return [RatingPoint(local_time(at), *rest) for at, *rest in rows]

    def note_ratings(self) -> None:
        """Renew the table, and note its ratings if it is complete, or else now and then."""
        standings, now = self.standings(patient=True), time.time()
        (then, rated), table = self._rated, standings.table
        if table == rated or not table.games or (table.provisional and now < then + RATING_SECONDS):
            return
        self._rated = now, table
        with self._state.database.transaction() as db:
            db.executemany(
                "INSERT OR REPLACE INTO ratings SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS"
                " (SELECT 1 FROM ratings WHERE name = ?1 AND version IS ?3 AND elo = ?4"
                " AND rank = ?6 AND time = (SELECT max(time) FROM ratings WHERE name = ?1))",
                [
                    (
                        row.name,
                        now,
                        standings.versions.get(row.name),
                        row.elo,
                        row.elo_error,
                        row.rank,
                    )
                    for row in table.standings
                    if row.games and row.elo is not None
                ],
            )

    def _games_asked(self) -> object:
        return self._state.lineup, self._state.redos

    def _stamp(self) -> object:
        return self._state.lineup, self._state.game_changes

    @contextmanager
    def _league(self) -> Iterator[tuple[League, Store]]:
        folder, config = self._state.folder, self._state.config
        with Store(folder / store.FILE, write=False) as games:
            # Why a bot is absent is a compiler's message or a path.
            entrants = [
                each._replace(problem=each.problem and msg("It can't be built or read."))
                for each in known_entrants(folder, config, games.entrants())
            ]
            yield League(config, entrants, games), games

    def _read_standings(self) -> tuple[object, Standings, Standings]:
        asked = self._games_asked()
        with self._league() as (league, _):
            table, bracket = self._state.scanner.run(_table_and_bracket, league)
            self._large = is_large(league)
            document = table_document(league, table, bracket)
        latest = self._history.games(league, Wanted(limit=LATEST))
        standings = Standings(
            table, bracket, league, msgspec.json.encode(document), league.versions, latest
        )
        provisional = msgspec.json.encode({**document, "provisional": True})
        self._state.changed()
        return asked, standings, standings._replace(document=provisional)

    def _read_games(self) -> bytes:
        with self._league() as (league, _):
            return self._state.scanner.run(_public_games, league)


def _table_and_bracket(league: League) -> tuple[Table, Bracket | None]:
    return league.table(), read_bracket(league)


def _public_games(league: League) -> bytes:
    document = games_document(
        league, league.games(), "/api/games/", lambda seat: public_detail(seat.status)
    )
    return msgspec.json.encode(document)

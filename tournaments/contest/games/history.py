"""Every game under a league's present terms, by any versions, indexed for the entrants' pages.

Only ids and totals are kept in memory, and each look reads just the games added since the last.
"""

import heapq
import threading
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import NamedTuple

from arena.referees.records.faults import Status
from arena.tournaments.contest.games.rows import GameRow, seat_rows
from arena.tournaments.contest.state import State
from arena.tournaments.league.league import League
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store
from arena.tournaments.results.outcomes import outcomes


class VersionResults(NamedTuple):
    games: int
    wins: int
    draws: int
    losses: int
    faults: int


class Wanted(NamedTuple):
    """Which games to list."""

    name: str | None = None
    version: int | None = None
    faults: bool = False
    before: int | None = None
    """Only those with lower ids."""
    limit: int = 50


class _Index:
    """It goes by the store's ids for versions."""

    def __init__(self, stamp: object) -> None:
        self.stamp = stamp
        self.ids = array("q")
        self.faulted: set[int] = set()
        self.ids_of: dict[int, array[int]] = defaultdict(partial(array, "q"))
        self.counts: dict[int, Counter[str]] = defaultdict(Counter)
        self.bots: dict[int, tuple[str, str]] = {}
        """Each version's label and digest."""

    def catch_up(self, games: Store, terms: int) -> None:
        for lineup, _, _, id, summary in games.after(terms, self.ids[-1] if self.ids else 0):
            if not all(version in self.bots for version in lineup):
                self.bots = {version: bot for bot, version in games.versions().items()}
            self.ids.append(id)
            results = outcomes(tuple([seat.rank for seat in summary.seats]))
            for version, seat, outcome in zip(lineup, summary.seats, results, strict=True):
                self.ids_of[version].append(id)
                self.counts[version][outcome] += 1
                if seat.status is not Status.OK:
                    self.counts[version]["fault"] += 1
                    self.faulted.add(id)


class History:
    def __init__(self, state: State) -> None:
        self._state, self._lock, self._index = state, threading.Lock(), _Index(None)

    def games(self, league: League, wanted: Wanted) -> list[GameRow]:
        """Newest first."""
        names = {entrant.label: entrant.name for entrant in league.entrants}
        numbers = self._state.version_numbers

        def player(label: str, digest: str) -> tuple[str, int | None]:
            return names.get(label, label), numbers.get((label, digest))

        with self._caught_up(league) as (index, games):
            ids = (
                id
                for id in self._ids(index, names, wanted)
                if (not wanted.before or id < wanted.before)
                and (not wanted.faults or id in index.faulted)
            )
            rows = []
            for lineup, size, number, id, summary in games.newest(list(islice(ids, wanted.limit))):
                seats = seat_rows([player(*index.bots[version]) for version in lineup], summary)
                rows.append(GameRow(id, number, size, summary.turns, seats))
            return rows

    def version_results(self, league: League, name: str) -> dict[int, VersionResults]:
        """By the number of each accepted version."""
        with self._caught_up(league) as (index, _):
            own = {
                bot[1]: index.counts[id].copy() for id, bot in index.bots.items() if bot[0] == name
            }
        results = {}
        for number, digest in self._state.versions.digests(name).items():
            count = own.get(digest, Counter())
            played = count["win"], count["draw"], count["loss"]
            results[number] = VersionResults(sum(played), *played, count["fault"])
        return results

    def _ids(self, index: _Index, names: Mapping[str, str], wanted: Wanted) -> Iterator[int]:
        if wanted.name is None:
            return reversed(index.ids)
        only = wanted.version and self._state.versions.digests(wanted.name).get(wanted.version)
        own = [
            reversed(index.ids_of[version])
            for version, (label, digest) in index.bots.items()
            if names.get(label, label) == wanted.name and (not wanted.version or digest == only)
        ]
        return iter(heapq.merge(*own, reverse=True))

    @contextmanager
    def _caught_up(self, league: League) -> Iterator[tuple[_Index, Store]]:
        with self._lock:
            if (stamp := (league.terms, self._state.redos)) != self._index.stamp:
                self._index = _Index(stamp)
            with Store(self._state.folder / store.FILE, write=False) as games:
                self._index.catch_up(games, league.terms)
                yield self._index, games

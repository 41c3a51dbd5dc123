"""Playing a contest's games for as long as it is served: challenges first, then the league's.

One thread does this, and it alone adds games to league.db. Nothing of the queue is stored. It is
worked out from the games that the league lacks, so a restart loses and repeats nothing.
"""

import math
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress

from arena.messages import msg
from arena.tournaments.contest.cached import rest_after
from arena.tournaments.contest.games.rows import seat_rows
from arena.tournaments.contest.practice.challenges import Challenge
from arena.tournaments.contest.queue.builds import Builds, Ready
from arena.tournaments.contest.queue.fair_order import FairOrder, plan
from arena.tournaments.contest.queue.jobs import ChallengeGame, LeagueGame, job_key, named_record
from arena.tournaments.contest.queue.log_quota import LogQuota
from arena.tournaments.contest.state import State
from arena.tournaments.executors.base import Executor, Job, Played, Unplayed
from arena.tournaments.executors.dispatcher import dispatch
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.entrants.entrant import labelled
from arena.tournaments.league.league import League, LeagueJob
from arena.tournaments.league.settings.config import Config
from arena.tournaments.league.storage.store import Store
from arena.tournaments.systems.base import Fixture

RETRY_SECONDS = 60
"""How long a game that could not be played waits for its next try."""
REBUILD_SECONDS = 300
"""How long a bot that didn't build waits for its next try, in case the machine was to blame."""


class _Stop(Exception):
    """The contest is stopping, or needs another executor."""


class GameQueue:
    """It lasts as long as its executor, which is made for one game and one way of building."""

    def __init__(
        self, state: State, store: Store, executor: Executor, cores_taken: Callable[[], int]
    ) -> None:
        self._state, self._store, self._executor = state, store, executor
        self._cores_taken = cores_taken
        self._made_for = self._config = state.config
        self._builds = Builds(state.folder, executor)
        self._logs = LogQuota(state.database)
        self._building: Future[Ready] | None = None
        self._ready: Ready | None = None
        self._league: League | None = None
        self._order = FairOrder((), {})
        self._running: dict[str, LeagueGame | ChallengeGame] = {}
        self._failed: dict[str, float] = {}
        self._last_turn = ""
        self._challengers: set[str] = set()
        """Those who have had a challenge since one of the league's games last began."""
        self._rebuild_at = math.inf
        self._rests_until = 0.0
        """Planning a large league is slow, so versions that come close together enter together."""
        self._revision = store.revision
        self._may_have_more = False

    @property
    def slots(self) -> int:
        return self._executor.slots

    def playing(self) -> list[tuple[str, ...]]:
        return [game.names for game in list(self._running.values())]

    def run(self) -> None:
        """Returns when the contest stops, or league.toml asks for another executor."""
        try:
            with suppress(_Stop):
                for job, outcome in dispatch(self._executor, self._next, lambda: True, self._watch):
                    self._finish(job, outcome)
        finally:
            self._running.clear()
            self._state.challenges.playing.clear()

    def _watch(self) -> None:
        """Follow what other threads and commands have changed."""
        lineup = config, _ = self._state.lineup
        if self._state.stopping.is_set() or self._needs_another_executor(config):
            raise _Stop
        if self._building and self._building.done():
            building, self._building, began = self._building, None, time.monotonic()
            self._enter(building.result())
            self._rests_until = rest_after(began)
        again = time.monotonic() > self._rebuild_at
        outdated = again or not self._ready or self._ready.lineup != lineup
        if outdated and not self._building and time.monotonic() >= self._rests_until:
            if again:
                self._rebuild_at = math.inf
                self._builds.forget_failures()
            self._building = _in_background(lambda: self._builds.prepare(*lineup))
        retry = self._failed and time.monotonic() > max(self._failed.values()) + RETRY_SECONDS
        # Nothing else writes to the store but `league redo`.
        if redone := self._store.revision != self._revision:
            self._revision = self._store.revision
            self._state.redone()
        if retry or redone:
            self._failed.clear()
            self._plan()

    def _needs_another_executor(self, config: Config) -> bool:
        if config is self._config:
            return False
        self._config, old = config, self._made_for
        return (config.settings, GameSource.of(config.game)) != (
            old.settings,
            GameSource.of(old.game),
        )

    def _enter(self, ready: Ready) -> None:
        entrants = labelled(ready.entrants, self._store.entrants())
        self._store.keep_programs(ready.programs)
        self._store.enter(entrants)
        self._state.changed(games=True)
        self._ready, self._league = ready, League(ready.lineup[0], entrants, self._store)
        for remark in ready.remarks:
            self._state.failures.add(remark)
        for each in self._league.absent:
            message = msg("{name} can't play: {reason}", name=each.name, reason=each.problem)
            self._state.failures.add(message)
            self._rebuild_at = min(self._rebuild_at, time.monotonic() + REBUILD_SECONDS)
        self._plan()

    def _plan(self) -> None:
        self._may_have_more = False
        if self._league:
            self._order = self._state.scanner.run(plan, self._league)

    def _next(self) -> Job | None:
        # Checks come first: they never wait for a game, and games make room for them.
        taken = self._cores_taken()
        if not self._ready or (taken and len(self._running) >= max(1, self.slots - taken)):
            return None
        # One entrant's challenges, back to back, must not keep the league from being played.
        job = (
            self._next_challenge(passed_over=self._challengers)
            or (None if self._state.paused else self._next_game())
            or self._next_challenge(passed_over=())
        )
        if job:
            self._state.changed()
        return job

    def _next_challenge(self, passed_over: Collection[str]) -> Job | None:
        assert self._ready and self._league
        challenge = self._state.challenges.next(passed_over)
        if not challenge or self._awaits_build(challenge):
            return None
        game, built_as = ChallengeGame.of(challenge, self._league), self._ready.built_as
        if not set(game.names) <= built_as.keys():
            self._state.challenges.finish(challenge.id)
            return None
        job = Job(game.settings, tuple(built_as[name] for name in game.names))
        self._running[job_key(job)] = game
        self._state.challenges.playing.add(challenge.id)
        self._challengers.add(challenge.name)
        return job

    def _awaits_build(self, challenge: Challenge) -> bool:
        """A challenge is played by the newest versions, even if they were accepted just now."""
        assert self._ready
        unbuilt = set(self._state.lineup[1]) - set(self._ready.lineup[1])
        return any(each.name in (challenge.name, challenge.opponent) for each in unbuilt)

    def _next_game(self) -> Job | None:
        assert self._ready and self._league
        if not self._order and self._may_have_more:
            self._plan()
        games = [game for game in self._running.values() if isinstance(game, LeagueGame)]
        had_turn = {self._last_turn, *(game.turn_of for game in games)}
        while taken := self._order.take(had_turn):
            game = self._league.job(taken[1])
            job = LeagueJob(
                game.settings, tuple(map(self._ready.built_as.__getitem__, game.bots)), game.fixture
            )
            if (
                job_key(job) not in self._running
                and job_key(job) not in self._failed
                and self._is_missing(game.fixture)
            ):
                self._running[job_key(job)] = LeagueGame(self._league, game, taken[0])
                self._last_turn = taken[0]
                self._challengers.clear()
                return job
        return None

    def _is_missing(self, fixture: Fixture) -> bool:
        """A game that was being played when the order was made may have been stored since."""
        return self._league is not None and not self._league.summary(fixture)

    def _finish(self, job: Job, outcome: Played | Unplayed) -> None:
        game = self._running[job_key(job)]
        if isinstance(outcome, Unplayed):
            message = msg(
                "A game of {names} could not be played: {reason}",
                names=", ".join(game.names),
                reason=outcome.reason,
            )
            self._state.failures.add(message)
            if isinstance(game, ChallengeGame):
                self._state.challenges.finish(game.id)
            else:
                self._failed[job_key(job)] = time.monotonic()
        elif isinstance(game, ChallengeGame):
            seats = seat_rows(zip(game.names, game.versions, strict=True), outcome.summary)
            replay = self._as_stored(game, outcome).replay
            self._state.challenges.finish(game.id, seats, replay)
        else:
            if not game.league.summary(game.job.fixture):
                game.league.add(game.job, self._as_stored(game, outcome))
            self._may_have_more = True  # In a knockout, a result can call for new games.
        del self._running[job_key(job)]
        self._state.changed(games=isinstance(game, LeagueGame))

    def _as_stored(self, game: LeagueGame | ChallengeGame, played: Played) -> Played:
        return Played.of(self._logs.applied(named_record(played, game.names), game.names))


def _in_background(work: Callable[[], Ready]) -> Future[Ready]:
    """Its thread is a daemon, so that stopping the contest never waits for a compiler."""
    future: Future[Ready] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future

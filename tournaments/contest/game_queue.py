"""The order in which a served contest gives its engine games: challenges first, then the league's.

One thread does this, and it alone adds games to league.db. Nothing of the queue is stored. It is
worked out from the games that the league lacks, so a restart loses and repeats nothing.
"""

import math
import time
import zlib
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, msg
from arena.referees.process.background import in_background
from arena.referees.programs.program import Program
from arena.referees.records.files import unpack_record
from arena.tournaments.contest import limits
from arena.tournaments.contest.challenges import ChallengeJob
from arena.tournaments.contest.contest import Contest, bundled_programs
from arena.tournaments.contest.fair_order import FairOrder, fair_order
from arena.tournaments.contest.history import seat_rows
from arena.tournaments.executors.base import Played, Unplayed
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.contest_db import ContestDb
from arena.tournaments.league.editing import fix_versions
from arena.tournaments.league.engine import Engine, LeagueJob
from arena.tournaments.league.roster import Roster, RosterReader
from arena.tournaments.league.settings import Config
from arena.tournaments.league.watching import Field, rest_after
from arena.tournaments.systems.base import Fixture

RETRY_SECONDS = 60
"""How long a game that could not be played waits for its next try."""
REBUILD_SECONDS = 300
"""How long a bot that didn't build waits for its next try, in case the machine was to blame."""


class _Stop(Exception):
    """The contest is stopping, or needs another engine."""


class _BuiltField(NamedTuple):
    field: Field
    roster: Roster
    problems: dict[str, AnyText]
    programs: dict[str, Program]
    """Each entrant and bundled bot that can play, by name."""


class GameQueue:
    """It lasts as long as its engine, which was made for `config`.

    `may_start` is told the engine's slots, and says whether a game may have a core now.
    """

    def __init__(
        self, contest: Contest, engine: Engine, config: Config, may_start: Callable[[int], bool]
    ) -> None:
        self._contest, self._engine, self._may_start = contest, engine, may_start
        self._made_for = config.settings, GameSource.of(config.game)
        self._config = config
        self._rosters, self._logs = RosterReader(contest.folder), LogQuota(contest.db)
        self._building: Future[_BuiltField] | None = None
        self._built: _BuiltField | None = None
        self._order = FairOrder((), {})
        self._turns: dict[Fixture, str] = {}
        """For each of the league's games that is being played, the bot whose turn it was."""
        self._last_turn = ""
        self._failed: set[Fixture] = set()
        self._challengers: set[str] = set()
        """Those who have had a challenge since one of the league's games last began."""
        self._retry_at = self._rebuild_at = math.inf
        self._rests_until = 0.0
        """Planning a large league is slow, so versions that come close together enter together."""
        self._revision = engine.store.revision
        self._may_have_more = False

    def run(self) -> None:
        """Returns when the contest stops, or league.toml asks for another engine."""
        try:
            with suppress(_Stop):
                for job, outcome in self._engine.play(
                    self._next, lambda: True, self._watch, self._within_quota
                ):
                    self._finish(job, outcome)
        finally:
            self._contest.under_way.clear()
            self._contest.challenges.playing.clear()

    def _watch(self) -> None:
        """Follow what other threads and commands have changed."""
        field, now = self._contest.league.field, time.monotonic()
        self._contest.slots = self._engine.slots
        if self._contest.stopping.is_set() or self._needs_another_engine(field.config):
            raise _Stop
        if self._building and self._building.done():
            building, self._building = self._building, None
            self._enter(building.result())
            self._rests_until = time.monotonic() + rest_after(now)
        outdated = now > self._rebuild_at or not self._built or self._built.field != field
        if outdated and not self._building and now >= self._rests_until:
            self._rebuild_at = math.inf
            self._building = in_background(lambda: self._build(field))
        ready = not (outdated or field.config.closing) and self._contest.is_ready_to_close
        if ready and self._contest.league.field == field:  # The last check may have changed it.
            fix_versions(self._contest.folder, field.config, self._engine.league.playing)
        # Nothing else writes to the store but `league redo`.
        revision = self._engine.store.revision
        if now > self._retry_at or revision != self._revision:
            self._revision, self._retry_at = revision, math.inf
            self._failed.clear()
            self._plan()

    def _needs_another_engine(self, config: Config) -> bool:
        changed, self._config = config is not self._config, config
        return changed and (config.settings, GameSource.of(config.game)) != self._made_for

    def _build(self, field: Field) -> _BuiltField:
        roster = self._rosters.read(*field)
        programs = bundled_programs(field.config) | {each.name: each for each in roster.programs}
        problems = self._engine.build(list(programs.values()))
        ready = {name: each for name, each in programs.items() if name not in problems}
        return _BuiltField(field, roster, problems, ready)

    def _enter(self, built: _BuiltField) -> None:
        league = self._engine.enter(built.field.config, built.roster, built.problems)
        self._built = built
        self._failed.clear()  # A new version may play where the old one could not.
        for remark in built.roster.remarks:
            self._contest.failures.add(remark)
        for each in league.absent:
            message = msg("{name} can't play: {reason}", name=each.name, reason=each.problem)
            self._contest.failures.add(message)
            self._rebuild_at = time.monotonic() + REBUILD_SECONDS
        self._plan()

    def _plan(self) -> None:
        self._may_have_more = False
        if self._built:
            self._engine.league.reschedule()
            self._order = fair_order(self._engine.league)

    def _next(self) -> LeagueJob | ChallengeJob | None:
        contest, under_way = self._contest, self._contest.under_way
        has_games = (self._order or self._may_have_more) and not contest.paused
        if not (self._built and (has_games or contest.challenges.next(()))):
            return None
        if not self._may_start(self._engine.slots):
            return None
        # One entrant's challenges, back to back, must not keep the league from being played.
        job = (
            self._next_challenge(self._built, passed_over=self._challengers)
            or (None if self._contest.paused else self._next_game())
            or self._next_challenge(self._built, passed_over=())
        )
        if job:
            under_way.append(job)
        return job

    def _next_challenge(
        self, built: _BuiltField, passed_over: Collection[str]
    ) -> ChallengeJob | None:
        challenges = self._contest.challenges
        if not (challenge := challenges.next(passed_over)):
            return None
        # It is played by the newest versions, even if they were accepted just now.
        pair = {challenge.name, challenge.opponent}
        unbuilt = set(self._contest.league.field.playing) - set(built.field.playing)
        if any(each.name in pair for each in unbuilt):
            return None
        if not pair <= built.programs.keys():
            challenges.finish(challenge.id)
            return None
        challenges.playing.add(challenge.id)
        self._challengers.add(challenge.name)
        return ChallengeJob.of(challenge, self._engine.league, built.programs)

    def _next_game(self) -> LeagueJob | None:
        if not self._order and self._may_have_more:
            self._plan()
        while taken := self._order.take({self._last_turn, *self._turns.values()}):
            turn, fixture = taken
            # A game that was being played when the order was made may have been stored since.
            done = fixture in self._failed or self._engine.league.summary(fixture)
            if not done and fixture not in self._turns:
                self._turns[fixture] = self._last_turn = turn
                self._challengers.clear()
                return self._engine.job(fixture)
        return None

    def _within_quota(self, job: LeagueJob | ChallengeJob, played: Played) -> Played:
        if self._config.is_problem:
            return played
        return self._logs.applied(
            played, job.authors if isinstance(job, ChallengeJob) else job.names
        )

    def _finish(self, job: LeagueJob | ChallengeJob, outcome: Played | Unplayed) -> None:
        if isinstance(outcome, Unplayed):
            message = msg(
                "A game of {names} could not be played: {reason}",
                names=", ".join(job.names),
                reason=outcome.reason,
            )
            self._contest.failures.add(message)
        if isinstance(job, LeagueJob):
            del self._turns[job.fixture]
            # A knockout's result can call for new games, and so can a version that came meanwhile.
            self._may_have_more = True
            if isinstance(outcome, Unplayed):
                self._failed.add(job.fixture)
                self._retry_at = time.monotonic() + RETRY_SECONDS
        elif isinstance(outcome, Played):
            seats = seat_rows(zip(job.authors, job.versions, strict=True), outcome.summary)
            self._contest.challenges.finish(job.id, seats, outcome.replay)
        else:
            self._contest.challenges.finish(job.id)
        self._contest.under_way.remove(job)


ALWAYS_KEPT = 2000
"""Characters at the end of a game's log that are kept even past the limit."""


class LogQuota:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        self._used: dict[str, int] = {}

    def applied(self, played: Played, names: Sequence[str]) -> Played:
        """Charge each seat's log to its name. One who is past the limit keeps only a log's end."""
        record = unpack_record(played.replay, ", ".join(names))
        logs = dict(record.logs)
        for seat, name in enumerate(names):
            own = {turn: log for turn, log in logs.items() if record.seats[turn - 1] == seat}
            if not own or self._charge(name, "".join(own.values())):
                continue
            left = ALWAYS_KEPT
            for turn in sorted(own, reverse=True):
                logs[turn] = own[turn][-left:] if left > 0 else ""
                left -= len(own[turn])
        kept = {turn: log for turn, log in logs.items() if log}
        return played if kept == record.logs else Played.of(replace(record, logs=kept))

    def _charge(self, name: str, log: str) -> bool:
        key = f"log_bytes:{name}"
        before = self._used.get(name) or int(self._database.setting(key) or 0)
        if before >= limits.LOG_BYTES:
            return False
        self._used[name] = after = before + len(zlib.compress(log.encode(errors="replace"), 1))
        # It is stored only once a megabyte, so that most games cost no sync to the disk.
        if after // limits.MB > before // limits.MB:
            self._database.set(key, str(after))
        return True

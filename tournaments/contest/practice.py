"""Tries and climbs: an entrant's games against the bundled bots, which count in no table.

A try is one game of a program that has not been handed in. A climb plays the ladder, after a try
that was won or a version that was accepted. Only the rungs' results are stored. The rest lasts
while the server runs, and an entrant's newer try or climb takes the place of the older one.
"""

import contextlib
import copy
import hashlib
import itertools
import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from arena.errors import ArenaError
from arena.messages import msg, msg_plural
from arena.referees.match.checks.ladder import RungResult, rungs
from arena.referees.programs.building import cache
from arena.referees.programs.program import write_files
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import Refusal, TooOften
from arena.tournaments.contest.check_process import CheckProcess
from arena.tournaments.contest.examination import Examination, TryResult
from arena.tournaments.contest.hourly_counts import HourlyCounts
from arena.tournaments.contest.uploads import safe_file_name
from arena.tournaments.contest.versions import Versions
from arena.tournaments.league.watching import WatchedLeague

_NOT_PLAYED = msg("arena couldn't play this game, and it is no fault of your bot. Try again.")


@dataclass(eq=False)
class Try:
    id: int
    name: str
    file_name: str
    program: str
    """Its path in the build cache."""
    rung: str
    seat: int
    process: CheckProcess | None = None
    """Set once its turn has come."""
    result: TryResult | None = None


@dataclass(eq=False)
class Climb:
    name: str
    program: str
    rungs: Sequence[str]
    process: CheckProcess | None = None


class Practice:
    def __init__(self, league: WatchedLeague, versions: Versions) -> None:
        self._league, self._versions, self._db = league, versions, league.contest_db
        self._lock, self._ids = threading.Lock(), itertools.count(int(time.time()))
        self._tries: dict[str, Try] = {}
        self._climbs: dict[str, Climb] = {}
        self._counts = HourlyCounts()

    @property
    def has_work(self) -> bool:
        return bool(self.waiting() or self._climbs)

    def latest(self, name: str) -> Try | None:
        """A copy, so that its result can't arrive halfway through the making of a page."""
        return copy.copy(self._tries.get(name))

    def waiting(self) -> list[Try]:
        return [each for each in list(self._tries.values()) if not each.process]

    def add(self, name: str, sent_name: str, data: bytes, rung: str, seat: int) -> None:
        if not (file_name := safe_file_name(sent_name)):
            raise Refusal(msg("The file needs a name, such as bot.py."))
        self._versions.check_cache(name)
        with self._lock:
            self._count_try(name)
        digest = hashlib.sha256(file_name.encode() + b"/" + data).hexdigest()[:32]
        folder = cache.entry(f"try-{digest}", partial(write_files, {file_name: data}))
        tried = Try(next(self._ids), name, file_name, str(folder / file_name), rung, seat)
        with self._lock:
            _stop(self._tries.pop(name, None))
            self._tries[name] = tried
            for old in list(self._tries.values())[: -limits.TRIES_KEPT]:
                if old.result:
                    del self._tries[old.name]

    def play(self, tried: Try, process: CheckProcess) -> None:
        """Raises RefereeError if the machine failed, once the entrant has been told so."""
        result, config = TryResult(problem=_NOT_PLAYED), self._league.config
        try:
            examination = Examination.of(self._league.folder, config, tried.program)
            (result,) = process.run(partial(examination.play, tried.rung, tried.seat))
            self._versions.cached[tried.name] += result.cached
            if result.won and tried.rung and tried.rung not in self.beaten(tried.name):
                ladder = rungs(config.game, config.settings)
                self.climb_later(tried.name, tried.program, ladder[ladder.index(tried.rung) :])
        except TimeoutError:
            too_long = msg("It took over {seconds:g} s, the limit.", seconds=limits.CHECK_SECONDS)
            result = TryResult(problem=too_long)
        except ArenaError:
            if not process.stopped:
                raise
        finally:
            tried.result = result

    def results(self, name: str) -> dict[str, RungResult]:
        """For each rung, the climb that beat it, or else the last one."""
        query = f"SELECT {', '.join(RungResult._fields)} FROM rungs WHERE name = ?"
        return {row[0]: RungResult(*row) for row in self._db.rows(query, name)}

    def beaten(self, name: str) -> set[str]:
        return {rung for rung, result in self.results(name).items() if result.beaten}

    def is_climbing(self, name: str) -> bool:
        return name in self._climbs

    def climb_later(self, name: str, program: str, names: Sequence[str]) -> None:
        beaten = self.beaten(name)
        if left := [rung for rung in names if rung not in beaten]:
            with self._lock:
                _stop(older := self._climbs.get(name))
                if older and older.process:  # It has had its turn.
                    del self._climbs[name]
                self._climbs[name] = Climb(name, program, left)

    def take_climb(self) -> Climb | None:
        """The one that has waited longest, with its process."""
        with self._lock:
            if climb := next(iter(self._climbs.values()), None):
                climb.process = CheckProcess()
            return climb

    def climb(self, climb: Climb) -> None:
        assert climb.process
        try:
            examination = Examination.of(self._league.folder, self._league.config, climb.program)
            with contextlib.suppress(TimeoutError):
                for result in climb.process.run(partial(examination.climb, climb.rungs)):
                    marks = ", ?" * len(result)
                    self._db.write(f"REPLACE INTO rungs VALUES (?{marks})", climb.name, *result)
        except ArenaError:
            if not climb.process.stopped:
                raise
        finally:
            with self._lock:
                if self._climbs.get(climb.name) is climb:
                    del self._climbs[climb.name]

    def stop(self) -> None:
        with self._lock:
            for climb in self._climbs.values():
                _stop(climb)

    def _count_try(self, name: str) -> None:
        if seconds := self._counts.seconds_to_wait(name, limits.TRIES_AN_HOUR):
            message = msg_plural(
                "The limit is {most} tries an hour. Try again in {n} minute.",
                "The limit is {most} tries an hour. Try again in {n} minutes.",
                math.ceil(seconds / 60),
                most=limits.TRIES_AN_HOUR,
            )
            raise TooOften(message, seconds)
        self._counts.count(name)


def _stop(work: Try | Climb | None) -> None:
    if work and work.process:
        work.process.stop()

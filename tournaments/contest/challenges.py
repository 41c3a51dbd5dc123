"""Unrated games that entrants ask for. They are kept apart from the league's."""

import math
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from arena.messages import msg, msg_plural
from arena.referees.programs.finding.find import distinct_names
from arena.referees.programs.program import Program
from arena.referees.records.settings import secret_seed
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import TooOften
from arena.tournaments.contest.history import SeatRow
from arena.tournaments.contest.versions import local_time, seconds_to_wait
from arena.tournaments.executors.base import Job
from arena.tournaments.league.contest_db import ContestDb
from arena.tournaments.league.fixed import new_secret
from arena.tournaments.league.league import League


class Challenge(NamedTuple):
    id: int
    name: str
    opponent: str
    time: datetime
    status: Literal["queued", "playing", "played", "failed"]
    seats: tuple[SeatRow, ...]
    """Empty until it is played."""


@dataclass(frozen=True)
class ChallengeJob(Job):
    id: int
    authors: tuple[str, ...]
    """Each seat's entrant. The job's `names` tell apart the seats of one."""
    versions: tuple[int | None, ...]

    @classmethod
    def of(cls, challenge: Challenge, league: League, programs: Mapping[str, Program]) -> Self:
        """The challenger's seat goes by the challenge's id, and the opponent fills the others."""
        config = league.config
        authors = [challenge.opponent] * config.seats
        authors[challenge.id % config.seats] = challenge.name
        seed = secret_seed(new_secret())
        named = zip(authors, distinct_names(authors), strict=True)
        return cls(
            replace(config.settings, seed=seed, size=config.sizes[seed % len(config.sizes)]),
            tuple(replace(programs[author], name=name) for author, name in named),
            challenge.id,
            tuple(authors),
            tuple(map(league.versions.get, authors)),
        )


class Challenges:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        self.playing: set[int] = set()
        """The file has these as queued, so that a restart plays them again."""

    def get(self, id: int) -> Challenge | None:
        return next(iter(self._select("id = ?", id)), None) if 0 < id < 2**63 else None

    def latest(self, name: str | None) -> list[Challenge]:
        """Those that an entrant made or was given, or else everyone's."""
        clause = "?1 IS NULL OR ?1 IN (name, opponent) ORDER BY id DESC LIMIT ?2"
        return self._select(clause, name, limits.CHALLENGES_KEPT)

    def unplayed(self) -> list[Challenge]:
        return self._select("status = 'queued' ORDER BY id")

    def next(self, passed_over: Collection[str]) -> Challenge | None:
        """The oldest that waits, of an entrant who has none being played."""
        unplayed = self.unplayed()
        busy = {*passed_over, *(each.name for each in unplayed if each.status == "playing")}
        return next((each for each in unplayed if each.name not in busy), None)

    def replay(self, id: int) -> bytes | None:
        data = self._database.value("SELECT replay FROM challenges WHERE id = ?", id)
        return bytes(data) if data else None

    def left(self, name: str) -> int:
        query = "SELECT count(*) FROM challenges WHERE name = ? AND ? - time BETWEEN 0 AND ?"
        made = int(self._database.value(query, name, time.time(), limits.HOUR))
        return max(0, limits.CHALLENGES_AN_HOUR - made)

    def add(self, name: str, opponent: str) -> int:
        with self._database.transaction() as db:
            self._check_quota(name)
            db.execute(
                "DELETE FROM challenges WHERE id IN"
                " (SELECT id FROM challenges WHERE name = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                [name, limits.CHALLENGES_KEPT - 1],
            )
            cursor = db.execute(
                "INSERT INTO challenges (name, opponent, time, status) VALUES (?, ?, ?, 'queued')",
                [name, opponent, time.time()],
            )
        return cursor.lastrowid or 0

    def finish(self, id: int, seats: tuple[SeatRow, ...] = (), replay: bytes | None = None) -> None:
        """With no replay, it could not be played."""
        self._database.write(
            "UPDATE challenges SET status = ?, seats = ?, replay = ? WHERE id = ?",
            "played" if replay else "failed",
            msgspec.json.encode(seats).decode(),
            replay,
            id,
        )
        self.playing.discard(id)

    def _check_quota(self, name: str) -> None:
        most = limits.CHALLENGES_AN_HOUR
        if seconds := seconds_to_wait(self._database, "challenges", name, most):
            message = msg_plural(
                "The limit is {most} challenges an hour. Try again in {n} minute.",
                "The limit is {most} challenges an hour. Try again in {n} minutes.",
                math.ceil(seconds / 60),
                most=most,
            )
            raise TooOften(message, seconds)
        if sum(each.name == name for each in self.unplayed()) >= limits.CHALLENGES_WAITING:
            raise TooOften(msg("Wait until one of your challenges has been played."), 5)

    def _select(self, clause: str, *arguments: object) -> list[Challenge]:
        playing = set(self.playing)
        rows = self._database.rows(
            f"SELECT id, name, opponent, time, status, seats FROM challenges WHERE {clause}",
            *arguments,
        )
        return [
            Challenge(
                id,
                name,
                opponent,
                local_time(at),
                "playing" if id in playing and status == "queued" else status,
                msgspec.json.decode(seats, type=tuple[SeatRow, ...]),
            )
            for id, name, opponent, at, status, seats in rows
        ]

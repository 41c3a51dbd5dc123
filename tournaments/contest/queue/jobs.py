"""The two kinds of game that a contest plays, and what it keeps of each while it is played."""

from dataclasses import dataclass

from msgspec.structs import replace

from arena.referees.programs.finding.find import distinct_names
from arena.referees.records.files import unpack_record
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings, derive_seed
from arena.tournaments.contest.practice.challenges import Challenge
from arena.tournaments.executors.base import Job, Played
from arena.tournaments.league.league import League, LeagueJob


@dataclass(frozen=True)
class LeagueGame:
    league: League
    """As it was when the game began. Its bots may have newer versions by the end."""
    job: LeagueJob
    turn_of: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.job.bots


@dataclass(frozen=True)
class ChallengeGame:
    id: int
    settings: Settings
    names: tuple[str, ...]
    versions: tuple[int | None, ...]

    @classmethod
    def of(cls, challenge: Challenge, league: League) -> "ChallengeGame":
        """The challenger's seat goes by the challenge's id, and the opponent fills the others."""
        config = league.config
        names = [challenge.opponent] * config.seats
        names[challenge.id % config.seats] = challenge.name
        seed = derive_seed(config.settings.seed, "challenge", challenge.id)
        settings = replace(config.settings, seed=seed, size=config.sizes[seed % len(config.sizes)])
        return cls(challenge.id, settings, tuple(names), tuple(map(league.versions.get, names)))


def job_key(job: Job) -> str:
    """Equal for the same game between the same versions. A job itself can't be hashed."""
    return repr(job)


def named_record(played: Played, names: tuple[str, ...]) -> Record:
    """The game with its bots under their own names, in place of those that the executor used."""
    record = unpack_record(played.replay, ", ".join(names))
    renamed = zip(record.players, distinct_names(names), strict=True)
    return replace(record, players=tuple(replace(bot, name=name) for bot, name in renamed))

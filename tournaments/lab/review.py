"""Playing the games of a review: the recorded one up to a turn, and a stronger bot from there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.openspiel import fault_cost
from arena.referees.match.positions import start_after
from arena.referees.programs.program import Program
from arena.referees.records.files import unpack_record
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings
from arena.referees.records.timeline import Timeline
from arena.tournaments.executors.base import Job, Unplayed
from arena.tournaments.lab.takeovers import Ending, Search, Takeover
from arena.tournaments.league.engine import Engine
from arena.tournaments.results.summary import outcomes, summarise, with_forfeits

PACE_MS = 50
"""The allowance that bots are told by default, which keeps a review to about a minute."""


@dataclass(frozen=True)
class _TakeoverJob(Job):
    turn: int


class Review:
    """`bots` has the stronger bot in `seat`, and an opponent in each other seat."""

    def __init__(
        self,
        record: Record,
        timeline: Timeline,
        seat: int,
        bots: Mapping[int, Program],
        settings: Settings,
    ) -> None:
        if not (turns := record.asked(seat)):
            raise InputError(msg("Seat {seat} was never asked for a move.", seat=seat))
        self.record, self._timeline, self.seat = record, timeline, seat
        self.bots, self._settings = [bots[each] for each in sorted(bots)], settings
        game, seats = timeline.game, len(record.players)
        self._forfeit = fault_cost(game, seats, record.settings.options)
        self.faults_first = seats == 1 or (game.adds_scores and game.lower_is_better)
        """Whether only a fault is a loss, as in such a game's table."""
        by_score = game.adds_scores and not self.faults_first
        faulted = bool(record.faults[seat])
        self.search = Search(turns, self._ending(record), by_score=by_score, faulted=faulted)
        self.games: dict[int, Record] = {}
        """Each takeover's game, by the turn at which it began."""

    def run(self, engine: Engine) -> Iterator[Takeover]:
        engine.build_all(self.bots)
        while turns := self.search.next_turns():
            yield from self._play_round(engine, turns)

    def faults(self) -> list[tuple[str, int]]:
        """Each bot that faulted, with the number of games. Its results may mislead."""
        counts = [
            sum(bool(game.faults[seat]) for game in self.games.values())
            for seat in range(len(self.bots))
        ]
        return [(bot.name, count) for bot, count in zip(self.bots, counts, strict=True) if count]

    def _play_round(self, engine: Engine, turns: list[int]) -> Iterator[Takeover]:
        jobs = map(self._job, turns)
        for job, outcome in engine.play(lambda: next(jobs, None)):
            if isinstance(outcome, Unplayed):
                raise outcome.error()
            self.games[job.turn] = game = unpack_record(outcome.replay, f"@{job.turn}")
            self.search.takeovers.append(takeover := self._takeover(job.turn, game))
            yield takeover

    def _job(self, turn: int) -> _TakeoverJob:
        start = start_after(self._timeline, turn - 1)
        # An opponent may keep a plan or a counter, so it is always sent the game so far.
        opponents = [seat for seat in range(start.seats) if seat != self.seat]
        start = replace(start, reminded=start.reminded or tuple(opponents))
        settings = replace(self._settings, start=start, opening=0)
        return _TakeoverJob(settings, tuple(self.bots), turn)

    def _takeover(self, began: int, game: Record) -> Takeover:
        ending, turn = self._ending(game), began
        moves = zip(self.record.moves[began - 1 :], game.moves, game.seats, strict=False)
        for number, (recorded, played, seat) in enumerate(moves, began):
            turn = number if seat == self.seat else turn
            if played != recorded:
                return Takeover(
                    began, turn, played if played and seat == self.seat else None, ending
                )
        return Takeover(began, turn, None, ending)

    def _ending(self, record: Record) -> Ending:
        """Where scores are added up, the margin is over the game under review, not over rivals."""
        merits = self._merits(record)
        own = merits.pop(self.seat)
        if self._timeline.game.adds_scores or not merits:
            merits = [self._merits(self.record)[self.seat]]
        outcome = outcomes(record.ranks)[self.seat]
        if self.faults_first:
            outcome = "loss" if record.faults[self.seat] else "win"
        return Ending(outcome, round(own - max(merits), 9))

    def _merits(self, record: Record) -> list[float]:
        sign = -1 if self._timeline.game.lower_is_better else 1
        return [sign * seat.score for seat in with_forfeits(summarise(record), self._forfeit).seats]

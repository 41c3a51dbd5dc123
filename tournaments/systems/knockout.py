"""The knockout, for two seats. Its bracket is never stored: it follows from the games' results.

A tie is some pairs of games with the seats swapped. It goes to the bot with more points, then to
the one with the higher total score. While both are level, up to `EXTRA_PAIRS` more pairs are
played, one at a time. After those, the higher seed goes through.

A bot that has left keeps the ties that it has played, except that it wins no prize. It loses any
other tie by walkover.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from arena.referees.records.faults import Status
from arena.tournaments.results.summary import POINTS, outcomes
from arena.tournaments.systems.base import Fixture, Results, Size, check_games, rotations

EXTRA_PAIRS = 3
EXTRA_OPENING = 2
"""The least opening of an extra pair. With none, deterministic bots would repeat their games."""

T = TypeVar("T")


class Decider(StrEnum):
    BYE = "bye"
    GAMES = "games"
    FORFEITS = "forfeits"
    MARGIN = "margin"
    EXTRA_GAMES = "extra-games"
    SEEDING = "seeding"
    WALKOVER = "walkover"


@dataclass(frozen=True)
class Tie:
    players: tuple[str | None, ...]
    """From the top of the bracket down. None is a bot that isn't known yet; a bye has only one."""
    fixtures: tuple[Fixture, ...] = ()
    points: tuple[float, float] = (0, 0)
    scores: tuple[float, float] = (0, 0)
    """Each player's total over the games played."""
    winner: str | None = None
    decided_by: Decider | None = None
    third_place: bool = False

    @property
    def loser(self) -> str | None:
        losers = [bot for bot in self.players if bot != self.winner]
        return losers[0] if self.winner and losers else None


def _nothing_played(fixture: Fixture) -> None:
    return None


class Knockout:
    """A `System` whose `stages` stay as the results were when it was made. `bots` are best first.

    The last stage is the final, and then the match for third place if there is one.
    """

    def __init__(
        self,
        bots: Iterable[str],
        *,
        rounds: int,
        sizes: Sequence[Size],
        lower_is_better: bool = False,
        results: Results = _nothing_played,
        gone: Collection[str] = (),
    ) -> None:
        self.seeds = {bot: seed for seed, bot in enumerate(bots, 1)}
        self._rounds, self._sizes, self._results = rounds, sizes, results
        self._lower_is_better, self._gone = lower_is_better, gone
        ties = max(0, len(self.seeds) - 1) + (len(self.seeds) >= 4)
        a_tie = 2 * rounds * len(sizes)
        check_games(ties * a_tie)
        self.stages = self._play_out()
        self._fixtures = dict.fromkeys(
            fixture for stage in self.stages for tie in stage for fixture in tie.fixtures
        )
        self.games = sum(
            max(a_tie, len(tie.fixtures))
            for stage in self.stages
            for tie in stage
            if len(tie.players) == 2 and not any(bot in gone for bot in tie.players)
        )

    def __iter__(self) -> Iterator[Fixture]:
        return iter(self._fixtures)

    def after(self, results: Results) -> "Knockout":
        return self._with(results, self._gone)

    def without(self, gone: Collection[str]) -> "Knockout":
        """The same draw, from which these bots have left."""
        return self._with(self._results, gone)

    def _with(self, results: Results, gone: Collection[str]) -> "Knockout":
        return Knockout(
            self.seeds,
            rounds=self._rounds,
            sizes=self._sizes,
            lower_is_better=self._lower_is_better,
            results=results,
            gone=gone,
        )

    def unplayed(self, results: Results) -> Iterator[Fixture | None]:
        given: set[Fixture] = set()
        while missing := [fixture for fixture in self.after(results) if not results(fixture)]:
            new = [fixture for fixture in missing if fixture not in given]
            given.update(new)
            yield from new
            if not new:
                yield None

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        return Fixture(number, size, tuple(players)) in self._fixtures

    def places(self) -> dict[str, int]:
        """Each bot's place. Bots that went out in one stage share one, as do all still in."""
        places = dict.fromkeys(self.seeds, 1)
        for stage in self.stages:
            for tie in stage:
                if tie.winner and tie.loser and tie.third_place:
                    places[tie.winner], places[tie.loser] = 3, 4
                elif tie.loser:
                    places[tie.loser] = 1 + sum(not each.third_place for each in stage)
        gone = [places.pop(bot) for bot in self._gone]
        return {bot: place - sum(each < place for each in gone) for bot, place in places.items()}

    def _play_out(self) -> list[list[Tie]]:
        bots = list(self.seeds)
        if len(bots) < 2:
            return []
        first = [
            self._tie(tuple(bots[seed - 1] for seed in pair if seed <= len(bots)))
            for pair in _pairs(_draw(len(bots)))
        ]
        stages = [first]
        while len(stages[-1]) > 1:
            stages.append([self._tie((a.winner, b.winner)) for a, b in _pairs(stages[-1])])
        if len(bots) >= 4:
            stages[-1].append(self._tie(tuple(tie.loser for tie in stages[-2]), third_place=True))
        stages[-1] = [
            _walkover(tie, self._gone) if tie.winner in self._gone else tie for tie in stages[-1]
        ]
        return stages

    def _tie(self, players: tuple[str | None, ...], *, third_place: bool = False) -> Tie:
        tie = self._played_tie(players, third_place)
        if None in players or not any(bot in self._gone for bot in players):
            return tie
        return replace(tie, fixtures=()) if tie.winner else _walkover(tie, self._gone)

    def _played_tie(self, players: tuple[str | None, ...], third_place: bool) -> Tie:
        if len(players) == 1:
            return Tie(players, winner=players[0], decided_by=Decider.BYE)
        top, bottom = players
        if top is None or bottom is None:
            return Tie(players, third_place=third_place)
        by_seed = tuple(sorted((top, bottom), key=self.seeds.__getitem__))
        fixtures: list[Fixture] = []
        points = dict.fromkeys(by_seed, 0.0)
        scores: dict[str, float] = dict.fromkeys(by_seed, 0)
        # Forfeits come before the margin, or a losing bot could keep it small by crashing early.
        forfeit_points: dict[str, float] = dict.fromkeys(by_seed, 0)

        def tie(winner: str | None = None, decided_by: Decider | None = None) -> Tie:
            totals = (points[top], points[bottom]), (scores[top], scores[bottom])
            return Tie(players, tuple(fixtures), *totals, winner, decided_by, third_place)

        for extra, batch in enumerate(self._batches(by_seed)):
            fixtures += batch
            played = [(fixture, game) for fixture in batch if (game := self._results(fixture))]
            for fixture, game in played:
                results = outcomes(game.ranks)
                for bot, seat, outcome in zip(fixture.players, game.seats, results, strict=True):
                    points[bot] += POINTS[outcome]
                    forfeit_points[bot] -= outcome == "loss" and seat.status is not Status.OK
                    scores[bot] = round(scores[bot] + seat.score, 9)
            if len(played) < len(batch):
                return tie()
            merits = {
                bot: -total if self._lower_is_better else total for bot, total in scores.items()
            }
            deciders = {
                Decider.GAMES: points,
                Decider.FORFEITS: forfeit_points,
                Decider.MARGIN: merits,
            }
            for decider, totals in deciders.items():
                if totals[top] != totals[bottom]:
                    winner = top if totals[top] > totals[bottom] else bottom
                    in_extra_games = extra and decider is not Decider.FORFEITS
                    return tie(winner, Decider.EXTRA_GAMES if in_extra_games else decider)
        return tie(by_seed[0], Decider.SEEDING)

    def _batches(self, pair: tuple[str, ...]) -> Iterator[list[Fixture]]:
        """A tie's regular games, and then each extra pair, which is played on the first board."""
        rounds = range(1, self._rounds + 1)
        yield [fixture for number in rounds for fixture in rotations(number, self._sizes, pair)]
        for extra in range(1, EXTRA_PAIRS + 1):
            yield list(rotations(self._rounds + extra, self._sizes[:1], pair))


def _walkover(tie: Tie, gone: Collection[str]) -> Tie:
    winner = min(tie.players, key=lambda bot: bot in gone)
    return Tie(tie.players, winner=winner, decided_by=Decider.WALKOVER, third_place=tie.third_place)


def _pairs(items: Sequence[T]) -> Iterator[tuple[T, T]]:
    return zip(items[::2], items[1::2], strict=True)


def _draw(bots: int) -> list[int]:
    """The seeds from the top of the bracket down, such that the best meet last.

    Their number is a power of two. A seed beyond `bots` stands for a bye.
    """
    seeds = [1]
    while len(seeds) < bots:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds

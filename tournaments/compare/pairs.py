"""What a pair of games says about two bots. Only here do scores become a margin."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.referees.games.base import Game
from arena.referees.records.faults import Status
from arena.tournaments.results.outcomes import Outcome, outcomes
from arena.tournaments.results.summary import Summary

_HALVES = {"win": 2, "draw": 1, "loss": 0}


class Pair(NamedTuple):
    """Two games from one opening, as NEW sees them."""

    outcomes: tuple[Outcome, ...]
    margin: float
    """NEW's lead in score, as the mean of the two games."""
    points: float
    """The two scores together, in the game where that is most."""
    winning_seats: tuple[int, ...]
    """One for each game that was not drawn."""
    faults: tuple[int, int]
    """In how many of the games NEW faulted, and in how many OLD did."""
    course: int
    """Equal for pairs with the same moves."""

    @property
    def halves(self) -> int:
        """NEW's half-points, from 0 to 4."""
        return sum(_HALVES[outcome] for outcome in self.outcomes)


def read_pair(game: type[Game], played: Sequence[Summary]) -> Pair:
    """NEW had the first seat in the first of the games, and the second seat in the other."""
    sides = [(summary.seats[at], summary.seats[1 - at]) for at, summary in enumerate(played)]
    points = max(abs(new.score) + abs(old.score) for new, old in sides)
    # A fault can end a game while the offender is ahead, or before it has fallen behind. So that
    # this never pays, such a game is lost by all the points that a game of the pair gave out.
    forfeit = points or 1
    leads: list[float] = []
    for new, old in sides:
        loser = max(new, old, key=lambda seat: seat.rank)
        if not game.adds_scores and new.rank != old.rank and loser.status is not Status.OK:
            leads.append(-forfeit if loser is new else forfeit)
        else:
            leads.append(new.score - old.score)
    results = tuple(outcomes((new.rank, old.rank))[0] for new, old in sides)
    return Pair(
        outcomes=results,
        margin=sum(leads) / len(leads),
        points=points,
        winning_seats=tuple(
            at if result == "win" else 1 - at
            for at, result in enumerate(results)
            if result != "draw"
        ),
        faults=(
            sum(new.status is not Status.OK for new, _ in sides),
            sum(old.status is not Status.OK for _, old in sides),
        ),
        course=hash(tuple(summary.fingerprint for summary in played)),
    )

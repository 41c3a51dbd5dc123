"""What a pair of games says about two bots. Only here do scores become a margin."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.referees.games.extended import Rules
from arena.referees.records.faults import Status
from arena.tournaments.results.summary import Outcome, SeatSummary, Summary, outcomes

_HALVES = {"win": 2, "draw": 1, "loss": 0}


class Pair(NamedTuple):
    """Two games from one opening, as NEW sees them. In a game for one, each bot plays one."""

    outcomes: tuple[Outcome, ...]
    """One for each game, or one for the instance in a game for one."""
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
        return sum(_HALVES[outcome] for outcome in self.outcomes) * 2 // len(self.outcomes)


def read_pair(game: Rules, played: Sequence[Summary]) -> Pair:
    """NEW had the first seat in the first of the games, and the second seat in the other.

    In a game for one, NEW played the first of the games and OLD the other.
    """
    if len(played[0].seats) == 1:
        return _read_instance(game, played)
    sides = [(summary.seats[at], summary.seats[1 - at]) for at, summary in enumerate(played)]
    points = max(abs(new.score) + abs(old.score) for new, old in sides)
    # A fault can end a game while the offender is ahead, or before it has fallen behind. So that
    # this never pays, such a game is lost by all the points that a game of the pair gave out.
    forfeit = points or 1
    fault_costs = game.adds_scores and not game.lower_is_better
    leads: list[float] = []
    for new, old in sides:
        loser = max(new, old, key=lambda seat: seat.rank)
        if not fault_costs and new.rank != old.rank and loser.status is not Status.OK:
            leads.append(-forfeit if loser is new else forfeit)
        else:
            leads.append(_lead(game, new, old))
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


def _read_instance(game: Rules, played: Sequence[Summary]) -> Pair:
    """A fault loses to any answer, by all of that answer's points."""
    new, old = (summary.seats[0] for summary in played)
    faults = int(played[0].faulted), int(played[1].faulted)
    points = sum(abs(seat.score) for seat in (new, old) if seat.status is Status.OK)
    lead = (faults[1] - faults[0]) * (points or 1) if any(faults) else _lead(game, new, old)
    return Pair(
        outcomes=("win" if lead > 0 else "loss" if lead < 0 else "draw",),
        margin=lead,
        points=points,
        winning_seats=(),
        faults=faults,
        course=hash(tuple(summary.fingerprint for summary in played)),
    )


def _lead(game: Rules, new: SeatSummary, old: SeatSummary) -> float:
    return old.score - new.score if game.lower_is_better else new.score - old.score

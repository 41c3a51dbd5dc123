"""What a pair of games says about two bots. Only here do scores become a margin."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.referees.games.base import is_solo
from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import FaultCost, is_cooperative
from arena.referees.records.faults import Status
from arena.tournaments.results.summary import Outcome, SeatSummary, Summary, outcomes, with_forfeits

_HALVES = {"win": 2, "draw": 1, "loss": 0}


class Pair(NamedTuple):
    """Two games from one seed, as NEW sees them. In a game for one, each bot plays one."""

    outcomes: tuple[Outcome, ...]
    """One for each game, or one for the instance in a game for one."""
    margin: float
    """NEW's lead in score, as the mean of the two games."""
    score: float
    """NEW's own mean score."""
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


def plays_apart(game: Rules) -> bool:
    """Whether each bot plays a game of its own: alone, or in a cooperative game with its copy."""
    return is_solo(game) or is_cooperative(game)


def read_pair(game: Rules, played: Sequence[Summary], forfeit: FaultCost | None = None) -> Pair:
    """NEW had the first seat in the first of the games, and the second seat in the other.

    Where they play apart, NEW played the first of the games and OLD the other.
    """
    if plays_apart(game):
        return _read_instance(game, played)
    played = [with_forfeits(summary, forfeit) for summary in played]
    sides = [(summary.seats[at], summary.seats[1 - at]) for at, summary in enumerate(played)]
    points = max(abs(new.score) + abs(old.score) for new, old in sides)
    # A fault can end a game while the offender is ahead, or before it has fallen behind. So that
    # this never pays, such a game is lost by all the points that a game of the pair gave out.
    penalty = points or 1
    scores_stand = game.adds_scores and not game.lower_is_better
    leads: list[float] = []
    for new, old in sides:
        loser = max(new, old, key=lambda seat: seat.rank)
        if not scores_stand and new.rank != old.rank and loser.status is not Status.OK:
            leads.append(-penalty if loser is new else penalty)
        else:
            leads.append(_lead(game, new, old))
    results = tuple(outcomes((new.rank, old.rank))[0] for new, old in sides)
    return Pair(
        outcomes=results,
        margin=sum(leads) / len(leads),
        score=sum(new.score for new, _ in sides) / len(sides),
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
    points = sum(abs(summary.seats[0].score) for summary in played if not summary.faulted)
    lead = (faults[1] - faults[0]) * (points or 1) if any(faults) else _lead(game, new, old)
    return Pair(
        outcomes=("win" if lead > 0 else "loss" if lead < 0 else "draw",),
        margin=lead,
        score=new.score,
        points=points,
        winning_seats=(),
        faults=faults,
        course=hash(tuple(summary.fingerprint for summary in played)),
    )


def _lead(game: Rules, new: SeatSummary, old: SeatSummary) -> float:
    return old.score - new.score if game.lower_is_better else new.score - old.score

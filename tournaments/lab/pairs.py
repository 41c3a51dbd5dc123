"""What a pair of games says about two bots. Only here do scores become a margin."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import FaultCost
from arena.referees.records.faults import Status
from arena.tournaments.results.summary import Outcome, SeatSummary, Summary, outcomes, with_forfeits

_HALVES = {"win": 2, "draw": 1, "loss": 0}


class Pair(NamedTuple):
    """What NEW and OLD did from one seed, as NEW sees it.

    Head to head, that is a game from each seat. Against a field, each of them plays the same
    opponents from every seat. Where they play apart, each plays one game.
    """

    outcomes: tuple[Outcome, ...]
    """One for each of NEW's games: how it did against OLD, or beside OLD's game in its place."""
    halves: int
    """NEW's half-points, from 0 to 4. Against a field, 2 a seat and its half-points less OLD's."""
    margin: float
    """NEW's lead in score, as the mean of its games."""
    points: float
    """All the scores together, in the game where that is most."""
    winning_seats: tuple[int, ...]
    """Head to head, one for each game that was not drawn."""
    faults: tuple[int, int]
    """In how many of the games NEW faulted, and in how many OLD did."""
    course: tuple[bytes, ...]
    """The games' fingerprints."""

    @property
    def played_alike(self) -> bool:
        """Whether every game was the same with OLD in NEW's place."""
        half = len(self.course) // 2
        return self.course[:half] == self.course[half:]


def read_pair(game: Rules, played: Sequence[Summary], forfeit: FaultCost | None = None) -> Pair:
    """NEW had the first seat in the first of the games, and the second seat in the other."""
    played = [with_forfeits(summary, forfeit) for summary in played]
    points = _points(played)
    results = tuple(outcomes(summary.ranks)[seat] for seat, summary in enumerate(played))
    return Pair(
        outcomes=results,
        halves=sum(_HALVES[result] for result in results),
        margin=fmean(_lead(game, summary, seat, points) for seat, summary in enumerate(played)),
        points=points,
        winning_seats=tuple(
            at if result == "win" else 1 - at
            for at, result in enumerate(results)
            if result != "draw"
        ),
        faults=(_faults(played), _faults(played[::-1])),
        course=_course(played),
    )


def read_in_field(game: Rules, played: Sequence[Summary], forfeit: FaultCost | None = None) -> Pair:
    """NEW had each seat in turn in the first half of the games, and OLD in the second.

    Where scores are added up, a bot is measured by its own, and otherwise by its lead.
    """
    played = [with_forfeits(summary, forfeit) for summary in played]
    points, seats = _points(played), len(played) // 2
    new, old = played[:seats], played[seats:]

    def merit(summary: Summary, seat: int) -> float:
        if not game.adds_scores:
            return _lead(game, summary, seat, points)
        own = summary.seats[seat]
        if game.lower_is_better:
            return -(points or 1) - 1 if _faulted(own) else -own.score
        return own.score

    def halves(summary: Summary, seat: int) -> int:
        return _HALVES[outcomes(summary.ranks)[seat]]

    gains = [merit(new[seat], seat) - merit(old[seat], seat) for seat in range(seats)]
    won = [halves(new[seat], seat) - halves(old[seat], seat) for seat in range(seats)]
    return Pair(
        outcomes=tuple(map(_outcome, gains if game.adds_scores else won)),
        halves=2 * seats + sum(won),
        margin=fmean(gains),
        points=points,
        winning_seats=(),
        faults=(_faults(new), _faults(old)),
        course=_course(played),
    )


def read_apart(game: Rules, played: Sequence[Summary]) -> Pair:
    """NEW played the first game. A fault loses to any answer, by all of that answer's points."""
    new, old = (summary.seats[0] for summary in played)
    faults = int(played[0].faulted), int(played[1].faulted)
    points = sum(abs(summary.seats[0].score) for summary in played if not summary.faulted)
    lead = (faults[1] - faults[0]) * (points or 1) if any(faults) else _ahead(game, new, old)
    return Pair(
        outcomes=(_outcome(lead),),
        halves=2 * _HALVES[_outcome(lead)],
        margin=lead,
        points=points,
        winning_seats=(),
        faults=faults,
        course=_course(played),
    )


def _lead(game: Rules, summary: Summary, seat: int, points: float) -> float:
    """A seat's lead over its best rival.

    A fault can end a game while the offender is ahead, or before it has fallen behind. So that
    this never pays, such a game is lost by all the `points` that a game of the pair gave out.
    """
    own, others = summary.seats[seat], summary.seats[:seat] + summary.seats[seat + 1 :]
    rival = min(others, key=lambda other: other.rank)
    loser = max(own, rival, key=lambda each: each.rank)
    scores_stand = game.adds_scores and not game.lower_is_better
    if not scores_stand and own.rank != rival.rank and _faulted(loser):
        return -(points or 1) if loser is own else points or 1
    return _ahead(game, own, rival)


def _ahead(game: Rules, own: SeatSummary, rival: SeatSummary) -> float:
    return rival.score - own.score if game.lower_is_better else own.score - rival.score


def _outcome(lead: float) -> Outcome:
    return "win" if lead > 0 else "loss" if lead < 0 else "draw"


def _faulted(seat: SeatSummary) -> bool:
    return seat.status is not Status.OK


def _faults(played: Sequence[Summary]) -> int:
    """Of a bot that had the first seat in the first game, the second in the next, and so on."""
    return sum(_faulted(summary.seats[seat]) for seat, summary in enumerate(played))


def _points(played: Sequence[Summary]) -> float:
    return max(sum(abs(seat.score) for seat in summary.seats) for summary in played)


def _course(played: Sequence[Summary]) -> tuple[bytes, ...]:
    return tuple(summary.fingerprint for summary in played)

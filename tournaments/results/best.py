"""A problem's table, in which each entrant's best version counts."""

from collections.abc import Mapping
from typing import NamedTuple

from arena.referees.judge.score_sheet import ScoreSheet
from arena.referees.records.faults import Status
from arena.tournaments.results.standings import Standing, Table, tidy
from arena.tournaments.results.summary import SeatSummary, Summary


class Judged(NamedTuple):
    summary: Summary
    version: int | None

    @property
    def points(self) -> float:
        return tidy(self.summary.seats[0].score)

    def merit(self, lower_is_better: bool) -> tuple[bool, float]:
        """Where a low score is good, failing a test must not pay."""
        return (not self.summary.faulted, -self.points) if lower_is_better else (True, self.points)


def summarise_sheet(sheet: ScoreSheet) -> Summary:
    """Its tests stand for a game's turns."""
    micros = [round(line.seconds * 1e6) for line in sheet.tests]
    status = Status.OK if sheet.tests and sheet.passed == len(micros) else Status.BAD_OUTPUT
    seat = SeatSummary(sheet.points, 1, len(micros), sum(micros), max(micros, default=0), status)
    return Summary(0, len(micros), b"", (seat,))


def best_of(versions: list[Judged], lower_is_better: bool) -> Judged | None:
    """Of equals, the first."""
    return max(versions, key=lambda each: each.merit(lower_is_better), default=None)


def best_table(
    problem: str, judged: Mapping[str, list[Judged]], games: int, scheduled: int, *, lower: bool
) -> Table:
    best = {name: best_of(versions, lower) for name, versions in sorted(judged.items())}
    merits = {name: (1, *each.merit(lower)) if each else (0,) for name, each in best.items()}

    def standing(name: str) -> Standing:
        place, own = 1 + sum(other > merits[name] for other in merits.values()), best[name]
        return Standing(
            rank=place,
            name=name,
            house=False,
            place=place,
            best_place=place,
            worst_place=place,
            games=len(judged[name]),
            wins=None,
            draws=None,
            losses=None,
            points=own.points if own else 0,
            elo=None,
            elo_error=None,
            faults=0,
            faults_by_kind={},
            seconds_per_move=None,
            wins_by_seat=[],
            mean_score=own.points if own else None,
        )

    return Table(
        game=problem,
        games=games,
        scheduled=scheduled,
        repeats=0,
        standings=sorted(map(standing, best), key=lambda row: row.rank),
        crosstable=[],
        settled=True,
        wins_by_seat=[],
        solo=True,
        lower_is_better=lower,
        points_add_up=not lower,
        adds_scores=True,
        of_problem=True,
    )

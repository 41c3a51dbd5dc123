"""What tables need to know of a game, so that they never have to open its replay."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from arena.messages import AnyText
from arena.referees.games.openspiel import FaultCost
from arena.referees.records.faults import Status
from arena.referees.records.record import PlayerResult, Record

Z95 = 1.959964
"""Half of a 95% interval, in standard errors."""
Outcome = Literal["win", "draw", "loss"]
POINTS: dict[Outcome, float] = {"win": 1, "draw": 0.5, "loss": 0}


@lru_cache(maxsize=1024)
def outcomes(ranks: tuple[int, ...]) -> tuple[Outcome, ...]:
    """Each seat's outcome. A sole first place is a win, a shared one a draw, and the rest lose.

    To compare some of a game's seats with each other, give only their ranks.
    """
    best = min(ranks)
    first: Outcome = "win" if ranks.count(best) == 1 else "draw"
    return tuple(first if rank == best else "loss" for rank in ranks)


def winners(ranks: Sequence[int]) -> list[int]:
    """The seats that have first place, alone or shared."""
    return [seat for seat, outcome in enumerate(outcomes(tuple(ranks))) if outcome != "loss"]


class SeatSummary(Struct, frozen=True, array_like=True, gc=False):
    score: int | float
    rank: int
    moves: int
    """Those that it was timed for: not the opening."""
    micros: int
    slowest_micros: int
    status: Status = Status.OK
    detail: AnyText = ""


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """Part of the store's format. Fields may be added at the end, with defaults."""

    seed: int
    turns: int
    fingerprint: bytes
    """Equal for games with the same moves and outcome."""
    seats: tuple[SeatSummary, ...]

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple([seat.rank for seat in self.seats])

    @property
    def faulted(self) -> bool:
        return any(seat.status is not Status.OK for seat in self.seats)


def with_forfeits(summary: Summary, forfeit: FaultCost | None) -> Summary:
    """With the scores that count. A record keeps those that stood when the game stopped."""
    if not (forfeit and summary.faulted):
        return summary
    offenders = sum(seat.status is not Status.OK for seat in summary.seats)

    def score(seat: SeatSummary) -> float:
        if seat.status is not Status.OK:
            return forfeit.payoff
        if forfeit.total is None:
            return seat.score
        return (forfeit.total - offenders * forfeit.payoff) / (len(summary.seats) - offenders)

    return replace(summary, seats=tuple(replace(seat, score=score(seat)) for seat in summary.seats))


def summarise(record: Record) -> Summary:
    seats = tuple(_seat_summary(record, player) for player in record.result(None).players)
    course = "\n".join([*record.moves, str(record.scores), str(record.ranks)])
    fingerprint = hashlib.blake2b(course.encode(errors="replace"), digest_size=8).digest()
    return Summary(record.settings.seed, record.turns, fingerprint, seats)


def _seat_summary(record: Record, player: PlayerResult) -> SeatSummary:
    own = compress(record.micros, map(player.seat.__eq__, record.seats))
    micros = list(own)[record.settings.opening :]
    return SeatSummary(
        score=player.score,
        rank=player.rank,
        moves=len(micros),
        micros=sum(micros),
        slowest_micros=max(micros, default=0),
        status=Status(player.status),
        detail=fault.detail_with_turn if (fault := record.faults[player.seat]) else "",
    )

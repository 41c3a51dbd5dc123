"""Win, draw or loss, as every table and page counts them."""

from functools import lru_cache
from typing import Literal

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

"""Choosing the turns at which a stronger bot takes over, and reading the results.

The first round spreads its turns over the game, most closely at the start. The later rounds narrow
the gap across which the margin falls most. Only where no margin was lost, or the game ended in the
seat's own fault, do they look for the last turn from which the outcome could be changed.

A takeover that repeats the recorded moves for a while says the same about each of those turns, so
it counts for the turn at which it first plays another move.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from arena.tournaments.results.summary import Outcome

FIRST_ROUND, LATER_ROUND, MOST_TAKEOVERS = 8, 2, 20

_ORDER = ("loss", "draw", "win")


class Ending(NamedTuple):
    """How a game ended for the seat under review."""

    outcome: Outcome
    margin: float


class Takeover(NamedTuple):
    began: int
    turn: int
    """The seat's last turn up to which this game and the recorded one have the same moves."""
    move: str | None
    """What it played at that turn instead. None if the seat was not the first to differ."""
    ending: Ending


class TurningPoint(NamedTuple):
    takeover: Takeover
    saved: bool
    """Whether its outcome is better than the real one. If not, only its margin is."""
    next_turn: int
    """The next turn that was tried, or one past the game's last."""
    loss: float
    """The margin lost between the two turns."""


class Search:
    """`turns` are those in which the seat was asked, and `real` is how its game ended.

    With `by_score`, as where a table adds up the scores, the outcome counts for nothing.
    """

    def __init__(
        self, turns: Sequence[int], real: Ending, *, by_score: bool = False, faulted: bool = False
    ) -> None:
        self._turns, self.real, self.by_score, self._faulted = turns, real, by_score, faulted
        self.takeovers: list[Takeover] = []

    def next_turns(self) -> list[int]:
        """The turns to try in the next round. There are none once the search is over."""
        if not self.takeovers:
            last = len(self._turns) - 1
            shares = [(step / (FIRST_ROUND - 1)) ** 2 for step in range(FIRST_ROUND)]
            return sorted({self._turns[round(last * share)] for share in shares})
        if not (found := self.finding()) or len(self.takeovers) >= MOST_TAKEOVERS:
            return []
        untried = [
            turn
            for turn in self._turns
            if found.takeover.turn < turn < found.next_turn
            and not any(each.began <= turn <= each.turn for each in self.takeovers)
        ]
        places = (len(untried) * step // (LATER_ROUND + 1) for step in range(1, LATER_ROUND + 1))
        return sorted({untried[place] for place in places}) if untried else []

    def finding(self) -> TurningPoint | None:
        end = self._turns[-1] + 1
        # A game that went better only after an opponent changed its play says nothing of the seat.
        usable = [
            each
            for each in self.takeovers
            if each.move or self._grade(each.ending) <= self._grade(self.real)
        ]
        # Of several at one turn, the best comes last.
        usable.sort(key=lambda each: (each.turn, self._grade(each.ending), each.ending.margin))
        by_turn = [
            *{each.turn: each for each in usable}.values(),
            Takeover(end, end, None, self.real),
        ]
        findings = [
            TurningPoint(
                each,
                self._grade(each.ending) > self._grade(self.real),
                later.turn,
                each.ending.margin - later.ending.margin,
            )
            for each, later in pairwise(by_turn)
            if each.move
        ]
        saved = next((finding for finding in findings[::-1] if finding.saved), None)
        # A fault can end a game with a good margin, which is no better for that.
        costly = [
            found
            for found in findings
            if found.loss > 0 and found.takeover.ending.margin > self.real.margin
            if self._grade(found.takeover.ending) >= self._grade(self.real)
        ]
        costliest = max(costly, key=lambda finding: finding.loss, default=None)
        return (saved or costliest) if self._faulted else (costliest or saved)

    def _grade(self, ending: Ending) -> int:
        return 0 if self.by_score else _ORDER.index(ending.outcome)

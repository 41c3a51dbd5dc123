"""Which turn the live board shows.

The match runs ahead at full speed and the board follows it, faster the more it has left to show.
So a game of any length fits the same time, although nobody knows its length beforehand.
"""

import math

SHOW_SECONDS = 16.0
"""The board catches up with the match within this time, so that the command ends within 20 s."""
TURN_SECONDS = 0.08
"""How long each turn is shown, unless the game is too long for that pace."""


class Pace:
    """Which turn to show. `delay` is fixed seconds a turn, or None to fit SHOW_SECONDS."""

    def __init__(self, delay: float | None, start: int = 0) -> None:
        self.delay = delay
        self._reached: float = start
        self._elapsed = 0.0

    def advance(self, seconds: float, played: int) -> int:
        """Let `seconds` pass, and return the turn to show, which is at most `played`."""
        if self.delay is None:
            left = max(SHOW_SECONDS - self._elapsed, seconds, 1e-9)
            turns = max(1 / TURN_SECONDS, (played - self._reached) / left) * seconds
        else:
            turns = seconds / self.delay if self.delay else math.inf
        self._elapsed += seconds
        self._reached = min(played, self._reached + turns)
        return int(self._reached + 1e-6)

    def skip_to(self, number: int) -> int:
        self._reached = number
        return number

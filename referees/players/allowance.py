"""One seat's side of the time control."""

import math

from arena.referees.games.time_control import TimeControl


class Allowance:
    def __init__(self, control: TimeControl, startup: float) -> None:
        self._block_moves, self._block_seconds = control.moves, control.seconds
        self._startup = startup
        self.moves = 0
        self.seconds = control.seconds + startup
        """What the next move may take."""

    def lift(self) -> None:
        self._block_moves, self._block_seconds, self.seconds = 1, math.inf, math.inf

    def set_limit(self, seconds: float) -> None:
        """For the next move, in a game whose referee gives each its own."""
        self.seconds += seconds - self._block_seconds
        self._block_seconds = seconds

    def charge(self, seconds: float) -> None:
        self.moves += 1
        left, full = self.seconds - seconds, self._block_seconds
        # The start-up allowance is for the first move alone.
        self.seconds = left if self.moves % self._block_moves and left < full else full

    def terms(self) -> dict[str, float]:
        """The limit on the next move, as the arguments of a timeout."""
        startup = 0.0 if self.moves else self._startup
        return {"moves": self._block_moves, "seconds": self._block_seconds, "startup": startup}

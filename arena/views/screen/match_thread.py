"""A match played on a thread of its own, so that a view stays alive while a bot thinks.

The referee never waits for a view while a clock runs. It only waits between turns, when the bots
are paused: that is how a pause, or a slow terminal, is charged to nobody.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from arena.errors import InputError
from arena.referees.match.determinism import timeline_of, unrepeatable
from arena.referees.match.loop import Match
from arena.referees.match.rerun import Interruptible
from arena.referees.records.record import Turn
from arena.views.turn_index import TurnIndex

SLOW_TURN = 0.05
"""How long a view waits for a turn to end before it draws regardless."""
SWITCH_INTERVAL = 0.0001
"""How long drawing may keep the referee from reading a reply. Python's default is 5 ms."""


class MatchThread:
    """Use it in a `with` block, which stops the thread. It starts paused."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.index = TurnIndex(timeline_of(match), [one.describe().name for one in match.players])
        self._last_wanted: float = 0
        self._asked_at: float | None = None
        self._held = self._stopping = False
        self._failure: BaseException | None = None
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._play, daemon=True)

    def __enter__(self) -> Self:
        self._usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        while self._thread.is_alive():
            for player in self.match.players:
                if isinstance(player, Interruptible):
                    player.interrupt()
            self._thread.join(0.05)
        sys.setswitchinterval(self._usual_interval)

    @property
    def thinking(self) -> float | None:
        """For how many seconds the turn in progress has lasted, if there is one."""
        asked_at = self._asked_at
        return None if asked_at is None else time.monotonic() - asked_at

    def play_until(self, number: float) -> None:
        with self._changed:
            self._last_wanted = number
            self._changed.notify_all()

    def catch_up(self) -> None:
        """Bring the index up to date, and raise here whatever stopped the match."""
        if self._failure:
            raise self._failure
        self.index.catch_up()

    @contextmanager
    def between_turns(self) -> Iterator[None]:
        """Keep the match from starting a turn during the block. A quick turn ends first."""
        with self._changed:
            self._held = True
            self._changed.wait_for(lambda: self._asked_at is None, SLOW_TURN)
        try:
            yield
        finally:
            with self._changed:
                self._held = False
                self._changed.notify_all()

    def _play(self) -> None:
        try:
            while not self.match.over and self._wait_for_next_turn():
                try:
                    self._append(self.match.step())
                finally:
                    with self._changed:
                        self._asked_at = None
                        self._changed.notify_all()
        except BaseException as failure:
            self._failure = failure

    def _append(self, turn: Turn) -> None:
        try:
            self.index.timeline.append(turn)
        except InputError:
            raise unrepeatable(self.match.game) from None

    def _wait_for_next_turn(self) -> bool:
        """Wait until the next turn may start. False if it never will."""
        with self._changed:
            while not self._stopping and (self._held or self._has_enough()):
                self._changed.wait()
            self._asked_at = time.monotonic()
            return not self._stopping

    def _has_enough(self) -> bool:
        """A round that has begun is always played to its end."""
        timeline = self.index.timeline
        return timeline.turns >= self._last_wanted and not timeline.frames[-1].mid_round

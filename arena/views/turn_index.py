"""A timeline with the indexes that let a view show any turn at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from arena.referees.games.base import Effect
from arena.referees.players.allowance import Allowance
from arena.referees.records.record import Turn
from arena.referees.records.timeline import Timeline
from arena.views.annotations import Annotated, read_log, read_plots
from arena.views.text import one_line

MAX_CURVES = 32
"""A bot that puts a counter in a plot's name would otherwise make one for every turn."""


class Curve(NamedTuple):
    seat: int
    name: str
    turns: list[int]
    values: list[float]

    def at(self, number: int) -> float | None:
        """The latest value plotted up to a turn."""
        reached = bisect_right(self.turns, number)
        return self.values[reached - 1] if reached else None


class TurnIndex:
    """Call `catch_up` after the timeline has grown. Lists of turn numbers are in order."""

    def __init__(self, timeline: Timeline, names: Sequence[str]) -> None:
        self.timeline, self.frames = timeline, timeline.frames
        self.names = [one_line(name) for name in names]
        self.turns = 0
        self.seen_by: int | None = None
        """The seat through whose eyes the game is shown, or None for a spectator's."""
        self.own_turns: list[list[int]] = [[] for _ in names]
        self.logged: list[list[int]] = [[] for _ in names]
        self.captures: list[int] = []
        self.ignored_or_faulted: list[int] = []
        self.faults: dict[int, int] = {}
        """The turn of each seat's fault."""
        self.curves: dict[tuple[int, str], Curve] = {}
        self._spent = [[0.0] for _ in names]
        settings = timeline.settings
        self._allowances = [Allowance(settings.control, settings.startup) for _ in names]
        self._allowed = [[allowance.seconds] for allowance in self._allowances]
        self.catch_up()

    def catch_up(self) -> None:
        for frame in self.frames[self.turns + 1 :]:
            assert frame.turn
            self._add(frame.turn, frame.effect)

    def board(self, number: int) -> tuple[str, ...]:
        return self.frames[number].seen_by(self.seen_by)

    def hides(self, seat: int) -> bool:
        """Whether this seat's moves and logs might give away a secret."""
        return self.timeline.has_secrets and self.seen_by not in (None, seat)

    def round(self, number: int) -> list[Turn]:
        """The turns that answered the same state as this one, up to it."""
        frames = self.frames[self.timeline.round_of(number).start : number + 1]
        return [frame.turn for frame in frames if frame.turn]

    def latest(self, seat: int, number: int) -> Turn | None:
        """A seat's last turn up to this one."""
        return self.frames[before(self.own_turns[seat], number + 1) or 0].turn

    def spent(self, seat: int, number: int) -> float:
        """The seconds that a seat has been charged up to a turn."""
        return self._spent[seat][bisect_right(self.own_turns[seat], number)]

    def allowed(self, seat: int, number: int) -> float:
        """The seconds that a seat's next move after this turn may take."""
        return self._allowed[seat][bisect_right(self.own_turns[seat], number)]

    def is_opening(self, turn: Turn) -> bool:
        played = bisect_left(self.own_turns[turn.seat], turn.number)
        return played < self.timeline.settings.opening

    def gain(self, turn: Turn) -> float:
        was, now = self.frames[turn.number - 1 : turn.number + 1]
        return now.scores[turn.seat] - was.scores[turn.seat]

    def log(self, turn: Turn | None) -> Annotated:
        board = self.board(turn.number if turn else 0)
        return read_log(
            turn.log if turn and not self.hides(turn.seat) else "", len(board), len(board[0])
        )

    def search(self, words: str) -> list[int]:
        """The turns whose log holds these words, in either case."""
        words = words.casefold()
        turns = (frame.turn for frame in self.frames[: self.turns + 1] if frame.turn)
        return [turn.number for turn in turns if words in turn.log.casefold()]

    def _add(self, turn: Turn, effect: Effect | None) -> None:
        self.turns = number = turn.number
        self.own_turns[turn.seat].append(number)
        self._spent[turn.seat].append(self._spent[turn.seat][-1] + turn.seconds)
        allowance = self._allowances[turn.seat]
        if not self.is_opening(turn):
            allowance.charge(turn.seconds)
        self._allowed[turn.seat].append(allowance.seconds)
        if turn.log:
            self.logged[turn.seat].append(number)
        if effect is Effect.CAPTURE:
            self.captures.append(number)
        if effect is Effect.IGNORED or turn.fault:
            self.ignored_or_faulted.append(number)
        if turn.fault:
            self.faults[turn.seat] = number
        for name, value in read_plots(turn.log).items():
            key = turn.seat, name
            if key in self.curves or sum(seat == turn.seat for seat, _ in self.curves) < MAX_CURVES:
                curve = self.curves.setdefault(key, Curve(turn.seat, one_line(name), [], []))
                curve.turns.append(number)
                curve.values.append(value)


def after(turns: Sequence[int], number: int) -> int | None:
    index = bisect_right(turns, number)
    return turns[index] if index < len(turns) else None


def before(turns: Sequence[int], number: int) -> int | None:
    index = bisect_left(turns, number)
    return turns[index - 1] if index else None

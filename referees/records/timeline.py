"""A game laid out for looking at: the board after every turn, recomputed from the moves."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.errors import InputError, RefereeError
from arena.referees.games.base import Effect, Game, IllegalMove, UnreadableMove
from arena.referees.games.loading import game_code
from arena.referees.records.record import Record, Turn
from arena.referees.records.settings import Settings


class Frame(NamedTuple):
    """What any view draws. `Game.legend` says what the board's characters stand for."""

    board: tuple[str, ...]
    scores: tuple[int, ...]
    to_move: int | None
    turn: Turn | None
    """The turn that led here, or None at the start."""
    effect: Effect | None


class Timeline:
    """`frames[n]` is the game after turn n. A live game grows by `append`."""

    def __init__(self, game: type[Game], settings: Settings, seats: int) -> None:
        self.game, self.settings = game, settings
        self._seats = seats
        self._rows: dict[str, str] = {}
        with game_code(game.name):
            self._state = settings.first_state(game, seats)
            self.frames = [self._frame(None, None)]

    @classmethod
    def of(cls, game: type[Game], record: Record) -> "Timeline":
        """Raises InputError if the recorded game could not have happened."""
        timeline = cls(game, record.settings, len(record.players))
        for number in range(1, record.turns + 1):
            timeline.append(record.turn(number))
        if timeline.frames[-1].scores != record.scores:
            raise InputError("The replay has impossible moves: they don't lead to its scores.")
        return timeline

    @property
    def turns(self) -> int:
        return len(self.frames) - 1

    def append(self, turn: Turn) -> None:
        with game_code(self.game.name):
            self.frames.append(self._frame(turn, _repeat(self._state, turn)))

    def positions(self) -> Iterator[str]:
        """The exact text for each turn in order, opening turns included."""
        with game_code(self.game.name):
            for state in self._states():
                yield state.position()

    def position(self, number: int) -> str:
        """The exact text for one turn."""
        with game_code(self.game.name):
            for reached, state in enumerate(self._states(), 1):
                if reached == number:
                    return state.position()
        raise InputError(f"There is no turn {number}: the game has {self.turns}.")

    def changed(self, number: int) -> set[tuple[int, int]]:
        """The rows and columns of the cells that a turn changed."""
        before, after = self.frames[max(0, number - 1)].board, self.frames[number].board
        return {
            (row, column)
            for row, (old, new) in enumerate(zip(before, after, strict=False))
            if old != new
            for column, (was, now) in enumerate(zip(old, new, strict=False))
            if was != now
        }

    def _states(self) -> Iterator[Game]:
        state = self.settings.first_state(self.game, self._seats)
        for frame in self.frames:
            if frame.turn:
                yield state
                _repeat(state, frame.turn)

    def _frame(self, turn: Turn | None, effect: Effect | None) -> Frame:
        state = self._state
        rows = state.board()
        if isinstance(rows, str) or not rows or len(set(map(len, rows))) != 1:
            raise RefereeError(f"The game {state.name} gave a board that isn't equal rows of text.")
        # Frames share equal rows, or the longest game would take 100 MB.
        board = tuple(map(self._rows.setdefault, rows, rows))
        return Frame(board, tuple(state.scores()), state.to_move, turn, effect)


def _repeat(state: Game, turn: Turn) -> Effect | None:
    impossible = f"The replay has an impossible move at turn {turn.number}"
    if turn.seat != state.to_move:
        raise InputError(f"{impossible}: seat {turn.seat} is not to move.")
    if turn.fault:
        state.forfeit()
        return None
    if not turn.move or (state.letters and turn.move not in tuple(state.letters)):
        raise InputError(f"{impossible}: {turn.move[:40]!r}.")
    try:
        effect = state.play(turn.move)
    except (IllegalMove, UnreadableMove) as refusal:
        raise InputError(f"{impossible}: {turn.move[:40]!r}.") from refusal
    return effect if isinstance(effect, Effect) else None

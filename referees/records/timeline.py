"""A game laid out for looking at: the board after every turn, recomputed from the moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.errors import InputError, RefereeError
from arena.messages import AnyText, msg
from arena.referees.games.base import Effect, IllegalMove, UnreadableMove
from arena.referees.games.extended import ExtendedGame, Rules, has_secrets
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import repeat_move
from arena.referees.games.refereed import RefereedGame, following
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.records.record import Record, Turn
from arena.referees.records.settings import Settings


class Frame(NamedTuple):
    """What any view draws. `Game.legend` says what the board's characters stand for."""

    board: tuple[str, ...]
    scores: tuple[float, ...]
    to_move: int | None
    turn: Turn | None
    """The turn that led here, or None at the start."""
    effect: Effect | None
    mid_round: bool = False
    """Whether other seats have yet to answer the same state. Views step over such frames."""
    views: tuple[tuple[str, ...], ...] = ()
    """Each seat's own board, in a game with secrets."""

    def seen_by(self, seat: int | None) -> tuple[str, ...]:
        """None stands for a spectator, who sees everything."""
        return self.views[seat] if self.views and seat is not None else self.board


class Timeline:
    """`frames[n]` is the game after turn n. A live game grows by `append`."""

    def __init__(self, game: Rules, settings: Settings, seats: int) -> None:
        self.game, self.settings = game, settings
        self._seats, self.has_secrets = seats, has_secrets(game)
        self._rows: dict[str, str] = {}
        with game_code(game.name):
            self._state = settings.first_state(game, seats)
            self.frames = [self._frame(None, None)]

    @classmethod
    def of(cls, game: Rules, record: Record) -> "Timeline":
        """Raises InputError if the recorded game could not have happened."""
        if record.transcript:
            game = following(game, record.transcript)
        timeline = cls(game, record.settings, len(record.players))
        for number in range(1, record.turns + 1):
            timeline.append(record.turn(number))
        if timeline.frames[-1].scores != record.scores:
            raise InputError(msg("The replay has impossible moves: they don't lead to its scores."))
        return timeline

    @property
    def turns(self) -> int:
        return len(self.frames) - 1

    @property
    def last(self) -> ExtendedGame:
        """The game after its last turn so far. It must not be played on."""
        return self._state

    @property
    def has_board(self) -> bool:
        """If not, each frame shows what a bot was sent and answered."""
        return not isinstance(self._state, RefereedGame) or self._state.has_board

    def append(self, turn: Turn) -> None:
        with game_code(self.game.name):
            self.frames.append(self._frame(turn, _repeat(self._state, turn)))

    def positions(self) -> Iterator[str]:
        """The exact text for each turn in order, opening turns included."""
        with game_code(self.game.name):
            for state in self.states():
                yield state.position()

    def position(self, number: int) -> str:
        """The exact text for one turn."""
        with game_code(self.game.name):
            for reached, state in enumerate(self.states(), 1):
                if reached == number:
                    return state.position()
        raise InputError(
            msg("There is no turn {number}: the game has {turns}.", number=number, turns=self.turns)
        )

    def greeting(self, seat: int) -> str:
        with game_code(self.game.name):
            return self.settings.new_game(self.game, self._seats).greeting_for(seat)

    def closing(self, seat: int) -> str:
        """What a seat was sent after the last turn: nothing, if it faulted or the game goes on."""
        turns = (frame.turn for frame in self.frames if frame.turn)
        if self.frames[-1].to_move is not None or any(t.fault and t.seat == seat for t in turns):
            return ""
        with game_code(self.game.name):
            return self._state.closing_for(seat)

    def round_of(self, number: int) -> range:
        """The turns that answer the same state as this one. In most games it stands alone."""
        first = last = number
        while first > 1 and self.frames[first - 1].mid_round:
            first -= 1
        while 0 < last < self.turns and self.frames[last].mid_round:
            last += 1
        return range(first, last + 1)

    def settled(self, number: int) -> int:
        """The latest turn, up to this one, after which no round is half answered."""
        while number and self.frames[number].mid_round:
            number -= 1
        return number

    def changed(self, number: int, seen_by: int | None = None) -> set[tuple[int, int]]:
        """The rows and columns of the cells that a turn changed."""
        before, after = (self.frames[n].seen_by(seen_by) for n in (max(0, number - 1), number))
        return {
            (row, column)
            for row, (old, new) in enumerate(zip(before, after, strict=False))
            if old != new
            for column, (was, now) in enumerate(zip(old, new, strict=False))
            if was != now
        }

    def states(self) -> Iterator[ExtendedGame]:
        """One game object, before each turn in order."""
        state = self.settings.first_state(self.game, self._seats)
        for frame in self.frames:
            if frame.turn:
                yield state
                _repeat(state, frame.turn)

    def _frame(self, turn: Turn | None, effect: Effect | None) -> Frame:
        state = self._state
        board, scores = self._kept(state.board()), tuple(state.scores())
        views: tuple[tuple[str, ...], ...] = ()
        if self.has_secrets:
            views = tuple(self._kept(state.board_seen_by(seat)) for seat in range(self._seats))
        return Frame(board, scores, state.to_move, turn, effect, is_mid_round(state), views)

    def _kept(self, rows: Sequence[str]) -> tuple[str, ...]:
        if isinstance(rows, str) or not rows or len(set(map(len, rows))) != 1:
            name = self.game.name
            raise RefereeError(
                msg("The game {game} gave a board that isn't equal rows of text.", game=name)
            )
        # Frames share equal rows, or the longest game would take 100 MB.
        return tuple(map(self._rows.setdefault, rows, rows))


def _repeat(state: ExtendedGame, turn: Turn) -> Effect | None:
    if turn.seat != state.to_move:
        raise _impossible(turn, msg("seat {seat:d} is not to move", seat=turn.seat))
    try:
        return repeat_move(state, turn.move)
    except (IllegalMove, UnreadableMove) as refusal:
        raise _impossible(turn, repr(turn.move[:40])) from refusal


def _impossible(turn: Turn, why: AnyText) -> InputError:
    return InputError(
        msg("The replay has an impossible move at turn {turn:d}: {why}.", turn=turn.number, why=why)
    )

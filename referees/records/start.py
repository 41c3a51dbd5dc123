"""Where a game starts, if not at its beginning: a typed position, or partway through another."""

from collections.abc import Iterator

from msgspec import Struct

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.games.base import IllegalMove, Setup, UnreadableMove
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.moves import after_moves, repeat_move


class Start(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Part of the replay format. The game's own turns count from 1, after `moves`."""

    seats: int
    position: str = ""
    """A position of a built-in game, as a bot is sent it."""
    moves: tuple[str, ...] = ()
    """Played from `position`, or else from the beginning. An empty one stands for a fault."""
    seed: int | None = None
    """The seed of the game that the moves come from, which decides its chance."""
    reminded: tuple[int, ...] = ()
    """The seats whose bots are first sent their earlier positions, to rebuild what they knew."""

    def state(self, game: Rules, setup: Setup) -> ExtendedGame:
        """The game at this start. Raises InputError if there is no such position."""
        try:
            return after_moves(self._before_moves(game, setup), self.moves)
        except (IllegalMove, UnreadableMove):
            raise _impossible() from None

    def turns_of(self, game: Rules, setup: Setup, seat: int) -> Iterator[ExtendedGame]:
        """One game object, before each of a seat's turns during `moves`."""
        state = self._before_moves(game, setup)
        for move in self.moves:
            if state.to_move == seat:
                yield state
            repeat_move(state, move)

    def _before_moves(self, game: Rules, setup: Setup) -> ExtendedGame:
        state = (
            read_position(game, self.position, msg("The position"))
            if self.position
            else game(setup)
        )
        if not self.seats == state.setup.seats == setup.seats or state.setup.size != setup.size:
            raise _impossible()
        return state


def _impossible() -> InputError:
    return InputError(msg("The replay starts from an impossible position."))


def read_position(game: Rules, text: str, origin: AnyText) -> ExtendedGame:
    """A game at a typed position. `origin` names the text in errors."""
    from arena.referees.games.built_in.positions import READERS
    from arena.referees.puzzles.input_lines import Lines

    if game not in READERS:
        raise InputError(
            msg("{game} can't start from a typed position. Give REPLAY@TURN.", game=game.name)
        )
    return READERS[game](Lines(text, origin))

"""Where a game starts, if not at its beginning: a typed position, or partway through another."""

from collections.abc import Iterator

from msgspec import Struct

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.games.base import Game, IllegalMove, Setup, UnreadableMove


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

    def state(self, game: type[Game], setup: Setup) -> Game:
        """The game at this start. Raises InputError if there is no such position."""
        *_, last = self._states(game, setup)
        return last

    def turns_of(self, game: type[Game], setup: Setup, seat: int) -> Iterator[Game]:
        """One game object, before each of a seat's turns during `moves`."""
        before_moves = zip(self.moves, self._states(game, setup), strict=False)
        return (state for _, state in before_moves if state.to_move == seat)

    def _states(self, game: type[Game], setup: Setup) -> Iterator[Game]:
        """One game object, before each move and after the last."""
        state = (
            read_position(game, self.position, msg("The position"))
            if self.position
            else game(setup)
        )
        impossible = InputError(msg("The replay starts from an impossible position."))
        if not self.seats == state.setup.seats == setup.seats or state.setup.size != setup.size:
            raise impossible
        for move in self.moves:
            yield state
            if state.to_move is None or (state.letters and move not in ("", *state.letters)):
                raise impossible
            try:
                state.play(move) if move else state.forfeit()
            except (IllegalMove, UnreadableMove):
                raise impossible from None
        yield state


def read_position(game: type[Game], text: str, origin: AnyText) -> Game:
    """A game at a typed position. `origin` names the text in errors."""
    from arena.referees.games.built_in.positions import READERS
    from arena.referees.puzzles.input_lines import Lines

    if game not in READERS:
        raise InputError(
            msg("{game} can't start from a typed position. Give REPLAY@TURN.", game=game.name)
        )
    return READERS[game](Lines(text, origin))

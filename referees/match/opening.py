"""Whether arena may play a random opening that nobody asked for, as `check` and `compare` do."""

from arena.referees.games.base import Game
from arena.referees.games.loading import game_code
from arena.referees.records.settings import Settings


def suits_openings(game: type[Game], settings: Settings) -> bool:
    """A lone player's instance varies already, and random moves would only spoil its answer.

    Where the first position is empty, a bot answers its greeting, so it can't start later on.
    """
    if (seats := max(game.seats)) == 1:
        return False
    with game_code(game.name):
        state = settings.first_state(game, seats)
        return state.to_move is None or state.position() != ""

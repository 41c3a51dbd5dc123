"""How long games could take. A game doesn't declare its length, so it is sampled."""

import contextlib
import sys
from itertools import islice

from msgspec.structs import replace

from arena.referees.games.extended import Rules
from arena.referees.games.moves import random_turns
from arena.referees.records.record import MAX_TURNS
from arena.referees.records.settings import Settings
from arena.tournaments.league.settings import Config


def long_game(game: Rules, seats: int, settings: Settings) -> int:
    """The turns in a long game: one per cell if it has a size, or else a random game's."""
    if size := settings.size:
        return size[0] * size[1]
    longest = 1
    # If the game's own code fails, the real games will report it.
    with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(sys.stderr):
        for seed in range(3):
            state = replace(settings, seed=seed).new_game(game, seats)
            longest = max(longest, sum(1 for _ in islice(random_turns(state, seed), MAX_TURNS)))
    return longest


def core_seconds(config: Config, games: int) -> float:
    """The games' total time if every move took its whole allowance; infinite with no clock."""
    boards = (replace(config.settings, size=size) for size in config.sizes)
    turns = sum(long_game(config.game, config.seats, settings) for settings in boards)
    return games * turns / len(config.sizes) * config.settings.control.average

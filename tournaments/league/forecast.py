"""How long games could take. A game doesn't declare its length, so it is sampled."""

import contextlib
import random
import sys

from arena.referees.games.base import Game, Setup
from arena.referees.records.record import MAX_TURNS
from arena.tournaments.league.config import Config
from arena.tournaments.systems.base import Size


def long_game(game: type[Game], seats: int, size: Size) -> int:
    """The turns in a long game: one per cell if it has a size, or else a random game's."""
    if size:
        return size[0] * size[1]
    longest = 1
    # If the game's own code fails, the real games will report it.
    with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(sys.stderr):
        for seed in range(3):
            state, chance, turns = game(Setup(seats=seats, seed=seed)), random.Random(seed), 0
            while state.to_move is not None and turns < MAX_TURNS:
                state.play(chance.choice(state.legal_moves()))
                turns += 1
            longest = max(longest, turns)
    return longest


def core_seconds(config: Config, games: int) -> float:
    """The games' total time if every move took its whole allowance; infinite with no clock."""
    turns = sum(long_game(config.game, config.seats, size) for size in config.sizes)
    return games * turns / len(config.sizes) * config.settings.control.average

"""How long games could take. A game doesn't declare its length, so it is sampled."""

import contextlib
import random
import sys

from msgspec.structs import replace

from arena.referees.games.base import Game, Setup
from arena.referees.records.record import MAX_TURNS
from arena.referees.records.settings import Settings
from arena.tournaments.league.settings.config import Config


def long_game(game: type[Game], seats: int, settings: Settings) -> int:
    """The turns in a long game: one per cell if it has a size, or else a random game's."""
    if size := settings.size:
        return size[0] * size[1]
    longest = 1
    # If the game's own code fails, the real games will report it.
    with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(sys.stderr):
        for seed in range(3):
            state = game(Setup(seats=seats, seed=seed, options=settings.options))
            chance, turns = random.Random(seed), 0
            while state.to_move is not None and turns < MAX_TURNS:
                state.play(chance.choice(state.legal_moves()))
                turns += 1
            longest = max(longest, turns)
    return longest


def core_seconds(config: Config, games: int) -> float:
    """The games' total time if every move took its whole allowance; infinite with no clock."""
    boards = (replace(config.settings, size=size) for size in config.sizes)
    turns = sum(long_game(config.game, config.seats, settings) for settings in boards)
    return games * turns / len(config.sizes) * config.settings.control.average

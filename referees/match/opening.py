"""Whether arena may play a random opening that nobody asked for, as `check` and `compare` do.

A bot is sent nothing during an opening. So it must be able to start from a later position.
"""

from itertools import islice

from msgspec.structs import replace

from arena.referees.games.base import is_solo
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import random_turns
from arena.referees.games.refereed import referee_of
from arena.referees.records.settings import Settings

_SAMPLED_TURNS = 20


def suits_openings(game: Rules, settings: Settings) -> bool:
    """False if an opening would take away a seat's only turn, or a position that a bot needs.

    A bot needs the first position if that alone starts with a line of numbers, which is taken for
    a header, or if it is empty. A game for one needs no opening, since its instances vary.
    """
    if game in BUILT_IN.values():
        return True
    if is_solo(game) or not has_legal_moves(game, settings):
        return False
    with game_code(game.name):
        positions = _first_movers_positions(game, settings)
    if len(positions) < 2 or not positions[0]:
        return False
    return not _starts_with_numbers(positions[0]) or any(map(_starts_with_numbers, positions[1:]))


def has_legal_moves(game: Rules, settings: Settings) -> bool:
    """Whether random moves can be drawn. Only a referee program may not say which there are."""
    referee = referee_of(game)
    return not referee or referee.lists_moves(settings.setup(game.seats[0]))


def has_chance(game: Rules, settings: Settings) -> bool:
    """Whether the seed changes a game between the same moves, as a deal or a die does."""
    if not has_legal_moves(game, settings):
        return True  # It can't be tried, and nearly every such game has a random map.

    def course(seed: int) -> list[object]:
        state = replace(settings, seed=seed).new_game(game, 2)
        turns = islice(random_turns(state, 0), _SAMPLED_TURNS)
        return [(state.position(), tuple(state.board())) for _ in turns]

    with game_code(game.name):
        first = course(0)
        return any(course(seed) != first for seed in range(1, 10))


def _first_movers_positions(game: Rules, settings: Settings) -> list[str]:
    """In one random game. Of a few, it takes the first in which that seat moves twice."""
    for seed in range(5):
        state = settings.new_game(game, min(seats for seats in game.seats if seats > 1))
        first, turns = state.to_move, islice(random_turns(state, seed), _SAMPLED_TURNS)
        positions = [state.position() for seat, _ in turns if seat == first]
        if len(positions) > 1:
            return positions
    return []


def _starts_with_numbers(position: str) -> bool:
    words = position.partition("\n")[0].split()
    return bool(words) and all(word.lstrip("-").isdecimal() for word in words)

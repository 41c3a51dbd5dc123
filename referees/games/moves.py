"""Taking a game through moves that no bot is asked for: recorded ones, or random ones."""

import random
from collections.abc import Iterable, Iterator

from arena.referees.games.base import Effect, IllegalMove
from arena.referees.games.extended import ExtendedGame


def repeat_move(state: ExtendedGame, move: str) -> Effect | None:
    """Make a move as a record has it, where an empty one stands for a fault.

    Raises IllegalMove or UnreadableMove if it could not have been made.
    """
    if state.to_move is None or (state.letters and move not in ("", *state.letters)):
        raise IllegalMove
    if not move:
        state.forfeit()
        return None
    effect = state.play(move)
    return effect if isinstance(effect, Effect) else None


def after_moves(state: ExtendedGame, moves: Iterable[str]) -> ExtendedGame:
    for move in moves:
        repeat_move(state, move)
    return state


def random_move(state: ExtendedGame, chance: random.Random) -> str:
    return chance.choice(state.legal_moves())


def random_turns(state: ExtendedGame, seed: int) -> Iterator[tuple[int, str]]:
    """Play to the end at random. Yields each seat and its move, before the move is made."""
    chance = random.Random(seed)
    while (seat := state.to_move) is not None:
        move = random_move(state, chance)
        yield seat, move
        state.play(move)

"""One real turn of any game, for the rules page to draw."""

import random

from msgspec.structs import replace

from arena.referees.games.built_in.examples import Example
from arena.referees.games.extended import ExtendedGame
from arena.referees.games.loading import game_code
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.match.loop import Match
from arena.referees.records.record import Participant
from arena.tournaments.league.settings.config import Config

SAMPLE_TURN = 13
"""Late enough for the board to show something."""


def sample_turn(config: Config) -> Example:
    """A turn of a game of random moves. It has its own seed, and gives away no league game."""
    game, players = config.game, [_Sampler(seat) for seat in range(config.seats)]
    match = Match(game, replace(config.settings, seed=1, opening=0, size=config.sizes[0]), players)
    turns: list[Example] = []
    with game_code(game.name):
        while (seat := match.state.to_move) is not None and len(turns) < SAMPLE_TURN:
            before, player = tuple(match.state.board_seen_by(seat)), players[seat]
            move = match.step().move
            # In a simultaneous game the board changes only once the whole round has answered.
            while is_mid_round(match.state):
                match.step()
            after = tuple(match.state.board_seen_by(seat))
            turns.append(Example(before, move, after, "", player.position, player.greeting))
    # A short game is shown at its middle.
    return turns[len(turns) // 2 if match.over else -1]


class _Sampler:
    def __init__(self, seat: int) -> None:
        self.position, self._chance = "", random.Random(seat)

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        self._state, self.greeting = state, greeting

    def tell(self, closing: str) -> str:
        return ""

    def ask(self, position: str) -> tuple[str, float, str]:
        self.position = position
        return self._chance.choice(self._state.legal_moves()), 0.0, ""

    def describe(self) -> Participant:
        return Participant(name="random")

    def close(self) -> None:
        pass

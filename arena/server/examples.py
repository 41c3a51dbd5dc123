"""The pictures on the rules page: a statement's own examples, and one real turn of any game."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from arena.referees.games.base import Game
from arena.referees.games.loading import BUILT_IN, game_code
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.match.loop import Match
from arena.referees.records.record import Participant
from arena.tournaments.league.config import Config
from arena.translation import translatable

SAMPLE_TURN = 13
"""Late enough for the board to show something."""


class Example(NamedTuple):
    before: Sequence[str]
    move: str
    after: Sequence[str]
    caption: str = ""
    position: str = ""
    """What the bot was sent."""
    greeting: str = ""


_STATEMENTS = {
    "xonix": [
        Example(
            ["1111", "1...", "1..3", "1111"],
            "U",
            ["1111", "1113", "1111", "1111"],
            translatable("The step up closes a wall, so the free cells inside it become yours."),
        ),
        Example(
            ["1...", "1..3", "1..1", "1111"],
            "U",
            ["1..3", "1..1", "1..1", "1111"],
            translatable("The board's edge is no wall, so this step takes only its own cell."),
        ),
    ],
    "flood": [
        Example(
            ["..aaa", "..A..", ".....", "bbB.."],
            "U",
            ["..aaa", "..A..", "..B..", "bbb.."],
            translatable("B, the diamond, steps up and scores. Nobody may enter that cell again."),
        ),
        Example(
            ["Aaaaa", ".....", "B....", "b...."],
            "U",
            ["aaaaa", "B....", "b....", "b...."],
            translatable("A, the circle, is left no free neighbour. It is out, with 5 cells."),
        ),
    ],
}


def statement_examples(game: type[Game]) -> list[Example]:
    return _STATEMENTS.get(game.name, []) if game in BUILT_IN.values() else []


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

    def follow(self, state: Game, greeting: str) -> None:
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

"""One game class for all of OpenSpiel. `catalog` makes a subclass of it for each game."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import pyspiel  # type: ignore[import-not-found]

from arena.messages import msg
from arena.referees.games.base import PLAIN_TEXT, Setup, text_board
from arena.referees.games.openspiel import FaultCost
from arena.referees.games.simultaneous import SimultaneousGame

SEAT_PARAMETERS = ("players", "num_players")
SEED_PARAMETERS = ("seed", "rng_seed")

_FEN = re.compile(r"((?:[\w?]{1,8}/){7}[\w?]{1,8}) (.*)")


class OpenSpielGame(SimultaneousGame):
    """Chance is played as soon as it is due, so the state always waits for a seat, or is over.

    In a game of turns, each round has one mover.
    """

    kind: ClassVar[Any]
    """OpenSpiel's `GameType`."""
    legend = PLAIN_TEXT

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._state = self._load(setup).new_initial_state()
        self._chance = random.Random(setup.seed)
        self._actions: dict[int, dict[str, int]] = {}
        self._go_on()

    def position(self) -> str:
        seat, moves = self.to_move or 0, self.legal_moves()
        lines = self.observation(seat).rstrip().splitlines()
        return "\n".join([f"{seat} {len(lines)} {len(moves)}", *lines, *moves, ""])

    def legal_moves(self) -> list[str]:
        return list(self._actions[self.to_move or 0])

    def play_round(self, moves: Mapping[int, str]) -> None:
        actions = {seat: self._actions[seat][move] for seat, move in moves.items()}
        if self._state.is_simultaneous_node():
            seats = range(self.setup.seats)
            self._state.apply_actions([actions.get(seat, pyspiel.INVALID_ACTION) for seat in seats])
        else:
            self._state.apply_action(*actions.values())
        self._go_on()

    def scores(self) -> list[float]:
        at_end_only = self.kind.reward_model == pyspiel.GameType.RewardModel.TERMINAL
        if at_end_only and not self._state.is_terminal():
            return [0] * self.setup.seats
        return [
            int(score) if score % 1 == 0 else round(score, 6) for score in self._state.returns()
        ]

    def fault_cost(self) -> FaultCost:
        game = self._state.get_game()
        return FaultCost(game.min_utility(), game.utility_sum())

    def board(self) -> list[str]:
        return as_board(str(self._state))

    def observation(self, seat: int) -> str:
        if self.kind.provides_observation_string:
            return str(self._state.observation_string(seat))
        return str(self._state.information_state_string(seat))

    def _load(self, setup: Setup) -> Any:
        """Only what differs from a default is passed, as some defaults depend on other values."""
        defaults = self.kind.parameter_specification
        given = {name: value for name, value in setup.options.items() if value != defaults[name]}
        for name in defaults.keys() & SEAT_PARAMETERS:
            if given.setdefault(name, setup.seats) != setup.seats:
                raise ValueError(
                    msg("{name} is {given}, so give that many bots", name=name, given=given[name])
                )
        try:
            if seeds := defaults.keys() & SEED_PARAMETERS:
                # Such a game keeps its own source of chance, so no two states may share it.
                game = pyspiel.load_game(
                    self.kind.short_name, dict.fromkeys(seeds, setup.seed) | given
                )
            else:
                game = _shared_game(self.kind.short_name, tuple(given.items()))
        except pyspiel.SpielError as error:
            raise ValueError(str(error).strip()) from error
        if game.num_players() != setup.seats:
            raise ValueError(
                msg("they make it a game for {seats} players", seats=game.num_players())
            )
        return game

    def _go_on(self) -> None:
        state = self._state
        while state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self._chance.choices(outcomes, weights)[0])
        seats: Sequence[int] = [state.current_player()]
        if state.is_terminal():
            seats = []
        elif state.is_simultaneous_node():
            seats = range(self.setup.seats)
        self._actions = {seat: named for seat in seats if (named := self._named_actions(seat))}
        self.movers = list(self._actions)

    def _named_actions(self, seat: int) -> dict[str, int]:
        """Each name is one line. One that several actions share is followed by `#` and a number."""
        state, actions = self._state, self._state.legal_actions(seat)
        names = [" ".join(state.action_to_string(seat, action).split()) for action in actions]
        uses = Counter(names)
        return {
            name if name and uses[name] == 1 else f"{name} #{action}".lstrip(): action
            for name, action in zip(names, actions, strict=True)
        }


class SecretiveGame(OpenSpielGame):
    def board_seen_by(self, seat: int) -> list[str]:
        return as_board(self.observation(seat))


def as_board(text: str) -> list[str]:
    """Equal rows of printable text. A chess position in FEN is laid out as its ranks."""
    if fen := _FEN.fullmatch(text.strip()):
        ranks = re.sub(r"\d", lambda empty: "." * int(empty[0]), fen[1]).split("/")
        text = "\n".join([*map(" ".join, ranks), "", fen[2]])
    return text_board(text)


@lru_cache(32)
def _shared_game(name: str, parameters: tuple[tuple[str, object], ...]) -> Any:
    return pyspiel.load_game(name, dict(parameters))

"""OpenSpiel's games, as `openspiel:NAME`. Importing `adapter` or `catalog` needs the extra."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.referees.games.base import Game, Setup

PREFIX = "openspiel:"


class FaultCost(NamedTuple):
    """What a fault costs. It ends the game before any payoff, and so would escape a loss."""

    payoff: float
    """The offender's: the worst that the game has."""
    total: float | None
    """What all the payoffs add up to, if that is fixed. The others then share the rest."""


def is_openspiel(game: type[Game]) -> bool:
    return game.name.startswith(PREFIX)


def fault_cost(game: type[Game], seats: int, options: Mapping[str, Any]) -> FaultCost | None:
    """None for a game whose scores stand after a fault, or aren't added up."""
    if not (is_openspiel(game) and game.adds_scores and seats > 1):
        return None
    from arena.referees.games.openspiel.adapter import OpenSpielGame

    assert issubclass(game, OpenSpielGame)
    return game(Setup(seats=seats, options={**game.default_options, **options})).fault_cost()


def is_cooperative(game: type[Game]) -> bool:
    """Whether all the players of a game get one payoff, so that none can beat another."""
    if not is_openspiel(game):
        return False
    from arena.referees.games.openspiel.adapter import OpenSpielGame

    return issubclass(game, OpenSpielGame) and game.kind.utility.name == "IDENTICAL"

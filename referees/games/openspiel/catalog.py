"""Which of OpenSpiel's games work, and a game class for each.

`make sweep` runs `check_game` over them all, which is where `REFUSED` and `SEATS` come from.
"""

import re
from functools import cache
from typing import Any

import pyspiel  # type: ignore[import-not-found]

from arena.errors import InputError
from arena.messages import AnyText, msg, translatable
from arena.referees.games.base import Option, Setup
from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import PREFIX
from arena.referees.games.openspiel.adapter import SEAT_PARAMETERS, OpenSpielGame, SecretiveGame
from arena.referees.games.options import parse_option

REFUSED = {"crossword": translatable("It doesn't list its legal moves.")}
PAYOFF_PARAMETERS = ("scoring_type", "returns_type")
"""These can turn a game that is won or lost into one that is played for points."""

FRACTIONAL = ("skat",)
"""The games whose payoffs lie between -1 and 1, and say more than who won."""

SEATS = {
    "chinese_checkers": (2, 3, 4, 6),
    "pathfinding": (1,),
    "snake": (2, 4),
    "tiny_hanabi": (2,),
}
"""The games that don't work with every number of players that they declare."""

_SPEC = re.compile(r"\s*(\w+)\s*(?:\((.*)\))?\s*")
_NAMES_A_FILE = re.compile("file|root|path$")
"""Such parameters are not offered, because a replay from anyone could set them."""

_PROTOCOL = translatable(
    """{title}, from OpenSpiel.

Before each turn your bot reads one line with three numbers: its seat, from 0; how many lines its
observation has; and how many legal moves it has. Then come the observation, and the legal moves,
one to a line. It prints one of those moves exactly as it came, and flushes. The score is
OpenSpiel's return, and higher is better.

A real first position:

```
{position}```

A bot could answer `{move}`."""
)


def working_games() -> dict[str, str]:
    """The title of each game, by the name that arena knows it by."""
    return {PREFIX + name: kind.long_name for name, kind in _kinds().items() if not refusal(name)}


def refusal(name: str) -> AnyText:
    """Why a game of OpenSpiel's can't be played here, if it can't."""
    kind = _kinds()[name]
    if not kind.default_loadable:
        return msg("It is made from another game or from a file.")
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        return msg("It is a mean-field game, which has a population in place of players.")
    return msg(REFUSED[name]) if name in REFUSED else ""


def openspiel_game(spec: str) -> type[OpenSpielGame]:
    """Parameters in the spec become the game's default options, and so reach the record."""
    name, parameters = _split_spec(spec)
    game = game_class(name)
    if not parameters:
        return game
    given = {key: parse_option(game, key, value) for key, value in parameters.items()}
    options = {**game.default_options, **given}
    seats = [int(given[key]) for key in SEAT_PARAMETERS if key in given] or game.seats
    try:
        if seats[0] not in game.seats:
            raise ValueError(msg("it can't be played by {seats}", seats=seats[0]))
        game(Setup(seats=seats[0], options=options))
    except ValueError as error:
        message = msg("{game} refuses these options: {why}", game=game.name, why=error)
        raise InputError(message) from error
    return type(name, (game,), {"__module__": __name__, "default_options": options, "seats": seats})


def _split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """A name and its parameters, from `go(board_size=9,komi=6.5)` as OpenSpiel writes it."""
    found = _SPEC.fullmatch(spec)
    name = found[1].lower() if found else spec
    if not found or name not in _kinds():
        message = msg("OpenSpiel has no game {name!r}. `arena games` lists them.", name=name)
        raise InputError(message)
    if reason := refusal(name):
        raise InputError(msg("{game} can't be played. {reason}", game=PREFIX + name, reason=reason))
    pairs = (pair.partition("=") for pair in (found[2] or "").split(",") if pair.strip())
    return name, {key.strip(): value.strip() for key, _, value in pairs}


@cache
def game_class(name: str) -> type[OpenSpielGame]:
    kind = _kinds()[name]
    secretive = kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    attributes = {
        "__module__": __name__,
        "name": PREFIX + name,
        "kind": kind,
        "seats": _seats(kind),
        "adds_scores": not _is_won_or_lost(kind),
        "default_options": {
            key: default
            for key, default in sorted(kind.parameter_specification.items())
            if isinstance(default, Option) and not _NAMES_A_FILE.search(key)
        },
    }
    return type(name, (SecretiveGame if secretive else OpenSpielGame,), attributes)


def describe(game: Rules) -> AnyText:
    """What `arena rules` prints."""
    assert issubclass(game, OpenSpielGame)
    state = game(Setup(seats=game.seats[0], options=game.default_options))
    title, move = game.kind.long_name, state.legal_moves()[0]
    return msg(_PROTOCOL, title=title, position=state.position(), move=move)


def _is_won_or_lost(kind: Any) -> bool:
    """Whether its payoffs say only who won, whatever the parameters."""
    if kind.parameter_specification.keys() & PAYOFF_PARAMETERS or kind.short_name in FRACTIONAL:
        return False
    game = pyspiel.load_game(kind.short_name)
    bounds = game.min_utility(), game.max_utility(), game.utility_sum()
    return bounds == (-1, 1, 0)


def _seats(kind: Any) -> tuple[int, ...]:
    """The usual number comes first, which makes it a league's default."""
    parameters = kind.parameter_specification
    if kind.short_name in SEATS:
        return SEATS[kind.short_name]
    if not (chosen_by := parameters.keys() & SEAT_PARAMETERS):
        return (pyspiel.load_game(kind.short_name).num_players(),)
    allowed = range(kind.min_num_players, kind.max_num_players + 1)
    return tuple(sorted(allowed, key=lambda seats: seats != parameters[min(chosen_by)]))


@cache
def _kinds() -> dict[str, Any]:
    return {kind.short_name: kind for kind in pyspiel.registered_games()}

"""The rules with their pictures, and the starters."""

import random

from msgspec.structs import replace
from starlette.responses import Response

from arena.referees.games.built_in.examples import Example, statement_examples
from arena.referees.games.loading import rules_text
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import random_move
from arena.referees.games.simultaneous import is_mid_round
from arena.server.request import Route, RouteRequest
from arena.server.routes.api import download
from arena.starters import starter_source
from arena.tournaments.contest.access import Audience, NotFound
from arena.tournaments.league.settings import Config
from arena.translation import tr


def rules(request: RouteRequest) -> Response:
    config = request.contest.config
    return request.page(
        "rules.html",
        statement=rules_text(config.game),
        examples=statement_examples(config.game),
        sample=sample_turn(config),
        starters=request.server.starters,
    )


def chosen_starter(request: RouteRequest) -> tuple[str, bytes]:
    starters = request.server.starters
    if file := starters.get(request.text("language")):
        return f"bot{file.suffix}", starter_source(file)
    raise NotFound(tr("There is no starter in this language."))


ROUTES = [
    Route("GET", "/rules", Audience.ANYONE, rules),
    Route("GET", "/starter", Audience.ANYONE, lambda request: download(*chosen_starter(request))),
]


SAMPLE_TURN = 13
"""Late enough for the board to show something."""


def sample_turn(config: Config) -> Example:
    """A turn of a game of random moves. It has its own seed, and gives away no league game."""
    game, settings = config.game, replace(config.settings, seed=1, size=config.sizes[0])
    turns: list[Example] = []
    with game_code(game.name):
        state, chance = settings.new_game(game, config.seats), random.Random(0)
        greetings = [state.greeting_for(seat) for seat in range(config.seats)]
        while (seat := state.to_move) is not None and len(turns) < SAMPLE_TURN:
            before, position = tuple(state.board_seen_by(seat)), state.position()
            state.play(move := random_move(state, chance))
            # In a simultaneous game the board changes only once the whole round has answered.
            while is_mid_round(state):
                state.play(random_move(state, chance))
            after = tuple(state.board_seen_by(seat))
            turns.append(Example(before, move, after, "", position, greetings[seat]))
        # A short game is shown at its middle.
        return turns[len(turns) // 2 if state.to_move is None else -1]

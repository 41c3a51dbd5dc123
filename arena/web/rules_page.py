"""A game's rules or a problem's statement, for a site and a server alike."""

import random

from msgspec.structs import replace

from arena.pictures import with_pictures
from arena.referees.games.built_in.examples import Example, statement_examples
from arena.referees.games.loading import game_file, game_folder, rules_text
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import random_move
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.match.opening import has_legal_moves
from arena.tournaments.league.settings import Config

SAMPLE_TURN = 13
"""Late enough for the board to show something."""


def rules_values(config: Config) -> tuple[str, dict[str, object]]:
    """The template, and what it needs."""
    if config.is_problem:
        return "statement.html", {}
    game, statement = config.game, rules_text(config.game)
    if game_file(game):
        statement = with_pictures(str(statement), game_folder(game))
    return "rules.html", {
        "statement": statement,
        "examples": statement_examples(game),
        "sample": sample_turn(config) if has_legal_moves(game, config.settings) else None,
    }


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

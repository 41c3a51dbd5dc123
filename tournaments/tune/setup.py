"""The terms of a tuning, from the command line and from what was saved."""

from collections.abc import Mapping, Sequence
from typing import Any

from arena.errors import InputError
from arena.messages import joined, msg, translatable
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_version
from arena.referees.programs.program import Program
from arena.tournaments.compare.setup import changed_option, pair_settings
from arena.tournaments.tune.journal import Journal, Terms
from arena.tournaments.tune.parameters import Parameter, refuse_unfilled


def choose_terms(
    game: Rules,
    programs: Sequence[Program],
    parameters: tuple[Parameter, ...],
    by: str | None,
    options: Mapping[str, Any],
    journal: Journal,
) -> Terms:
    """`programs` are the bot and any opponent. A saved tuning supplies the options not given."""
    refuse_unfilled(programs[0], parameters)
    for opponent in programs[1:]:
        refuse_unfilled(opponent, ())
    given = {key: value for key, value in options.items() if value is not None}
    terms = Terms(
        game=game.name,
        game_version=game_version(game),
        settings=pair_settings(game, given),
        by=by or "margin",
        parameters=parameters,
        digests=tuple(program.digest for program in programs),
        specs=tuple(program.spec for program in programs),
    )
    if not (saved := journal.terms):
        return terms
    option = None
    if (saved.game, saved.game_version) != (terms.game, terms.game_version):
        problem = translatable("{file} was tuned in another game, or under other rules.")
    elif saved.digests[0] != terms.digests[0]:
        problem = translatable("{file} is for another bot, or the bot has changed since.")
    elif saved.digests != terms.digests:
        problem = translatable(
            "{file} was tuned against another opponent, or it has changed since."
        )
    elif set(saved.parameters) != set(parameters):
        problem = translatable("{file} has other parameters, ranges or starting values.")
    elif (
        option := "--by"
        if by not in (None, saved.by)
        else changed_option(game, saved.settings, given)
    ):
        problem = translatable("{file} was tuned with another {option}. Leave it out to go on.")
    else:
        return saved
    advice = msg("To start afresh, choose another folder for --save.")
    raise InputError(joined(msg(problem, file=journal.path, option=option), advice))

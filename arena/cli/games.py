"""`arena games`: what can be played and solved."""

import click

from arena.errors import ArenaError
from arena.messages import AnyText
from arena.referees.games.loading import game_names, has_openspiel, named_game, rules_text
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.puzzles.catalog import PUZZLES
from arena.translation import tr
from arena.views.text import listing


@click.command("games")
def command() -> None:
    """List the games and puzzles.

    \b
    Example:
      arena games
    """
    if has_openspiel():
        from arena.referees.games.openspiel.catalog import working_games

        # These many go first and by name alone, so that arena's own stay on the screen.
        names = " ".join(name.removeprefix(OPENSPIEL) for name in working_games())
        title = tr("OpenSpiel's games, each to be named as in openspiel:chess:")
        click.echo(f"{title}\n{click.wrap_text(names, 78, '  ', '  ')}\n")
    click.echo(listing(tr("Games:"), {name: _describe(name) for name in game_names()}))
    puzzles = {name: tr(puzzle.statement) for name, puzzle in PUZZLES.items()}
    click.echo(listing(tr("Puzzles:"), puzzles))
    click.echo(tr("Read one with: arena rules NAME"))


def _describe(name: str) -> AnyText:
    try:
        return rules_text(named_game(name))
    except ArenaError as error:  # one broken package mustn't hide the rest
        return tr("Unusable: {error}", error=error)

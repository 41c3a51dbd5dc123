"""`arena games`: what can be played and solved."""

import inspect

import click

from arena.referees.catalog import game_names, named_game
from arena.referees.puzzles.catalog import PUZZLES
from arena.views.text import listing


@click.command("games")
def command() -> None:
    """List the games and puzzles.

    \b
    Example:
      arena games
    """
    games = {name: inspect.getdoc(named_game(name)) or "" for name in game_names()}
    click.echo(listing("Games", games))
    click.echo(listing("Puzzles", {name: puzzle.statement for name, puzzle in PUZZLES.items()}))
    click.echo("Read one with: arena rules NAME")

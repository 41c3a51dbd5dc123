"""`arena rules`: a game's or a puzzle's statement."""

import inspect
import sys

import click

from arena.referees.games.loading import load_game
from arena.referees.puzzles.catalog import PUZZLES
from arena.views.common.text import console, printable


@click.command("rules")
@click.argument("game")
def command(game: str) -> None:
    """Print the rules and protocol of a game or a puzzle.

    \b
    Example:
      arena rules xonix
    """
    puzzle = PUZZLES.get(game.lower())
    text = printable(puzzle.statement if puzzle else inspect.getdoc(load_game(game)) or "")
    if sys.stdout.isatty():
        from rich.markdown import Markdown

        console().print(Markdown(text, hyperlinks=False))
    else:
        click.echo(text.rstrip())

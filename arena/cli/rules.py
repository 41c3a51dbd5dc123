"""`arena rules`: a game's or a puzzle's statement."""

import sys

import click
from rich.console import RenderableType

from arena.referees.games.extended import Rules
from arena.referees.games.loading import load_game, rules_text
from arena.referees.games.options import takes_a_file
from arena.referees.games.time_control import parse_time
from arena.referees.puzzles.catalog import PUZZLES
from arena.translation import tr, worded
from arena.views.limits import game_limits, problem_limits
from arena.views.reports.examples import game_examples, puzzle_examples
from arena.views.text import console, printable


@click.command("rules")
@click.argument("game")
def command(game: str) -> None:
    """Print the rules and protocol of a game or a puzzle.

    \b
    Example:
      arena rules xonix
    """
    if puzzle := PUZZLES.get(game.lower()):
        limits = problem_limits(puzzle.seconds, puzzle.memory)
        _print(f"{tr(puzzle.statement).rstrip()}\n\n{limits}", list(puzzle_examples(puzzle)))
    else:
        rules = load_game(game)
        _print(_statement(rules), list(game_examples(rules)))


def _print(statement: str, examples: list[RenderableType]) -> None:
    screen, text = console(), printable(statement)
    if sys.stdout.isatty():
        from rich.markdown import Markdown

        screen.print(Markdown(text, hyperlinks=False))
    else:
        click.echo(text.rstrip())
    if examples:
        screen.print("\n" + tr("Examples"), style="bold")
    for example in examples:
        screen.print("", example, sep="\n")


def _statement(game: Rules) -> str:
    """The game's own text, and then its limits and options."""
    options = [
        f"- `{name}=FILE`" if takes_a_file(game, name) else f"- `{name}={default}`"
        for name, default in game.default_options.items()
    ]
    heading = tr("Its options, for `--option`, with their defaults:")
    limits = game_limits(parse_time(game.time), game.memory, [game.size])
    text = worded(rules_text(game)).rstrip() + "\n\n" + tr("By default: {limits}", limits=limits)
    return "\n".join([text, *(["", heading, "", *options] if options else [])])

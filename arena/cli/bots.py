"""`arena bots`: the opponents that come with arena."""

import ast

import click

from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.programs.finding.find import bundled_bots
from arena.views.common.text import listing, one_line

LADDER = ["random", "greedy", "voronoi", "champion"]


def _strength(bot: str) -> int:
    """A bot that isn't on the ladder is listed after those that are."""
    return LADDER.index(bot) if bot in LADDER else len(LADDER)


@click.command("bots")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """List the bundled bots, weakest first.

    \b
    Example:
      arena bots xonix
    """
    for name in [load_game(game).name] if game else BUILT_IN:
        files = bundled_bots(name)
        if not files:
            click.echo(f"No bots come with {one_line(name)}.")
            continue
        texts = {
            bot: ast.get_docstring(ast.parse(files[bot].read_bytes())) or ""
            for bot in sorted(files, key=_strength)
        }
        click.echo(listing(f"{name}, in {next(iter(files.values())).parent}", texts))

"""`arena bots`: the opponents that come with arena."""

import ast
from contextlib import suppress
from pathlib import Path

import click

from arena.cli.common.help import look_up
from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.programs.house_bots import bundled_bots
from arena.translation import tr
from arena.views.text import listing, one_line


@click.command("bots")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """List the bundled bots, weakest first.

    \b
    Example:
      arena bots xonix
    """
    for rules in [load_game(game)] if game else BUILT_IN.values():
        files = bundled_bots(rules)
        texts = {bot: _summary(path) for bot, path in files.items()}
        folder = list(files.values())[-1].parent
        title = tr("{game}, in {folder}:", game=rules.name, folder=folder)
        click.echo(listing(one_line(title), texts))


def _summary(path: Path) -> str:
    """A Python bot's docstring. A house bot in another language has only its file's name."""
    with suppress(OSError, SyntaxError, ValueError):
        text = ast.get_docstring(ast.parse(path.read_bytes())) or path.name
        return look_up(text.partition("\n")[0])
    return path.name

"""`arena new`: a starter bot."""

import shlex

import click

from arena.referees.programs.languages import named_language
from arena.referees.programs.starters import write_starter
from arena.views.common.text import printable


@click.command("new")
@click.argument("game")
@click.argument("language")
@click.argument("path", required=False)
def command(game: str, language: str, path: str | None) -> None:
    """Write a short, working bot to start from. No file is ever overwritten.

    LANGUAGE is python, c, c++, java, pascal, rust or javascript. PATH is a file or a folder;
    without it, the file is bot.py, bot.cpp and so on, in the current folder.

    \b
    Examples:
      arena new xonix python
      arena new flood c++ bots/alice.cpp
    """
    game = game.lower()
    written = write_starter(game, named_language(language), path)
    bot = shlex.quote(f"./{written}" if str(written).startswith("-") else str(written))
    lines = [
        f"Wrote {written}. Next:",
        f"arena play {game} {bot} greedy",
        f"arena check {game} {bot}",
    ]
    click.echo(printable("\n  ".join(lines)))

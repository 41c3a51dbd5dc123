"""`arena new`: a starter bot, game or problem."""

from pathlib import Path

import click

from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.process.system import shell
from arena.referees.programs.languages.table import named_language
from arena.starters import write_game, write_problem, write_starter
from arena.translation import tr
from arena.views.text import printable


@click.command("new")
@click.argument("game")
@click.argument("language")
@click.argument("path", required=False)
def command(game: str, language: str, path: str | None) -> None:
    """Write a short, working bot to start from. No file is ever overwritten.

    LANGUAGE is python, c, c++, java, pascal, rust, javascript, go, c# or kotlin. PATH is a file or
    a folder; without it, the file is bot.py, bot.cpp and so on, in the current folder.

    `arena new game NAME` writes a working game of your own instead, as NAME.py.
    `arena new problem NAME` writes a working problem for `arena judge`, as the folder NAME.

    \b
    Examples:
      arena new xonix python
      arena new flood c++ bots/alice.cpp
      arena new openspiel:chess python
      arena new game nim
      arena new problem pair
    """
    if game.lower() == "game":
        file = _word(written := write_game(language, path))
        commands = [f"arena rules {file}", f"arena play {file} random random"]
    elif game.lower() == "problem":
        write_problem(written := Path(path or "", language))
        folder = _word(written)
        commands = [f"arena judge {folder} --verify", f"arena judge {folder} SOLUTION"]
    else:
        rules = load_game(game)
        bot = _word(written := write_starter(rules, named_language(language), path))
        game = rules.name if rules in BUILT_IN.values() else shell.quote(game)
        opponent = "greedy" if rules in BUILT_IN.values() else "random"
        players = " ".join([bot, *[opponent] * (rules.seats[0] - 1)])
        commands = [f"arena play {game} {players}", f"arena check {game} {bot}"]
    click.echo(printable("\n  ".join([tr("Wrote {file}. Next:", file=written), *commands])))


def _word(path: Path) -> str:
    return shell.quote(f"./{path}" if str(path).startswith("-") else str(path))

"""`arena new`: a starter bot, solution, game, referee or problem."""

from pathlib import Path

import click

from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.games.refereed import referee_of
from arena.referees.process.system import shell
from arena.referees.programs.languages.table import named_language
from arena.referees.puzzles.catalog import PUZZLES
from arena.starters import GAME_TOML, write_game, write_problem, write_referee, write_starter
from arena.tournaments.league.settings import problem_spec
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

    With a puzzle, or a problem's folder or archive, in place of GAME, it starts a solution.

    `arena new game NAME` writes a working game of your own instead, as NAME.py.
    `arena new problem NAME` writes a working problem for `arena judge`, as the folder NAME.

    `arena new referee LANGUAGE` writes a game whose referee is a program in c++, pascal or python:
    a game.toml, the referee, its rules and a bot. PATH is then their folder.

    \b
    Examples:
      arena new xonix python
      arena new flood c++ bots/alice.cpp
      arena new openspiel:chess python
      arena new fatalism pascal
      arena new game nim
      arena new referee c++ bids
      arena new problem pair
    """
    if game.lower() == "game":
        file = _word(written := write_game(language, path))
        commands = [f"arena rules {file}", f"arena play {file} random random"]
    elif game.lower() == "referee":
        bot = _word(write_referee(named_language(language), Path(path or "")))
        file = _word(written := Path(path or "", GAME_TOML))
        commands = [f"arena rules {file}", f"arena play {file} {bot} random"]
    elif game.lower() == "problem":
        write_problem(written := Path(path or "", language))
        folder = _word(written)
        commands = [f"arena judge {folder} --verify", f"arena judge {folder} SOLUTION"]
    elif (problem := _problem_name(game)) is not None:
        solution = _word(written := write_starter(problem, named_language(language), path))
        commands = [f"arena judge {problem or _word(Path(game))} {solution}"]
    else:
        rules = load_game(game)
        bot = _word(written := write_starter(rules, named_language(language), path))
        game = rules.name if rules in BUILT_IN.values() else shell.quote(game)
        opponent = "greedy" if rules in BUILT_IN.values() else "random"
        opponent = bot if referee_of(rules) else opponent  # It may list no moves for `random`.
        players = " ".join([bot, *[opponent] * (rules.seats[0] - 1)])
        commands = [f"arena play {game} {players}", f"arena check {game} {bot}"]
    click.echo(printable("\n  ".join([tr("Wrote {file}. Next:", file=written), *commands])))


def _problem_name(spec: str) -> str | None:
    """A puzzle's name, "" for a problem in a folder or an archive, and None for a game."""
    if (found := problem_spec(spec)) is None or found in PUZZLES:
        return found
    from arena.referees.judge.problems.opening import open_problem, open_workspace

    with open_workspace() as workspace:
        open_problem(spec, workspace)
    return ""


def _word(path: Path) -> str:
    return shell.quote(f"./{path}" if str(path).startswith("-") else str(path))

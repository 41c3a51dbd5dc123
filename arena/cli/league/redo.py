from pathlib import Path

import click

from arena.cli.common import options
from arena.errors import InputError
from arena.referees.process.system import shell
from arena.tournaments.league.changes import games_to_redo, redo_games
from arena.translation import tr, tr_plural
from arena.views.text import notice


@click.command("redo")
@options.folder
@click.argument("games", metavar="[ID]...", nargs=-1)
@click.option("--faults", is_flag=True, help="The games with a fault; with --bot, only its games.")
@click.option("--bot", metavar="NAME", help="This bot's games.")
@options.as_json
def command(
    folder: Path, games: tuple[str, ...], faults: bool, bot: str | None, as_json: bool
) -> None:
    """Mark games to be played again. Their old replays stay, under their old ids.

    \b
    Examples:
      arena league redo spring --faults
      arena league redo spring 17 18
    """
    redone = games_to_redo(folder, ids={_id(game) for game in games}, bot=bot, faults=faults)
    redo_games(folder, redone)
    if as_json:
        options.print_json({"games": [game.id for game in redone]})
    if not redone:
        notice(tr("No games match."))
        return
    message = tr_plural(
        "{n:,} game will be played again, by the server or by: {command}",
        "{n:,} games will be played again, by the server or by: {command}",
        len(redone),
        command=shell.join(["arena", "league", "run", str(folder)]),
    )
    notice(message)


def _id(game: str) -> int:
    """`league games` prints an id as DIR:ID, so that is taken too."""
    id = game.rpartition(":")[2]
    if not id.isdecimal() or len(id) > 18:
        raise InputError(tr("{id!r} is not a game's id. `arena league games` lists them.", id=game))
    return int(id)

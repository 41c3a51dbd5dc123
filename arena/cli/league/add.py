from pathlib import Path

import click

from arena.cli.common import options
from arena.errors import InputError
from arena.referees.process.system import shell
from arena.tournaments.league.changes import refuse_if_closed
from arena.tournaments.league.editing import add_bots
from arena.tournaments.league.league import open_league
from arena.tournaments.league.roster import listing
from arena.tournaments.league.stored_bots import find_bots
from arena.translation import tr
from arena.views.text import notice


@click.command("add")
@options.folder
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
def command(folder: Path, bots: tuple[str, ...]) -> None:
    """Enter more bots. The next run plays only the games that are new.

    \b
    Example:
      arena league add spring carol.cpp house=greedy
    """
    with open_league(folder) as league:
        taken = [entrant.name for entrant in league.entrants]
    refuse_if_closed(league.config)
    new = listing(find_bots(bots, league.game), league.game, folder)
    for bot in new:
        if bot.name in taken:
            raise InputError(
                tr(
                    "{name!r} is in this league already. If its file has changed, just run"
                    " the league. If this is another bot, name it, as NAME=BOT.",
                    name=bot.name,
                )
            )
    # This raises if the league would have too many games.
    league.config.schedule([*league.names, *(bot.name for bot in new)])
    add_bots(folder, new)
    names = ", ".join(bot.name for bot in new)
    notice(
        tr(
            "Added {names}. To play: arena league run {folder}",
            names=names,
            folder=shell.quote(str(folder)),
        )
    )

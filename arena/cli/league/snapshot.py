from pathlib import Path

import click

from arena.cli.common import options
from arena.referees.process.system import shell
from arena.tournaments.league.changes import keep_version
from arena.tournaments.league.settings import read_config
from arena.tournaments.league.stored_bots import find_bot
from arena.translation import tr
from arena.views.text import notice, one_line


@click.command("snapshot")
@options.folder
@click.argument("bot")
@click.option("--note", default="", metavar="TEXT", help="What is new in this version.")
def command(folder: Path, bot: str, note: str) -> None:
    """Keep BOT as it is now, as a row of its own. The next run plays only its games.

    A snapshot of bot.cpp is named bot-v1, then bot-v2, and DIR:bot-v1 is a BOT anywhere.

    \b
    Example:
      arena league snapshot bench bot.cpp --note "counts the room that is left"
    """
    program = find_bot(bot, read_config(folder).game)
    name, is_new = keep_version(folder, program, one_line(" ".join(note.split())))
    if is_new:
        quoted = shell.quote(str(folder))
        notice(tr("Kept as {name}. To play: arena league run {folder}", name=name, folder=quoted))
    else:
        notice(tr("Nothing has changed since {name}, so there is no new version.", name=name))

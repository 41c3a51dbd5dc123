from pathlib import Path

import click

from arena.cli.common import options
from arena.referees.process.system import shell
from arena.tournaments.league.club_folder import create_club
from arena.translation import tr
from arena.views.text import notice


@click.command("new")
@options.folder
def command(folder: Path) -> None:
    """Start a club in DIR. Each league that is made in DIR, or moved there, is one of its tasks.

    \b
    Example:
      arena club new school
    """
    create_club(folder, tr("An arena club. Each league in this folder is one of its tasks."))
    quoted = shell.quote(str(folder))
    notice(tr("To invite the class and set a task: arena serve {folder}", folder=quoted))

from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.contest.renaming import rename
from arena.translation import tr
from arena.views.text import notice, one_line


@click.command("rename")
@options.folder
@click.argument("old")
@click.argument("new")
@click.option("--merge", is_flag=True, help="NEW is here already, and is the same person.")
def command(folder: Path, old: str, new: str, merge: bool) -> None:
    """Give OLD the name NEW, with their games, versions and card. In a club, it is for all tasks.

    \b
    Examples:
      arena league rename spring "Смирнова Анна" "Анна Смирнова" --merge
      arena club rename school bob "Bob Lee"
    """
    rename(folder, old, new, merge=merge)
    notice(one_line(tr("{old} is now {new}.", old=old, new=new)))

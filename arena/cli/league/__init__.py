"""`arena league`. As with the main commands, each is imported only when it runs."""

import click

from arena.cli.common.help import LazyGroup
from arena.messages import translatable

COMMANDS = {
    "new": translatable("Start a league."),
    "add": translatable("Enter more bots."),
    "snapshot": translatable("Keep a bot as it is now, as a row of its own."),
    "source": translatable("Get a stored bot's files back."),
    "remove": translatable("Take bots out. Their games stay stored."),
    "invite": translatable("Print a personal link for each entrant."),
    "submit": translatable("Hand in a new version for an entrant."),
    "rename": translatable("Give someone a new name, or merge two."),
    "similar": translatable("List the entries that look copied."),
    "redo": translatable("Mark games to be played again."),
    "run": translatable("Play whatever is missing."),
    "close": translatable("Close a contest, and play its deciding table."),
    "table": translatable("Print the table."),
    "games": translatable("List the games that count."),
    "site": translatable("Publish the league as a static site."),
    "backup": translatable("Write a sound copy, even while it is served."),
    "season": translatable("Add up the points of several leagues."),
}


@click.group("league", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Host a league. It lives in a folder, and can be stopped and run again.

    \b
    Example:
      arena league new spring xonix --entries handed-in/ --time 0.1 --run
    """

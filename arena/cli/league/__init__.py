"""`arena league`. As with the main commands, each is imported only when it runs."""

import click

from arena.cli.common.lazy import LazyGroup

COMMANDS = {
    "new": "Start a league.",
    "add": "Enter more bots.",
    "remove": "Take bots out. Their games stay stored.",
    "invite": "Print a personal link for each entrant.",
    "submit": "Hand in a new version for an entrant.",
    "redo": "Mark games to be played again.",
    "run": "Play whatever is missing.",
    "table": "Print the table.",
    "games": "List the games that count.",
    "site": "Publish the league as a static site.",
    "season": "Add up the points of several leagues.",
}


@click.group("league", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Host a league. It lives in a folder, and can be stopped and run again.

    \b
    Example:
      arena league new spring xonix --entries handed-in/ --time 0.1 --run
    """

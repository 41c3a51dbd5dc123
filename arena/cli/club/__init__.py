"""`arena club`. Those of its commands that a league has too are the league's own."""

import click

from arena.cli.common.help import LazyGroup
from arena.messages import translatable

COMMANDS = {
    "new": translatable("Start a club."),
    "invite": translatable("Print a personal link for each entrant."),
    "rename": translatable("Give someone a new name, or merge two."),
    "table": translatable("Print the term's table."),
    "site": translatable("Publish the term as a static site."),
    "backup": translatable("Write a sound copy, even while it is served."),
}


@click.group("club", cls=LazyGroup, package=__name__, summaries=COMMANDS)
def command() -> None:
    """Run a term. A club is a folder of leagues that share their people.

    \b
    Examples:
      arena club new school
      arena league new school/october xonix greedy --time 0.1
      arena serve school
    """

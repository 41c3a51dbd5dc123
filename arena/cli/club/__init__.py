"""`arena club`. Those of its commands that a league has too are the league's own."""

import click

from arena.cli import league
from arena.cli.common.help import LazyGroup
from arena.messages import translatable

COMMANDS = {
    "new": translatable("Start a club."),
    "invite": league.COMMANDS["invite"],
    "rename": league.COMMANDS["rename"],
    "table": translatable("Print the term's table."),
    "site": translatable("Publish the term as a static site."),
    "backup": league.COMMANDS["backup"],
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

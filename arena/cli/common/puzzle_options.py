"""The shared options that apply to a puzzle's solutions."""

import click

from arena.cli.common import options

_time = click.option("--time", metavar="SPEC", help="Seconds a test (1 by default), or off.")
_startup = click.option(
    "--startup", type=float, metavar="SECONDS", help="Time to load before reading; 2 by default."
)


def limits(command: options.Command) -> options.Command:
    """Add the options that `choose_limits` takes, under the same names."""
    for option in (options.sandbox, options.debug, options.memory, _startup, _time):
        command = option(command)
    return command

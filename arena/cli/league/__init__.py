"""`arena league`. As with the main commands, each is imported only when it runs."""

import importlib

import click

# Each is the `command` of the module with its name.
COMMANDS = {
    "new": "Start a league.",
    "add": "Enter more bots.",
    "remove": "Take bots out. Their games stay stored.",
    "run": "Play whatever is missing.",
    "table": "Print the table.",
    "games": "List the games that count.",
    "site": "Publish the league as a static site.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group("league", cls=_Commands)
def command() -> None:
    """Host a round-robin league. It lives in a folder, and can be stopped and run again.

    \b
    Example:
      arena league new spring xonix --entries handed-in/ --time 0.1 --run
    """

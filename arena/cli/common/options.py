"""Options that mean the same wherever they apply. None stands for "not given"."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from arena.referees.process.sandboxing import choose_sandbox
from arena.translation import tr
from arena.views.text import notice

Command = TypeVar("Command", bound=Callable[..., Any])

_JSON_STREAM = "arena.json"

seed = click.option("--seed", type=int, metavar="N", help="Fix all that arena draws at random.")
time = click.option(
    "--time", metavar="SPEC", help="Seconds a move (0.1), moves/seconds (10/10), or off."
)
startup = click.option(
    "--startup", type=float, metavar="SECONDS", help="Extra time for a first move; 2 by default."
)
memory = click.option(
    "--memory", type=int, metavar="MB", help="The limit for a program and all its children."
)
size = click.option("--size", metavar="ROWSxCOLS", help="The board, where the game has a choice.")
sizes = click.option(
    "--size", "sizes", multiple=True, metavar="ROWSxCOLS", help="A board. Repeat it for several."
)
opening = click.option(
    "--opening", type=int, metavar="N", help="Draw each seat's first N moves from the seed."
)
game_options = click.option(
    "--option",
    "typed_options",
    multiple=True,
    metavar="NAME=VALUE",
    help="One of the game's own options, which `arena rules` lists.",
)
debug = click.option(
    "--debug", is_flag=True, help="Build with run-time checks, and lift the memory limit."
)
forgive_flush = click.option(
    "--forgive-flush", is_flag=True, help="Let bots that forget to flush play."
)
sandbox = click.option(
    "--sandbox/--no-sandbox", default=None, help="Keep programs from other files and the network."
)


def _reserve_stdout(context: click.Context, option: click.Parameter, given: bool) -> bool:
    """Under --json all else goes to stderr, even what a game's own code prints."""
    if given and not context.resilient_parsing:
        context.meta[_JSON_STREAM] = sys.stdout
        context.with_resource(redirect_stdout(sys.stderr))
    return given


as_json = click.option(
    "--json", "as_json", is_flag=True, callback=_reserve_stdout, help="Print one JSON document."
)


def settings(command: Command, board: Callable[[Command], Command] = size) -> Command:
    """Add the options that `choose_settings` takes, under the same names."""
    limits = (time, startup, memory)
    options = (seed, *limits, board, opening, game_options, debug, forgive_flush, sandbox)
    for option in reversed(options):
        command = option(command)
    return command


def settings_with_sizes(command: Command) -> Command:
    return settings(command, sizes)


def use_sandbox(asked: bool | None, *, default: bool, handed_in: bool = False) -> bool:
    """Settle `--sandbox`, and say what this machine can't enforce. Call it once a command."""
    on, remarks = choose_sandbox(asked, default=default, handed_in=handed_in)
    for remark in remarks:
        notice(remark)
    return on


def print_json(document: object) -> None:
    """NaN and infinity come out as null."""
    click.echo(msgspec.json.encode(document), click.get_current_context().meta[_JSON_STREAM])


def refuse_two_formats(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError(tr("Give --json or --csv, not both."))


folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
as_csv = click.option("--csv", "as_csv", is_flag=True, help="Print the table for a spreadsheet.")
excel = click.option(
    "--excel",
    is_flag=True,
    help="Print CSV with semicolons and decimal commas, as Excel expects in a Russian locale.",
)

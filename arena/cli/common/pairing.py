"""What `compare` and `tune` share."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import click
from click.core import ParameterSource

from arena.referees.games.extended import Rules
from arena.referees.process.system import shell
from arena.referees.records.settings import Settings
from arena.tournaments.lab.fault_folder import FaultFolder
from arena.tournaments.lab.pair_league import pair_seats
from arena.tournaments.league.forecast import long_game
from arena.translation import tr
from arena.views.notes import LONG_SECONDS, span
from arena.views.text import notice

MEASURES = click.Choice(["wins", "margin"])


def command_by_margin(without: Collection[str]) -> str:
    """The command that is running, with --by margin, and less the options with these names."""
    context = click.get_current_context()
    words = context.command_path.split()
    for parameter in context.command.params:
        name = parameter.name or ""
        if (
            name in (*without, "by")
            or context.get_parameter_source(name) is not ParameterSource.COMMANDLINE
        ):
            continue
        value = context.params[name]
        if isinstance(parameter, click.Argument):
            words += value if isinstance(value, tuple) else [value]
        elif isinstance(value, bool):
            words.append(parameter.opts[0] if value else parameter.secondary_opts[0])
        else:
            for each in value if isinstance(value, tuple) else [value]:
                words += [parameter.opts[0], str(each)]
    return shell.join([*words, "--by", "margin"])


def warn_if_long(game: Rules, settings: Settings, games: int, slots: int) -> None:
    turns = games * long_game(game, pair_seats(game), settings)
    seconds = turns * settings.control.average / max(1, slots)
    if LONG_SECONDS < seconds < float("inf"):
        notice(
            tr("At the full allowance that could take {time}: --time sets it.", time=span(seconds))
        )


@contextmanager
def keeping_faults() -> Iterator[FaultFolder]:
    """However the block ends, it says where the games with faults are, if there were any."""
    faults = FaultFolder()
    try:
        yield faults
    finally:
        if faults.path:
            notice(tr("The replays of the games with faults are in {folder}.", folder=faults.path))

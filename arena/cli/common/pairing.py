"""What `compare` and `tune` share."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click
from click.core import ParameterSource

from arena.referees.process.system import shell
from arena.tournaments.lab.fault_folder import FaultFolder
from arena.translation import tr
from arena.views.notes import LONG_SECONDS, rough_time
from arena.views.reports.progress import Progress
from arena.views.text import notice

MEASURES = click.Choice(["wins", "margin"])
SETTLING_SECONDS = 20

T = TypeVar("T")

against = click.option(
    "--against",
    multiple=True,
    metavar="BOT",
    help="Play against this opponent, and not head to head. Repeat it for a field of several.",
)
seats = click.option(
    "--seats", type=int, metavar="N", help="Players in a game, where that is a choice."
)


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


def advising_on_time(games: Iterator[T], progress: Progress) -> Iterator[T]:
    """Pass the games on, and say once if their own pace shows that the run is a long one."""
    started, told = time.monotonic(), False
    for game in games:
        yield game
        # The first games also start the workers, and so are no guide.
        settled = time.monotonic() > started + SETTLING_SECONDS
        if settled and not told and (left := progress.seconds_left() or 0) > LONG_SECONDS:
            told = True
            notice(
                tr(
                    "At this pace it could take {time}. A shorter --time is quicker.",
                    time=rough_time(left),
                )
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

"""What the commands that play many games share."""

from collections.abc import Iterable

import click

from arena.messages import joined
from arena.referees.process.system import usable_cores
from arena.referees.programs.program import Program
from arena.translation import tr_plural
from arena.views.text import notice

MAX_JOBS = 256


def _warn_of_crowding(
    context: click.Context, option: click.Parameter, jobs: int | None
) -> int | None:
    if jobs and jobs > (cores := usable_cores()):
        notice(
            tr_plural(
                "Warning: -j {jobs} is more than this machine's {n} core. The games will end no"
                " sooner, and bots that watch the wall clock will get less done.",
                "Warning: -j {jobs} is more than this machine's {n} cores. The games will end no"
                " sooner, and bots that watch the wall clock will get less done.",
                cores,
                jobs=jobs,
            )
        )
    return jobs


jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    callback=_warn_of_crowding,
    help="Games at once; one for each core by default.",
)
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here."
)


def tell_warnings(programs: Iterable[Program]) -> None:
    for program in programs:
        for warning in program.warnings:
            notice(joined(program.name, warning, by=": "))

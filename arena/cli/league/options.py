"""The arguments and options that the league commands and `compare` share."""

from pathlib import Path

import click

MAX_JOBS = 256

folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Games at once; one for each core by default.",
)
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here."
)

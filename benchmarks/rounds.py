"""Whether a league with no options puts five flood bots of known strength in their true order."""

import json
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from benchmarks.strength import arena

BOT = Path(__file__).with_name("bots") / "slipping.c"
PERCENTS = (0, 15, 30, 45, 60)


@click.command()
@click.option("--seeds", default=20)
def main(seeds: int) -> None:
    bots = [f"slips-{percent}={BOT} {percent}" for percent in PERCENTS]
    right, rounds, endings, began = 0, [], Counter[str](), time.monotonic()
    for seed in range(1, seeds + 1):
        with tempfile.TemporaryDirectory() as folder:
            options = ("--seed", seed, "--run", "--json")
            table = json.loads(arena("league", "new", Path(folder, "L"), "flood", *bots, *options))
        order = tuple(int(row["name"].removeprefix("slips-")) for row in table["standings"])
        right += order == PERCENTS
        rounds.append(table["rounds"])
        endings[table["ended_by"]] += 1
        click.echo(f"seed {seed}: {order} after {table['rounds']} rounds", err=True)
    click.echo(
        f"The true order for {right} seeds of {seeds}, after a median of"
        f" {statistics.median(rounds):g} rounds and at most {max(rounds)}, in"
        f" {(time.monotonic() - began) / seeds:.0f} s a league. Ended by: {dict(endings)}"
    )


if __name__ == "__main__":
    main()

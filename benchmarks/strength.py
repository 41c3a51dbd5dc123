"""Whether each bundled bot beats the one below it, measured by leagues that arena plays.

A round is one random opening, played once from each seat. Its games are not independent, so the
95% intervals count rounds.
"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

LADDER = ("random", "greedy", "voronoi", "champion")
OPENING = 4
TARGET = 0.75
Z = 1.96

PAIRINGS = {
    **{
        f"{game}-{upper}": (game, (upper, lower))
        for game in ("xonix", "flood")
        for lower, upper in pairwise(LADDER)
    },
    "flood-four": ("flood", LADDER[::-1]),
    "flood-three-voronoi": ("flood", ("champion", "a=voronoi", "b=voronoi", "c=voronoi")),
    "flood-two-voronoi": ("flood", ("champion", "a=voronoi", "b=voronoi")),
}
"""The game and the bots. The first bot should win."""

Round = list[dict[str, dict[str, Any]]]
"""For each of a round's games, the players' results by name."""


def arena(*arguments: object) -> str:
    command = [str(Path(sys.executable).with_name("arena")), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(done.stderr)
    return done.stdout


def play(game: str, bots: tuple[str, ...], games: int, options: list[object]) -> list[Round]:
    shape = ["--seats", len(bots), "--rounds", math.ceil(games / len(bots)), "--opening", OPENING]
    with tempfile.TemporaryDirectory() as folder:
        league = Path(folder, "league")
        arena("league", "new", league, game, *bots, *shape, *options, "--run")
        played = json.loads(arena("league", "games", league, "--json"))["games"]
    rounds: dict[int, Round] = defaultdict(list)
    for result in played:
        rounds[result["round"]].append({player["name"]: player for player in result["players"]})
    return list(rounds.values())


def wilson(share: float, trials: int) -> tuple[float, float]:
    centre = share + Z**2 / (2 * trials)
    spread = Z * math.sqrt(share * (1 - share) / trials + (Z / (2 * trials)) ** 2)
    return (centre - spread) / (1 + Z**2 / trials), (centre + spread) / (1 + Z**2 / trials)


def duel(rounds: list[Round], upper: str, lower: str) -> str:
    ranks = [(game[upper]["rank"], game[lower]["rank"]) for games in rounds for game in games]
    wins, losses = sum(a < b for a, b in ranks), sum(a > b for a, b in ranks)
    draws = len(ranks) - wins - losses
    share = (wins + draws / 2) / len(ranks)
    low, high = wilson(share, len(rounds))
    return (
        f"{upper} scores {share:.1%} ({low:.1%} to {high:.1%}) against {lower},"
        f" +{wins} ={draws} -{losses} (target {TARGET:.0%}: {verdict(share >= TARGET)})"
    )


def crowd(rounds: list[Round], first: str) -> str:
    cells = {
        name: [statistics.mean(game[name]["score"] for game in games) for games in rounds]
        for name in rounds[0][0]
    }
    names = sorted(cells, key=lambda name: -sum(cells[name]))
    means = ", ".join(
        f"{name} {statistics.mean(cells[name]):.1f}"
        f" ± {Z * statistics.stdev(cells[name]) / math.sqrt(len(rounds)):.1f}"
        for name in names
    )
    return f"cells a game: {means} (target {first} highest: {verdict(names[0] == first)})"


def verdict(met: bool) -> str:
    return "met" if met else "missed"


@click.command()
@click.option("--games", type=click.IntRange(8), default=200, show_default=True, help="A pairing.")
@click.option("--jobs", "-j", type=click.IntRange(1), help="Games at once.")
@click.option("--only", type=click.Choice(list(PAIRINGS)), multiple=True, help="A pairing to run.")
@click.option("--time", "control", default="0.1", show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(games: int, jobs: int | None, only: tuple[str, ...], control: str, seed: int) -> None:
    """Measure the ladder of bundled bots."""
    options: list[object] = ["--time", control, "--seed", seed, *(["-j", jobs] if jobs else [])]
    for pairing in only or PAIRINGS:
        started, (game, bots) = time.monotonic(), PAIRINGS[pairing]
        rounds = play(game, bots, games, options)
        results = [players for played in rounds for players in played]
        faults = sum(player["status"] != "ok" for result in results for player in result.values())
        print(f"{pairing}: {duel(rounds, *bots) if len(bots) == 2 else crowd(rounds, bots[0])}")
        print(
            f"  {len(results)} games in {time.monotonic() - started:.0f} s,"
            f" {faults} faults (target 0: {verdict(not faults)})",
            flush=True,
        )


if __name__ == "__main__":
    main()

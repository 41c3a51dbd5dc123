"""A league of 100 bots and over 100,000 stored games: its table, an idle run, and a run's memory.

The stored games are a few real ones, filed again and again, since only their number matters.
"""

import json
import os
import tempfile
from contextlib import chdir
from functools import cache, partial
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from arena.tournaments.executors.base import Played
from arena.tournaments.league.entrants import labelled
from arena.tournaments.league.league import League, open_league
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.settings import read_config
from arena.tournaments.league.store import Store
from benchmarks.measuring import ARENA, BOTS, medians, report, run

BOT_COUNT, ROUNDS, TO_PLAY = 100, 11, 200
FOLDER = Path("league")


@cache
def sample_games() -> list[Played]:
    run(ARENA, "league", "new", "sample", "xonix", "a=random", "b=random", "--rounds", 10, "--run")
    with open_league(Path("sample")) as league:
        return [Played.of(league.record(game)) for game in league.games()]


def make_league() -> None:
    """All but the last TO_PLAY games are stored."""
    Path("entries").mkdir()
    source = (BOTS / "trivial.c").read_text()
    for number in range(BOT_COUNT):
        Path(f"entries/bot{number}.c").write_text(f"{source}// {number}\n")
    run(ARENA, "league", "new", FOLDER, "xonix", "--entries", "entries", "--rounds", ROUNDS)
    config, samples = read_config(FOLDER), cycle(sample_games())
    entrants = labelled(read_roster(FOLDER, config).entrants, [])
    with Store(FOLDER, write=True) as store:
        store.enter(entrants)
        league = League(config, entrants, store)
        for number, fixture in zip(
            range(league.schedule.games - TO_PLAY), league.schedule, strict=False
        ):
            sample = next(samples)
            summary = replace(sample.summary, fingerprint=number.to_bytes(8))
            league.add(fixture, replace(sample, summary=summary))
    run(ARENA, "league", "run", FOLDER, "--dry-run")  # builds the bots


def seconds(command: str) -> float:
    return run(ARENA, "league", command, FOLDER).seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        make_league()
        last = run(ARENA, "league", "run", FOLDER, "--json")
        table = json.loads(last.stdout)
        assert not table["provisional"]
        report("League", f"{len(table['standings'])} bots, {table['games']:,} games")
        times = medians({command: partial(seconds, command) for command in ("table", "run")}, 5)
    report("league table", f"{times['table']:.2f} s", "under 2 s", times["table"] < 2)
    report("league run, nothing to play", f"{times['run']:.2f} s", "under 3 s", times["run"] < 3)
    peak = last.peak_mb
    report("league run, largest process", f"{peak:.0f} MB", "under 200 MB", peak < 200)


if __name__ == "__main__":
    main()

import shlex
from functools import partial
from pathlib import Path

import click

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.cli.league.table import print_table
from arena.errors import RefereeError
from arena.referees.process.linux.cores import usable_cores
from arena.tournaments.executors.base import Executor, Unplayed
from arena.tournaments.league import store
from arena.tournaments.league.config import Config, read_config
from arena.tournaments.league.forecast import core_seconds
from arena.tournaments.league.league import League
from arena.tournaments.league.roster import Roster, read_roster
from arena.tournaments.league.run import build_entrants, open_executor, play_missing, writable_store
from arena.tournaments.league.store import Store
from arena.tournaments.results.standings import Tally
from arena.views.common.league_notes import absence, forecast
from arena.views.common.text import count, notice, printable
from arena.views.reports.progress import Progress, live_table


@click.command("run")
@league_options.folder
@league_options.jobs
@click.option("--dry-run", is_flag=True, help="Build the bots and count the games, but play none.")
@league_options.cluster
@options.as_json
def command(
    folder: Path, jobs: int | None, dry_run: bool, cluster: str | None, as_json: bool
) -> None:
    """Play the games that are missing, and print the table. It is safe to stop at any moment.

    \b
    Example:
      arena league run spring -j 4
    """
    if not dry_run:
        run_league(folder, jobs=jobs, cluster=cluster, as_json=as_json)
        return
    config = _settled(read_config(folder))
    roster = _roster(folder, config)
    with (
        open_executor(config, jobs, cluster, notice) as executor,
        Store(folder / store.FILE, write=False) as games,
    ):
        league = League(config, build_entrants(roster, executor, games), games)
        tell_plan(league, league.schedule.games - league.tally().games, executor.slots)
        if as_json:
            print_table(league, league.table(), as_json=True)


def run_league(folder: Path, *, jobs: int | None, cluster: str | None, as_json: bool) -> None:
    config = _settled(read_config(folder))
    with writable_store(folder) as games:
        roster = _roster(folder, config)
        with open_executor(config, jobs, cluster, notice) as executor:
            entrants = build_entrants(roster, executor, games)
            games.enter(entrants)
            league = League(config, entrants, games)
            tally = league.tally()
            missing = league.schedule.games - tally.games
            tell_plan(league, missing, executor.slots, aside=True)
            if missing:
                _play(folder, league, tally, executor)
        # The running tally can't tell repeats, so the table is read afresh.
        table = league.table() if missing else tally.table(league.game.name, league.schedule.games)
        print_table(league, table, as_json=as_json)
    if table.provisional:
        raise RefereeError(
            f"{count(table.scheduled - table.games, 'game')} could not be played, and no bot is"
            " penalised. The next run tries again."
        )


def tell_plan(league: League, missing: int, cores: int | None, *, aside: bool = False) -> None:
    """Who can't play, and how much there is to do. `aside` keeps it off stdout."""
    lines = [absence(entrant) for entrant in league.absent]
    if len(league.playing) < league.config.seats:
        lines.append(
            f"A game needs {league.config.seats} bots, and {len(league.playing)} can play."
            " Enter more with `arena league add`."
        )
    seconds = core_seconds(league.config, missing) if missing else 0
    lines.append(forecast(missing, seconds, cores or usable_cores()))
    click.echo(printable("\n".join(lines)), err=aside)


def _settled(config: Config) -> Config:
    return config.sandboxed(options.use_sandbox(config.sandbox, default=True))


def _roster(folder: Path, config: Config) -> Roster:
    roster = read_roster(folder, config)
    config.schedule(program.name for program in roster.programs)  # too large a one is refused now
    for remark in roster.remarks:
        notice(remark)
    for program in roster.programs:
        for warning in program.warnings:
            notice(f"{program.name}: {warning}")
    return roster


def _play(folder: Path, league: League, tally: Tally, executor: Executor) -> None:
    indexes = {name: index for index, name in enumerate(league.names)}
    progress = Progress(tally.games, league.schedule.games)
    try:
        with progress.shown(partial(live_table, tally)):
            for job, game in play_missing(league, executor):
                if isinstance(game, Unplayed):
                    progress.failed(job, game)
                else:
                    tally.add([indexes[name] for name in game.names], game.summary)
                    progress.played(game, f"{folder}:{game.id}")
    except KeyboardInterrupt:
        notice(
            f"The finished games are kept. To go on: arena league run {shlex.quote(str(folder))}"
        )
        raise

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import click

from arena.cli.common import options, workers
from arena.cli.league import options as league_options
from arena.cli.league.table import print_table
from arena.errors import RefereeError
from arena.referees.process.system import shell, usable_cores
from arena.tournaments.league.league import League
from arena.tournaments.league.overviews.bracket import read_bracket
from arena.tournaments.league.overviews.forecast import core_seconds
from arena.tournaments.league.run import (
    Finished,
    GameFailed,
    GamePlayed,
    Planned,
    run_league,
    writable_store,
)
from arena.tournaments.league.settings.reading import read_config
from arena.tournaments.submissions.playing import has_waiting
from arena.translation import tr, tr_plural
from arena.views.common.league_notes import absence, forecast
from arena.views.common.text import notice, printable
from arena.views.reports.tournaments.progress import Progress, live_table


@click.command("run")
@league_options.folder
@workers.jobs
@click.option("--dry-run", is_flag=True, help="Build the bots and count the games, but play none.")
@workers.cluster
@options.as_json
def command(
    folder: Path, jobs: int | None, dry_run: bool, cluster: str | None, as_json: bool
) -> None:
    """Play the games that are missing, and print the table. It is safe to stop at any moment.

    \b
    Example:
      arena league run spring -j 4
    """
    run_and_print(folder, jobs=jobs, cluster=cluster, as_json=as_json, dry_run=dry_run)


def run_and_print(
    folder: Path, *, jobs: int | None, cluster: str | None, as_json: bool, dry_run: bool = False
) -> None:
    config = read_config(folder)
    config = config.sandboxed(options.use_sandbox(config.sandbox, default=True))
    if not dry_run and has_waiting(folder):
        _check_waiting(folder, config.settings.sandbox)
    events = run_league(folder, config, notice, jobs=jobs, cluster=cluster, dry_run=dry_run)
    with closing(events), ExitStack() as display:
        for event in events:
            match event:
                case Planned(league, tally, slots):
                    cores = slots if cluster else cores_for(slots)
                    tell_plan(league, event.missing, cores, aside=not dry_run)
                    progress = Progress(tally.games, league.schedule.games)
                    if event.missing and not dry_run:
                        display.enter_context(_resume_hint(folder))
                        display.enter_context(progress.shown(partial(live_table, tally)))
                case GamePlayed(game):
                    progress.played(game, f"{folder}:{game.id}")
                case GameFailed(job, failure):
                    progress.failed(job, failure)
                case Finished(league, table):
                    display.close()
                    if as_json or not dry_run:
                        print_table(league, table, read_bracket(league), as_json=as_json)
    if table.provisional and not dry_run:
        raise RefereeError(
            tr_plural(
                "{n:,} game could not be played, and no bot is penalised. The next run tries"
                " again.",
                "{n:,} games could not be played, and no bot is penalised. The next run tries"
                " again.",
                table.scheduled - table.games,
            )
        )


def _check_waiting(folder: Path, sandbox: bool) -> None:
    """A server that was stopped may have left uploads unchecked, and they were in time."""
    from arena.tournaments.contest.contest import Contest
    from arena.views.reports.games.submission import verdict_line

    with writable_store(folder), Contest(folder, sandbox=sandbox, tell=notice) as contest:
        for submission in contest.uploads.check_waiting():
            notice(verdict_line(submission))


def tell_plan(league: League, missing: int, cores: int, *, aside: bool = False) -> None:
    """Who can't play, and how much there is to do. `aside` keeps it off stdout."""
    lines = [absence(entrant) for entrant in league.absent]
    if len(league.playing) < league.config.seats:
        lines.append(
            tr(
                "A game needs {seats} bots, and {playing} can play. Enter more with `arena"
                " league add`.",
                seats=league.config.seats,
                playing=len(league.playing),
            )
        )
    seconds = core_seconds(league.config, missing) if missing else 0
    lines.append(forecast(missing, seconds, cores))
    click.echo(printable("\n".join(lines)), err=aside)


def cores_for(jobs: int | None) -> int:
    """How many of this machine's cores so many games at once keep busy."""
    return min(jobs or usable_cores(), usable_cores())


@contextmanager
def _resume_hint(folder: Path) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        notice(
            tr(
                "The finished games are kept. To go on: arena league run {folder}",
                folder=shell.quote(str(folder)),
            )
        )
        raise

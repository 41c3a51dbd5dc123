from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, workers
from arena.cli.common.workers import tell_warnings
from arena.cli.league.table import print_table
from arena.errors import RefereeError
from arena.referees.games.loading import game_file
from arena.referees.process.system import shell, usable_cores
from arena.tournaments.executors.base import Played
from arena.tournaments.league.contest_db import read_submitted
from arena.tournaments.league.editing import fix_settings, fix_versions
from arena.tournaments.league.engine import Engine, league_lock
from arena.tournaments.league.finalists import FINALISTS_FOLDER
from arena.tournaments.league.forecast import core_seconds
from arena.tournaments.league.league import League
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.rounds import BUDGET_SECONDS, VERSION_GAMES
from arena.tournaments.league.settings import Config, read_config
from arena.tournaments.league.snapshot import Snapshot
from arena.tournaments.results.standings import Tally
from arena.translation import tr, tr_plural
from arena.views.notes import absence, forecast
from arena.views.reports.progress import Progress, live_table
from arena.views.text import notice, printable


@click.command("run")
@options.folder
@workers.jobs
@click.option("--dry-run", is_flag=True, help="Build the bots and count the games, but play none.")
@workers.cluster
@options.sandbox
@options.as_json
def command(folder: Path, sandbox: bool | None, **given: Any) -> None:
    """Play the games that are missing, and print the table. It is safe to stop at any moment.

    \b
    Example:
      arena league run spring -j 4
    """
    run_and_print(folder, confined=league_sandbox(folder, read_config(folder), sandbox), **given)


def run_and_print(
    folder: Path,
    *,
    jobs: int | None,
    cluster: str | None,
    confined: bool,
    as_json: bool,
    dry_run: bool = False,
    close: bool = False,
) -> None:
    config = read_config(folder)
    with nullcontext() if dry_run else league_lock(folder):
        if config.rules_have_changed and not close:
            notice(
                tr(
                    "The rules in {file} have changed, so all games are played again. The old"
                    " games stay stored, and count again if the change is undone.",
                    file=game_file(config.game),
                )
            )
        config = (read_config if dry_run else fix_settings)(folder, new_rules=not close)
        config = config.sandboxed(confined)
        if not dry_run and read_submitted(folder).waiting:
            _check_waiting(folder, confined)
        roster = read_roster(folder, config)
        # This refuses a league with too many games before any time is spent on builds.
        config.schedule(each.name for each in roster.entrants if each.digest and not each.version)
        for remark in roster.remarks:
            notice(remark)
        tell_warnings(roster.programs)
        game, settings = config.game, config.settings
        with Engine(
            folder, game, settings, jobs=jobs, cluster=cluster, tell=notice, write=not dry_run
        ) as engine:
            problems = engine.build(roster.programs)
            league = engine.enter(config, roster, problems)
            if close and not config.closing:
                if not config.is_problem:
                    notice(tr("Each entrant's version is fixed. The deciding table has new seeds."))
                league = engine.enter(
                    fix_versions(folder, config, league.playing), roster, problems
                )
            tally, slots = league.tally(), engine.slots
            missing = league.schedule.games - tally.games
            tell_plan(league, missing, slots if cluster else cores_for(slots), aside=not dry_run)
            playing = missing and not dry_run
            if playing:
                _play(engine, tally, folder)
            # The running tally doesn't recognise repeated games, so the store is read again.
            snapshot = Snapshot.of(league, None if playing else tally)
    if as_json or not dry_run:
        print_table(snapshot, as_json=as_json)
    if snapshot.table.provisional and not dry_run:
        raise RefereeError(
            tr_plural(
                "{n:,} game could not be played, and no bot is penalised. The next run tries"
                " again.",
                "{n:,} games could not be played, and no bot is penalised. The next run tries"
                " again.",
                snapshot.table.scheduled - snapshot.table.games,
            )
        )


def league_sandbox(folder: Path, config: Config, asked: bool | None) -> bool:
    """Entries, submissions and the finalists copied from them are other people's work."""
    submitted = read_submitted(folder)
    handed_in = config.entries or submitted.accounts or (folder / FINALISTS_FOLDER).exists()
    asked = config.sandbox if asked is None else asked
    return options.use_sandbox(asked, default=True, handed_in=bool(handed_in))


def _play(engine: Engine, tally: Tally, folder: Path) -> None:
    league = engine.league
    planned, progress = league.planned, Progress(tally.games, league.schedule.games)
    indexes = {name: index for index, name in enumerate(league.names)}
    with _resume_hint(folder), progress.shown(lambda lines: live_table(tally, lines)):
        for job, outcome in engine.play_missing():
            if league.planned != planned:  # The new rounds may have stored games already.
                planned, tally = league.planned, league.tally()
                progress.done, progress.total = tally.games - 1, league.schedule.games
            elif isinstance(outcome, Played):
                tally.add([indexes[name] for name in job.names], outcome.summary)
            if isinstance(outcome, Played) and league.config.is_problem:
                progress.done += 1
            elif isinstance(outcome, Played):
                progress.played(job, outcome.summary, f"{folder}:{outcome.id}")
            else:
                progress.failed(job, outcome)


def _check_waiting(folder: Path, sandbox: bool) -> None:
    """A server that was stopped may have left uploads unchecked, and they were in time."""
    from arena.tournaments.contest.contest import Contest
    from arena.views.reports.checklist import verdict_line

    with Contest(folder, sandbox=sandbox, tell=notice) as contest:
        for submission in contest.check_waiting():
            notice(verdict_line(submission))


def tell_plan(league: League, missing: int, cores: int, *, aside: bool = False) -> None:
    """Who can't play, and how much there is to do. `aside` keeps it off stdout."""
    lines = [absence(entrant) for entrant in league.absent]
    if league.config.is_problem:
        plan = tr_plural("{n:,} solution to judge.", "{n:,} solutions to judge.", missing)
        click.echo(printable("\n".join([*lines, plan])), err=aside)
        return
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
    if missing and not league.config.rounds and league.config.is_succession:
        lines.append(
            tr(
                "More rounds follow, until a version has had about {games} games or {minutes}"
                " minutes.",
                games=VERSION_GAMES,
                minutes=BUDGET_SECONDS // 60,
            )
        )
    elif missing and not league.config.rounds:
        lines.append(
            tr(
                "More rounds follow until the places are settled, for up to {minutes} minutes.",
                minutes=BUDGET_SECONDS // 60,
            )
        )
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

import os
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from arena.cli.common import options, workers
from arena.cli.league.run import cores_for, league_sandbox, run_and_print, tell_plan
from arena.cli.league.table import print_table
from arena.errors import InputError
from arena.messages import joined
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_version, load_game
from arena.referees.games.problem_task import problem_of
from arena.referees.process.system import shell
from arena.referees.programs.program import Program
from arena.referees.records.settings import (
    Settings,
    changed_settings,
    choose_settings,
    option_files,
    random_seed,
    split_options,
)
from arena.tournaments.league.club_folder import check_task_name, club_of
from arena.tournaments.league.editing import create_league, refuse_to_overwrite
from arena.tournaments.league.finalists import (
    Finalists,
    choose_finalists,
    entered,
    play_off,
)
from arena.tournaments.league.league import open_league
from arena.tournaments.league.roster import listing, portable_path, read_roster
from arena.tournaments.league.settings import (
    AUTO,
    Config,
    choose_rounds,
    choose_sizes,
    choose_system,
    load_task,
    parse_deadline,
    with_offset,
)
from arena.tournaments.league.snapshot import Snapshot
from arena.tournaments.league.stored_bots import find_bots
from arena.tournaments.systems.base import SystemName
from arena.translation import tr, tr_plural, worded
from arena.views.text import notice


@click.command("new")
@options.folder
@click.argument("game", required=False, metavar="TASK")
@click.argument("bots", metavar="[BOT]...", nargs=-1)
@click.option(
    "--entries",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A folder in which each source file or subfolder is a bot.",
)
@click.option(
    "--system",
    type=click.Choice([system.value for system in SystemName], case_sensitive=False),
    default=SystemName.ROUND_ROBIN.value,
    help="Who plays whom: all against all (the default), the first bot against each other,"
    " or a knockout seeded in the order given.",
)
@click.option(
    "--from",
    "source",
    type=click.Path(path_type=Path),
    metavar="LEAGUE",
    help="Take that league's game, limits and bots, best first, in the versions that played."
    " GAME may then be left out.",
)
@click.option("--top", type=click.IntRange(min=2), metavar="N", help="With --from: its best N.")
@click.option(
    "--rounds",
    default=AUTO,
    metavar="N",
    help="Rounds to play, or pairs of games in a knockout's tie. The default, auto, plays until"
    " the places are settled, for a few minutes at most.",
)
@click.option(
    "--deadline",
    default="",
    metavar="TIME",
    help='Take no new versions after this local time, such as "2027-01-31 18:00".',
)
@click.option("--opens", metavar="TIME", help="Until then, a server shows it to its host alone.")
@click.option(
    "--freeze", metavar="TIME", help="From then, the public table leaves out new versions."
)
@click.option("--seats", type=int, metavar="N", help="Players in a game, where that is a choice.")
@options.seed
@options.time
@options.startup
@options.memory
@options.sizes
@options.opening
@options.game_options
@options.debug
@options.forgive_flush
@options.sandbox
@click.option("--run", is_flag=True, help="Play the games at once.")
@workers.jobs
@options.as_json
def command(
    folder: Path,
    game: str | None,
    bots: tuple[str, ...],
    entries: Path | None,
    system: str,
    source: Path | None,
    top: int | None,
    rounds: str,
    deadline: str,
    opens: str | None,
    freeze: str | None,
    seats: int | None,
    sizes: tuple[str, ...],
    sandbox: bool | None,
    run: bool,
    jobs: int | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Start a league in DIR. Its settings are kept in DIR/league.toml, which you may edit.

    TASK is a game, a puzzle, or a problem's folder or archive. A league that is made in a club's
    folder belongs to the club.

    \b
    Examples:
      arena league new spring xonix --entries handed-in/ --time 0.1 --run
      arena league new four flood a.py b.cpp greedy random --seats 4 --size 10x20
      arena league new school/november fatalism --deadline "2027-11-30 18:00"
      arena league new final --system knockout --from spring --top 8 --run
    """
    refuse_to_overwrite(folder)
    if club := club_of(folder):
        check_task_name(folder.name)
    if (deadline := with_offset(deadline)) and parse_deadline(deadline) <= datetime.now(UTC):
        notice(tr("That deadline has passed, so the league will take no new versions."))
    if top and not source:
        raise click.UsageError(tr("--top needs --from LEAGUE."))

    def played_off(config: Config, programs: Sequence[Program]) -> list[str]:
        asked = config.sandbox if sandbox is None else sandbox
        confined = options.use_sandbox(asked, default=True, handed_in=True)
        return play_off(config.sandboxed(confined), programs, jobs, notice)

    knockout = system == SystemName.KNOCKOUT
    finalists = None
    if source:
        finalists = choose_finalists(source, top, knockout=knockout, play_off=played_off)
    rules = _choose_game(game, finalists, sandbox)
    if problem_of(rules):
        if system != SystemName.ROUND_ROBIN or rounds != AUTO or limits["opening"]:
            raise InputError(tr("A problem has no --system, --rounds or --opening."))
        rounds, limits["startup"] = "1", limits["startup"] or 0
    boards = choose_sizes(rules, (size for given in sizes for size in given.split(",")))
    if finalists:
        boards = boards if sizes else finalists.config.sizes
        sandbox = finalists.config.sandbox if sandbox is None else sandbox
    if seats is None and knockout and 2 in rules.seats:
        seats = 2
    elif seats is None:
        seats = finalists.config.seats if finalists else rules.seats[0]
    config = Config(
        game=rules,
        seats=seats,
        system=choose_system(system, seats),
        rounds=choose_rounds(rounds, SystemName(system)),
        sizes=boards,
        settings=_choose_settings(rules, seats, finalists, limits),
        option_files=option_files(rules, split_options(limits["typed_options"])),
        same_opening=True,
        deadline_text=deadline,
        opens=parse_deadline(opens, "opens") if opens else None,
        freeze=parse_deadline(freeze, "freeze") if freeze else None,
        sandbox=sandbox,
        entries=portable_path(entries, folder) if entries else None,
        bots=listing(_find(bots, rules), rules, folder),
    )
    if sandbox:
        options.use_sandbox(sandbox, default=True)
    with entered(finalists, config, folder) if finalists else nullcontext(config) as config:
        # Refuse a schedule that is too large before the league is written.
        roster = read_roster(folder, config)
        config.schedule(program.name for program in roster.programs)
        create_league(folder, config, worded)
    for remark in finalists.remarks if finalists else ():
        notice(remark)
    notice(
        tr_plural(
            "Started the league {folder} with {n:,} bot and seed {seed}.\nIts settings are in"
            " {file}.",
            "Started the league {folder} with {n:,} bots and seed {seed}.\nIts settings are in"
            " {file}.",
            len(roster.entrants),
            folder=folder,
            seed=config.settings.seed,
            file=folder / "league.toml",
        )
    )
    if run:
        confined = league_sandbox(folder, config, None)
        run_and_print(folder, jobs=jobs, cluster=None, confined=confined, as_json=as_json)
        return
    for remark in roster.remarks:
        notice(worded(remark))
    with open_league(folder) as league:
        # A contest is short of bots until its entrants hand them in.
        if league.schedule.games or league.absent or not deadline:
            tell_plan(league, league.schedule.games, cores_for(jobs))
        if as_json:
            print_table(Snapshot.of(league), as_json=True)
    quoted = shell.quote(str(folder))
    if deadline or club:
        served = shell.quote(str(folder.parent)) if club else quoted
        notice(tr("To invite entrants and take their bots: arena serve {folder}", folder=served))
    else:
        notice(tr("To play: arena league run {folder}", folder=quoted))


def _choose_game(game: str | None, finalists: Finalists | None, sandbox: bool | None) -> Rules:
    if not finalists:
        if game is None:
            raise click.UsageError(tr("Give a GAME, or --from LEAGUE."))
        return load_task(game, sandbox)
    theirs = finalists.config.game
    rules = theirs if game is None else load_game(game)
    if (rules.name, game_version(rules)) != (theirs.name, game_version(theirs)):
        raise InputError(tr("That league's game is {game}. Leave GAME out.", game=theirs.name))
    return theirs


def _choose_settings(
    game: Rules, seats: int, finalists: Finalists | None, given: dict[str, Any]
) -> Settings:
    if not finalists:
        return choose_settings(game, seats, **given)
    inherited = replace(finalists.config.settings, seed=random_seed())
    return changed_settings(game, seats, inherited, **given)


def _find(bots: tuple[str, ...], game: Rules) -> list[Program]:
    try:
        return find_bots(bots, game)
    except InputError as error:
        if len(bots) == 1 and os.path.isdir(bots[0]):
            hint = tr(
                "If it is a folder of bots, give it as --entries {bot}", bot=shell.quote(bots[0])
            )
            raise InputError(joined(error.text, hint, by="\n")) from error
        raise

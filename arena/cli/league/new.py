import os
import shlex
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.cli.league.run import run_and_print, tell_plan
from arena.cli.league.table import print_table
from arena.errors import InputError
from arena.referees.games.loading import load_game
from arena.referees.programs.finding.find import find_programs
from arena.referees.programs.program import Program
from arena.referees.records.settings import choose_settings
from arena.tournaments.league.config import Config, check_rounds, choose_sizes
from arena.tournaments.league.config_edit import create_league, refuse_to_overwrite
from arena.tournaments.league.league import open_league
from arena.tournaments.league.roster import listing, portable_path, read_roster
from arena.views.common.text import count, notice


@click.command("new")
@league_options.folder
@click.argument("game")
@click.argument("bots", metavar="[BOT]...", nargs=-1)
@click.option(
    "--entries",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A folder in which each source file or subfolder is a bot.",
)
@click.option("--rounds", type=int, default=1, metavar="N", help="Rounds to play; 1 by default.")
@click.option("--seats", type=int, metavar="N", help="Players in a game, where that is a choice.")
@options.seed
@options.time
@options.startup
@options.memory
@click.option(
    "--size", "sizes", multiple=True, metavar="ROWSxCOLS", help="A board. Repeat it for several."
)
@options.opening
@options.debug
@options.forgive_flush
@options.sandbox
@click.option("--run", is_flag=True, help="Play the games at once.")
@league_options.jobs
@options.as_json
def command(
    folder: Path,
    game: str,
    bots: tuple[str, ...],
    entries: Path | None,
    rounds: int,
    seats: int | None,
    sizes: tuple[str, ...],
    sandbox: bool | None,
    run: bool,
    jobs: int | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Start a league in DIR. Its settings are kept in DIR/league.toml, which you may edit.

    \b
    Examples:
      arena league new spring xonix --entries handed-in/ --time 0.1 --run
      arena league new four flood a.py b.cpp greedy random --seats 4 --size 10x20
    """
    refuse_to_overwrite(folder)
    rules = load_game(game)
    seats = rules.seats[0] if seats is None else seats
    config = Config(
        game=rules,
        seats=seats,
        rounds=check_rounds(rounds),
        sizes=choose_sizes(rules, (size for given in sizes for size in given.split(","))),
        settings=choose_settings(rules, seats, **limits),
        sandbox=sandbox,
        entries=portable_path(entries, folder) if entries else None,
        bots=listing(_find(bots, rules.name), rules.name, folder),
    )
    if sandbox:
        options.use_sandbox(sandbox, default=True)
    # Refuse a schedule that is too large before anything is written.
    roster = read_roster(folder, config)
    config.schedule(program.name for program in roster.programs)
    create_league(folder, config)
    notice(
        f"Started the league {folder} with {count(len(roster.entrants), 'bot')} and seed"
        f" {config.settings.seed}.\nIts settings are in {folder / 'league.toml'}."
    )
    if run:
        run_and_print(folder, jobs=jobs, cluster=None, as_json=as_json)
        return
    for remark in roster.remarks:
        notice(remark)
    with open_league(folder) as league:
        tell_plan(league, league.schedule.games, jobs)
        if as_json:
            print_table(league, league.table(), as_json=True)
    notice(f"To play: arena league run {shlex.quote(str(folder))}")


def _find(bots: tuple[str, ...], game: str) -> list[Program]:
    try:
        return find_programs(bots, game)
    except InputError as error:
        if len(bots) == 1 and os.path.isdir(bots[0]):
            hint = f"If it is a folder of bots, give it as --entries {shlex.quote(bots[0])}"
            raise InputError(f"{error}\n{hint}") from error
        raise

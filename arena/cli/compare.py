import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.referees.games.loading import load_game
from arena.tournaments.compare.comparison import Comparison
from arena.tournaments.compare.setup import FaultFolder, find_pair, pair_config, pair_league
from arena.tournaments.compare.sprt import Sprt
from arena.tournaments.executors.base import Executor
from arena.tournaments.league.config_edit import set_rounds
from arena.tournaments.league.forecast import core_seconds
from arena.tournaments.league.league import CountedGame
from arena.tournaments.league.run import open_executor
from arena.tournaments.systems.round_robin import MAX_GAMES
from arena.views.common.league_notes import LONG_SECONDS, span
from arena.views.common.text import count, notice
from arena.views.reports.comparison import conclusion, standing
from arena.views.reports.progress import Progress


def _number(name: str, default: float, metavar: str, help: str) -> Callable[[Any], Any]:
    return click.option(
        name, type=float, default=default, metavar=metavar, help=f"{help}; {default} by default."
    )


@click.command("compare")
@click.argument("game")
@click.argument("new")
@click.argument("old")
@_number("--elo0", 0, "ELO", "A gain that counts as none")
@_number("--elo1", 50, "ELO", "A gain that should be noticed")
@_number("--alpha", 0.05, "P", 'The chance of "stronger" at a gain of elo0')
@_number("--beta", 0.05, "P", 'The chance of "not stronger" at a gain of elo1')
@click.option(
    "--max-games",
    type=click.IntRange(2, MAX_GAMES),
    default=1000,
    metavar="N",
    help="Give up after this many games; 1000 by default.",
)
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the games as a league, or go on from those kept there.",
)
@options.settings
@league_options.jobs
@league_options.cluster
@options.as_json
def command(
    game: str,
    new: str,
    old: str,
    elo0: float,
    elo1: float,
    alpha: float,
    beta: float,
    max_games: int,
    save: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Is NEW stronger than OLD? Plays pairs of games from random openings until it can tell.

    \b
    Example:
      arena compare xonix v2.cpp v1.cpp --time 0.05 --save v2-test
    """
    sprt = Sprt(elo0=elo0, elo1=elo1, alpha=alpha, beta=beta)
    rules = load_game(game)
    programs = find_pair(new, old, rules.name)
    config = pair_config(rules, programs, max_games // 2, limits, save)
    config = config.sandboxed(options.use_sandbox(config.sandbox, default=True))
    for program in programs:
        for warning in program.warnings:
            notice(f"{program.name}: {warning}")
    if programs[0].digest == programs[1].digest:
        notice("Note: NEW and OLD are the same program.")
    with (
        open_executor(config, jobs, cluster, notice) as executor,
        pair_league(config, programs, executor, save) as league,
    ):
        comparison = Comparison(league, config.bots[0].name, sprt)
        try:
            _play(comparison, executor, save)
        except KeyboardInterrupt:
            notice(standing(comparison))
            raise
        finally:
            if save:
                set_rounds(save, max(1, comparison.rounds))
    click.echo(conclusion(comparison))
    if save:
        notice(f"To list the games: arena league games {shlex.quote(str(save))}")
    if as_json:
        options.print_json(_document(comparison))


def _play(comparison: Comparison, executor: Executor, save: Path | None) -> None:
    if comparison.over:
        return
    config, most = comparison.league.config, comparison.league.schedule.games
    seconds = core_seconds(config, most - comparison.games) / max(1, executor.slots)
    notice(f"Playing up to {count(most, 'game')}, with seed {config.settings.seed}.")
    if LONG_SECONDS < seconds < float("inf"):
        notice(f"At the full allowance that could take {span(seconds)}: --time sets it.")
    faults = FaultFolder()

    def keep(game: CountedGame, replay: bytes) -> str:
        if save:
            return f"{save}:{game.id}"
        return str(faults.keep(game.id, replay)) if game.summary.faulted else ""

    progress = Progress(comparison.games, most, at_most=True)
    try:
        with progress.shown(lambda lines: standing(comparison)):
            for game, replay in comparison.run(executor):
                progress.played(game, keep(game, replay))
    finally:
        if faults.path:
            notice(f"The replays of the games with faults are in {faults.path}.")


def _document(comparison: Comparison) -> dict[str, object]:
    elo, error = comparison.estimate or (None, None)
    return {
        "verdict": comparison.verdict,
        "wins": comparison.wins,
        "draws": comparison.draws,
        "losses": comparison.losses,
        "elo": elo,
        "elo_error": error,
        "llr": comparison.llr,
        "pairs": comparison.pairs,
        "seed": comparison.league.config.settings.seed,
    }

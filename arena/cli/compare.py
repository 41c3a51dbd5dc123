import dataclasses
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from arena.cli.common import options, pairing, workers
from arena.cli.common.pairing import MEASURES, advising_on_time, command_by_margin, keeping_faults
from arena.cli.common.workers import tell_warnings
from arena.errors import InputError
from arena.referees.process.system import shell
from arena.tournaments.lab.comparison import Comparison, ComparisonRun, usual_tests
from arena.tournaments.lab.conditions import fallback_opening, matchup_of, read_conditions
from arena.tournaments.lab.matchup import Matchup
from arena.tournaments.lab.pair_league import comparison_league, find_pair, shown_names
from arena.tournaments.lab.sprt import MarginSprt, Sprt
from arena.tournaments.league.editing import (
    create_league,
    edited,
    fix_settings,
    is_league,
    set_rounds,
)
from arena.tournaments.league.engine import Engine, league_lock
from arena.tournaments.league.settings import Config
from arena.tournaments.league.stored_bots import find_bot
from arena.tournaments.systems.base import MAX_GAMES
from arena.translation import tr, tr_plural, worded
from arena.views.reports.comparison import conclusion, fallback_note, seat_advice, standing
from arena.views.reports.progress import Progress
from arena.views.text import notice

_BOUNDS = {"wins": ("elo0", "elo1"), "margin": ("margin0", "margin1")}
_TEST_OPTIONS = (*_BOUNDS["wins"], *_BOUNDS["margin"], "alpha", "beta")


def _number(name: str, metavar: str, *, help: str) -> Callable[[Any], Any]:
    return click.option(name, type=float, metavar=metavar, help=help)


@click.command("compare")
@click.argument("game")
@click.argument("new")
@click.argument("old")
@pairing.against
@pairing.seats
@click.option(
    "--by",
    type=MEASURES,
    help="What the verdict goes by: wins, or the margin in score. By default it is what"
    " the game's table goes by.",
)
@_number("--elo0", "ELO", help="A gain that counts as none; 0 by default.")
@_number("--elo1", "ELO", help="A gain that should be noticed; 50 by default.")
@_number("--margin0", "POINTS", help="By margin, a lead that counts as none; 0 by default.")
@_number(
    "--margin1",
    "POINTS",
    help="By margin, a lead that should be noticed; the default suits the game's scores.",
)
@_number(
    "--alpha", "P", help='The chance of "stronger" at a gain that counts as none; 0.05 by default.'
)
@_number(
    "--beta", "P", help="The chance of missing a gain that should be noticed; 0.05 by default."
)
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
@options.settings_with_sizes
@workers.jobs
@workers.cluster
@options.as_json
def command(
    game: str,
    new: str,
    old: str,
    against: tuple[str, ...],
    seats: int | None,
    sizes: tuple[str, ...],
    by: str | None,
    max_games: int,
    save: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Is NEW stronger than OLD? Plays pairs of games, with the seats swapped, until it can tell.

    With --against, both play those opponents instead, on the same seeds and seats. GAME may be a
    league's folder, for its settings.

    \b
    Examples:
      arena compare xonix v2.cpp v1.cpp --time 0.05 --save v2-test
      arena compare bench bot.cpp bench:bot-v3 --against voronoi --against champion
    """
    numbers = {name: limits.pop(name) for name in _TEST_OPTIONS}
    conditions = read_conditions(game, seats, sizes, limits)
    rules = conditions.game
    pair, opponents = find_pair(new, old, rules), [find_bot(spec, rules) for spec in against]
    config, roster = comparison_league(conditions, pair, opponents, save)
    field = [bot.name for bot in config.bots[2:]]
    matchup = matchup_of(rules, config.seats, config.sizes, len(field), config.settings)
    sprt, tie_break = _choose_tests(matchup, by, numbers)
    config = config.sandboxed(options.use_sandbox(config.sandbox, default=True))
    tell_warnings([*pair, *opponents])
    if pair[0].digest == pair[1].digest:
        notice(tr("Note: NEW and OLD are the same program."))
    opening_given = "opening" in conditions.options
    has_opening = opening_given or config.settings.opening
    opening = 0 if has_opening else fallback_opening(matchup, config.settings)
    names = [*shown_names(pair), *field]
    start = partial(Comparison, names, matchup, sprt, max_games, tie_break=tie_break)
    comparison, fallback = start(needs_variety=opening_given or opening > 0), ""
    by_margin = command_by_margin(without=_BOUNDS["wins"])
    with Engine(save, rules, config.settings, jobs=jobs, cluster=cluster, tell=notice) as engine:
        engine.build_all(roster.programs)
        if save:  # Nothing is written there until all the bots have built.
            if not is_league(save):
                create_league(save, config, worded)
            engine.enter_context(league_lock(save))
            fix_settings(save, new_rules=True)
        engine.enter(config, roster)
        try:
            run = ComparisonRun(engine, comparison)
            if not comparison.over:
                _announce(run)
                _play(run, save, by_margin)
            if opening and comparison.repeating:
                fallback, comparison = fallback_note(comparison), start()
                config = _with_opening(config, opening, save)
                engine.enter(config, roster)
                _play(ComparisonRun(engine, comparison), save, by_margin)
        except KeyboardInterrupt:
            notice(standing(comparison))
            raise
        finally:
            if save:
                set_rounds(save, max(1, comparison.rounds))
    click.echo(conclusion(comparison))
    if fallback:
        click.echo(fallback)
    if advice := seat_advice(comparison, by_margin):
        click.echo(advice)
    if save:
        notice(tr("To list the games: arena league games {save}", save=shell.quote(str(save))))
    if as_json:
        played = {"seed": config.settings.seed, "opening": config.settings.opening}
        options.print_json(comparison.document() | played)


def _with_opening(config: Config, opening: int, save: Path | None) -> Config:
    notice(tr("From the real start the games only repeat. Going on with random openings."))
    if save:
        with edited(save) as document:
            document["opening"] = opening
    return dataclasses.replace(config, settings=replace(config.settings, opening=opening))


def _choose_tests(
    matchup: Matchup, by: str | None, numbers: dict[str, float | None]
) -> tuple[Sprt | MarginSprt, MarginSprt | None]:
    """Without `by`, a bound that is given chooses its own measure."""
    given = {name: number for name, number in numbers.items() if number is not None}
    by = by or next((measure for measure, names in _BOUNDS.items() if given.keys() & names), None)
    if not by:
        return usual_tests(matchup, **given)
    for measure, names in _BOUNDS.items():
        if measure != by and (strays := sorted(given.keys() & names)):
            raise InputError(
                tr(
                    "--{option} applies only with --by {measure}.",
                    option=strays[0],
                    measure=measure,
                )
            )
    return MarginSprt(**given) if by == "margin" else Sprt(**given), None


def _announce(run: ComparisonRun) -> None:
    notice(
        tr_plural(
            "Playing up to {n:,} game, with seed {seed}.",
            "Playing up to {n:,} games, with seed {seed}.",
            run.comparison.most_games,
            seed=run.league.config.settings.seed,
        )
    )


def _play(run: ComparisonRun, save: Path | None, by_margin: str) -> None:
    comparison, most = run.comparison, run.comparison.most_games
    progress, advice = Progress(comparison.games, most, at_most=True), ""
    with keeping_faults() as faults, progress.shown(lambda lines: standing(comparison)):
        for job, played in advising_on_time(run.play(), progress):
            replay = f"{save}:{played.id}" if save else faults.keep(played)
            progress.played(job, played.summary, replay)
            if not advice and (advice := seat_advice(comparison, by_margin)):
                notice(advice)

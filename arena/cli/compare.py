import dataclasses
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from arena.cli.common import options, workers
from arena.cli.common.pairing import MEASURES, command_by_margin, keeping_faults, warn_if_long
from arena.cli.common.workers import tell_warnings
from arena.errors import InputError
from arena.referees.games.extended import Rules
from arena.referees.games.loading import load_game
from arena.referees.process.system import shell
from arena.tournaments.lab.comparison import Comparison, ComparisonRun, usual_tests
from arena.tournaments.lab.pair_league import (
    fallback_opening,
    find_pair,
    pair_config,
    pair_roster,
    shown_names,
)
from arena.tournaments.lab.pairs import plays_apart
from arena.tournaments.lab.sprt import MarginSprt, Sprt
from arena.tournaments.league.editing import create_league, edited, is_league, set_rounds
from arena.tournaments.league.engine import Engine, league_lock
from arena.tournaments.league.settings import Config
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
@options.settings
@workers.jobs
@workers.cluster
@options.as_json
def command(
    game: str,
    new: str,
    old: str,
    by: str | None,
    max_games: int,
    save: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Is NEW stronger than OLD? Plays pairs of games, with the seats swapped, until it can tell.

    \b
    Example:
      arena compare xonix v2.cpp v1.cpp --time 0.05 --save v2-test
    """
    rules = load_game(game)
    sprt, tie_break = _choose_tests(rules, by, {name: limits.pop(name) for name in _TEST_OPTIONS})
    programs = find_pair(new, old, rules)
    config = pair_config(rules, programs, max_games // 2, limits, save)
    config = config.sandboxed(options.use_sandbox(config.sandbox, default=True))
    tell_warnings(programs)
    if programs[0].digest == programs[1].digest:
        notice(tr("Note: NEW and OLD are the same program."))
    opening_given = limits["opening"] is not None
    opening = (
        0 if opening_given or config.settings.opening else fallback_opening(rules, config.settings)
    )
    start = partial(
        Comparison,
        shown_names(programs),
        sprt,
        max_games,
        solo=plays_apart(rules),
        tie_break=tie_break,
    )
    comparison, fallback = start(needs_variety=opening_given or opening > 0), ""
    by_margin = command_by_margin(without=_BOUNDS["wins"])
    roster = pair_roster(config, programs)
    with Engine(save, rules, config.settings, jobs=jobs, cluster=cluster, tell=notice) as engine:
        engine.build_all(roster.programs)
        if save:  # Nothing is written there until both bots have built.
            if not is_league(save):
                create_league(save, config, worded)
            engine.enter_context(league_lock(save))
        engine.enter(config, roster)
        try:
            run = ComparisonRun(engine, comparison)
            if not comparison.over:
                _announce(run, engine.slots)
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
    game: Rules, by: str | None, numbers: dict[str, float | None]
) -> tuple[Sprt | MarginSprt, MarginSprt | None]:
    """Without `by`, a bound that is given chooses its own measure."""
    given = {name: number for name, number in numbers.items() if number is not None}
    by = by or next((measure for measure, names in _BOUNDS.items() if given.keys() & names), None)
    if not by:
        return usual_tests(game, **given)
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


def _announce(run: ComparisonRun, slots: int) -> None:
    config, most = run.league.config, run.league.schedule.games
    notice(
        tr_plural(
            "Playing up to {n:,} game, with seed {seed}.",
            "Playing up to {n:,} games, with seed {seed}.",
            most,
            seed=config.settings.seed,
        )
    )
    warn_if_long(config.game, config.settings, most - run.comparison.games, slots)


def _play(run: ComparisonRun, save: Path | None, by_margin: str) -> None:
    comparison, most = run.comparison, run.league.schedule.games
    progress, advice = Progress(comparison.games, most, at_most=True), ""
    with keeping_faults() as faults, progress.shown(lambda lines: standing(comparison)):
        for job, played in run.play():
            replay = f"{save}:{played.id}" if save else faults.keep(played)
            progress.played(job, played.summary, replay)
            if not advice and (advice := seat_advice(comparison, by_margin)):
                notice(advice)

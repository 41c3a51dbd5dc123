from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from arena.cli.common import options, pairing, workers
from arena.cli.common.pairing import MEASURES, advising_on_time, command_by_margin, keeping_faults
from arena.cli.common.workers import tell_warnings
from arena.errors import InputError
from arena.referees.programs.finding.find import as_played
from arena.tournaments.lab.conditions import read_conditions
from arena.tournaments.lab.fault_folder import FaultFolder
from arena.tournaments.lab.journal import Journal, choose_terms
from arena.tournaments.lab.parameters import parse_parameters, without_tuned
from arena.tournaments.lab.tuning import Tuning, play_check, play_search, with_openings
from arena.tournaments.league.engine import Engine
from arena.tournaments.league.stored_bots import find_bots
from arena.tournaments.systems.base import MAX_GAMES
from arena.translation import tr, tr_plural
from arena.views.reports.comparison import standing
from arena.views.reports.progress import Progress
from arena.views.reports.tuning import assignments, plots, result, search_advice
from arena.views.text import notice


@click.command("tune")
@click.argument("game")
@click.argument("bot")
@click.argument("ranges", nargs=-1, required=True, metavar="NAME=LOW..HIGH[:START]...")
@click.option(
    "--games",
    type=click.IntRange(2, MAX_GAMES),
    default=2000,
    metavar="N",
    help="Games for the search, with any that were saved; 2000 by default.",
)
@pairing.against
@pairing.seats
@click.option(
    "--by", type=MEASURES, help="What to improve. By default it is what the game's table goes by."
)
@click.option(
    "--check-games",
    type=click.IntRange(2, MAX_GAMES),
    default=1000,
    metavar="N",
    help="The most games for the final comparison; 1000 by default.",
)
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the progress there, or go on from what is kept.",
)
@options.settings_with_sizes
@workers.jobs
@workers.cluster
@options.as_json
def command(
    game: str,
    bot: str,
    ranges: tuple[str, ...],
    games: int,
    against: tuple[str, ...],
    seats: int | None,
    sizes: tuple[str, ...],
    by: str | None,
    check_games: int,
    save: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **limits: Any,
) -> None:
    """Find better values for numbers in BOT, and check that they are better.

    A value replaces {NAME} in a quoted BOT, and is in the variable ARENA_PARAM_NAME. It is a whole
    number if LOW and HIGH are written as such. START is the middle by default. GAME may be a
    league's folder, for its settings.

    \b
    Example:
      arena tune xonix "mine.cpp {edge} {depth}" edge=0.0..2.0:0.5 depth=1..6 --save tuning
    """
    parameters, journal = parse_parameters(ranges), Journal(save)
    conditions = read_conditions(game, seats, sizes, limits)
    rules = conditions.game
    tuned, *opponents = find_bots([bot, *against], rules)
    played = journal.terms.digests if journal.terms else ()
    programs = [as_played(each, played) for each in (without_tuned(tuned, parameters), *opponents)]
    terms = choose_terms(conditions, programs, parameters, by, journal)
    settings = replace(
        terms.settings, sandbox=options.use_sandbox(terms.settings.sandbox, default=False)
    )
    tell_warnings(programs)
    tuning = Tuning(rules, terms, settings, programs, check_games)
    if games < tuning.games_a_step:
        raise InputError(
            tr("--games must be at least {least}, for one step.", least=tuning.games_a_step)
        )
    for entry in journal.entries:
        tuning.restore(entry)
    with Engine(None, rules, settings, jobs=jobs, cluster=cluster, tell=notice) as engine:
        engine.build_all(programs)
        if not journal.terms and "opening" not in conditions.options:
            terms = with_openings(tuning, engine)
            settings = replace(settings, opening=terms.settings.opening)
            tuning = Tuning(rules, terms, settings, programs, check_games)
            if settings.opening:
                notice(
                    tr("From the real start the games only repeat. Going on with random openings.")
                )
        with journal.writing(terms):
            try:
                _tune(tuning, games, engine, journal)
            except KeyboardInterrupt:
                notice("\n".join(plots(tuning)))
                if save:
                    notice(tr("The progress is saved. Run the same command to go on."))
                raise
    click.echo(result(tuning, programs[0], bot))
    if as_json:
        options.print_json(_document(tuning))


def _tune(tuning: Tuning, games: int, engine: Engine, journal: Journal) -> None:
    with keeping_faults() as faults:
        _search(tuning, games // tuning.games_a_step, engine, journal, faults)
        if not (tuning.unchanged or tuning.check.over):
            notice(tr("Comparing {values} with the start.", values=assignments(tuning.best)))
            progress = Progress(tuning.check.games, tuning.check.most_games, at_most=True)
            with progress.shown(lambda lines: standing(tuning.check)):
                for job, played in play_check(tuning, engine, journal):
                    progress.played(job, played.summary, faults.keep(played))


def _search(
    tuning: Tuning, steps: int, engine: Engine, journal: Journal, faults: FaultFolder
) -> None:
    total = steps * tuning.games_a_step
    if (left := total - tuning.games) <= 0 or tuning.futile:
        return
    notice(
        tr_plural(
            "Playing {n:,} game, with seed {seed}.",
            "Playing {n:,} games, with seed {seed}.",
            left,
            seed=tuning.settings.seed,
        )
    )
    by_margin, advice = command_by_margin(without=["save"]), ""
    progress = Progress(tuning.games, total)
    with progress.shown(lambda lines: "\n".join(plots(tuning)[:lines])):
        for job, played in advising_on_time(play_search(tuning, steps, engine, journal), progress):
            progress.played(job, played.summary, faults.keep(played))
            if not advice and (advice := search_advice(tuning, by_margin)):
                notice(advice)


def _document(tuning: Tuning) -> dict[str, object]:
    best = tuning.best
    return {
        "parameters": {
            each.name: (int if each.whole else float)(best[each.name]) for each in tuning.parameters
        },
        "games": tuning.games,
        "verdict": tuning.verdict,
        "check": tuning.check.document(),
        "faults": len(tuning.faults),
        "seed": tuning.settings.seed,
        "opening": tuning.settings.opening,
    }

"""The whole check of a bot, from its build to the sanitizers, an item at a time."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from arena.messages import joined, msg, msg_plural, text_of
from arena.referees.games.extended import Rules
from arena.referees.match.checks.bot_check import CheckGame, play_short_trial, play_trials
from arena.referees.match.checks.checklist import BUILDS, SANITIZERS, Check, build_check, checklist
from arena.referees.process.backend import Backend, has_fair_clock
from arena.referees.process.background import in_background
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings


def quick_check(
    game: Rules,
    settings: Settings,
    program: Program,
    backend: Backend,
    *,
    sanitize: bool = True,
    try_opening: bool = True,
    seats: int | None = None,
    on_slow: Callable[[], None] | None = None,
) -> Iterator[Check]:
    """Yield each item as it is settled. A later item replaces an earlier one of its name.

    Every game is cut short if the bot thinks long. With `on_slow`, that is called instead and the
    first game is played out. MissingToolchain is raised, since it is no fault of the bot's.
    """
    sanitizers: Callable[[], Check] = partial(sanitizer_check, game, settings, program, backend)
    if sanitize and has_fair_clock():  # On the wall clock, its work would slow the other games.
        sanitizers = in_background(sanitizers).result
    try:
        built = build_for(settings, program, backend)
    except BuildError as error:
        yield Check(BUILDS, False, text_of(error))
        return
    yield build_check(built)
    trials: list[CheckGame] = []
    settled: list[Check] = []
    for trial in play_trials(
        game, settings, built, backend, on_slow, try_opening=try_opening, seats=seats
    ):
        trials.append(trial)
        checks = checklist(trials, finished=False)
        yield from (check for check in checks if check not in settled)
        settled = checks
    yield from (check for check in checklist(trials) if check not in settled)
    last = trials[-1]
    if sanitize and not (last.fault or last.out_of_step):
        yield sanitizers()


SLOWDOWN = 5
"""How many times its usual limit a bot may take with the checks on."""
PACE_MS = 50


def sanitizer_check(game: Rules, settings: Settings, program: Program, backend: Backend) -> Check:
    """It never fails: at worst it warns."""
    language = language_of(program.recipe.main)
    if not language or not language.sanitizes:
        return Check(SANITIZERS, True, msg("none for this kind of bot"))
    if settings.debug:
        return Check(SANITIZERS, True, msg("on in every game, under --debug"))
    control = settings.control
    checked = replace(
        settings,
        debug=True,
        time=settings.time if control.off else str(min(60, control.average * SLOWDOWN + 1)),
        startup=max(settings.startup, 5),
        pace_ms=min(PACE_MS, settings.move_ms(game)),
    )
    try:
        built = build_for(checked, program, backend)
    except BuildError:
        return Check(SANITIZERS, True, msg("not run: it doesn't build with --debug"))
    trial = play_short_trial(game, checked, built, backend)
    if trial.fault and (at := trial.fault.error_line):
        found = f"{at.file}:{at.line}: {at.error}"
        detail = msg("turn {turn:d}, {found}", turn=trial.fault.turn, found=found)
        return Check(SANITIZERS, True, joined(detail, trial.fault.stderr, by="\n"), warning=True)
    moves = len(trial.answered)
    return Check(
        SANITIZERS,
        True,
        msg_plural("nothing found in {n:,} move", "nothing found in {n:,} moves", moves),
    )

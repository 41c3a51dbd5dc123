"""The whole check of a bot, from its build to the sanitizers, an item at a time."""

from collections.abc import Callable, Iterator

from arena.messages import text_of
from arena.referees.games.extended import Rules
from arena.referees.match.checks.bot_check import Trial, play_trials
from arena.referees.match.checks.checklist import BUILDS, Check, build_check, checklist
from arena.referees.match.checks.sanitizers import sanitizer_check
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.program import Program
from arena.referees.records.faults import Status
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
    try:
        built = build_for(settings, program, backend)
    except BuildError as error:
        yield Check(BUILDS, False, text_of(error))
        return
    yield build_check(built)
    trials: list[Trial] = []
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
    # After a crash, the sanitizers can often name its line.
    if sanitize and (last.fault.status is Status.CRASH if last.fault else not last.out_of_step):
        yield sanitizer_check(game, settings, program, backend)

"""The check of a submission: it must build, and play from each seat without a fault."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.referees.games.base import Game
from arena.referees.match.bot_check import play_trials
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import BuildError, build_for
from arena.referees.programs.program import Program
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings


class Check(NamedTuple):
    name: str
    passed: bool
    detail: str
    warning: bool = False
    record: Record | None = None


def quick_check(
    game: type[Game], settings: Settings, program: Program, backend: Backend
) -> Iterator[Check]:
    try:
        built = build_for(settings, program, backend)
    except BuildError as error:
        yield Check("builds", False, str(error))
        return
    yield Check("builds", True, program.spec)
    for trial in play_trials(game, settings, built, backend, lambda: None, try_opening=False):
        if trial.fault:
            yield Check("survives a whole game", False, trial.fault.detail, record=trial.record)
            return
    yield Check("survives a whole game", True, "")

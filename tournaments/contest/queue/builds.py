"""Making the bots that play ready on an executor, each version under a name of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText
from arena.referees.programs.finding.find import bundled_program
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.programs.program import Program
from arena.tournaments.executors.base import Executor, Unbuilt
from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.entrants.roster import (
    Roster,
    own_bots,
    submitted_program,
    with_submissions,
)
from arena.tournaments.league.settings.config import Config
from arena.tournaments.submissions.playing import Playing


class Ready(NamedTuple):
    lineup: tuple[Config, list[Playing]]
    """What this was made for."""
    entrants: list[Entrant]
    programs: list[Program]
    """Those of the entrants that are new."""
    built_as: dict[str, str]
    """The name on the executor for each entrant and bundled bot that can play."""
    remarks: list[AnyText]


def bundled_programs(config: Config) -> dict[str, Program]:
    game = config.game
    return {name: bot for name in bundled_bots(game) if (bot := bundled_program(name, game))}


class Builds:
    """It remembers what it has read and built, so one new version costs one build."""

    def __init__(self, folder: Path, executor: Executor) -> None:
        self._folder, self._executor = folder.resolve(), executor
        self._own: tuple[Config, Roster, dict[str, Program]] | None = None
        self._submitted: dict[str, Program | AnyText] = {}
        self._problems: dict[str, AnyText] = {}

    def prepare(self, config: Config, playing: list[Playing]) -> Ready:
        if not self._own or self._own[0] is not config:
            self._own = config, own_bots(self._folder, config), bundled_programs(config)
        _, own, bundled = self._own
        roster = with_submissions(own, playing, config, self._find)
        programs = bundled | {program.name: program for program in roster.programs}
        new = [each for each in programs.values() if _built_as(each) not in self._problems]
        self._build(new)
        problems = {name: self._problems[_built_as(each)] for name, each in programs.items()}
        return Ready(
            (config, playing),
            [
                each._replace(problem=each.problem or problems[each.name])
                for each in roster.entrants
            ],
            [program for program in roster.programs if program in new],
            {name: _built_as(each) for name, each in programs.items() if not problems[name]},
            roster.remarks,
        )

    def forget_failures(self) -> None:
        self._problems = {name: "" for name, problem in self._problems.items() if not problem}

    def _find(self, playing: Playing) -> Program | AnyText:
        if not isinstance(self._submitted.get(playing.program), Program):
            self._submitted[playing.program] = submitted_program(self._folder, playing)
        return self._submitted[playing.program]

    def _build(self, programs: Sequence[Program]) -> None:
        renamed = [replace(program, name=_built_as(program)) for program in programs]
        builds = self._executor.build(renamed) if renamed else []
        for program, built in zip(renamed, builds, strict=True):
            self._problems[program.name] = built.reason if isinstance(built, Unbuilt) else ""


def _built_as(program: Program) -> str:
    return f"{program.name}-{program.digest}"

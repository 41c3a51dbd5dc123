"""What a `CheckProcess` does with a program: check it, play it once, or climb with it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from arena.errors import InputError, RefereeError
from arena.messages import AnyText, joined, msg, replaced
from arena.referees.match.checks.checklist import BUILDS
from arena.referees.match.checks.ladder import Ladder, RungResult, lead_in_places
from arena.referees.match.checks.quick_check import quick_check
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.cache import bytes_in_use
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.program import Program
from arena.referees.records.faults import Fault
from arena.referees.records.settings import Settings, secret_seed
from arena.tournaments.contest.privacy import LocalPaths
from arena.tournaments.contest.versions import CheckItem, Findings
from arena.tournaments.executors.base import Played
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.fixed import new_secret
from arena.tournaments.league.settings import Config


class TryResult(NamedTuple):
    """How a practice game went. Only its replay may hold a path of this machine."""

    problem: AnyText = ""
    """Why the program couldn't play."""
    replay: bytes = b""
    fault: Fault | None = None
    won: bool = False
    last_turn: int = 0
    """The program's own last one."""
    cached: int = 0
    """The bytes that its copy and its build take in the build cache."""


class Examination(NamedTuple):
    rules: GameSource
    settings: Settings
    seats: int
    folder: Path
    program: str
    """As for BOT, from the league's folder."""

    @classmethod
    def of(cls, folder: Path, config: Config, program: str) -> Self:
        seed = secret_seed(new_secret())
        settings = replace(config.settings, seed=seed, size=config.largest_size)
        return cls(GameSource.of(config.game), settings, config.seats, folder.resolve(), program)

    def check(self) -> Iterator[Findings]:
        """The findings as they grow."""
        try:
            program = self._program()
        except InputError as error:
            yield self._unusable(error)
            return
        sizes = [Path(program.snapshot, name).stat().st_size for name in program.file_names]
        findings = Findings(digest=program.digest, unpacked=sum(sizes))
        check = self._check_solution if self.rules.is_problem else self._check_bot
        yield from check(program, findings)

    def play(self, rung: str, seat: int) -> Iterator[TryResult]:
        with open_backend() as backend:
            try:
                bot = build_for(self.settings, self._program(), backend)
            except InputError as error:
                yield TryResult(problem=self._shown(error.text), cached=bytes_in_use())
                return
            ladder = Ladder(self.rules.load(), self.settings, self.seats, bot, backend)
            record = ladder.play(rung, seat)
        fault = record.faults[seat]
        yield TryResult(
            replay=Played.of(record).replay,
            fault=fault and LocalPaths(self.folder).hidden_in(fault),
            won=not fault and lead_in_places(record, seat) > 0,
            last_turn=max(record.asked(seat), default=0),
            cached=bytes_in_use(),
        )

    def climb(self, rungs: Sequence[str]) -> Iterator[RungResult]:
        with open_backend() as backend:
            bot = build_for(self.settings, self._program(), backend)
            ladder = Ladder(self.rules.load(), self.settings, self.seats, bot, backend)
            yield from ladder.climb(rungs)

    def _check_solution(self, program: Program, findings: Findings) -> Iterator[Findings]:
        from arena.referees.judge.contest_problem import check_builds

        try:
            check_builds(self.rules.spec, program, sandbox=self.settings.sandbox)
        except InputError as error:
            yield self._unusable(error)._replace(unpacked=findings.unpacked)
        else:
            yield findings._replace(checks=(CheckItem(BUILDS, True, ""),), cached=bytes_in_use())

    def _check_bot(self, program: Program, findings: Findings) -> Iterator[Findings]:
        game, items = self.rules.load(), dict[str, CheckItem]()
        try:
            with open_backend() as backend:
                # The sanitizers are left out, since a second build would double the wait.
                checks = quick_check(
                    game,
                    self.settings,
                    program,
                    backend,
                    sanitize=False,
                    try_opening=False,
                    seats=self.seats,
                )
                for check in checks:
                    detail = self._shown(check.detail)
                    items[check.name] = CheckItem(check.name, check.passed, detail, check.warning)
                    findings = findings._replace(
                        checks=tuple(items.values()), cached=bytes_in_use()
                    )
                    if not check.passed:
                        replay = Played.of(check.record).replay if check.record else None
                        fault = check.trial and check.trial.fault
                        log = self._shown(fault.stderr.rstrip() if fault else "")
                        why = joined(detail, log, by="\n") or check.name
                        findings = findings._replace(detail=why, replay=replay)
                    yield findings
        except MissingToolchain as error:
            # Waiting would not help, and its author needs to know that the language isn't there.
            yield self._unusable(error)._replace(unpacked=findings.unpacked)

    def _program(self) -> Program:
        if not os.access(self.folder / self.program, os.R_OK):
            raise RefereeError(msg("Can't read {file}.", file=self.folder / self.program))
        return find_program(self.program, None, self.folder)

    def _unusable(self, error: InputError) -> Findings:
        detail = self._shown(error.text)
        return Findings((CheckItem(BUILDS, False, detail),), detail)

    def _shown(self, words: AnyText) -> AnyText:
        paths = LocalPaths(self.folder)
        return replaced(words, lambda text: paths.hidden(text).encode(errors="replace").decode())

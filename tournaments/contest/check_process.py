"""Checking one submission, in a process of its own.

A stranger's file is unpacked, built and played there, so neither its size nor the load on a server
can disturb the other. The process ends with its owner.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

import psutil
from msgspec.structs import replace

from arena.errors import ArenaError, InputError, RefereeError, unexpected
from arena.messages import AnyText, joined, msg, replaced
from arena.referees.process.workers import WorkerProcess, connection_to_parent
from arena.referees.records.settings import Settings, secret_seed
from arena.tournaments.contest.limits import CHECK_SECONDS
from arena.tournaments.contest.privacy import LocalPaths
from arena.tournaments.contest.versions import CheckItem, Findings
from arena.tournaments.executors.base import Played
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.fixed import new_secret
from arena.tournaments.league.settings import Config

_TICK_SECONDS = 0.5
_MAIN = f"from {__name__} import main; main()"


class _Request(NamedTuple):
    rules: GameSource
    settings: Settings
    seats: int
    folder: Path
    program: str


class CheckProcess:
    def __init__(self) -> None:
        self._pid = 0
        try:
            self._process = WorkerProcess(_MAIN)
        except OSError as error:
            raise RefereeError(msg("Can't start a check: {why}.", why=error.strerror)) from error

    def check(
        self, folder: Path, config: Config, program: str, on_progress: Callable[[Findings], None]
    ) -> Findings:
        """Raises RefereeError if the machine failed, and the submission is not to blame."""
        seed = secret_seed(new_secret())
        settings = replace(config.settings, seed=seed, size=config.largest_size)
        request = _Request(
            GameSource.of(config.game), settings, config.seats, folder.resolve(), program
        )
        findings, seconds = Findings(), 0.0
        line = self._process.connection
        try:
            with contextlib.suppress(OSError, EOFError):
                line.send(request)
                while seconds < CHECK_SECONDS:
                    if not line.poll(_TICK_SECONDS):
                        # Ticks are counted, and no clock is read, so time spent suspended is free.
                        seconds += 0 if self._is_suspended() else _TICK_SECONDS
                    elif isinstance(answer := line.recv(), int):
                        self._pid = answer
                    elif isinstance(answer, AnyText):
                        raise RefereeError(answer)
                    elif answer.final:
                        return cast(Findings, answer)
                    else:
                        on_progress(answer)
        finally:
            self.close()
        if seconds >= CHECK_SECONDS:
            detail = msg("Its check took over {seconds:g} s, the limit.", seconds=CHECK_SECONDS)
            return findings._replace(detail=detail, final=True)
        raise RefereeError(msg("The process that was checking it ended without a verdict."))

    def stop(self) -> None:
        """Any thread may call this."""
        self._process.kill()

    def close(self) -> None:
        self.stop()
        self._process.close()

    def _is_suspended(self) -> bool:
        with contextlib.suppress(psutil.Error):
            return self._pid != 0 and psutil.Process(self._pid).status() == psutil.STATUS_STOPPED
        return False


def main() -> None:
    """The process itself. It sends its pid, and then findings, or the reason why it has none."""
    with connection_to_parent() as line, contextlib.suppress(EOFError, ConnectionError):
        request = line.recv()
        line.send(os.getpid())
        try:
            for findings in _findings(request):
                line.send(findings)
        except ArenaError as error:
            line.send(error.text)
        except Exception as error:
            line.send(unexpected(error))


def _findings(request: _Request) -> Iterator[Findings]:
    """The findings as they grow. The last are final."""
    from arena.referees.match.checks.checklist import BUILDS
    from arena.referees.match.checks.quick_check import quick_check
    from arena.referees.process.backend import open_backend
    from arena.referees.programs.building.cache import bytes_in_use
    from arena.referees.programs.building.results import MissingToolchain
    from arena.referees.programs.finding.find import find_program

    paths = LocalPaths(request.folder)

    def shown(words: AnyText) -> AnyText:
        return replaced(words, lambda text: paths.hidden(text).encode(errors="replace").decode())

    def unusable(error: InputError) -> Findings:
        detail = shown(error.text)
        return Findings((CheckItem(BUILDS, False, detail),), detail, final=True)

    if not os.access(request.folder / request.program, os.R_OK):
        raise RefereeError(msg("Can't read {file}.", file=request.folder / request.program))
    try:
        program = find_program(request.program, None, request.folder)
    except InputError as error:
        yield unusable(error)
        return
    sizes = [Path(program.snapshot, name).stat().st_size for name in program.file_names]
    findings = Findings(digest=program.digest, unpacked=sum(sizes))
    if request.rules.is_problem:
        from arena.referees.judge.contest_problem import check_builds

        try:
            check_builds(request.rules.spec, program, sandbox=request.settings.sandbox)
            built = (CheckItem(BUILDS, True, ""),)
            yield findings._replace(checks=built, cached=bytes_in_use(), final=True)
        except InputError as error:
            yield unusable(error)._replace(unpacked=findings.unpacked)
        return
    game, items = request.rules.load(), dict[str, CheckItem]()
    try:
        with open_backend() as backend:
            # The sanitizers are left out, because a bot runs under them with no limit on memory.
            checks = quick_check(
                game,
                request.settings,
                program,
                backend,
                sanitize=False,
                try_opening=False,
                seats=request.seats,
            )
            for check in checks:
                items[check.name] = CheckItem(
                    check.name, check.passed, shown(check.detail), check.warning
                )
                findings = findings._replace(checks=tuple(items.values()), cached=bytes_in_use())
                if not check.passed:
                    replay = Played.of(check.record).replay if check.record else None
                    fault = check.trial and check.trial.fault
                    detail = shown(
                        joined(check.detail, fault.stderr.rstrip() if fault else "", by="\n")
                    )
                    findings = findings._replace(detail=detail or check.name, replay=replay)
                yield findings
    except MissingToolchain as error:
        # Waiting would not help, and its author needs to know that the language isn't there.
        findings = unusable(error)._replace(unpacked=findings.unpacked)
    yield findings._replace(final=True)

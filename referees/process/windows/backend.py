"""The back end for Windows: each start of a program is a job object. There is no sandbox."""

import contextlib
import os
from typing import Self

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.launch import Launch, Limits, Stdout, Unstartable
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.process.windows.disk import make_run_folder, remove, sweep_run_folders
from arena.referees.process.windows.job import JobObject
from arena.referees.process.windows.process import Input, Output, WindowsProcess

# No such file or folder, a bad format, not a program, and a program for another machine.
_PROGRAMS_FAULT = (2, 3, 11, 193, 216)
_SPARE_COMMIT_MB = 2048
"""The memory limit is on what a program uses, and is sampled. What it may reserve is capped this
far above that, so that it can't exhaust the machine between two samples."""


class WindowsRunner(Runner):
    def __init__(self, launch: Launch, limits: Limits, jobs: set[JobObject]) -> None:
        self._jobs = jobs
        self._job: JobObject | None = None
        self._folder = make_run_folder()
        super().__init__(launch, limits, self._folder)

    def stop(self) -> None:
        self._jobs.discard(self._job)
        super().stop()

    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        """Windows has only one kind of pipe, so `stdout` makes no difference."""
        # Python would otherwise read and write text in the system's code page.
        env = {"PYTHONUTF8": "1"} | env | {"TMP": self._folder, "TEMP": self._folder}
        self.scratch.fill(input_file)
        memory_mb = self.limits.memory_mb and self.limits.memory_mb + _SPARE_COMMIT_MB
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as on_failure:
            pipes = Input(), Output(), Output()
            for pipe in pipes:
                theirs.callback(os.close, pipe.theirs)
                on_failure.callback(pipe.close)
            streams = {
                "stdin": pipes[0].theirs,
                "stdout": pipes[1].theirs,
                "stderr": pipes[2].theirs,
            }
            try:
                job = JobObject(
                    self.launch.argv, memory_mb, env=env, cwd=self.scratch.seen_as, **streams
                )
            except OSError as error:
                if error.winerror in _PROGRAMS_FAULT:
                    raise Unstartable(str(error.strerror).rstrip(".")) from error
                raise
            on_failure.pop_all()
        self._job = job
        self._jobs.add(job)
        return WindowsProcess(job, *pipes, self.log, self.limits)

    def _release(self) -> None:
        remove(self._folder)


class WindowsBackend:
    def __init__(self) -> None:
        self._jobs: set[JobObject] = set()
        self._closed = False
        sweep_run_folders()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._closed = True
        for job in list(self._jobs):
            job.kill()

    def warm(self, count: int) -> None:
        """A job needs no preparation."""

    def runner(self, launch: Launch, limits: Limits) -> Runner:
        if self._closed:
            raise RefereeError(msg("Can't start a program: arena is stopping."))
        return WindowsRunner(launch, limits, self._jobs)

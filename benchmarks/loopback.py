"""A real Dask scheduler and workers that listen on 127.0.0.1 alone, for tests and benchmarks."""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

# Even without a dashboard there is a status port, which by default is on every interface.
_PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Loopback:
    """Each process has a folder and a cache of its own, as it would on a machine of its own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []
        self.address = ""

    def __enter__(self) -> Self:
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", ["scheduler", "--port", "0"], {}, file)

        def has_address() -> bool:
            with contextlib.suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]
            return bool(self.address)

        self._await(has_address)
        return self

    def __exit__(self, *error: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def worker(
        self, name: str, threads: int = 1, env: Mapping[str, str] | None = None
    ) -> "subprocess.Popen[bytes]":
        """Start a worker. `await_workers` waits until it has joined."""
        options = ["--name", name, "--nthreads", str(threads), "--no-nanny"]
        return self._start(name, ["worker", self.address, *options], env or {}, None)

    def await_workers(self, *names: str) -> None:
        logs = [self._folder / name / "log" for name in names]
        self._await(lambda: all("Registered to" in log.read_text() for log in logs))

    def _start(
        self, name: str, words: list[str], env: Mapping[str, str], file: Path | None
    ) -> "subprocess.Popen[bytes]":
        home = self._folder / name
        home.mkdir(parents=True)
        own = {"XDG_CACHE_HOME": str(home / "cache"), "DASK_TEMPORARY_DIRECTORY": str(home)}
        words += ["--scheduler-file", str(file)] if file else []
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(
                [str(Path(sys.executable).with_name("dask")), *words, *_PRIVATE],
                cwd=home,
                env={**os.environ, **own, **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process

    def _await(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 120
        while not ready():
            if time.monotonic() > deadline:
                self.__exit__()
                raise TimeoutError(f"Dask didn't start: see the logs in {self._folder}.")
            time.sleep(0.05)

"""The threads that work while a contest is served: its checks, its games and its table."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from arena.errors import ArenaError
from arena.messages import AnyText, msg
from arena.referees.process.system import usable_cores
from arena.referees.programs.building import cache
from arena.tournaments.contest.check_process import CheckProcess
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.game_queue import GameQueue
from arena.tournaments.contest.limits import CHECK_SECONDS
from arena.tournaments.contest.privacy import refuse_if_exposed
from arena.tournaments.contest.versions import Submission
from arena.tournaments.league.editing import fix_settings
from arena.tournaments.league.engine import Engine, league_lock
from arena.tournaments.league.settings import read_config
from arena.tournaments.league.store import Store
from arena.tournaments.league.watching import rest_after

RESTART_SECONDS = 10
"""How long games wait after a failure such as a full disk or a lost cluster."""
RETRY_SECONDS = 30
"""How long a check that the machine failed waits for its next try."""
_POLL_SECONDS = 0.1
_STOP_SECONDS = 15


@contextmanager
def serve_contest(
    folder: Path,
    *,
    sandbox: bool,
    jobs: int | None = None,
    cluster: str | None = None,
    tell: Callable[[AnyText], None] = lambda text: None,
) -> Iterator[Contest]:
    """A contest whose uploads are checked, and whose games are played, until the block ends."""
    read_config(folder)  # A folder that is no league is refused before anything is written in it.
    if sandbox:
        refuse_if_exposed(folder)
    cache.trim()
    with (
        _locked_and_fixed(folder),
        Store(folder, write=True) as store,
        Contest(folder, sandbox=sandbox, tell=tell) as contest,
    ):
        checks, opened = CheckQueue(contest, jobs or usable_cores()), Future[None]()
        threads: list[threading.Thread] = []

        def start(work: Callable[[], None]) -> None:
            threads.append(threading.Thread(target=work, daemon=True))
            threads[-1].start()

        # Checks are run on this machine, even when games are not.
        cores_taken = (lambda: 0) if cluster else (lambda: checks.running)
        try:
            start(partial(_play, contest, jobs, cluster, cores_taken, opened))
            opened.result()
            contest.league.publish()
            start(partial(_publish, contest, store))
            for work in checks.workers:
                start(work)
            yield contest
        finally:
            contest.stopping.set()
            checks.stop()
            for thread in threads:
                thread.join(_STOP_SECONDS)


@contextmanager
def _locked_and_fixed(folder: Path) -> Iterator[None]:
    with league_lock(folder):
        fix_settings(folder, new_rules=False)
        yield


def _play(
    contest: Contest,
    jobs: int | None,
    cluster: str | None,
    cores_taken: Callable[[], int],
    opened: Future[None],
) -> None:
    """`opened` learns whether the first engine could be made. A later failure is outlived."""
    while not contest.stopping.is_set():
        config, tell = contest.config, contest.failures.add
        with contest.failures.caught():
            try:
                with Engine(
                    contest.folder,
                    config.game,
                    config.settings,
                    jobs=jobs,
                    cluster=cluster,
                    tell=tell,
                ) as engine:
                    queue = GameQueue(contest, engine, config, cores_taken)
                    if not opened.done():
                        opened.set_result(None)
                    queue.run()
            except BaseException as error:
                if opened.done():
                    raise
                opened.set_exception(error)
                return
            continue
        contest.stopping.wait(RESTART_SECONDS)


def _publish(contest: Contest, store: Store) -> None:
    """Publish a new snapshot whenever the store or the field has changed."""
    published, rest = None, 0.0
    while not contest.stopping.wait(max(rest, _POLL_SECONDS)):
        began = time.monotonic()
        with contest.failures.caught():
            if (state := (store.revision, contest.league.field)) != published:
                contest.history.note_ratings(contest.league.publish()[1])
                published = state
        rest = rest_after(began)


class CheckQueue:
    def __init__(self, contest: Contest, slots: int) -> None:
        self._contest, self._lock = contest, threading.Lock()
        self._started = time.time()
        self._running: dict[str, CheckProcess] = {}
        self._last_turn: dict[str, float] = {}
        self._retry_at: dict[int, float] = {}
        self.workers: list[Callable[[], None]] = [self._work] * slots
        """Each is to be run in a thread."""

    @property
    def running(self) -> int:
        return len(self._running)

    def stop(self) -> None:
        with self._lock:
            for process in self._running.values():
                process.stop()

    def _work(self) -> None:
        while not self._contest.stopping.is_set():
            with self._contest.failures.caught():
                if taken := self._take():
                    self._check(*taken)
                    continue
            self._contest.stopping.wait(_POLL_SECONDS)

    def _take(self) -> tuple[Submission, CheckProcess] | None:
        with self._lock:
            due = [each for each in self._contest.versions.unsettled() if self._is_due(each)]
            if not due or self._contest.stopping.is_set():
                return None
            submission = min(due, key=lambda each: self._last_turn.get(each.name, 0))
            self._last_turn[submission.name] = time.monotonic()
            self._running[submission.name] = process = CheckProcess()
            return submission, process

    def _is_due(self, submission: Submission) -> bool:
        now, sent = time.time(), submission.time.timestamp()
        # `league submit` checks its own upload, unless it was killed.
        recent = max(self._started - 1, now - CHECK_SECONDS) < sent <= now
        elsewhere = submission.status == "checking" and recent
        waiting = now < self._retry_at.get(submission.id, 0)
        return not (elsewhere or waiting or submission.name in self._running)

    def _check(self, submission: Submission, process: CheckProcess) -> None:
        try:
            self._contest.check(submission, process)
        except ArenaError as error:
            self._retry_at[submission.id] = time.time() + RETRY_SECONDS
            message = msg(
                "Version {version:d} of {name} could not be checked: {reason}",
                version=submission.version,
                name=submission.name,
                reason=error,
            )
            self._contest.failures.add(message)
        finally:
            with self._lock:
                del self._running[submission.name]

"""The threads that work while a contest or a club is served: checks, games and tables."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from arena.errors import ArenaError, unexpected
from arena.messages import AnyText, msg
from arena.referees.process.system import usable_cores
from arena.referees.programs.building import cache
from arena.tournaments.contest.check_process import CheckProcess
from arena.tournaments.contest.club import Club
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.core_shares import CoreShares
from arena.tournaments.contest.game_queue import GameQueue
from arena.tournaments.contest.limits import CHECK_SECONDS
from arena.tournaments.contest.practice import Try
from arena.tournaments.contest.privacy import refuse_if_exposed
from arena.tournaments.contest.versions import Submission
from arena.tournaments.league.contest_db import DECIDED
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
_LOOK_SECONDS = 0.5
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
    _prepare(folder, sandbox)
    with (
        Contest(folder, sandbox=sandbox, tell=tell) as contest,
        _Threads(jobs, cluster) as threads,
    ):
        threads.take_on(contest)
        yield contest


@contextmanager
def serve_club(
    folder: Path,
    *,
    sandbox: bool,
    jobs: int | None = None,
    cluster: str | None = None,
    tell: Callable[[AnyText], None] = lambda text: None,
) -> Iterator[Club]:
    """As `serve_contest`. A task gets its threads once it has work, so a closed one has none."""
    _prepare(folder, sandbox)
    with (
        league_lock(folder),
        Club(folder, sandbox=sandbox, tell=tell, strict=False) as club,
        _Threads(jobs, cluster) as threads,
    ):
        retry_at: dict[Contest, float] = {}

        def take_on_tasks() -> None:
            club.look_for_tasks()
            for task in club.tasks.values():
                due = task not in threads.contests and time.monotonic() > retry_at.get(task, 0)
                with task.failures.caught():
                    if due and task.has_work:
                        retry_at[task] = time.monotonic() + RESTART_SECONDS
                        threads.take_on(task)

        def watch() -> None:
            while not threads.stopping.wait(_LOOK_SECONDS):
                with club.failures.caught():
                    take_on_tasks()

        take_on_tasks()
        threads.start(watch)
        yield club


def _prepare(folder: Path, sandbox: bool) -> None:
    if sandbox:
        refuse_if_exposed(folder)
    cache.trim()


class _Threads(ExitStack):
    """One queue of checks for all its contests, and for each a thread of games and of tables."""

    def __init__(self, jobs: int | None, cluster: str | None) -> None:
        super().__init__()
        self._jobs, self._cluster = jobs, cluster
        self.contests: list[Contest] = []
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []
        self._checks = checks = CheckQueue(self.contests, self.stopping)
        self._shares = CoreShares(
            lambda: {each: len(each.under_way) for each in self.contests},
            # Checks are run on this machine, even when games are not.
            lambda: 0 if cluster else checks.running,
        )
        for _ in range(jobs or usable_cores()):
            self.start(checks.work)
        self.start(checks.climb)

    def __exit__(self, *error: Any) -> None:
        self.stopping.set()
        for each in self.contests:
            each.stopping.set()
        self._checks.stop()
        for thread in self._threads:
            thread.join(_STOP_SECONDS)
        super().__exit__(*error)

    def start(self, work: Callable[[], None]) -> None:
        self._threads.append(thread := threading.Thread(target=work, daemon=True))
        thread.start()

    def take_on(self, contest: Contest) -> None:
        with ExitStack() as held:
            held.enter_context(league_lock(contest.folder))
            fix_settings(contest.folder, new_rules=False)
            store, opened = held.enter_context(Store(contest.folder, write=True)), Future[None]()
            may_start = partial(self._shares.may_start, contest)
            self.start(partial(_play, contest, self._jobs, self._cluster, may_start, opened))
            opened.result()
            self.contests.append(contest)
            self.push(held.pop_all())
        if self.stopping.is_set():
            contest.stopping.set()
        contest.league.publish()
        self.start(partial(_publish, contest, store))


def _play(
    contest: Contest,
    jobs: int | None,
    cluster: str | None,
    may_start: Callable[[int], bool],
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
                    queue = GameQueue(contest, engine, config, may_start)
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
                _, snapshot = contest.league.publish()
                contest.history.note_ratings(snapshot)
                closing = None if snapshot.table.provisional else snapshot.config.closing
                if contest.db.setting(DECIDED) != (decided := closing.identity if closing else ""):
                    contest.db.set(DECIDED, decided)
                published = state
        rest = rest_after(began)


class CheckQueue:
    """Uploads and tries. The entrant who has waited longest goes first, with one at a time."""

    def __init__(self, contests: Sequence[Contest], stopping: threading.Event) -> None:
        self._contests, self._stopping, self._lock = contests, stopping, threading.Lock()
        self._started = time.time()
        self._running: dict[str, CheckProcess] = {}
        self._climbing = False
        self._last_turn: dict[str, float] = {}
        self._retry_at: dict[tuple[Contest, int], float] = {}

    @property
    def running(self) -> int:
        return len(self._running) + self._climbing

    def stop(self) -> None:
        with self._lock:
            for process in self._running.values():
                process.stop()
        for contest in self._contests:
            contest.practice.stop()

    def work(self) -> None:
        """Run it in a thread for each check that may be under way."""
        while not self._stopping.is_set():
            if not (taken := self._take()):
                self._stopping.wait(_POLL_SECONDS)
                continue
            contest, work, process = taken
            try:
                if isinstance(work, Try):
                    with contest.failures.caught():
                        contest.practice.play(work, process)
                else:
                    self._check(contest, work, process)
            finally:
                with self._lock:
                    del self._running[work.name]

    def climb(self) -> None:
        """Run it in one thread, so that climbs hold up no check and take one core at most."""
        while not self._stopping.wait(_POLL_SECONDS):
            for contest in list(self._contests):
                with contest.failures.caught():
                    if not self._stopping.is_set() and (climb := contest.practice.take_climb()):
                        self._climbing = True
                        contest.practice.climb(climb)
                self._climbing = False

    def _take(self) -> tuple[Contest, Submission | Try, CheckProcess] | None:
        with self._lock:
            due: list[tuple[Contest, Submission | Try]] = []
            for contest in self._contests:
                with contest.failures.caught():
                    waiting = contest.versions.unsettled()
                    due += [(contest, each) for each in waiting if self._is_due(contest, each)]
                due += [(contest, each) for each in contest.practice.waiting()]
            due = [each for each in due if each[1].name not in self._running]
            if not due or self._stopping.is_set():
                return None
            contest, work = min(due, key=lambda each: self._last_turn.get(each[1].name, 0))
            self._last_turn[work.name] = time.monotonic()
            with contest.failures.caught():
                self._running[work.name] = process = CheckProcess()
                if isinstance(work, Try):
                    work.process = process
                return contest, work, process
            return None

    def _is_due(self, contest: Contest, submission: Submission) -> bool:
        now, sent = time.time(), submission.time.timestamp()
        # `league submit` checks its own upload, unless it was killed.
        recent = max(self._started - 1, now - CHECK_SECONDS) < sent <= now
        elsewhere = submission.status == "checking" and recent
        waiting = now < self._retry_at.get((contest, submission.id), 0)
        return not (elsewhere or waiting)

    def _check(self, contest: Contest, submission: Submission, process: CheckProcess) -> None:
        try:
            contest.check(submission, process)
        except Exception as error:
            self._retry_at[contest, submission.id] = time.time() + RETRY_SECONDS
            message = msg(
                "Version {version:d} of {name} could not be checked: {reason}",
                version=submission.version,
                name=submission.name,
                reason=error if isinstance(error, ArenaError) else unexpected(error),
            )
            contest.failures.add(message)

"""Handing jobs to an executor, and trying again when a game could not be played.

The dispatcher has no queue of new jobs. Whenever the executor has room, it calls `next_job`, and
it does so only after the caller has handled every outcome so far. The caller can therefore choose
each job from the latest results, or from a queue that another thread fills. `next_job` returns
None when it has nothing for now, and is asked again after each outcome, or within about a second.

A game that could not be played goes ahead of new jobs, if the executor thinks that another try may
help. After `ATTEMPTS` tries in all, its last failure is the job's outcome. A game that was only
waiting behind a failed one uses up no try. Every job gets exactly one outcome.

The run ends when there is no job to start and none is being played, unless `keep_waiting` says
that more may come. `watch` is called at least once a second, even while every slot is busy, and
may raise to end the run.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from arena.tournaments.executors.base import Attempt, Executor, Job, Played, Unplayed

ATTEMPTS = 3

J = TypeVar("J", bound=Job)


def dispatch(
    executor: Executor,
    next_job: Callable[[], J | None],
    keep_waiting: Callable[[], bool] = lambda: False,
    watch: Callable[[], None] = lambda: None,
) -> Iterator[tuple[J, Played | Unplayed]]:
    """Yield each job with its outcome, in the order in which the games end."""
    waiting: deque[Attempt] = deque()
    running = 0
    while True:
        watch()
        while True:
            # With nothing running, it asks even if there is no room, to learn if the run is over.
            if not waiting and (not running or executor.has_room()) and (job := next_job()):
                waiting.append(Attempt(job))
            if not waiting or not executor.start(waiting[0]):
                break
            waiting.popleft()
            running += 1
        if not (running or waiting or keep_waiting()):
            return
        for attempt, outcome in executor.wait():
            running -= 1
            if outcome is None:
                waiting.append(attempt)
            elif (
                isinstance(outcome, Unplayed)
                and executor.may_retry(outcome)
                and attempt.number < ATTEMPTS
            ):
                waiting.append(Attempt(attempt.job, attempt.number + 1))
            else:
                yield cast(J, attempt.job), outcome

"""Playing a tuning's games, many at once, and taking their results in order."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from arena.tournaments.executors.base import Executor, Job, Played, Unplayed
from arena.tournaments.executors.dispatcher import dispatch
from arena.tournaments.results.summary import Summary
from arena.tournaments.tune.journal import Journal
from arena.tournaments.tune.tuning import Tuning

AHEAD = 8
"""How many steps may be under way at once, unless there are more cores than this. It is the same
for any fewer, so that a seed gives the same tuning on them all."""

Games = Iterator[tuple[Job, Played]]


def search(tuning: Tuning, steps: int, executor: Executor, journal: Journal) -> Games:
    """Play until the search has made this many steps in all, and yield each game."""

    def plan(step: int) -> Sequence[Job]:
        ahead = max(AHEAD, executor.slots)
        return (
            tuning.step_jobs(step, ahead - 1)
            if step < min(steps, tuning.search.steps + ahead)
            else ()
        )

    for jobs, played in () if tuning.hopeless else _in_order(executor, tuning.search.steps, plan):
        journal.add(tuning.add_step(jobs, _summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.hopeless:
            return


def check(tuning: Tuning, executor: Executor, journal: Journal) -> Games:
    """Compare the result with the start, and yield each game."""
    best, pairs = tuning.best, tuning.check.most_games // 2

    def plan(number: int) -> Sequence[Job]:
        return tuning.check_jobs(number, best) if number < pairs else ()

    for jobs, played in () if tuning.check.over else _in_order(executor, tuning.check.rounds, plan):
        journal.add(tuning.add_check(_summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.check.over:
            return


def _summaries(played: Sequence[Played]) -> list[Summary]:
    return [each.summary for each in played]


def _in_order(
    executor: Executor, number: int, plan: Callable[[int], Sequence[Job]]
) -> Iterator[tuple[Sequence[Job], list[Played]]]:
    """Yield batches of games whole and in order. `plan` gives one by number, or none for now."""
    batches: deque[Sequence[Job]] = deque()
    unstarted: deque[Job] = deque()
    ended: dict[int, Played] = {}

    def next_job() -> Job | None:
        nonlocal number
        if not unstarted and (batch := plan(number)):
            number += 1
            batches.append(batch)
            unstarted.extend(batch)
        return unstarted.popleft() if unstarted else None

    for job, outcome in dispatch(executor, next_job):
        if isinstance(outcome, Unplayed):
            raise outcome.error()
        ended[id(job)] = outcome
        while batches and all(id(each) in ended for each in batches[0]):
            batch = batches.popleft()
            yield batch, [ended.pop(id(each)) for each in batch]

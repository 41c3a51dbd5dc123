"""The dispatcher, on real worker processes."""

import queue
import threading
from pathlib import Path

import psutil
import pytest

from arena.referees.games.loading import load_game
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from arena.tournaments.executors.base import Job, Played
from arena.tournaments.executors.dask.cluster import Cluster
from arena.tournaments.executors.dispatcher import dispatch
from arena.tournaments.executors.local import Pool
from benchmarks.loopback import Loopback
from tests.support import wait_for
from tests.tournaments.leagues import duel, sayer


@pytest.fixture
def game():
    return load_game(str(Path(duel()).resolve()))


def build(executor, game, **numbers):
    programs = tuple(find_program(sayer(name, n), game.name) for name, n in numbers.items())
    executor.build(programs)
    return programs


def test_a_worker_that_dies_while_idle_is_replaced(game):
    settings, jobs, outcomes = choose_settings(game, 2, time=30), [], []

    def keep_waiting():
        # The second job comes only after the pool has had a wait in which to see the death.
        if len(outcomes) == 1:
            jobs.append(job)
        return len(outcomes) < 2

    with Pool(game, settings, 1) as pool:
        job = Job(settings, build(pool, game, low=1, high=2))
        jobs.append(job)
        others = set(psutil.Process().children())
        for _, outcome in dispatch(pool, lambda: jobs.pop() if jobs else None, keep_waiting):
            outcomes.append(outcome)
            (worker,) = set(psutil.Process().children()) - others
            worker.kill()
            wait_for(lambda worker=worker: worker.status() == psutil.STATUS_ZOMBIE)
    assert [type(outcome) for outcome in outcomes] == [Played, Played]


@pytest.fixture(params=["pool", "cluster"])
def executor(request, game, tmp_path):
    settings = choose_settings(game, 2)
    if request.param == "pool":
        with Pool(game, settings, 1) as pool:
            yield pool
        return
    with Loopback(tmp_path / "dask") as dask:
        dask.worker("only")
        dask.await_workers("only")
        with Cluster(dask.address, game, settings, print) as cluster:
            yield cluster


def test_another_thread_adds_a_bot_and_a_job_during_the_run(game, executor):
    settings, jobs, ranks = choose_settings(game, 2, time=30), queue.SimpleQueue(), []

    def enter():
        jobs.put(Job(settings, (*build(executor, game, late=3), high)))

    def next_job():
        return None if jobs.empty() else jobs.get()

    low, high = build(executor, game, low=1, high=2)
    jobs.put(Job(settings, (low, high)))
    thread = threading.Thread(target=enter)
    for _, outcome in dispatch(executor, next_job, lambda: thread.is_alive() or not jobs.empty()):
        ranks.append([seat.rank for seat in outcome.summary.seats])
        if len(ranks) == 1:
            thread.start()
    assert ranks == [[2, 1], [1, 2]]

"""A real scheduler and real workers, on 127.0.0.1."""

import asyncio
import socket
from pathlib import Path

import pytest

from arena.errors import InputError, RefereeError
from arena.referees.games.built_in.flood import Flood
from arena.referees.process.system import usable_cores
from arena.referees.records.settings import choose_settings
from arena.tournaments.executors.dask import cluster
from arena.tournaments.league.league import open_league
from benchmarks.loopback import Loopback
from tests.support import arena, arena_json, need, wait_for
from tests.tournaments.leagues import (
    QUICK,
    Gate,
    alive,
    duel,
    game_ids,
    results,
    sayer,
    started,
    walkers,
    write,
)

OPTIONS = ("--entries", "in", *QUICK, "--opening", 1, "--rounds", 3)


@pytest.fixture
def dask(tmp_path):
    with Loopback(tmp_path / "dask") as loopback:
        yield loopback


def workers_named():
    with open_league(Path("L")) as league:
        return {league.record(game).worker.split()[0] for game in league.games()}


def test_workers_and_the_coordinator_may_come_and_go(dask):
    doomed = dask.worker("doomed")
    dask.worker("steady")
    walkers(orders=["LRUD", "DLUR"])
    gate = Gate("in/gate.py")
    write("in/broken.py", "def (")
    arena("league", "new", "L", "flood", *OPTIONS)
    dask.await_workers("doomed", "steady")
    command = ("league", "run", "L", "--cluster", dask.address)

    with started(*command):
        wait_for(lambda: len(gate.waiting()) == 2)
    wait_for(lambda: not gate.waiting())  # a killed coordinator's games are abandoned

    with started(*command) as run:
        wait_for(lambda: len(gate.waiting()) == 2)
        before = gate.waiting()
        doomed.kill()
        wait_for(lambda: sum(map(alive, before)) == 1)
        dask.worker("late")
        wait_for(lambda: len(gate.waiting()) == 2)
        gate.open()
        stderr = run.communicate(timeout=90)[1]
    assert run.returncode == 0, stderr
    assert "The worker doomed" in stderr
    assert "broken is not playing: No worker can build it. On " in stderr
    assert {"steady", "late"} <= workers_named()
    assert game_ids() == list(range(1, 19))
    arena("league", "new", "local", "flood", *OPTIONS, "--run")
    assert results() == results("local")


def test_unfit_workers_are_reported_and_a_game_file_travels(dask, tmp_path):
    need("gcc")
    write("old/sitecustomize.py", "import arena.version; arena.version.__version__ = '0.0.1'")
    dask.worker("old", env={"PYTHONPATH": str(tmp_path / "old")})
    write("bare/sitecustomize.py", "import shutil; shutil.which = lambda *words, **more: None")
    dask.worker("bare", env={"PYTHONPATH": str(tmp_path / "bare")})
    dask.worker("faulty", env={"FAULTY": "1"})
    dask.worker("good")
    write("high.c", '#include <stdio.h>\nint main() { puts("2"); fflush(stdout); getchar(); }')
    # Games fail on one worker far sooner than they end on the other.
    game = duel("assert 'FAULTY' not in os.environ; import time; time.sleep(0.05)")
    bots = "high.c", sayer("low", 1)
    arena("league", "new", "L", game, *bots, "--no-sandbox", "--rounds", 3)
    dask.await_workers("old", "bare", "faulty", "good")

    done = arena("league", "run", "L", "--cluster", dask.address)
    assert "is left out. It has arena 0.0.1" in done.stderr
    assert "is left out. It can't build high" in done.stderr
    assert done.stderr.count("nobody is penalised. On faulty") == 1
    assert workers_named() == {"good"}
    assert [(row["wins"], row["faults"]) for row in results()[0]] == [(6, 0), (0, 0)]
    options = ("--opening", 0, "--max-games", 4, "--cluster", dask.address)
    assert arena_json("compare", game, *bots, *options)["wins"] == 4


def test_a_worker_plays_no_more_games_than_it_has_cores_and_none_is_no_hang(dask, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.1)
    settings, told = choose_settings(Flood, 2), []
    with (
        pytest.raises(RefereeError, match=f"no workers .* `dask worker {dask.address}`"),
        cluster.Cluster(dask.address, Flood, settings, told.append) as executor,
    ):
        executor.build([])
    assert "Waiting" in str(told[0])

    dask.worker("eager", threads=usable_cores() + 3)
    dask.await_workers("eager")
    with cluster.Cluster(dask.address, Flood, settings, told.append) as executor:
        executor.build([])
        assert executor.slots == usable_cores()


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(InputError, match=f"Can't reach a Dask scheduler at {address}"),
            cluster.Cluster(address, Flood, choose_settings(Flood, 2), print),
        ):
            pass


def test_another_version_of_dask_is_named(dask):
    # As with real versions that are far apart, the client's first request is refused.
    write(
        "new/sitecustomize.py",
        "import distributed\n"
        "distributed.__version__ = '2999.1.0'\n"
        "async def ask(self): await self.scheduler.identity(from_the_future=1)\n"
        "distributed.Client._update_scheduler_info = ask",
    )
    arena("league", "new", "L", "flood", "random", "greedy")
    env = {"PYTHONPATH": str(Path("new").absolute())}
    said = arena("league", "run", "L", "--cluster", dask.address, env=env, code=2).stderr
    assert "versions differ" in said and "2999.1.0" in said and "Can't reach" not in said


def test_a_coordinator_that_is_stopping_reports_no_lost_workers(dask):
    dask.worker("steady")
    dask.await_workers("steady")
    told = []
    with cluster.Cluster(dask.address, Flood, choose_settings(Flood, 2), told.append) as executor:
        executor.build([])
        (machine,) = executor._machines.values()
        game = executor._loop.create_future()
        machine.games[game] = None
        # A signal can leave a wait running, and it then sees the games that are abandoned.
        asyncio.run_coroutine_threadsafe(executor._pause(), executor._loop)
    assert game.cancelled() and told == []


def test_without_dask_the_option_says_how_to_install_it(played, tmp_path):
    write("hide/sitecustomize.py", "import sys; sys.modules['distributed'] = None")
    env = {"PYTHONPATH": str(tmp_path / "hide")}
    done = arena("league", "run", "L", "--cluster", "unused", env=env, code=2)
    assert "pip install '.[cluster]'" in done.stderr


def test_a_knockout_goes_as_it_does_on_one_machine(dask):
    dask.worker("only")
    walkers(orders=["LRUD", "DLUR", "URDL", "LRUD"])
    options = ("--entries", "in", *QUICK, "--system", "knockout")
    arena("league", "new", "L", "flood", *options)
    dask.await_workers("only")
    final, third = arena_json("league", "run", "L", "--cluster", dask.address)["bracket"][-1]
    assert final["winner"] and third["winner"]
    arena("league", "new", "local", "flood", *options, "--run")
    assert results() == results("local")

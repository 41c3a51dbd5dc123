"""Nothing is lost, and nobody is penalised, whatever stops a run."""

import contextlib
import os
import resource
import signal
import sqlite3
import sys
from pathlib import Path

import psutil
import pytest

from arena.errors import InputError
from arena.tournaments.league.league import stored_game
from tests.support import arena, arena_json, wait_for
from tests.tournaments.leagues import (
    QUICK,
    Gate,
    alive,
    duel,
    game_ids,
    results,
    sayer,
    started,
    walker,
    walkers,
)


@pytest.fixture
def gate():
    walkers(orders=["LRUD", "DLUR"])
    gate = Gate("in/gate.py")
    arena("league", "new", "L", "flood", "--entries", "in", *QUICK, "--opening", 1, "--rounds", 2)
    return gate


def unbroken():
    options = (*QUICK, "--opening", 1, "--rounds", 2, "--run")
    arena("league", "new", "unbroken", "flood", "--entries", "in", *options)
    return results("unbroken")


def test_any_way_of_stopping_a_run_leaves_no_process_and_no_forfeit(gate):
    for number, code in [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]:
        with started("league", "run", "L", "-j", 2) as run:
            wait_for(lambda: len(gate.waiting()) == 2)
            family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
            os.killpg(run.pid, number)
            assert run.wait(60) == code
            if number != signal.SIGKILL:
                assert not gate.waiting()
            assert "Traceback" not in run.stderr.read()
        wait_for(lambda family=family: not any(map(alive, family)))
    kept = game_ids()
    assert 0 < len(kept) < 12
    gate.open()
    assert f"{12 - len(kept)} games to play" in arena("league", "run", "L").stderr
    assert game_ids() == list(range(1, 13))
    assert results() == unbroken()
    assert not any(row["faults"] for row in results()[0])
    assert sorted(os.listdir("L")) == [".lock", "fixed.json", "league.db", "league.toml"]


def test_during_a_run_others_may_read_but_not_run_and_edits_wait(gate):
    with started("league", "run", "L", "-j", 1) as run:
        wait_for(gate.waiting)
        assert "already being run" in arena("league", "run", "L", code=2).stderr
        assert arena_json("league", "table", "L")["provisional"]
        assert len(arena_json("league", "games", "L")["games"]) < 12
        walker("in/a.py", before_move="sys.exit(1)")
        gate.open()
        assert run.wait(60) == 0
    assert not any(row["faults"] for row in results()[0])
    assert "8 games to play" in arena("league", "run", "L", "--dry-run").stdout


def test_a_killed_worker_is_replaced_and_its_game_played_again(gate):
    with started("league", "run", "L", "-j", 1) as run:
        (bot,) = wait_for(gate.waiting)
        (worker,) = psutil.Process(run.pid).children()
        worker.kill()
        wait_for(lambda: not alive(bot))
        gate.open()
        assert run.wait(60) == 0
    assert [(row["games"], row["faults"]) for row in results()[0]] == [(8, 0)] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins processes")
def test_each_worker_and_its_bots_keep_to_one_core(gate):
    with started("league", "run", "L", "-j", 2) as run:
        wait_for(lambda: len(gate.waiting()) == 2)
        for worker in psutil.Process(run.pid).children():
            (core,) = worker.cpu_affinity()
            bots = [
                child for child in worker.children(recursive=True) if child.pid in gate.waiting()
            ]
            assert [bot.cpu_affinity() for bot in bots] == [[core]]


@pytest.mark.parametrize(
    ("failure", "message"),
    [("1 / 0", "duel.py, line 18: ZeroDivisionError"), ("os._exit(7)", "ended with exit code 7")],
)
def test_a_referees_failure_leaves_that_game_unplayed(failure, message):
    game = duel(f"if move == '3' and self.said[0] == 1: {failure}")
    bots = [sayer(f"says{number}", number) for number in (1, 2, 3)]
    done = arena("league", "new", "L", game, *bots, "--no-sandbox", "--run", code=3)
    assert "Not played: says1 v says3" in done.stderr
    assert message in done.stderr
    assert "provisional" in done.stdout
    rows = [(row["name"], row["wins"], row["losses"], row["faults"]) for row in results()[0]]
    assert rows == [("says3", 3, 0, 0), ("says2", 2, 2, 0), ("says1", 0, 3, 0)]


def test_a_full_disk_stops_the_run_and_the_next_one_goes_on(no_bytecode):
    bots = [sayer("low", 1), sayer("high", 2)]
    arena("league", "new", "L", duel(), *bots, "--no-sandbox", "--rounds", 20)

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    assert "disk full" in arena("league", "run", "L", code=3, preexec_fn=shrink_disk).stderr
    assert 0 < len(game_ids()) < 40
    arena("league", "run", "L")
    assert game_ids() == list(range(1, 41))
    assert all(stored_game(Path("L"), str(id))[0].faults == (None, None) for id in game_ids())


def test_a_file_from_a_newer_arena_is_refused_unharmed(played):
    with contextlib.closing(sqlite3.connect("L/league.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = Path("L/league.db").read_bytes()
    for command in ("run", "table"):
        assert "newer arena" in arena("league", command, "L", code=2).stderr
    assert Path("L/league.db").read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"text" * 100, lambda data: data[:9000]])
def test_a_damaged_file_is_named(played, damage):
    Path("L/league.db").write_bytes(damage(Path("L/league.db").read_bytes()))
    with pytest.raises(InputError, match=r"league\.db is damaged"):
        game_ids()


@pytest.mark.parametrize("id", ["7", "0", "x", "-1", "9" * 30])
def test_a_game_that_is_not_there_is_refused(played, id):
    with pytest.raises(InputError, match=f"There is no game {id} in L"):
        stored_game(Path("L"), id)

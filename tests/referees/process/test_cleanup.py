"""However a game ends, no process and no folder is left."""

import os
import signal
import subprocess
import sys
import uuid
from pathlib import Path

import psutil
import pytest

import arena
from tests.referees.bots import python_bot, quitter, source
from tests.support import ARENA, need, need_sandbox, wait_for

FAMILY = """
    import signal, subprocess
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)", {tag!r}]
    subprocess.Popen(sleeper)
    subprocess.Popen(sleeper, start_new_session={detach})
    if {detach} and not os.fork():
        subprocess.Popen(sleeper, start_new_session=True)
        os._exit(0)
    os.makedirs("locked/in"), os.chmod("locked", 0)
    for _ in positions():
        time.sleep({think})
        say("D\\n")
    """


def tagged(tag):
    return [p for p in psutil.process_iter(["cmdline"]) if tag in (p.info["cmdline"] or ())]


@pytest.mark.parametrize("way", ["open", "sandbox", "portable"])
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_is_left_behind(ending, way, tmp_path):
    if way == "sandbox":
        need_sandbox()
    tag, scratch = uuid.uuid4().hex, tmp_path / "scratch"
    scratch.mkdir()
    detach = way != "portable"  # without /proc, only the process group is promised
    bot = python_bot(FAMILY.format(tag=tag, detach=detach, think=600 if ending else 0.5))
    env = {**os.environ, "TMPDIR": str(scratch), "ARENA_PORTABLE": str(int(way == "portable"))}
    command = [ARENA, "play", "xonix", bot, quitter(0), "--time", "900"]
    command += ["--sandbox"] * (way == "sandbox")
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as game:
        if ending:
            wait_for(lambda: len(tagged(tag)) == 2 + detach)
            family = psutil.Process(game.pid).children(recursive=True)
            game.send_signal(ending)
            wait_for(lambda: not any(map(alive, family)))
    assert game.returncode == {None: 0, 2: 130, 15: 143, 9: -9}[ending]
    wait_for(lambda: not tagged(tag) and not list(scratch.iterdir()))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_no_temporary_file(ending, tmp_path):
    need("gcc")
    scratch, pipe = tmp_path / "scratch", tmp_path / "never.h"
    scratch.mkdir()
    os.mkfifo(pipe)
    command = [ARENA, "play", "xonix", source("stuck.c", f"#include <{pipe}>"), "random"]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(scratch)}) as game:
        wait_for(lambda: list(scratch.rglob("cc*")))
        family = psutil.Process(game.pid).children(recursive=True)
        game.send_signal(ending)
    wait_for(lambda: not any(map(alive, family)) and not list(scratch.iterdir()))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_keeper_is_arenas_failure_and_no_forfeit():
    bot = python_bot("next(positions()); os.kill(os.getppid(), 9); time.sleep(600)")
    with pytest.raises(arena.ArenaError, match="watches over") as failure:
        arena.play("xonix", bot, "random")
    assert failure.value.exit_code == 3


@pytest.mark.parametrize("which", ["the seat's", "the sandbox's"])
def test_so_is_one_of_a_sandbox_that_is_kept(which):
    need_sandbox()
    tag = uuid.uuid4().hex
    bot = python_bot(f"""
        if os.path.exists("moved"):
            os.execv("/bin/sh", ["sh", "-c", "sleep 600; :", {tag!r}])
        open("moved", "w"), open("output.txt", "w").write("S")
        """)
    command = [ARENA, "play", "flood", bot, "random", "--time", "900", "--sandbox"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as game:
        inner, _, outer = wait_for(lambda: tagged(tag))[0].parents()[:3]
        (outer if which == "the seat's" else inner).kill()
        assert "watches over" in game.stderr.read()
    assert game.returncode == 3


MANY_GAMES = """
    import os, resource
    from arena.referees.match.play import referee
    from arena.referees.games.built_in.flood import Flood
    from arena.referees.process.backend import Backend, open_backend
    from arena.referees.programs.building.build import build
    from arena.referees.programs.finding.find import find_program
    from arena.referees.records.settings import choose_settings

    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    with open_backend() as backend:
        bots = [build(find_program("moody.c", "flood"), backend)] * 2
        statuses, descriptors = set(), set()
        for seed in range(200):
            settings = choose_settings(Flood, 2, seed=seed, size="2x2")
            faults = referee(Flood, settings, bots, backend).faults
            statuses |= {fault and fault.status.value for fault in faults}
            descriptors.add(len(os.listdir("/dev/fd")))
    print(sorted(map(str, statuses)))
    assert len(descriptors) == 1, descriptors
    """


def test_games_fit_in_256_descriptors_and_none_leaks_one():
    need("gcc")
    source(
        "moody.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        int main() {
            getchar();
            int mood = atoi(getenv("ARENA_SEED")) % 3;
            if (atoi(getenv("ARENA_SEED")) % 30 == 0) abort();
            if (mood == 0) return 0;
            puts(mood == 1 ? "S" : "oops");
        }
        """,
    )
    Path("drive").mkdir()
    done = subprocess.run(
        [sys.executable, source("drive/many.py", MANY_GAMES)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout == "['None', 'bad-output', 'crash']\n", done.stderr

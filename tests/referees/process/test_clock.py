"""A bot is charged for computing and sleeping, and for nothing else."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from arena.referees.games.time_control import parse_time
from arena.referees.players.allowance import Allowance
from arena.referees.process.linux.clock import FairClock, reaped_cpu
from arena.referees.process.linux.tree import ProcTree
from arena.referees.process.posix.keepers import Keepers
from arena.referees.process.wall_clock import MOST_SLOWDOWN, WallClock
from tests.referees.bots import python_bot, quitter, record_of, source, xonix
from tests.support import ARENA, need, need_sandbox, wait_for

IN_A_THREAD = "t = threading.Thread(target=compute, args=[{}]); t.start(); t.join()"
IN_A_CHILD = "(os.wait if os.fork() else lambda: (compute({}), os._exit(0)))()"


def thinker(work):
    return python_bot(f"import threading\nfor _ in positions():\n {work}\n say('D\\n')")


@contextmanager
def crowded_core():
    """Confine this test, its bots and four hogs to one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    # Each in a session of its own, as a bot is, so that the scheduler treats them alike.
    hog = [sys.executable, "-c", f"import os\nwhile os.getppid() == {os.getpid()}: pass"]
    hogs = [subprocess.Popen(hog, start_new_session=True) for _ in range(4)]
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize("nap", [0, 1])
@pytest.mark.parametrize("wait", [0, 4, 400])
def test_a_busy_machine_is_not_charged(wait, nap):
    """Ten times over, the bot waits for a core, computes for a second, and naps."""
    kernel = SimpleNamespace(now=0, cpu=0, queued=0)
    clock = FairClock(lambda: kernel.cpu, lambda: kernel.queued, now=lambda: kernel.now)
    clock.start(0)
    for cpu, queued, slept in [(0, wait, 0), (1, 0, 0), (0, 0, nap)] * 10:
        kernel.now += cpu + queued + slept
        kernel.cpu, kernel.queued = kernel.cpu + cpu, queued
        clock.observe(kernel.now, asleep=bool(slept), planned=1)
    assert (clock.read(), clock.slept()) == (10 + 10 * nap, 10 * nap)


def test_waiting_for_a_core_between_two_naps_is_not_sleep():
    waits = iter([0, 7])
    clock = FairClock(cpu=lambda: 0, queued=lambda: next(waits), now=lambda: 0)
    clock.start(0)
    clock.observe(1, asleep=True, planned=1)
    clock.observe(11, asleep=True, planned=1)
    assert clock.read() == pytest.approx(4)


def test_a_late_sample_charges_only_the_planned_interval():
    clock = FairClock(cpu=lambda: 0, queued=lambda: 0, now=lambda: 0)
    clock.start(0)
    clock.observe(10, asleep=True, planned=1)
    assert clock.read() == 1


def test_time_in_which_arena_was_held_up_during_a_sample_is_not_sleep():
    ends = iter([5, 6])
    clock = FairClock(cpu=lambda: 0, queued=lambda: 0, now=lambda: next(ends))
    clock.start(0)
    clock.observe(1, asleep=True, planned=1)
    clock.observe(6, asleep=True, planned=1)
    assert clock.read() == pytest.approx(2, abs=0.002)


@pytest.mark.parametrize(
    ("stretches", "charge"),
    [
        pytest.param([(5, 1, 0)] * 4, 4, id="waits for a core"),
        pytest.param([(5, 1, 4)] * 4, 20, id="naps while a core is idle"),
        pytest.param([(5, 1, 0), (30, 0, 0)], 31 - 2 * 4, id="sleeps on a busy machine"),
        pytest.param([(50, 0, 0), (1, 1, 0)], 51 - (MOST_SLOWDOWN - 1), id="sleeps, then works"),
        pytest.param([(1, 2, 0), (3, 2, 0)] * 5, 20, id="is counted in steps"),
        pytest.param([(5, 10, 0)], 5, id="has two threads"),
    ],
)
def test_the_wall_clock_takes_off_only_what_a_busy_machine_explains(stretches, charge):
    system = SimpleNamespace(now=10, cpu=7, idle=3)
    clock = WallClock(lambda: system.cpu, lambda: system.idle, lambda: system.now)
    clock.start(10)
    for wall, cpu, idle in [(0, 0, 0), *stretches]:
        system.now, system.cpu, system.idle = (
            system.now + wall,
            system.cpu + cpu,
            system.idle + idle,
        )
        clock.observe(system.now, asleep=False, planned=1)
    assert clock.read() == charge


@pytest.mark.parametrize("work", ["compute(0.5)", "time.sleep(0.5)"])
def test_the_wall_clock_excuses_no_overrun(work, monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    with crowded_core():
        fault = xonix(thinker(work), time=0.1, startup=30).faults[0]
    assert (fault.status, fault.turn) == ("timeout", 3)


@pytest.mark.parametrize("work", ["compute({})", "time.sleep({})", IN_A_THREAD, IN_A_CHILD])
def test_twice_the_limit_forfeits_on_a_busy_machine_too(work):
    with crowded_core():
        fault = xonix(thinker(work.format(0.1)), time=0.05).faults[0]
    # A wait for the core hides as much of a sleep, so the first slow move may get away.
    assert fault.status == "timeout" and fault.turn >= 3


@pytest.mark.parametrize("work", ["compute({})", "time.sleep({})", IN_A_CHILD])
def test_the_sandbox_has_the_same_clock(work):
    need_sandbox()
    record = xonix(thinker(work.format(0.05)), moves=2, time=10, sandbox=True)
    assert record.faults[0] is None and record.micros[2] > 0
    assert xonix(thinker(work.format(0.2)), time=0.1, sandbox=True).faults[0].status == "timeout"


def test_a_suspended_arena_is_not_charged():
    flag = Path("thinking").absolute()
    bot = thinker(f"open({str(flag)!r}, 'w'); time.sleep(0.1)")
    command = [ARENA, "play", "xonix", bot, quitter(1), "--time", "0.3", "--startup", "0.3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
        wait_for(flag.exists)
        game.send_signal(signal.SIGSTOP)
        time.sleep(1)
        game.send_signal(signal.SIGCONT)
        assert "bot wins" in game.stdout.read()


@pytest.mark.parametrize("seat", [0, 1])
def test_loading_is_covered_by_the_start_up_allowance(seat):
    bot = python_bot("time.sleep(0.5)\nfor _ in positions(): say('D\\n')")
    bots = [bot, quitter(2)][:: -1 if seat else 1]
    assert record_of("xonix", *bots, time=0.1, startup=30).faults[seat] is None


def test_a_block_of_moves_shares_its_time_and_carries_nothing_over():
    allowance, left = Allowance(parse_time("3/10"), startup=2), []
    for seconds in (1, 4, 0, 9, 0.5, 0):
        left.append(allowance.seconds)
        allowance.charge(seconds)
    assert left == [12, 10, 6, 10, 1, 0.5]


PONDERER = """
    import mmap, struct
    ticks = mmap.mmap(-1, 8)
    if not os.fork():
        {}
        while True:
            ticks[:] = struct.pack("d", time.process_time())
    time.sleep(0.1)
    for _ in positions():
        print(*struct.unpack("d", ticks), file=sys.stderr)
        say("D\\n")
    """


@pytest.mark.parametrize("detach", ["", "os.setsid()"])
@pytest.mark.parametrize("sandbox", [False, True])
def test_nobody_thinks_on_the_opponents_time(detach, sandbox):
    if sandbox:
        need_sandbox()
    bot = python_bot(PONDERER.format(detach))
    record = record_of("xonix", bot, quitter(2, pause=0.4), sandbox=sandbox)
    assert float(record.logs[5]) - float(record.logs[3]) < 0.1


def test_with_no_clock_a_bot_is_not_paused():
    bot = python_bot("""
        for _ in positions():
            say("D\\n")
            time.sleep(0.3)
            open(os.environ["FLAG"], "w")
        """)
    waiter = python_bot("while not os.path.exists(os.environ['FLAG']): time.sleep(0.01)", "waiter")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLAG", str(Path("flag").absolute()))
        assert record_of("xonix", bot, waiter, time="off").faults[1].exit == "exit code 0"


def test_the_kernels_ticks_are_never_rounded_against_a_program():
    with Keepers() as keepers, open(os.devnull) as null:
        keeper = keepers.take()
        for _ in range(100):
            before = reaped_cpu(keeper.pid)
            keeper.start(["/bin/sh", "-c", ""], {}, "/", {0: null.fileno()})
            keeper.started()
            _, exact, _ = keeper.exit_report()
            assert ProcTree(keeper.pid, before, stdin=0).cpu() <= exact + 1e-5


def test_a_log_written_after_the_move_belongs_to_it():
    need("gcc")
    bot = source(
        "late.c",
        """
        #include <stdio.h>
        int main() {
            char row[99];
            for (int n = 1; scanf("%s", row) == 1; n++)
                if (n % 15 == 0) puts("D"), fflush(stdout), fprintf(stderr, "%d", n / 15 * 2 - 1);
        }
        """,
    )
    record = xonix(bot, moves=499)
    assert record.logs == {number: str(number) for number in range(1, 1000, 2)}


def test_bots_are_told_their_allowance_and_keep_few_threads():
    bot = python_bot("""
        for _ in positions():
            print(os.environ["ARENA_MOVE_MS"], os.environ["OPENBLAS_NUM_THREADS"], file=sys.stderr)
            say("D\\n")
        """)
    assert xonix(bot, time="4/2").logs[1] == "500 1\n"
    assert xonix(bot, time="off").logs[1] == "1000 1\n"

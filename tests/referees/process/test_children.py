"""A child's time belongs to the move that used it."""

import random

import pytest

from arena.referees.process.linux.clock import CpuTime, FairClock
from tests.referees.bots import own_moves, python_bot, xonix
from tests.support import ROOT, need, need_sandbox

PARENT = ROOT / "benchmarks/bots/parent.c"


def by_pid(seconds):
    """Stands for `clock_gettime`, which takes the id of a process's clock."""
    return lambda clock: seconds[~(clock >> 3)]


class Kernel:
    """One parent, whose children come and go unseen, and whose total is rounded as in /proc."""

    def __init__(self):
        self.user = self.system = 0.0
        self.time = CpuTime(0.0, clock=by_pid({1: 0.0}))

    def move(self, user, system):
        """What a move is charged whose children use this much."""
        before = self.time.total()
        self.user, self.system = self.user + user, self.system + system
        reaped = [self.user // 0.01 * 0.01 + self.system // 0.01 * 0.01]
        self.time.update([1], reaped, write_off=False)
        charge = self.time.total() - before
        self.time.update([1], reaped, write_off=True)
        return charge


def test_no_move_pays_for_an_earlier_one_and_the_doubt_never_grows():
    kernel, chance = Kernel(), random.Random(1)
    for _ in range(5000):
        user, system = (chance.random() * chance.choice([0.001, 0.1]) for _ in range(2))
        assert user + system - 0.04 <= kernel.move(user, system) <= user + system + 1e-9


def test_what_is_found_after_a_run_of_quick_turns_is_not_charged():
    clocks = {1: 0.0, 2: 0.03}
    time = CpuTime(0.0, by_pid(clocks))
    time.update([1], [], write_off=False)
    time.update([1, 2], [0.5], write_off=True)
    assert time.total() == 0
    clocks[2] = 0.04
    assert time.total() == pytest.approx(0.01)


def test_a_child_that_was_seen_counts_once():
    time = CpuTime(0.0, by_pid({1: 0.0, 2: 0.1}))
    time.update([1, 2], [], write_off=False)
    assert time.total() == 0.1
    time.update([1], [0.1], write_off=False)
    assert time.total() == 0.1


def test_the_total_at_exit_does_not_land_on_the_last_move():
    clock = FairClock(cpu=lambda: 1, queued=lambda: 0)
    clock.start(0)
    clock.correct(2)
    assert clock.read() == 2
    clock.start(0)
    clock.correct(5)
    assert clock.read() == 0


@pytest.fixture(params=[False, True], ids=["open", "sandbox"])
def sandbox(request):
    need("gcc")
    if request.param:
        need_sandbox()
    return request.param


@pytest.mark.parametrize("how", ["system", "popen"])
def test_a_parent_plays_on_as_its_children_come_and_go(how, sandbox):
    """`benchmarks/fairness.py` has such bots under limits that they nearly reach."""
    record = xonix(f"{PARENT} {how}", moves=50, time=10, sandbox=sandbox)
    assert (record.faults[0], len(own_moves(record))) == (None, 51)


@pytest.mark.parametrize(("how", "cause"), [("fork 3", "computing"), ("vfork 9", "sleeping")])
def test_a_child_that_overruns_is_a_timeout(how, cause, sandbox):
    fault = xonix(f"{PARENT} {how}", time=0.05, sandbox=sandbox).faults[0]
    assert (fault.cause, fault.turn) == (cause, 3)


def test_many_short_children_add_up():
    work = "for _ in range(300): os.wait() if os.fork() else (compute(0.001), os._exit(0))"
    fault = xonix(python_bot(f"for _ in positions():\n {work}\n say('D\\n')"), time=0.1).faults[0]
    assert (fault.status, fault.turn) == ("timeout", 3)

"""The stack may use the memory limit, and its overflow is named."""

import pytest

from tests.referees.bots import own_moves, python_bot, source, xonix
from tests.support import need, need_sandbox

DIVER = """
    #include <stdio.h>
    int dive(long depth) {
        volatile char frame[1000];
        frame[0] = 1;
        return depth ? dive(depth - 1) + frame[0] : 0;
    }
    int main() {
        %s;
        puts("D"), fflush(stdout);
        while (getchar() > 0);
    }
    """


@pytest.fixture(params=["open", "sandbox", "portable"])
def play(request, monkeypatch):
    need("gcc")
    if request.param == "sandbox":
        need_sandbox()
    monkeypatch.setenv("ARENA_PORTABLE", str(int(request.param == "portable")))

    def play(statement):
        bot = source("diver.c", DIVER % statement)
        return xonix(bot, moves=0, time=60, sandbox=request.param == "sandbox")

    return play


def test_it_may_use_the_memory_limit(play):
    record = play("dive(180000)")
    assert (own_moves(record), record.faults[0]) == ("D", None)


def test_an_overflow_is_named(play):
    fault = play("dive(-1)").faults[0]
    assert fault.status == "crash" and "stack overflow" in fault.what


def test_a_bad_pointer_is_not_one(play):
    assert play("*(volatile int *) 0 = 1").faults[0].cause == "signal"


def test_a_runtimes_own_report_of_one_is_recognised():
    assert xonix(python_bot("def f(): f()\nf()")).faults[0].cause == "stack-overflow"


def test_threads_start_however_high_the_limit_is():
    bot = python_bot("""
        import threading
        for _ in range(50): threading.Thread(target=time.sleep, args=[9]).start()
        for _ in positions(): say("D\\n")
        """)
    assert xonix(bot, moves=0, memory=2**20).faults[0] is None

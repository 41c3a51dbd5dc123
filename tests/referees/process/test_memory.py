import os
import sys

import pytest

from arena.referees.process.posix.keepers import Keepers
from tests.referees.bots import flood, python_bot, source, xonix
from tests.support import need, need_sandbox

PLAY = "\nfor _ in positions(): time.sleep(0.1); say('D\\n')"
THREE_CHILDREN = """
import signal
for _ in range(3):
    read, write = os.pipe()
    if not os.fork():
        {}
        os.write(write, b"!"), signal.pause()
    os.read(read, 1)
"""


@pytest.mark.parametrize("way", ["open", "sandbox", "portable"])
@pytest.mark.parametrize(
    "body",
    ["held = b'x' * (600 << 20)", THREE_CHILDREN.format("held = b'x' * (120 << 20)")],
    ids=["alone", "in children"],
)
def test_the_limit_covers_the_whole_tree(body, way, monkeypatch):
    if way == "sandbox":
        need_sandbox()
    monkeypatch.setenv("ARENA_PORTABLE", str(int(way == "portable")))
    record = xonix(python_bot(body + PLAY), sandbox=way == "sandbox", time=60)
    assert record.faults[0].status == "memory" and record.players[0].peak_mb > 256


SPIKE = """
    #include <stdio.h>
    #include <stdlib.h>
    int main() {
        volatile char *held = malloc(64 << 20);
        getchar();
        for (int at = 0; at < 64 << 20; at += 4096) held[at] = 1;
        free((char *) held);
        %s;
    }
    """


@pytest.mark.parametrize("sandbox", [False, True])
@pytest.mark.parametrize(
    ("play", "answer"),
    [
        (flood, 'fputs("S", fopen("output.txt", "w"))'),
        (xonix, 'puts("D"), fflush(stdout); while (getchar() > 0)'),
    ],
    ids=["exits", "stays"],
)
def test_a_peak_between_two_samples_counts_in_its_own_turn(play, answer, sandbox):
    need("gcc")
    if sandbox:
        need_sandbox()
    fault = play(source("spike.c", SPIKE % answer), memory=63, sandbox=sandbox).faults[0]
    assert (fault.status, fault.turn) == ("memory", 1)


@pytest.mark.parametrize(
    ("argv", "least", "most"),
    [([sys.executable, "-IS", "-c", "b'x' * (64 << 20)"], 64, 100), (["/bin/sh", "-c", ""], 0, 5)],
    ids=["large", "small"],
)
def test_the_peak_at_exit_is_the_programs_however_large_arena_is(argv, least, most):
    ballast = b"x" * (200 << 20)
    with Keepers() as keepers, open(os.devnull) as null:
        keeper = keepers.take()
        keeper.start(argv, {}, "/", {0: null.fileno()})
        keeper.started()
        code, _, peak_kb = keeper.exit_report()
    del ballast
    assert code == 0 and least <= peak_kb / 1024 < most


def test_pages_that_forks_share_count_once():
    bot = python_bot("held = b'x' * (120 << 20)" + THREE_CHILDREN.format("") + PLAY)
    record = xonix(bot, moves=1)
    assert record.faults[0] is None and 120 < record.players[0].peak_mb < 170


def test_numpy_fits():
    record = xonix(python_bot("import numpy; numpy.ones((300, 300)) @ numpy.ones(300)" + PLAY), 0)
    assert record.faults[0] is None


def test_debug_lifts_the_limit():
    bot = python_bot("held = b'x' * (60 << 20)" + PLAY)
    assert xonix(bot, moves=0, memory=50).faults[0].status == "memory"
    assert xonix(bot, moves=0, memory=50, debug=True).faults[0] is None

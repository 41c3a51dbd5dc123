"""A bot is left running between quick turns, and gains nothing by it."""

from pathlib import Path

import pytest

from arena.referees.players import stdio_protocol
from arena.referees.process import process
from tests.referees.bots import python_bot, record_of
from tests.support import need_sandbox

# It answers at once, does `after` in its 10th move, and gives up with its count of pauses.
COUNTER = """
    import signal
    pauses = []
    signal.signal(signal.SIGCONT, lambda *_: pauses.append(1))
    for turn, _ in enumerate(positions()):
        say("D\\n" if turn < 40 else f"paused-{{len(pauses)}}\\n")
        if turn == 10:
            {after}
    """


def opponent(in_10th_move="pass"):
    body = f"""
        for turn, _ in enumerate(positions()):
            if turn == 10:
                {in_10th_move}
            say("D\\n")
        """
    return python_bot(body, "opponent")


def pauses_in(record):
    return int(record.faults[0].printed.strip().removeprefix("paused-"))


@pytest.fixture
def quick_for(monkeypatch):
    """Stretch the quick turn, so that a busy machine changes nothing."""

    def stretch(seconds):
        for module in (process, stdio_protocol):
            monkeypatch.setattr(module, "QUICK_TURN", seconds)

    return stretch


@pytest.mark.parametrize("sandbox", [False, True])
def test_quick_bots_are_hardly_ever_paused(quick_for, sandbox):
    if sandbox:
        need_sandbox()
    quick_for(5)
    bot = python_bot(COUNTER.format(after="pass"))
    assert pauses_in(record_of("xonix", bot, opponent(), sandbox=sandbox)) <= 2


def test_the_wall_clock_pauses_after_every_turn(monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    bot = python_bot(COUNTER.format(after="pass"))
    assert pauses_in(record_of("xonix", bot, opponent())) >= 39


def test_a_bot_with_a_busy_thread_is_never_left_running(quick_for, monkeypatch):
    quick_for(5)
    monkeypatch.setattr(process, "_LONGEST_SETTLING", 30)
    busy = "import threading; threading.Thread(target=compute, args=[60]).start()"
    bot = python_bot(f"\n    {busy}{COUNTER.format(after='pass')}")
    assert pauses_in(record_of("xonix", bot, opponent())) >= 10


def test_a_bot_that_was_seen_to_ponder_is_paused_at_once(quick_for):
    quick_for(0.6)
    flag = repr(str(Path("flag").absolute()))
    wait = f"all(not time.sleep(0.01) for _ in iter(lambda: os.path.exists({flag}), True))"
    bot = python_bot(COUNTER.format(after=f"{wait}; compute(0.002)"))
    slow = opponent(f"open({flag}, 'w'); time.sleep(1)")
    assert pauses_in(record_of("xonix", bot, slow)) >= 29


@pytest.mark.parametrize("sandbox", [False, True])
def test_what_it_computes_out_of_turn_is_charged(sandbox):
    if sandbox:
        need_sandbox()
    bot = python_bot(COUNTER.format(after="compute(0.1)"))
    record = record_of("xonix", bot, opponent("time.sleep(0.2)"), sandbox=sandbox)
    assert sum(record.micros[20::2]) >= 100_000


def test_it_is_paused_once_the_opponent_is_slow(quick_for):
    quick_for(0.3)
    own = repr(str(Path("process").absolute()))
    bot = python_bot(
        f"""
        os.symlink(f"/proc/{{os.getpid()}}", {own})
        for turn, _ in enumerate(positions()):
            say("D\\n" if turn < 20 else "resign\\n")
        """
    )
    look = f"while open({own} + '/stat').read().split()[2] != 'T': time.sleep(0.01)"
    assert record_of("xonix", bot, opponent(look)).faults[1] is None
